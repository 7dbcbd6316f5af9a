package manifest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/text"
)

func readRequirements(r *reader) error {
	dev := isDevName(path.Base(r.path)) || isDevName(path.Base(path.Dir(r.path)))
	var requirement strings.Builder
	number := 0
	first := 1 // the line on which the requirement starts
	for line := range strings.Lines(string(r.content) + "\n") {
		number++
		line, continued := strings.CutSuffix(strings.TrimSpace(withoutComment(line)), `\`)
		requirement.WriteString(line)
		if continued {
			continue
		}
		if !r.addRequirement(requirement.String(), first, dev) {
			return r.badRequirement(first, requirement.String())
		}
		requirement.Reset()
		first = number + 1
	}
	return nil
}

func (r *reader) badRequirement(line int, requirement string) error {
	return r.fail(line, fmt.Sprintf("%q is not a requirement such as flask>=3.0", text.Shorten(requirement, 40)))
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

// addRequirement reads one PEP 508 requirement or line for pip, and
// reports whether it is one.
func (r *reader) addRequirement(requirement string, line int, dev bool) bool {
	for _, editable := range []string{"-e ", "--editable "} {
		requirement = strings.TrimSpace(strings.TrimPrefix(requirement, editable))
	}
	if url, egg, found := strings.Cut(requirement, "#egg="); found && !strings.Contains(url, " @") {
		name, _ := cutName(egg)
		r.addDependency(Dependency{Name: normalName(name), Version: url, Line: line, Dev: dev})
		return true
	}
	name, rest := cutName(requirement)
	if rest != "" && strings.IndexByte("+:", rest[0]) >= 0 {
		// A URL alone goes by its last part.
		name, _ = cutName(path.Base(requirement))
		name = strings.TrimSuffix(name, ".git")
		r.addDependency(Dependency{Name: normalName(name), Version: requirement, Line: line, Dev: dev})
		return true
	}
	if requirement == "" || strings.IndexByte("-./$", requirement[0]) >= 0 || strings.HasPrefix(rest, "/") {
		return true // an option, or a local folder
	}
	rest = strings.TrimSpace(rest)
	extras := ""
	if strings.HasPrefix(rest, "[") {
		extras, rest, _ = strings.Cut(rest[1:], "]")
	}
	rest, _, _ = strings.Cut(rest, " --")
	rest, marker, _ := strings.Cut(rest, ";")
	version := strings.Trim(strings.Join(strings.Fields(rest), ""), "()")
	if name == "" || version != "" && !isConstraint(version) {
		return false
	}
	r.addDependency(Dependency{
		Name: normalName(name), Version: strings.TrimPrefix(version, "@"), Line: line, Dev: dev,
		Options: pythonOptions(extras, marker),
	})
	return true
}

// pythonOptions words extras and a marker so that their order, spacing and quotes do not count.
func pythonOptions(extras, marker string) string {
	options := ""
	if names := strings.Fields(strings.ReplaceAll(extras, ",", " ")); len(names) > 0 {
		slices.Sort(names)
		options = "[" + strings.Join(names, ",") + "]"
	}
	if words := markerWord().FindAllString(strings.ReplaceAll(marker, `"`, "'"), -1); len(words) > 0 {
		options += " if " + strings.Join(words, " ")
	}
	return strings.TrimSpace(options)
}

var markerWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']*'|[\w.]+|[<>=!~]+|[()]`) })

// isConstraint reports whether version is an operator followed by a value.
func isConstraint(version string) bool {
	return strings.IndexByte("<>=!~@", version[0]) >= 0 && strings.Trim(version, "<>=") != ""
}

// cutName splits off the package name that a text starts with.
func cutName(requirement string) (name, rest string) {
	rest = strings.TrimLeft(requirement, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")
	return requirement[:len(requirement)-len(rest)], rest
}

// normalName follows PEP 503, under which Flask_Login is flask-login.
func normalName(name string) string {
	isSeparator := func(c rune) bool { return c == '-' || c == '_' || c == '.' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "-")
}

func readPyproject(r *reader) error {
	settings, err := r.settings()
	for _, entry := range settings {
		valid := true
		switch {
		case entry.is("project", "name"), entry.is("tool", "poetry", "name"):
			r.Name = entry.value
		case entry.is("project", "requires-python"), entry.is("tool", "poetry", "dependencies", "python"):
			r.addRuntime("Python", entry.value, entry.line)
		case entry.is("project", "dependencies"):
			valid = r.addRequirement(entry.value, entry.line, false)
		case entry.is("project", "optional-dependencies", "*"):
			valid = r.addRequirement(entry.value, entry.line, isDevName(entry.key[2]))
		case entry.is("dependency-groups", "*"), entry.is("build-system", "requires"),
			entry.is("tool", "uv", "dev-dependencies"), entry.is("tool", "pdm", "dev-dependencies", "*"):
			valid = r.addRequirement(entry.value, entry.line, true)
		case len(entry.key) > 4 && slices.Equal(entry.key[:3], []string{"tool", "uv", "sources"}):
			r.addOverride(normalName(entry.key[3]), entry.key[4]+" "+entry.value, entry.line)
		default:
			r.poetryEntry(entry)
		}
		if !valid {
			return r.badRequirement(entry.line, entry.value)
		}
	}
	return err
}

func (r *reader) poetryEntry(entry setting) {
	rest, _ := entry.under("tool", "poetry")
	dev := false
	if len(rest) > 2 && rest[0] == "group" {
		dev = rest[1] != "main"
		rest = rest[2:]
	}
	if len(rest) > 1 && slices.Contains([]string{"dependencies", "dev-dependencies"}, rest[0]) {
		r.addTableEntry(normalName(rest[1]), rest[1:], entry, Dependency{Dev: dev || rest[0] != "dependencies"})
	}
}
