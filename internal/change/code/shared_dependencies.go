package code

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/surface"
)

// followVariables compares again the manifests whose versions come from another file: those
// that changed and use a variable, and those that use a variable that changed.
func (d *Diff) followVariables(before, after *surface.Revision) {
	toResolve := map[string]bool{}
	byPath := map[string]*File{}
	for _, file := range d.Files {
		byPath[file.Path] = file
		if file.usesVariables {
			toResolve[file.Path] = true
		}
		for _, user := range manifest.Users(after, file.Path, file.changedVariables) {
			if kind := classify.Path(user); kind != classify.Test && !isOpaque(kind) {
				toResolve[user] = true
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(toResolve)) {
		file := byPath[path]
		if file == nil {
			file = &File{File: &diff.File{Path: path, Status: diff.Modified}}
		}
		old, oldErr := manifest.Resolve(before, file.PathBefore())
		current, currentErr := manifest.Resolve(after, path)
		if oldErr != nil || currentErr != nil || file.omission != "" || file.Status == diff.Copied {
			continue // what the file alone showed stands
		}
		file.dependencies, file.runtimes = nil, nil
		file.compareDependencies(old, current)
		file.compareRuntimes(old.Runtimes, current.Runtimes)
		d.Dependencies = slices.DeleteFunc(d.Dependencies, func(c DependencyChange) bool { return c.Path == path })
		d.Dependencies = append(d.Dependencies, file.dependencies...)
		d.Runtimes = slices.DeleteFunc(d.Runtimes, func(c RuntimeChange) bool { return c.Path == path })
		d.Runtimes = append(d.Runtimes, file.runtimes...)
	}
	slices.SortStableFunc(d.Dependencies, func(a, b DependencyChange) int { return strings.Compare(a.Path, b.Path) })
}

// joinMovesToCatalogs finds the dependencies whose version leaves a manifest for a catalog
// or workspace that the change adds it to. Each becomes one change, at the catalog: a move,
// or an update if the version differs.
func joinMovesToCatalogs(changes []DependencyChange) []DependencyChange {
	type identity struct {
		ecosystem manifest.Ecosystem
		name      string
	}
	arrivals := map[identity]*DependencyChange{}
	for i, c := range changes {
		if c.Kind == change.Added && c.After.Shared {
			arrivals[identity{c.After.Ecosystem, c.After.Name}] = &changes[i]
		}
	}
	joined := map[int]bool{}
	for i, c := range changes {
		if c.Before == nil || c.After != nil && !c.After.DefersVersion() {
			continue
		}
		arrival := arrivals[identity{c.Before.Ecosystem, c.Before.Name}]
		if arrival == nil || arrival.Kind == change.Modified && arrival.Before.Version != c.Before.Version {
			continue
		}
		joined[i] = true
		if arrival.Kind == change.Modified {
			continue
		}
		arrival.Kind, arrival.OldPath, arrival.Before = change.Moved, c.Path, c.Before
		if c.Before.Version != arrival.After.Version {
			arrival.Kind = change.Modified
		}
	}
	var kept []DependencyChange
	for i, c := range changes {
		if !joined[i] {
			kept = append(kept, c)
		}
	}
	return kept
}
