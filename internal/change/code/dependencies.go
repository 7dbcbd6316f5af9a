package code

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/manifest"
)

// DependencyChange is a package that a manifest gains, loses or asks for in
// another way. It is change.Moved when only its manifest was renamed.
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
}

func (f *File) compareManifests(s sides) {
	if !manifest.Supported(f.Path) {
		return
	}
	if f.Status == diff.Copied || !manifest.Supported(f.PathBefore()) {
		s.before = nil
	}
	before, beforeErr := manifest.Parse(f.Path, s.before)
	after, afterErr := manifest.Parse(f.Path, s.after)
	if err := cmp.Or(afterErr, beforeErr); s.lack != nil || err != nil {
		before, after = manifestFromHunks(f.File, '-'), manifestFromHunks(f.File, '+')
		if f.omission = "its dependencies come from the hunks alone, because "; s.lack != nil {
			f.omission += "the file is " + s.lack.Error()
		} else {
			f.omission += "it does not parse: " + err.Error()
		}
	}
	oldPath := ""
	if f.Status == diff.Renamed {
		oldPath = f.OldPath
	}
	add := func(kind change.Kind, old, current *manifest.Dependency) {
		f.dependencies = append(f.dependencies, DependencyChange{kind, f.Path, oldPath, old, current})
	}
	gone, fresh := pairBy(pointers(before.Dependencies), pointers(after.Dependencies),
		func(d *manifest.Dependency) string { return d.Name },
		func(old, current *manifest.Dependency) {
			if old.Version != current.Version {
				add(change.Modified, old, current)
			} else if oldPath != "" {
				add(change.Moved, old, current)
			}
		})
	for _, old := range gone {
		add(change.Removed, old, nil)
	}
	for _, current := range fresh {
		add(change.Added, nil, current)
	}
	slices.SortStableFunc(f.dependencies, func(a, b DependencyChange) int { return cmp.Compare(a.Dependency().Name, b.Dependency().Name) })
	f.compareRuntimes(before.Runtimes, after.Runtimes)
}

func (f *File) compareRuntimes(before, after []manifest.Runtime) {
	gone, fresh := pairBy(pointers(before), pointers(after), func(r *manifest.Runtime) string { return r.Name },
		func(old, current *manifest.Runtime) {
			if old.Version != current.Version {
				f.runtimes = append(f.runtimes, RuntimeChange{f.Path, old.Name, old.Version, current.Version})
			}
		})
	for _, old := range gone {
		f.runtimes = append(f.runtimes, RuntimeChange{Path: f.Path, Name: old.Name, Before: old.Version})
	}
	for _, current := range fresh {
		f.runtimes = append(f.runtimes, RuntimeChange{Path: f.Path, Name: current.Name, After: current.Version})
	}
}

// ChangesDependencies reports whether the file is a manifest whose dependencies changed.
func (f *File) ChangesDependencies() bool {
	return len(f.dependencies) > 0
}
