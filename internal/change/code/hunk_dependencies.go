package code

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/manifest"
)

type entryPatterns struct {
	versioned, requirement, goModule *regexp.Regexp
}

var dependencyPatterns = sync.OnceValue(func() entryPatterns {
	return entryPatterns{
		versioned: regexp.MustCompile(`^"?([@\w./-]+)"? *[:=] *(?:\{.*version *= *)?` +
			`"(?:[~^<>=v ]*\d|\*"|latest"|workspace:|npm:)`),
		requirement: regexp.MustCompile(`^["'][\w.-]+(?:\[.*\])? *[<>=~!]`),
		goModule:    regexp.MustCompile(`^[\w.-]+\.\w+(?:/\S*)? v\d\S*(?: //.*)?$`),
	}
})

// manifestFromHunks is the fallback for a manifest that is not available. It
// reads one side of the hunks, by setting each line that looks like an entry
// in a small manifest of its own.
func manifestFromHunks(file *diff.File, side byte) *manifest.Manifest {
	found := &manifest.Manifest{}
	seen := map[string]bool{}
	for _, hunk := range file.Hunks {
		fragment := manifestFragment{name: path.Base(file.Path)}
		if strings.HasSuffix(hunk.Section, "= [") || strings.HasSuffix(hunk.Section, "(") {
			fragment.wrap(hunk.Section)
		}
		number := hunk.NewStart - 1
		if side == '-' {
			number = hunk.OldStart - 1
		}
		read := func(source string) {
			parsed, err := manifest.Parse(file.Path, []byte(source))
			if err != nil {
				return
			}
			found.Runtimes = append(found.Runtimes, parsed.Runtimes...)
			for _, dependency := range parsed.Dependencies {
				dependency.Line = number
				if !seen[dependency.Name] {
					found.Dependencies = append(found.Dependencies, dependency)
					seen[dependency.Name] = true
				}
			}
		}
		for mark, line := range hunk.Lines() {
			if mark != ' ' && mark != side {
				continue
			}
			number++
			if source := fragment.wrap(strings.TrimSpace(string(line))); source != "" {
				read(source)
			}
		}
		if fragment.element != "" {
			read(fragment.wrap("</dependency>"))
		}
	}
	return found
}

// manifestFragment follows which part of a manifest a hunk's lines are in.
type manifestFragment struct {
	name string
	// section is "" until the hunk shows one.
	section string
	// element gathers the lines of a Maven dependency.
	element string
}

// wrap returns a manifest that holds only this line's entry, or "" if it is none.
func (m *manifestFragment) wrap(line string) string {
	switch m.name {
	case "go.mod":
		return m.wrapGoMod(line)
	case "package.json":
		return m.wrapPackageJSON(line)
	case "Cargo.toml", "pyproject.toml":
		return m.wrapTOML(line)
	case "pom.xml":
		return m.wrapPOM(line)
	}
	return line
}

func (m *manifestFragment) wrapGoMod(line string) string {
	switch {
	case strings.HasSuffix(line, "("):
		m.section = line
		return ""
	case dependencyPatterns().goModule.MatchString(line) && (m.section == "" || strings.HasPrefix(m.section, "require")):
		return "require " + line
	}
	return line
}

func (m *manifestFragment) wrapPackageJSON(line string) string {
	if strings.HasSuffix(line, "{") {
		m.section, _, _ = strings.Cut(strings.TrimPrefix(line, `"`), `"`)
		return ""
	}
	entry := dependencyPatterns().versioned.FindStringSubmatch(line)
	section := m.section
	switch {
	case entry == nil, entry[1] == "version":
		return ""
	case section == "" && entry[1] == "node":
		section = "engines"
	case section == "":
		section = "dependencies"
	}
	return `{"` + section + `": {` + strings.TrimSuffix(line, ",") + "}}"
}

func (m *manifestFragment) wrapTOML(line string) string {
	entry := dependencyPatterns().versioned.FindStringSubmatch(line)
	switch {
	case strings.HasPrefix(line, "["):
		m.section = line
		return ""
	case dependencyPatterns().requirement.MatchString(line) && m.name == "pyproject.toml":
		return "[project]\ndependencies = [\n" + line + "\n]"
	case m.section != "":
		return m.section + "\n" + line
	case strings.HasPrefix(line, "requires-python"), strings.HasPrefix(line, "dependencies = "):
		return "[project]\n" + line
	case strings.HasPrefix(line, "rust-version"):
		return "[package]\n" + line
	case entry == nil, strings.Contains(entry[1], "version"),
		slices.Contains([]string{"edition", "resolver"}, entry[1]):
		return ""
	case m.name == "Cargo.toml":
		return "[dependencies]\n" + line
	}
	return "[tool.poetry.dependencies]\n" + line
}

func (m *manifestFragment) wrapPOM(line string) string {
	const longestElement = 4 << 10
	tag, _, _ := strings.Cut(line, ">")
	switch tag {
	case "<dependency", "<plugin", "<parent", "<project", "<exclusion":
		m.section = tag
	case "<groupId", "<artifactId", "<version", "<scope":
		if (m.section == "" || m.section == "<dependency") && len(m.element) < longestElement {
			m.element += line
		}
	case "</plugin", "</parent":
		m.element = ""
	case "</dependency":
		element := m.element
		m.element = ""
		if strings.Contains(element, "<groupId") && strings.Contains(element, "<artifactId") {
			return "<project><dependencies><dependency>" + element + "</dependency></dependencies></project>"
		}
	}
	return ""
}
