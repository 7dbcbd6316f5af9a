package manifest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

func readRequirements(s *source) error {
	dev := isDevName(path.Base(s.path)) || isDevName(path.Base(path.Dir(s.path)))
	var requirement strings.Builder
	number, first := 0, 1
	for line := range strings.Lines(string(s.content) + "\n") {
		number++
		line, continued := strings.CutSuffix(strings.TrimSpace(withoutComment(line)), `\`)
		requirement.WriteString(line)
		if continued {
			continue
		}
		if !s.dependOnRequirement(requirement.String(), first, dev) {
			return s.fail(first, fmt.Sprintf("%q is not a requirement such as flask>=3.0", text.Shorten(requirement.String(), 40)))
		}
		requirement.Reset()
		first = number + 1
	}
	return nil
}

// withoutComment leaves the "#" of a URL alone.
func withoutComment(line string) string {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] <= ' ') {
			return line[:i]
		}
	}
	return line
}

// dependOnRequirement reads one PEP 508 requirement or line for pip, and
// reports whether it is one.
func (s *source) dependOnRequirement(requirement string, line int, dev bool) bool {
	for _, editable := range []string{"-e ", "--editable "} {
		requirement = strings.TrimSpace(strings.TrimPrefix(requirement, editable))
	}
	if url, egg, found := strings.Cut(requirement, "#egg="); found && !strings.Contains(url, " @") {
		name, _ := cutName(egg)
		s.depend(Dependency{Name: normalName(name), Version: url, Line: line, Dev: dev})
		return true
	}
	name, rest := cutName(requirement)
	if rest != "" && strings.IndexByte("+:", rest[0]) >= 0 {
		// A URL alone goes by its last part.
		name, _ = cutName(path.Base(requirement))
		s.depend(Dependency{Name: normalName(strings.TrimSuffix(name, ".git")), Version: requirement, Line: line, Dev: dev})
		return true
	}
	if requirement == "" || strings.IndexByte("-./$", requirement[0]) >= 0 || strings.HasPrefix(rest, "/") {
		return true // an option, or a local folder
	}
	if rest = strings.TrimSpace(rest); strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	rest, _, _ = strings.Cut(rest, ";")
	rest, _, _ = strings.Cut(rest, " --")
	version := strings.Trim(strings.Join(strings.Fields(rest), ""), "()")
	if name == "" || version != "" && strings.IndexByte("<>=!~@", version[0]) < 0 || strings.Trim(version, "<>=") == "" && version != "" {
		return false
	}
	s.depend(Dependency{Name: normalName(name), Version: strings.TrimPrefix(version, "@"), Line: line, Dev: dev})
	return true
}

func cutName(requirement string) (name, rest string) {
	rest = strings.TrimLeft(requirement, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")
	return requirement[:len(requirement)-len(rest)], rest
}

// normalName follows PEP 503, under which Flask_Login is flask-login.
func normalName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return c == '-' || c == '_' || c == '.' }), "-")
}

func readPyproject(s *source) error {
	settings, err := s.settings()
	for _, entry := range settings {
		valid := true
		switch {
		case entry.is("project", "name"), entry.is("tool", "poetry", "name"):
			s.Name = entry.value
		case entry.is("project", "requires-python"), entry.is("tool", "poetry", "dependencies", "python"):
			s.needs("Python", entry.value, entry.line)
		case entry.is("project", "dependencies"):
			valid = s.dependOnRequirement(entry.value, entry.line, false)
		case entry.is("project", "optional-dependencies", "*"):
			valid = s.dependOnRequirement(entry.value, entry.line, isDevName(entry.key[2]))
		case entry.is("dependency-groups", "*"), entry.is("build-system", "requires"),
			entry.is("tool", "uv", "dev-dependencies"), entry.is("tool", "pdm", "dev-dependencies", "*"):
			valid = s.dependOnRequirement(entry.value, entry.line, true)
		default:
			s.poetryEntry(entry)
		}
		if !valid {
			return s.fail(entry.line, fmt.Sprintf("%q is not a requirement such as flask>=3.0", text.Shorten(entry.value, 40)))
		}
	}
	return err
}

func (s *source) poetryEntry(entry setting) {
	rest, _ := entry.under("tool", "poetry")
	dev := false
	if len(rest) > 2 && rest[0] == "group" {
		rest, dev = rest[2:], rest[1] != "main"
	}
	if len(rest) > 1 && slices.Contains([]string{"dependencies", "dev-dependencies"}, rest[0]) {
		s.dependOnTable(normalName(rest[1]), rest[1:], entry, dev || rest[0] != "dependencies")
	}
}
