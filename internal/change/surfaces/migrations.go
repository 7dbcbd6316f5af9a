package surfaces

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/migration"
)

func init() {
	readers[MigrationType] = func() reader { return &migrationReader{} }
}

type migrationReader struct {
	mutex   sync.Mutex
	changes []Change[migration.Migration]
	gaps    []surface.Gap
}

func (r *migrationReader) readFile(file ChangedFile) {
	if file.Kind == classify.Vendored {
		return
	}
	var before, after []migration.Migration
	var gaps []surface.Gap
	if file.Before != nil {
		before, _ = migration.Read(file.Before)
	}
	if file.After != nil {
		after, gaps = migration.Read(file.After)
	}
	if file.Unavailable != nil && migration.IsMigrationPath(file.Diff.Path) {
		reason := "this migration could not be read: " + file.Unavailable.Error()
		gaps = append(gaps, surface.Gap{Place: surface.Place{File: file.Diff.Path}, Reason: reason})
	}
	changes := pairSteps(before, after)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.changes = append(r.changes, changes...)
	r.gaps = append(r.gaps, gaps...)
}

// pairSteps compares the migrations of one file. Those that do the same are matched first,
// since a step that is put in front gives the later ones new numbers.
func pairSteps(before, after []migration.Migration) []Change[migration.Migration] {
	var changes []Change[migration.Migration]
	for i := range before {
		changes = append(changes, Change[migration.Migration]{Before: &before[i]})
	}
	for i := range after {
		changes = append(changes, Change[migration.Migration]{After: &after[i]})
	}
	changes = joinMigrations(changes, func(m *migration.Migration) string { return m.Step + "\n" + m.Fingerprint() })
	changes = joinMigrations(changes, (*migration.Migration).Fingerprint)
	return joinMigrations(changes, func(m *migration.Migration) string { return m.Step })
}

// joinMigrations matches each added migration with a removed one that has the same key. The
// two become an edit, or nothing if they do the same.
func joinMigrations(
	changes []Change[migration.Migration], keyOf func(*migration.Migration) string,
) []Change[migration.Migration] {
	removed := map[string][]int{}
	for i, c := range changes {
		if c.After == nil {
			key := keyOf(c.Before)
			removed[key] = append(removed[key], i)
		}
	}
	for i, c := range changes {
		if c.Before != nil || c.After == nil {
			continue
		}
		key := keyOf(c.After)
		if len(removed[key]) == 0 {
			continue
		}
		old := &changes[removed[key][0]]
		removed[key] = removed[key][1:]
		changes[i].Before, old.Before = old.Before, nil
	}
	return slices.DeleteFunc(changes, func(c Change[migration.Migration]) bool {
		if c.Before == nil || c.After == nil {
			return c.Before == c.After
		}
		return c.Before.Fingerprint() == c.After.Fingerprint()
	})
}

func (r *migrationReader) finish(before, after *surface.Revision, changes *Changes) []surface.Gap {
	slices.SortFunc(r.changes, func(a, b Change[migration.Migration]) int {
		first, second := a.Latest(), b.Latest()
		return cmp.Or(cmp.Compare(first.File, second.File), cmp.Compare(first.Line, second.Line))
	})
	// git does not see every move: a small file that is also reformatted looks new.
	changes.Migrations = joinMigrations(r.changes, func(m *migration.Migration) string {
		return path.Ext(m.File) + "\n" + m.Fingerprint()
	})
	slices.SortStableFunc(changes.Migrations, func(a, b Change[migration.Migration]) int {
		return compareItems(a.Latest(), b.Latest())
	})
	var old, current []*migration.Migration
	for _, c := range changes.Migrations {
		if c.Before != nil {
			old = append(old, c.Before)
		}
		if c.Before != nil && c.After != nil {
			c.After.MarkEdited(*c.Before)
		}
		if c.After != nil {
			current = append(current, c.After)
		}
	}
	migration.Assess(before, old)
	return append(r.gaps, migration.Assess(after, current)...)
}
