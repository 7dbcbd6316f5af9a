// Package public compares a project's names as its users see them: through re-exports,
// visibility and inheritance. It starts from the names in the files that changed, finds the
// paths by which other code could import each one, and follows those paths after the change.
package public

import (
	"cmp"
	"context"
	"slices"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// File is one side of a changed source file.
type File struct {
	Path   string
	Parsed *syntax.File
}

// Revision is one side of a change.
type Revision struct {
	// Changed lists the changed files that this side has.
	Changed []File
	// Rest gives access to the whole repository.
	Rest *surface.Revision
}

// ID is a name within its file, such as "Class.method".
type ID struct {
	Path, Name string
}

// Kind says what happened to a name.
type Kind string

// The kinds of change.
const (
	Added Kind = "added"
	// Removed says that an import which worked before the change fails after it.
	Removed Kind = "removed"
	// Changed says that the name is still there, with Differences.
	Changed Kind = "changed"
	// Deprecated says that the name is still there, and newly marked for removal.
	Deprecated Kind = "deprecated"
)

// Change is something that the users of a name can notice. What happens to a class is not
// repeated for its members.
type Change struct {
	Kind Kind
	// ID and Line are before the change for a removed name, and otherwise after it.
	ID
	Line int
	// Published says that code outside the repository can use the name.
	Published bool
	// NameKind says what is named: a function, a field and so on.
	NameKind syntax.Kind
	// Before and After are the definitions, where they are symbols.
	Before, After *syntax.Symbol
	Differences   []Difference

	// Module is the one that a removed name cannot be imported from. It is "" for a member.
	Module string
	// WasDeprecated says that a removed name, or its class, was deprecated.
	WasDeprecated bool
	// Successor is what a removed name was renamed or moved to. The caller sets it.
	Successor ID
}

// Comparison answers questions about one change. It is not safe for concurrent use.
type Comparison struct {
	before, after *side
	changes       []Change
	reported      map[reportKey]int
	compared      map[comparedKey]bool
}

// NewComparison prepares to compare two revisions.
func NewComparison(ctx context.Context, before, after Revision) *Comparison {
	return &Comparison{
		before:   newSide(ctx, before),
		after:    newSide(ctx, after),
		reported: map[reportKey]int{},
		compared: map[comparedKey]bool{},
	}
}

// Changes returns what happened to the names, in the order of files and lines. Names that
// only the repository itself can use are included if unpublished is set.
func (c *Comparison) Changes(unpublished bool) []Change {
	for _, candidate := range c.before.candidates(c.after) {
		c.follow(candidate, unpublished)
	}
	for _, candidate := range c.after.candidates(c.before) {
		c.noteIfAdded(candidate)
	}
	slices.SortStableFunc(c.changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return c.changes
}

// WasPublished reports whether code outside the repository could use a name of a changed file.
func (c *Comparison) WasPublished(id ID) bool { return c.before.isPublished(c.before.byID[id]) }

// IsPublished is WasPublished for after the change.
func (c *Comparison) IsPublished(id ID) bool { return c.after.isPublished(c.after.byID[id]) }

// Knows reports whether a name from before the change is one that Changes follows.
func (c *Comparison) Knows(id ID) bool { return c.before.byID[id] != nil }
