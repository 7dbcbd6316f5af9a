package summary

import (
	"fmt"
	"path"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

func (f *facts) addRuntimes() {
	var items []string
	for _, runtime := range netRuntimes(f.change) {
		switch {
		case runtime.Before == "":
			items = append(items, fmt.Sprintf("%s %s is now required", runtime.Name, name(runtime.After)))
		case runtime.After == "":
			items = append(items, fmt.Sprintf("%s %s is no longer stated", runtime.Name, name(runtime.Before)))
		default:
			items = append(items, runtime.Name+fromTo(runtime.Before, runtime.After, ""))
		}
	}
	f.add("Changes %s", "minimum runtime version", items)
}

func (f *facts) addDependencies() {
	type group struct {
		kind bundle.ChangeKind
		noun string
	}
	items := map[group][]string{}
	for _, change := range netDependencies(f.change) {
		dependency := change.Dependency()
		item, noun := name(secret.Mask(dependency.Name)), "dependency"
		if change.Kind == bundle.Modified {
			item += fromTo(maskVersion(change.Before.Version), maskVersion(change.After.Version), "any version")
		} else if change.Kind == bundle.Added && dependency.Version != "" {
			item += " " + name(text.Shorten(maskVersion(dependency.Version), 40))
		}
		if dependency.Indirect {
			noun = "indirect dependency"
		} else if dependency.Dev {
			noun = "development dependency"
		}
		items[group{change.Kind, noun}] = append(items[group{change.Kind, noun}], item)
	}
	for _, noun := range []string{"dependency", "development dependency", "indirect dependency"} {
		f.add("Adds %s", noun, items[group{bundle.Added, noun}])
		f.add("Removes %s", noun, items[group{bundle.Removed, noun}])
		f.add("Updates %s", noun, items[group{bundle.Modified, noun}])
	}
}

// maskVersion masks the token of a version that is a URL.
func maskVersion(version string) string {
	return secret.MaskValue("version", version)
}

// netDependencies makes one change of a dependency that leaves a manifest for
// another in the same folder: none at all, if its version stays. Those of
// examples and tools count as development dependencies.
func netDependencies(change *bundle.Diff) []bundle.DependencyChange {
	key := func(c bundle.DependencyChange) string {
		return path.Join(strings.TrimSuffix(path.Dir(c.Path), "requirements"), strings.ToLower(c.Dependency().Name))
	}
	byKind := map[bundle.ChangeKind]map[string]bundle.DependencyChange{bundle.Added: {}, bundle.Removed: {}}
	for _, c := range change.Dependencies {
		if byKind[c.Kind] != nil {
			byKind[c.Kind][key(c)] = c
		}
	}
	var net []bundle.DependencyChange
	for _, c := range change.Dependencies {
		removed, left := byKind[bundle.Removed][key(c)]
		_, arrived := byKind[bundle.Added][key(c)]
		switch moves := left && arrived && c.Kind != bundle.Modified; {
		case c.Kind == bundle.Moved, moves && (c.Kind == bundle.Removed || c.After.Version == removed.Before.Version):
			continue
		case moves:
			c.Kind, c.Before = bundle.Modified, removed.Before
		}
		if aside := *c.Dependency(); !isExposed(c.Path) {
			if aside.Dev = true; c.After != nil {
				c.After = &aside
			} else {
				c.Before = &aside
			}
		}
		net = append(net, c)
	}
	return net
}

// netRuntimes leaves out the requirements of examples and tools.
func netRuntimes(change *bundle.Diff) []bundle.RuntimeChange {
	var net []bundle.RuntimeChange
	for _, runtime := range change.Runtimes {
		if isExposed(runtime.Path) {
			net = append(net, runtime)
		}
	}
	return net
}
