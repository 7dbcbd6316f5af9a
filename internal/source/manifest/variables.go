package manifest

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
)

// Bounds on expansion, since variables may refer to each other.
const (
	maxExpansions    = 10
	maxVariableBytes = 1000
)

// Variables are the named values that a manifest defines, such as Maven's properties.
type Variables map[string]string

// variableFiles names, by ecosystem, the files whose variables the manifests in their folder
// and below it can use, and the globs of those manifests.
var variableFiles = map[Ecosystem]struct{ definers, users []string }{
	Maven: {
		definers: []string{"pom.xml", "gradle.properties", "build.gradle", "build.gradle.kts", "versions.gradle"},
		users:    []string{"**/pom.xml", "**/*.gradle", "**/*.gradle.kts"},
	},
	NuGet: {
		definers: []string{"Directory.Build.props", "Directory.Packages.props", "eng/Versions.props"},
		users:    []string{"**/*.csproj", "**/*.fsproj", "**/*.vbproj", "**/*.props"},
	},
}

// variableUse matches Maven's ${name}, Gradle's $name and MSBuild's $(name).
var variableUse = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$(?:\{([^{}]+)\}|\(([\w.-]+)\)|(\w+(?:\.\w+)*))`)
})

// expand leaves a variable that is not defined as it is written.
func (v Variables) expand(value string) string {
	for i := 0; i < maxExpansions && strings.Contains(value, "$") && len(value) <= maxVariableBytes; i++ {
		value = variableUse().ReplaceAllStringFunc(value, func(use string) string {
			name := strings.Trim(use, "${}()")
			defined, known := v[name]
			if !known && !strings.HasPrefix(name, "project.") {
				// Gradle reaches a variable in many ways: rootProject.ext.x, property("x").
				words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`.("')[]`, r) })
				defined, known = v[strings.Join(words[max(len(words)-1, 0):], "")]
			}
			if !known || len(defined) > maxVariableBytes {
				return use
			}
			return strings.TrimSpace(defined)
		})
	}
	return strings.TrimSpace(value)
}

// Changed lists the names whose values differ in other.
func (v Variables) Changed(other Variables) []string {
	var names []string
	for _, side := range []Variables{v, other} {
		for name := range side {
			if v[name] != other[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Resolve reads a manifest with the variables that it inherits from the folders above it.
// One that the revision lacks is empty.
func Resolve(revision *surface.Revision, file string) (*Manifest, error) {
	own := revision.File(file)
	if own == nil {
		return &Manifest{}, nil
	}
	ecosystem, _ := formatOf(file)
	folders := []string{path.Dir(file)}
	for folder := folders[0]; folder != path.Dir(folder); folder = path.Dir(folder) {
		folders = append(folders, path.Dir(folder))
	}
	inherited := Variables{}
	for _, folder := range slices.Backward(folders) {
		for _, name := range variableFiles[ecosystem].definers {
			definer := revision.File(path.Join(folder, name))
			if definer == nil || definer.Path == file {
				continue
			}
			// If it does not parse, its variables stay as they are written.
			if parsed, err := Parse(definer.Path, definer.Content); err == nil {
				maps.Copy(inherited, parsed.Variables)
			}
		}
	}
	return parse(file, own.Content, inherited)
}

// Users lists the manifests that mention any of the variables that a file defines.
func Users(revision *surface.Revision, file string, variables []string) []string {
	ecosystem, _ := formatOf(file)
	if len(variables) == 0 || len(variableFiles[ecosystem].users) == 0 {
		return nil
	}
	found := revision.Search(variables, variableFiles[ecosystem].users...)
	return slices.DeleteFunc(found, func(user string) bool { return !Supported(user) })
}
