// Package change holds the types that say what differs between two revisions: a
// changed asset, and a problem in the files that define assets. It reads nothing.
// The packages code and catalog, below it, find the changes.
package change

import (
	"cmp"
	"slices"

	"example.com/recount/internal/source/asset"
)

// Change is one changed asset, whole, before and after.
type Change struct {
	Type    string `json:"type"`
	Name    string `json:"name"`
	OldName string `json:"old_name,omitempty"`
	Scope   string `json:"scope,omitempty"`
	Kind    Kind   `json:"change"`
	// Path and Line are at the head, or at the base for a removed asset.
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	Line    int    `json:"line"`
	// Fields are the dotted paths that differ, when there is a before and an after.
	Fields []string    `json:"fields"`
	Before asset.Value `json:"before"`
	After  asset.Value `json:"after"`
	// Differences are what the type's Comparison found, if Compared is true.
	Differences []Difference `json:"-"`
	Compared    bool         `json:"-"`
	// Old and New are nil where the asset is absent.
	Old *asset.Asset `json:"-"`
	New *asset.Asset `json:"-"`
	// Base is the revision that Old was read from, or "" if that is not known.
	Base string `json:"-"`
	// Files are a changeset's changes of the type file.
	Files []Change `json:"-"`
}

// New describes how old became current. Either may be nil. Two equal assets in
// one file make a modification with no fields.
func New(assetType string, old, current *asset.Asset) Change {
	latest := cmp.Or(current, old)
	c := Change{
		Type: assetType, Name: latest.Name, Scope: latest.Scope,
		Path: latest.Path, Line: latest.Line,
		Old: old, New: current,
	}
	if old == nil {
		c.Kind = Added
		c.After = current.Definition
		return c
	}
	c.Before = old.Definition
	if current == nil {
		c.Kind = Removed
		return c
	}
	c.After = current.Definition
	equal := c.Before.Equal(c.After)
	if !equal {
		c.Fields = asset.ChangedFields(c.Before, c.After)
	}
	if old.Path != current.Path {
		c.OldPath = old.Path
	}
	switch {
	case old.Name != current.Name:
		c.Kind = Renamed
		c.OldName = old.Name
	case equal && c.OldPath != "":
		c.Kind = Moved
	default:
		c.Kind = Modified
	}
	return c
}

// Is reports whether this happened to the asset. Kind names only the main
// thing that did: a renamed asset may be modified too, and either may have moved.
func (c *Change) Is(kind Kind) bool {
	switch kind {
	case c.Kind:
		return true
	case Modified:
		if len(c.Differences) > 0 && c.Old != nil && c.New != nil {
			return true
		}
		return c.Kind == Renamed && c.Old != nil && c.New != nil && !c.Old.Content().Equal(c.New.Content())
	default:
		return kind == Moved && c.OldPath != ""
	}
}

// Sort orders changes by type, scope and name.
func Sort(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int {
		order := cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name))
		if order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
}

// Kind says what happened to an asset.
type Kind string

// The kinds of change, as reports write them.
const (
	Added    Kind = "added"
	Removed  Kind = "removed"
	Modified Kind = "modified"
	Renamed  Kind = "renamed"
	Moved    Kind = "moved"
)
