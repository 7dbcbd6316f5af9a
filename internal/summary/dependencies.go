package summary

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

func (f *facts) addRuntimes() {
	var minimums, pins []string
	for _, runtime := range exposedRuntimes(f.changes) {
		item := runtime.Name + fact.FromTo(runtime.Before, runtime.After, "")
		switch {
		case runtime.Before == "":
			item = fmt.Sprintf("%s %s is now required", runtime.Name, fact.Code(runtime.After))
		case runtime.After == "":
			item = fmt.Sprintf("%s %s is no longer stated", runtime.Name, fact.Code(runtime.Before))
		}
		if attention.IsPin(runtime) {
			pins = append(pins, item)
		} else {
			minimums = append(minimums, item)
		}
	}
	f.add("Changes %s", "minimum runtime version", minimums)
	f.add("Changes %s", "pinned runtime version", pins)
}

// addImages tells of the images that are not already among the settings.
func (f *facts) addImages() {
	hasSettings := map[string]bool{}
	for _, c := range f.settings {
		hasSettings[c.Latest().File] = true
	}
	isTold := func(image fact.Image) bool { return hasSettings[image.File] }
	f.addFacts(fact.AboutImages(slices.DeleteFunc(f.images(), isTold)))
}

func (f *facts) images() []fact.Image {
	return fact.FindImages(slices.DeleteFunc(slices.Clone(f.changes.Files), f.withholds))
}

func (f *facts) addDependencies() {
	type group struct {
		kind change.Kind
		noun string
	}
	items := map[group][]string{}
	for _, c := range netDependencies(f.changes) {
		dependency := c.Dependency()
		item := fact.Code(dependency.Name)
		if c.Kind == change.Modified {
			item += fact.FromTo(requirement(c.Before), requirement(c.After), "any version")
		} else if c.Kind == change.Added && requirement(dependency) != "" {
			item += " " + fact.Code(text.Shorten(requirement(dependency), fact.MaxValueLength))
		}
		noun := "dependency"
		if dependency.Indirect {
			noun = "indirect dependency"
		} else if dependency.Dev {
			noun = "development dependency"
		}
		key := group{c.Kind, noun}
		items[key] = append(items[key], item)
	}
	for _, noun := range []string{"dependency", "development dependency", "indirect dependency"} {
		f.add("Adds %s", noun, items[group{change.Added, noun}])
		f.add("Removes %s", noun, items[group{change.Removed, noun}])
		f.add("Updates %s", noun, items[group{change.Modified, noun}])
	}
}

// requirement is a dependency's version and options. A version may be a URL with a token.
func requirement(d *manifest.Dependency) string {
	version := pinnedCommit().ReplaceAllString(d.Version, "$1")
	return strings.TrimSpace(secret.MaskValue("version", version) + " " + d.Options)
}

// pinnedCommit matches the commit that ends a version, which in full would pass for a key.
var pinnedCommit = text.LazyRegexp(`((?:#|, )[0-9a-f]{10})[0-9a-f]{30}$`)

// netDependencies merges the removal and addition of a dependency that moves to
// another manifest in the same folder: into an update, or into nothing if its
// version stays. Those of examples and tools count as development dependencies.
func netDependencies(changes *code.Diff) []code.DependencyChange {
	added := map[string]bool{}
	removed := map[string]code.DependencyChange{}
	for _, c := range changes.Dependencies {
		switch c.Kind {
		case change.Added:
			added[dependencyKey(c)] = true
		case change.Removed:
			removed[dependencyKey(c)] = c
		}
	}
	var kept []code.DependencyChange
	for _, c := range changes.Dependencies {
		if c.Kind == change.Moved {
			continue
		}
		key := dependencyKey(c)
		removal, wasRemoved := removed[key]
		if wasRemoved && added[key] && c.Kind != change.Modified {
			if c.Kind == change.Removed || c.After.Version == removal.Before.Version {
				continue
			}
			c.Kind = change.Modified
			c.Before = removal.Before
		}
		if !isExposed(c.Path) {
			c = asDevelopment(c)
		}
		kept = append(kept, c)
	}
	return kept
}

// dependencyKey identifies a dependency among the manifests of one project. A
// folder named requirements belongs to the project above it.
func dependencyKey(c code.DependencyChange) string {
	project := strings.TrimSuffix(path.Dir(c.Path), "requirements")
	return path.Join(project, strings.ToLower(c.Dependency().Name))
}

// asDevelopment marks a copy of the dependency, since the original is shared.
func asDevelopment(c code.DependencyChange) code.DependencyChange {
	dependency := *c.Dependency()
	dependency.Dev = true
	if c.After != nil {
		c.After = &dependency
	} else {
		c.Before = &dependency
	}
	return c
}

// exposedRuntimes leaves out the requirements of examples and tools.
func exposedRuntimes(changes *code.Diff) []code.RuntimeChange {
	var kept []code.RuntimeChange
	for _, runtime := range changes.Runtimes {
		if isExposed(runtime.Path) {
			kept = append(kept, runtime)
		}
	}
	return kept
}
