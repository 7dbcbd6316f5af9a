package git

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// Paths picks files as git's pathspecs do: by file, folder or wildcard, and with
// exclusions. A nil *Paths picks every file.
type Paths struct {
	patterns []pathPattern
}

type pathPattern struct {
	// name is relative to the top of the repository, which is ".".
	name     string
	wildcard *regexp.Regexp
	excludes bool
}

// FolderPaths picks the files in one folder, whose name is taken literally.
func FolderPaths(folder string) *Paths {
	return &Paths{patterns: []pathPattern{{name: folder}}}
}

// ParsePaths reads pathspecs that were typed in folder, which is relative to the top of
// the repository. Of git's magic words, it takes those for exclusion and for the top.
func ParsePaths(folder string, specs []string) (*Paths, error) {
	paths := &Paths{}
	for _, spec := range specs {
		pattern, err := parsePathPattern(folder, spec)
		if err != nil {
			return nil, fmt.Errorf("the path %q %w", spec, err)
		}
		paths.patterns = append(paths.patterns, pattern)
	}
	return paths, nil
}

func parsePathPattern(folder, spec string) (pathPattern, error) {
	var pattern pathPattern
	name := spec
	for _, prefix := range []string{":!", ":^", ":(exclude)"} {
		if rest, found := strings.CutPrefix(spec, prefix); found {
			name = rest
			pattern.excludes = true
		}
	}
	if rest, found := strings.CutPrefix(spec, ":/"); found {
		name = cmp.Or(rest, ".")
		folder = "."
	}
	pattern.name = path.Join(folder, name)
	switch {
	case name == "":
		return pattern, errors.New("is empty; write . for the current folder")
	case strings.HasPrefix(name, ":"):
		return pattern, errors.New("is not understood; only :!, :^, :(exclude) and :/ may lead a path")
	case path.IsAbs(name), strings.HasPrefix(pattern.name+"/", "../"):
		return pattern, errors.New("is outside the repository")
	}
	if strings.ContainsAny(name, "*?[") {
		// One that does not compile, such as "[", can still name a file literally.
		pattern.wildcard, _ = regexp.Compile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(pattern.name)) + "$")
	}
	return pattern, nil
}

// wildcards turns a quoted pathspec into a regular expression. As in git, * matches a slash.
var wildcards = strings.NewReplacer(`\*`, `.*`, `\?`, `.`, `\[!`, `[^`, `\[\^`, `[^`, `\[`, `[`, `\]`, `]`)

func (p pathPattern) matches(file string) bool {
	if p.name == "." || file == p.name || strings.HasPrefix(file, p.name+"/") {
		return true
	}
	return p.wildcard != nil && p.wildcard.MatchString(file)
}

// Match reports whether a file is picked.
func (p *Paths) Match(file string) bool {
	if p == nil {
		return true
	}
	included, onlyExclusions := false, true
	for _, pattern := range p.patterns {
		if pattern.excludes && pattern.matches(file) {
			return false
		}
		if !pattern.excludes {
			onlyExclusions = false
			included = included || pattern.matches(file)
		}
	}
	return included || onlyExclusions
}

// Unmatched lists the paths, exclusions aside, that match none of the files.
func (p *Paths) Unmatched(files []string) []string {
	var names []string
	for _, pattern := range p.patterns {
		if !pattern.excludes && !slices.ContainsFunc(files, pattern.matches) {
			names = append(names, pattern.name)
		}
	}
	return names
}

// Pathspecs are the arguments for a git command that starts with --no-literal-pathspecs.
func (p *Paths) Pathspecs() []string {
	if p == nil {
		return nil
	}
	var specs []string
	for _, pattern := range p.patterns {
		var magic []string
		if pattern.wildcard == nil {
			magic = append(magic, "literal")
		}
		if pattern.excludes {
			magic = append(magic, "exclude")
		}
		specs = append(specs, ":("+strings.Join(magic, ",")+")"+pattern.name)
	}
	return specs
}

// Describe says which files are picked, such as "only in src/ and go.mod, without *.md".
// files tell which of the paths are folders.
func (p *Paths) Describe(files []string) string {
	var included, excluded, parts []string
	for _, pattern := range p.patterns {
		name := pattern.name
		isFile := pattern.wildcard != nil || slices.Contains(files, name)
		if !isFile {
			name += "/"
		}
		if pattern.excludes {
			excluded = append(excluded, name)
		} else {
			included = append(included, name)
		}
	}
	if len(included) > 0 {
		parts = append(parts, "only in "+text.List(included))
	}
	if len(excluded) > 0 {
		parts = append(parts, "without "+text.List(excluded))
	}
	return strings.Join(parts, ", ")
}
