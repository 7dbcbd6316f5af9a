package code

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
)

// DependencyChange is a package that a manifest gains, loses or asks for in
// another way. It is Moved when only its manifest was renamed.
type DependencyChange struct {
	Kind change.Kind
	// Path is the manifest. OldPath is set if that was renamed.
	Path, OldPath string
	// Before is nil for an added dependency, and After for a removed one.
	Before, After *manifest.Dependency
}

// Dependency is the dependency as it is now, or as it last was.
func (c DependencyChange) Dependency() *manifest.Dependency {
	return cmp.Or(c.After, c.Before)
}

// RuntimeChange is a changed requirement on the language or its tools. Before
// or After is "" where there is none.
type RuntimeChange struct {
	Path, Name, Before, After string
	Line                      int
}

// readDependencies is the contentReader for manifests. Those that are test
// fixtures do not count.
func readDependencies(_ context.Context, f *File, content sides, depth Depth) error {
	if !depth.Dependencies || f.Kind == classify.Test {
		return nil
	}
	if manifest.Unread(f.Path) {
		f.omission = "recount does not read this kind of manifest, so any changed dependencies are not listed"
	}
	if !manifest.Supported(f.Path) {
		return nil
	}
	before, after := f.parseManifests(content)
	f.changedVariables = before.Variables.Changed(after.Variables)
	f.usesVariables = bytes.ContainsRune(content.before, '$') || bytes.ContainsRune(content.after, '$')
	f.compareDependencies(before, after)
	f.compareRuntimes(before.Runtimes, after.Runtimes)
	return nil
}

// parseManifests falls back on the hunks if a side is missing or does not parse.
func (f *File) parseManifests(content sides) (before, after *manifest.Manifest) {
	if f.Status == diff.Copied || !manifest.Supported(f.PathBefore()) {
		content.before = nil
	}
	before, beforeErr := manifest.Parse(f.Path, content.before)
	after, afterErr := manifest.Parse(f.Path, content.after)
	parseErr := cmp.Or(afterErr, beforeErr)
	const fallback = "its dependencies come from the hunks alone, because "
	switch {
	case content.unavailable != nil:
		f.omission = fallback + "the file is " + content.unavailable.Error()
	case parseErr != nil:
		f.omission = fallback + "it does not parse: " + parseErr.Error()
	default:
		return before, after
	}
	return manifestFromHunks(f.File, '-'), manifestFromHunks(f.File, '+')
}

func (f *File) compareDependencies(before, after *manifest.Manifest) {
	oldPath := ""
	if f.Status == diff.Renamed {
		oldPath = f.OldPath
	}
	add := func(kind change.Kind, old, current *manifest.Dependency) {
		f.dependencies = append(f.dependencies, DependencyChange{kind, f.Path, oldPath, old, current})
	}
	removed, added := pairBy(pointers(before.Dependencies), pointers(after.Dependencies),
		func(d *manifest.Dependency) string { return d.Name },
		func(old, current *manifest.Dependency) {
			if old.Version != current.Version || old.Options != current.Options {
				add(change.Modified, old, current)
			} else if oldPath != "" {
				add(change.Moved, old, current)
			}
		})
	for _, old := range removed {
		add(change.Removed, old, nil)
	}
	for _, current := range added {
		add(change.Added, nil, current)
	}
	slices.SortStableFunc(f.dependencies, func(a, b DependencyChange) int {
		return cmp.Compare(a.Dependency().Name, b.Dependency().Name)
	})
}

// readPlatforms finds the minimum platforms that are replaced in a file which is no manifest
// that recount reads, such as an Xcode project.
func (f *File) readPlatforms() {
	if !manifest.MayStatePlatform(f.Path) || f.Kind == classify.Test || f.Kind == classify.Vendored {
		return
	}
	stated := map[byte]map[string]manifest.Runtime{'-': {}, '+': {}}
	for line := range f.ChangedLines() {
		for _, runtime := range manifest.PlatformsIn(line.Text) {
			if _, seen := stated[line.Mark][runtime.Name]; !seen {
				runtime.Line = line.Number
				stated[line.Mark][runtime.Name] = runtime
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stated['+'])) {
		old, current := stated['-'][name], stated['+'][name]
		if old.Version != "" && old.Version != current.Version {
			f.runtimes = append(f.runtimes, RuntimeChange{f.Path, name, old.Version, current.Version, current.Line})
		}
	}
}

func (f *File) compareRuntimes(before, after []manifest.Runtime) {
	removed, added := pairBy(pointers(before), pointers(after), func(r *manifest.Runtime) string { return r.Name },
		func(old, current *manifest.Runtime) {
			if old.Version != current.Version {
				f.runtimes = append(f.runtimes, RuntimeChange{f.Path, old.Name, old.Version, current.Version, current.Line})
			}
		})
	for _, old := range removed {
		f.runtimes = append(f.runtimes, RuntimeChange{Path: f.Path, Name: old.Name, Before: old.Version})
	}
	for _, current := range added {
		f.runtimes = append(f.runtimes, RuntimeChange{f.Path, current.Name, "", current.Version, current.Line})
	}
}

// ChangesDependencies reports whether the file is a manifest whose dependencies changed.
func (f *File) ChangesDependencies() bool {
	return len(f.dependencies) > 0
}
