// Package surfaces compares the routes, migrations, settings and permissions on the two
// sides of a change. Each kind has a file here, and its readers are in source/surface.
package surfaces

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/migration"
	"example.com/recount/internal/source/surface/permission"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/setting"
)

// The asset types of surfaces.
const (
	RouteType      = "route"
	MigrationType  = "migration"
	SettingType    = "setting"
	PermissionType = "permission"
)

// Types lists them.
func Types() []string {
	return []string{MigrationType, PermissionType, RouteType, SettingType}
}

// Changes is what a change does to surfaces. Each list is sorted by name.
type Changes struct {
	Routes      []Change[route.Route]
	Migrations  []Change[migration.Migration]
	Settings    []Change[setting.Setting]
	Permissions []Change[permission.Permission]
	// Wording holds the changed files of translations, which are no settings.
	Wording []setting.Wording
	// Gaps are what could not be read, by type.
	Gaps map[string][]surface.Gap
}

// ChangedFile is a file that a change touches.
type ChangedFile struct {
	Diff *diff.File
	Kind classify.Kind
	// Before is nil for an added file, and After for a removed one.
	Before, After *surface.File
	// Unavailable, if set, says why neither side is at hand: the file is too large, or the
	// diff is from another repository. Its hunks are still in Diff.
	Unavailable error
}

// A reader follows one type of surface through one change.
type reader interface {
	// readFile is called for each changed file, from several goroutines. It keeps only what
	// finish needs, since a change may be far larger than memory allows twice.
	readFile(file ChangedFile)
	// finish does the work that spans files, and sets the type's list in changes.
	finish(before, after *surface.Revision, changes *Changes) []surface.Gap
}

// readers holds, by type, what makes a reader. Each type's file adds its own.
var readers = map[string]func() reader{}

// Comparison reads the surfaces of one change.
type Comparison struct {
	readers map[string]reader
}

// NewComparison prepares to read the surfaces among the types.
func NewComparison(types []string) *Comparison {
	c := &Comparison{readers: map[string]reader{}}
	for _, name := range types {
		if newReader := readers[name]; newReader != nil {
			c.readers[name] = newReader()
		}
	}
	return c
}

// ReadFile takes one changed file. It is safe for concurrent use.
func (c *Comparison) ReadFile(file ChangedFile) {
	for _, r := range c.readers {
		r.readFile(file)
	}
}

// Finish returns the changes, once every file has been read.
func (c *Comparison) Finish(before, after *surface.Revision) Changes {
	changes := Changes{Gaps: map[string][]surface.Gap{}}
	for _, name := range Types() {
		r := c.readers[name]
		if r == nil {
			continue
		}
		knownBefore, knownAfter := len(before.Gaps()), len(after.Gaps())
		own := r.finish(before, after, &changes)
		gaps := slices.Concat(own, before.Gaps()[knownBefore:], after.Gaps()[knownAfter:])
		slices.SortFunc(gaps, func(a, b surface.Gap) int {
			return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Reason, b.Reason))
		})
		changes.Gaps[name] = slices.Compact(gaps)
	}
	return changes
}

// Omissions words the gaps for a report.
func (c Changes) Omissions() []report.Omission {
	var omissions []report.Omission
	for _, name := range Types() {
		for _, gap := range c.Gaps[name] {
			subject := gap.File
			if gap.Line > 0 {
				subject = fmt.Sprintf("%s:%d", gap.File, gap.Line)
			}
			omissions = append(omissions, report.Omission{Subject: subject, Reason: gap.Reason})
		}
	}
	return omissions
}
