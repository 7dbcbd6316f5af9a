package attention

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

var (
	// versionBound matches a version, after the operator that makes it an upper bound if there is one.
	versionBound = text.LazyRegexp(`(?:^|[\s,;|(\[=>~^]|(<=?|!=)\s*)(?:v|net[a-z]*)?(\d+)(?:\.(\d+))?([\w.+-]*)`)
	commitID     = text.LazyRegexp(`^[0-9a-f]{7,}$`)
	goMajor      = text.LazyRegexp(`[/.]v(\d+)$`)
)

// lowestVersion returns the major and minor number of the lowest version that a constraint
// allows, or nil if it states none.
func lowestVersion(constraint string) []int {
	var lowest []int
	for _, match := range versionBound().FindAllStringSubmatch(constraint, -1) {
		if match[1] != "" || match[3] == "" && commitID().MatchString(match[2]+match[4]) {
			continue
		}
		major, _ := strconv.Atoi(match[2])
		minor, _ := strconv.Atoi(match[3])
		if version := []int{major, minor}; lowest == nil || slices.Compare(version, lowest) < 0 {
			lowest = version
		}
	}
	return lowest
}

func isRaised(before, after string) bool {
	old := lowestVersion(before)
	return old != nil && slices.Compare(lowestVersion(after), old) > 0
}

func isMajorUpgrade(before, after string) bool {
	const firstYear = 1990 // a version that is a date promises nothing
	old, current := lowestVersion(before), lowestVersion(after)
	return old != nil && current != nil && current[0] > old[0] && current[0] < firstYear
}

// packageManagers are listed beside the platforms in package.json, and concern only developers.
var packageManagers = wordsOf("npm pnpm yarn")

func (f *finder) findPlatforms() {
	for _, c := range f.Changes.Runtimes {
		at := surface.Place{File: c.Path, Line: c.Line}
		switch {
		case IsAside(c.Path) || packageManagers[c.Name] || f.listsOnlyTools(c.Path):
		case IsPin(c):
			f.addUpgrade(c.Name, at, c.Before, c.After)
		default:
			f.addPlatform(c.Name, at, c.Before, c.After)
		}
	}
}

var (
	exactVersion = text.LazyRegexp(`^(?:==? ?|v)?\d+(?:\.[\dx*]+)*$`)
	// pinningManifests mean by a bare version that one alone. In go.mod and the like it is a minimum.
	pinningManifests = []string{"package.json", "composer.json", "Gemfile", "Pipfile", "pyproject.toml"}
)

// IsPin reports whether a project names the one version that it runs on, both before and after.
func IsPin(c code.RuntimeChange) bool {
	return slices.Contains(pinningManifests, path.Base(c.Path)) &&
		exactVersion().MatchString(cmp.Or(c.Before, c.After)) && exactVersion().MatchString(cmp.Or(c.After, c.Before))
}

var packageParts = text.LazyRegexp(`"(?:dependencies|peerDependencies|main|exports|bin|files|workspaces|start)"\s*:`)

// listsOnlyTools reports whether a manifest is the package.json that a project in another language
// keeps for its linters.
func (f *finder) listsOnlyTools(manifest string) bool {
	const maxBytes = 1 << 20
	i := slices.IndexFunc(f.Changes.Files, func(file *code.File) bool { return file.Path == manifest })
	if i < 0 || path.Base(manifest) != "package.json" {
		return false
	}
	_, content := f.Changes.Sides(f.Changes.Files[i], maxBytes)
	return bytes.Contains(content, []byte(`"devDependencies"`)) && !packageParts().Match(content)
}

func (f *finder) addPlatform(name string, at surface.Place, before, after string) {
	if isRaised(before, after) {
		name = strings.TrimPrefix(name, "minimum ")
		f.addOnce(Breaking, Platforms, at, "Raises the minimum version of "+name+fact.FromTo(before, after, ""), name)
	}
}

func (f *finder) findUpgrades() {
	// A Go module's major version is part of its name.
	dropped := map[string]*manifest.Dependency{}
	for _, c := range f.Dependencies {
		if c.Kind == change.Removed && c.Before.Ecosystem == manifest.Go {
			dropped[unversionedName(c)] = c.Before
		}
	}
	for _, c := range f.Dependencies {
		if c.Kind == change.Added {
			c.Before = dropped[unversionedName(c)]
		}
		if c.Before == nil || c.After == nil || c.After.Dev || c.After.Indirect || IsAside(c.Path) {
			continue
		}
		before, after := secret.MaskValue("version", c.Before.Version), secret.MaskValue("version", c.After.Version)
		if !developmentTools.inName(c.After.Name) && !strings.HasPrefix(c.After.Name, "@types/") {
			f.addUpgrade(c.After.Name, surface.Place{File: c.Path, Line: c.After.Line}, before, after)
		}
	}
	for _, image := range fact.FindImages(f.Changes.Files) {
		if !isForDevelopment(image.File) && !f.IsWithheld(image.File) {
			f.addUpgrade(image.Name, image.Place, image.Before, image.After)
		}
	}
}

// developmentTools are words in the names of packages that no product ships, for the manifests
// that do not say so.
var developmentTools = wordsOf(`test testing pytest junit mockito mockk robolectric espresso jest vitest lint eslint
	ktlint detekt spotless prettier rubocop flake8 mypy ruff black isort coverage sphinx mkdocs twine faker`)

func unversionedName(c code.DependencyChange) string {
	return c.Path + " " + goMajor().ReplaceAllString(c.Dependency().Name, "")
}

func (f *finder) addUpgrade(name string, at surface.Place, before, after string) {
	if isMajorUpgrade(before, after) {
		sentence := "Upgrades " + fact.Code(name) + " to a new major version," + fact.FromTo(before, after, "")
		f.addOnce(Action, "major upgrades", at, sentence, name)
	}
}
