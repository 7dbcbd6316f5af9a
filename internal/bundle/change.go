// Package bundle shapes two revisions, or a diff, into changed assets: files,
// symbols, dependencies, and whatever a repository's config describes. It also
// reads the reference lists.
package bundle

import (
	"cmp"
	"slices"

	"example.com/recount/internal/source/asset"
)

// Change is one changed asset, whole, before and after.
type Change struct {
	Type    string     `json:"type"`
	Name    string     `json:"name"`
	OldName string     `json:"old_name,omitempty"`
	Scope   string     `json:"scope,omitempty"`
	Kind    ChangeKind `json:"change"`
	// Path and Line are at the head, or at the base for a removed asset.
	Path    string `json:"path"`
	OldPath string `json:"old_path,omitempty"`
	Line    int    `json:"line"`
	// Fields are the dotted paths that differ, when there is a before and an after.
	Fields []string    `json:"fields"`
	Before asset.Value `json:"before"`
	After  asset.Value `json:"after"`
	// Old and New are nil where the asset is absent.
	Old *asset.Asset `json:"-"`
	New *asset.Asset `json:"-"`
}

// NewChange describes how old became current. Either may be nil. Two equal
// assets in one file make a modification with no fields.
func NewChange(assetType string, old, current *asset.Asset) Change {
	at := cmp.Or(current, old)
	change := Change{Type: assetType, Name: at.Name, Scope: at.Scope, Path: at.Path, Line: at.Line, Old: old, New: current}
	switch {
	case old == nil:
		change.Kind, change.After = Added, current.Definition
		return change
	case current == nil:
		change.Kind, change.Before = Removed, old.Definition
		return change
	}
	change.Kind, change.Before, change.After = Modified, old.Definition, current.Definition
	equal := change.Before.Equal(change.After)
	if !equal {
		change.Fields = asset.ChangedFields(change.Before, change.After)
	}
	if old.Path != current.Path {
		change.OldPath = old.Path
	}
	if old.Name != current.Name {
		change.Kind, change.OldName = Renamed, old.Name
	} else if equal && change.OldPath != "" {
		change.Kind = Moved
	}
	return change
}

// Is reports whether this happened to the asset. Kind names only the greatest
// thing that did: a renamed asset may be modified too, and either may have moved.
func (c *Change) Is(kind ChangeKind) bool {
	switch kind {
	case c.Kind:
		return true
	case Modified:
		return c.Kind == Renamed && c.Old != nil && c.New != nil && !c.Old.Content().Equal(c.New.Content())
	default:
		return kind == Moved && c.OldPath != ""
	}
}

func sortAssetChanges(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int {
		if order := cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
}

// ProblemKind is a way in which a catalog file is broken. It serves as the id
// of a rule.
type ProblemKind string

// The kinds of problem.
const (
	ParseError    ProblemKind = "parse-error"
	DuplicateKey  ProblemKind = "duplicate-key"
	DuplicateName ProblemKind = "duplicate-name"
	UnnamedAsset  ProblemKind = "unnamed-asset"
	HiddenAssets  ProblemKind = "hidden-assets"
)

// Problem is something that keeps a catalog from being read as its author meant.
type Problem struct {
	Kind ProblemKind `json:"kind"`
	// Type and Name are the asset's, or else "file" and the path.
	Type    string `json:"type"`
	Name    string `json:"name"`
	Scope   string `json:"scope,omitempty"`
	Field   string `json:"field,omitempty"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Existing is true when the base had it too.
	Existing bool `json:"existing"`
}
