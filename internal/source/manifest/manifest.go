// Package manifest reads what a project depends on from its package manifests.
// It never runs one, so a value that is computed stays as it is written.
package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// MaxBytes is the size of the largest manifest that Parse reads.
const MaxBytes = 4 << 20

// Ecosystem is the registry that a dependency's name belongs to. The values
// appear in reports.
type Ecosystem string

// The ecosystems.
const (
	Go       Ecosystem = "go"
	NPM      Ecosystem = "npm"
	PyPI     Ecosystem = "pypi"
	Cargo    Ecosystem = "cargo"
	Maven    Ecosystem = "maven"
	RubyGems Ecosystem = "rubygems"
	Composer Ecosystem = "composer"
	NuGet    Ecosystem = "nuget"
	Pub      Ecosystem = "pub"
)

// Manifest is one file's content.
type Manifest struct {
	// Name is the package's own name (in Go, the module path), if it has one.
	Name      string
	Ecosystem Ecosystem
	// Dependencies are sorted by name, and each name comes once.
	Dependencies []Dependency
	// Runtimes are sorted by name.
	Runtimes []Runtime
	// Variables are those that the file itself defines.
	Variables Variables
}

// Dependency is a package that the project needs.
type Dependency struct {
	Name string
	// Version is the constraint or source as written, and empty when any
	// version will do. Different constraints on one name are joined by "; ".
	Version   string
	Ecosystem Ecosystem
	Line      int
	// Dev says that it is needed only to build, test or document the project.
	Dev bool
	// Indirect says that it is listed only for another dependency's sake.
	Indirect bool
	// Options are its extras and its marker, as in "[http] if os_name == 'nt'".
	Options string
	// Shared says that this entry gives the version to the manifests of a workspace.
	Shared bool
}

// DefersVersion reports whether the version is left to a catalog, workspace or parent.
func (d *Dependency) DefersVersion() bool {
	return d.Version == "" || d.Version == "workspace" || strings.HasPrefix(d.Version, "catalog:")
}

// Runtime is a requirement on the language or its tools: "Python" ">=3.10".
type Runtime struct {
	Name, Version string
	Line          int
}

// Error says where a manifest is malformed.
type Error struct {
	Path  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause) }

// reader holds a manifest while it is being read.
type reader struct {
	Manifest
	path       string
	content    []byte
	lineStarts []int
	// inScope holds the variables that the file inherits, and those that it has defined.
	inScope Variables
}

// formatOf returns the reader for a file, or nil if it is no manifest.
func formatOf(file string) (Ecosystem, func(*reader) error) {
	name := strings.ToLower(path.Base(file))
	switch name {
	case "go.mod":
		return Go, readGoMod
	case "package.json":
		return NPM, readPackageJSON
	case "pyproject.toml":
		return PyPI, readPyproject
	case "cargo.toml":
		return Cargo, readCargo
	case "pom.xml":
		return Maven, readPOM
	case "gemfile", "gems.rb":
		return RubyGems, readGemfile
	case "pnpm-workspace.yaml":
		return NPM, readPnpmWorkspace
	case "composer.json":
		return Composer, readComposer
	case "pubspec.yaml":
		return Pub, readPubspec
	case "gradle.properties":
		return Maven, readGradleProperties
	case "packages.config":
		return NuGet, readMSBuild
	}
	switch {
	case strings.HasSuffix(name, ".gradle"), strings.HasSuffix(name, ".gradle.kts"):
		return Maven, readGradle
	case strings.HasSuffix(name, ".versions.toml"):
		return Maven, readVersionCatalog
	case slices.Contains([]string{".csproj", ".fsproj", ".vbproj", ".props"}, path.Ext(name)):
		return NuGet, readMSBuild
	}
	isList := path.Ext(name) == ".txt" || path.Ext(name) == ".in"
	if isList && (strings.Contains(name, "requirements") || path.Base(path.Dir(file)) == "requirements") {
		return PyPI, readRequirements
	}
	return "", nil
}

// Supported reports whether Parse knows the file at path.
func Supported(path string) bool {
	_, read := formatOf(path)
	return read != nil
}

// Parse reads a manifest in any encoding. Empty content is an empty manifest.
// The error is an *Error.
func Parse(path string, content []byte) (*Manifest, error) {
	return parse(path, content, Variables{})
}

func parse(path string, content []byte, inherited Variables) (*Manifest, error) {
	ecosystem, read := formatOf(path)
	if read == nil {
		return nil, &Error{path, 1, "not a manifest that recount reads"}
	}
	if len(content) > MaxBytes {
		return nil, &Error{path, 1, "over 4 MiB, the limit for a manifest"}
	}
	decoded := text.UnixLines(string(text.Decode(content)))
	r := &reader{Manifest: Manifest{Ecosystem: ecosystem}, path: path, content: []byte(decoded), inScope: inherited}
	if len(bytes.TrimSpace(r.content)) == 0 {
		return &r.Manifest, nil
	}
	offset := 0
	for line := range bytes.Lines(r.content) {
		r.lineStarts = append(r.lineStarts, offset)
		offset += len(line)
	}
	if err := read(r); err != nil {
		return nil, err
	}
	r.Dependencies = mergeByName(r.Dependencies)
	slices.SortStableFunc(r.Runtimes, func(a, b Runtime) int { return cmp.Compare(a.Name, b.Name) })
	r.Runtimes = slices.CompactFunc(r.Runtimes, func(a, b Runtime) bool { return a.Name == b.Name })
	return &r.Manifest, nil
}

func (r *reader) lineAt(offset int) int {
	line, _ := slices.BinarySearch(r.lineStarts, offset+1)
	return line
}

func (r *reader) fail(line int, cause string) error { return &Error{r.path, max(line, 1), cause} }

func (r *reader) addDependency(d Dependency) {
	if d.Name != "" {
		d.Ecosystem = r.Ecosystem
		d.Version = withoutCredentials(d.Version)
		r.Dependencies = append(r.Dependencies, d)
	}
}

// addOverride records a version that replaces whatever others ask for.
func (r *reader) addOverride(name, version string, line int) {
	r.addDependency(Dependency{Name: name, Version: "overridden by " + version, Line: line, Dev: true, Indirect: true})
}

// define records a variable of the file's own.
func (r *reader) define(name, value string) {
	if r.Variables == nil {
		r.Variables = Variables{}
	}
	r.Variables[name] = strings.TrimSpace(value)
	r.inScope[name] = r.Variables[name]
}

func (r *reader) expand(value string) string { return r.inScope.expand(value) }

// document parses the content, which is JSON or YAML.
func (r *reader) document(format asset.Format) (asset.Value, error) {
	document, err := asset.Parse(r.content, format)
	if failure, ok := errors.AsType[*asset.SyntaxError](err); ok {
		return asset.Value{}, r.fail(failure.Line, "not valid "+strings.ToUpper(string(format))+": "+failure.Reason)
	}
	return document.Root(), nil
}

// addRuntime records a runtime. The first version given for a name stands.
func (r *reader) addRuntime(name, version string, line int) {
	if version != "" {
		r.Runtimes = append(r.Runtimes, Runtime{name, version, line})
	}
}

// withoutCredentials keeps the token in a private package's URL out of reports.
func withoutCredentials(version string) string {
	scheme, rest, isURL := strings.Cut(version, "://")
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(authority, '@'); isURL && at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return version
}

// mergeByName makes one dependency of those that share a name. It is Dev, or
// Indirect, only if all of them are.
func mergeByName(all []Dependency) []Dependency {
	slices.SortStableFunc(all, func(a, b Dependency) int { return cmp.Compare(a.Name, b.Name) })
	var merged []Dependency
	for len(all) > 0 {
		one := all[0]
		var versions, options []string
		for ; len(all) > 0 && all[0].Name == one.Name; all = all[1:] {
			if one.Dev && !all[0].Dev || one.Indirect && !all[0].Indirect {
				one = all[0]
			}
			if all[0].Version != "" {
				versions = append(versions, all[0].Version)
			}
			if all[0].Options != "" {
				options = append(options, all[0].Options)
			}
		}
		// Sorted, so that reordering the file changes nothing.
		slices.Sort(versions)
		one.Version = strings.Join(slices.Compact(versions), "; ")
		slices.Sort(options)
		one.Options = strings.Join(slices.Compact(options), "; ")
		merged = append(merged, one)
	}
	return merged
}

// isDevName recognises a group or file that is for the project's developers.
func isDevName(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return c < 'a' || c > 'z' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"dev", "develop", "development", "test", "tests", "testing", "doc", "docs",
			"lint", "typing", "build", "ci", "qa", "quality", "linting", "linters", "mypy", "tox", "pytest",
			"coverage", "benchmark", "benchmarks"}, word)
	})
}
