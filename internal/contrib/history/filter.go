package history

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/text"
)

// The largest files that are read. A notebook is mostly output, which is dropped.
const (
	MaxFileBytes     = 4 << 20
	MaxNotebookBytes = 64 << 20
)

// Reasons for excluding a file, beside those that classify gives.
const (
	ExcludedByUser = "excluded"
	Binary         = "binary"
	TooLarge       = "too large"
	Missing        = "missing"
	Link           = "link"
	Submodule      = "submodule"
)

// Filter overrules what is excluded. As in .gitignore, a glob without a slash
// matches at any depth, and a folder stands for all that it holds.
type Filter struct {
	// Include wins over Exclude, and over the table of scaffolding.
	Include, Exclude []string
}

// Check refuses a malformed glob.
func (f Filter) Check() error {
	for _, glob := range slices.Concat(f.Include, f.Exclude) {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is not a valid glob; write it like src/**/*.js", glob)
		}
	}
	return nil
}

// Key stands for the filter in a cache key.
func (f Filter) Key() string {
	return fmt.Sprintf("%q%q", f.Include, f.Exclude)
}

// Matches reports whether a glob of a Filter matches a path.
func Matches(glob, file string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

func (f Filter) includes(file string) bool {
	return slices.ContainsFunc(f.Include, func(glob string) bool { return Matches(glob, file) })
}

// byPath gives the reason for excluding a file without reading it, or "".
func (f Filter) byPath(file string) string {
	switch {
	case f.includes(file):
		return ""
	case slices.ContainsFunc(f.Exclude, func(glob string) bool { return Matches(glob, file) }):
		return ExcludedByUser
	}
	return exclusion(classify.Explain(file, nil))
}

// byContent gives the reason for excluding one version of a file, or "".
func (f Filter) byContent(file string, content []byte) string {
	switch {
	case classify.IsBinary(content):
		return Binary
	case f.includes(file), isNotebook(file):
		return ""
	}
	return exclusion(classify.Explain(file, content))
}

func exclusion(kind classify.Kind, reason string) string {
	switch kind {
	case classify.Source, classify.Test, classify.Docs, classify.Config:
		return ""
	}
	return reason
}

// SizeLimit is the size above which a file is excluded as TooLarge.
func SizeLimit(file string) int64 {
	if isNotebook(file) {
		return MaxNotebookBytes
	}
	return MaxFileBytes
}

// Text returns the lines that count in a file: its content as UTF-8, or a
// notebook's cells as a script.
func Text(file string, content []byte) []byte {
	content = text.Decode(content)
	if isNotebook(file) {
		return notebookCells(content)
	}
	return content
}

// lateExclusions returns the reasons that depend on other files than the one
// in question: virtual environments and .gitattributes. A later commit may
// change them, so they cannot be part of what is cached.
func lateExclusions(repo *git.Repo, g *graph, v view, filter Filter) ([]string, []report.Omission, error) {
	head := v.head
	environments := map[string]bool{}
	attributes := &classify.Attributes{}
	for id, file := range g.paths {
		if dir, ok := classify.VirtualEnv(file); ok {
			environments[dir] = true
		}
		if path.Base(file) != ".gitattributes" || head == nil {
			continue
		}
		if found := head.tree.get(pathID(id)); found != nil && found.excluded == "" {
			content, err := textFile(repo, file, found.blob)
			if err != nil {
				return nil, nil, err
			}
			attributes.Add(file, content)
		}
	}
	reasons := make([]string, len(g.paths))
	var marked []pathID
	for id, file := range g.paths {
		if filter.includes(file) {
			continue
		}
		kind := classify.Source
		if top, rest, _ := strings.Cut(file, "/"); len(environments) > 0 {
			for ; rest != "" && kind != classify.Vendored; top, rest = descend(top, rest) {
				if environments[top] && isEnvironmentPart(rest) {
					kind = classify.Vendored
				}
			}
		}
		if reasons[id] = exclusion(kind, string(kind)); reasons[id] != "" {
			continue
		}
		kind = attributes.Apply(file, kind)
		if reasons[id] = exclusion(kind, string(kind)); reasons[id] != "" {
			marked = append(marked, pathID(id))
		}
	}
	notes, err := reviewMarks(repo, g, v, marked, reasons)
	return reasons, notes, err
}

func descend(dir, rest string) (string, string) {
	next, rest, _ := strings.Cut(rest, "/")
	return dir + "/" + next, rest
}

// isEnvironmentPart spares a project that was made inside its own environment.
func isEnvironmentPart(rest string) bool {
	first, _, _ := strings.Cut(rest, "/")
	return slices.Contains([]string{"bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share", "etc"}, first)
}
