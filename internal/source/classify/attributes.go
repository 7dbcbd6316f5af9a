package classify

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Attributes holds what a repository's .gitattributes files say about
// linguist-generated, linguist-vendored and linguist-documentation. A nil or
// zero Attributes says nothing.
type Attributes struct {
	rules []attributeRule
}

type attributeRule struct {
	dir     string // of the .gitattributes file: "" or ending in "/"
	pattern string
	kind    Kind
	state   attributeState
}

type attributeState int

const (
	unspecified attributeState = iota
	set
	unset
)

// ParseAttributes reads the .gitattributes file at the repository's root.
// Like git, it skips lines that it cannot read.
func ParseAttributes(content []byte) *Attributes {
	attributes := &Attributes{}
	attributes.Add(".gitattributes", content)
	return attributes
}

// Add reads one more .gitattributes file. Files may come in any order; the
// deeper one wins.
func (a *Attributes) Add(file string, content []byte) {
	dir, _ := path.Split(file)
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		pattern, settings := splitPattern(strings.TrimSpace(line))
		if pattern == "" || hasPrefix(pattern, "#", "!") {
			continue
		}
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		// Braces are ordinary characters to git.
		pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(pattern, "/"))
		for setting := range strings.FieldsSeq(settings) {
			if kind, state := parseSetting(setting); kind != "" {
				a.rules = append(a.rules, attributeRule{dir, pattern, kind, state})
			}
		}
	}
	slices.SortStableFunc(a.rules, func(x, y attributeRule) int { return len(x.dir) - len(y.dir) })
}

func splitPattern(line string) (pattern, settings string) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		if pattern, err := strconv.Unquote(quoted); err == nil {
			return pattern, line[len(quoted):]
		}
	}
	if end := strings.IndexAny(line, " \t"); end > 0 {
		return line[:end], line[end:]
	}
	return "", ""
}

func parseSetting(setting string) (Kind, attributeState) {
	name, value, _ := strings.Cut(setting, "=")
	state := set
	switch {
	case strings.HasPrefix(name, "!"):
		state = unspecified
	case strings.HasPrefix(name, "-"), value == "false":
		state = unset
	}
	switch strings.TrimLeft(name, "-!") {
	case "linguist-generated":
		return Generated, state
	case "linguist-vendored":
		return Vendored, state
	case "linguist-documentation":
		return Docs, state
	}
	return "", unspecified
}

// Apply returns the kind of file once the attributes have overruled kind,
// which comes from Path or File.
func (a *Attributes) Apply(file string, kind Kind) Kind {
	if a == nil || len(a.rules) == 0 || kind == Lock || kind == Media {
		return kind
	}
	for _, marked := range []Kind{Vendored, Generated, Docs} {
		state := a.state(file, marked)
		switch {
		case state == set && (marked != Docs || kind == Source):
			return marked
		case state == unset && kind == marked:
			kind = splitPath(file).ownKind()
		}
	}
	return kind
}

func (a *Attributes) state(file string, kind Kind) attributeState {
	for _, rule := range slices.Backward(a.rules) {
		if relative, inside := strings.CutPrefix(file, rule.dir); inside && rule.kind == kind {
			if matched, _ := doublestar.Match(rule.pattern, relative); matched {
				return rule.state
			}
		}
	}
	return unspecified
}
