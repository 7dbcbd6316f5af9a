package graph

import (
	"strings"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/history/provenance"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
)

// PathID is an index into the paths of a graph or a view.
type PathID = provenance.Path

// Change is what one commit did to one path.
type Change struct {
	Path PathID
	// Identical says that the file is that of its only source, unchanged.
	Identical bool
	// Rendered says that a file which this one may be made from was there and, unless this one is new, changed too.
	Rendered bool
	// Version numbers the content among the view's. An identical file shares its source's.
	Version int32
	// Blob is empty for a deletion.
	Blob string
	// Excluded is the reason why this version earns no credit, or empty.
	Excluded string
	// Sources are what the file was made from. A line that several have comes from the first.
	Sources []Source
	// Diff is noDiff if nothing was compared. It is nil, and the sources have no edits, until LoadEdits has run.
	Diff    *linediff.Result
	Numstat numstat
	outline
}

// noDiff is shared, since most changes of a history with many merges have none.
var noDiff = &linediff.Result{}

// IsBuilt reports whether the replay gives the change lines of its own.
func (c *Change) IsBuilt() bool {
	return c.Blob != "" && c.Excluded == "" && !c.Identical
}

// Source is the same file in one of the commit's parents.
type Source struct {
	// parent is an index into Commit.Parents.
	parent int32
	Path   PathID
	Length int32
	Edits  []diff.Edit
}

// In returns the change that wrote a source of this commit.
func (s Source) In(commit *Commit) *Change {
	return commit.Parents[s.parent].Files().Get(s.Path)
}

// FirstEdits returns the edits against the first source, within which all added lines lie.
func (c *Change) FirstEdits() []diff.Edit {
	if len(c.Sources) == 0 {
		return []diff.Edit{{NewLines: c.Diff.Length}}
	}
	return c.Sources[0].Edits
}

// isRegular reports whether the path is neither a symbolic link nor a submodule.
func (c *Change) isRegular() bool {
	return c.Excluded != filefilter.Link && c.Excluded != filefilter.Submodule
}

func newChange(path PathID, mode, blob string) Change {
	// The id is part of a longer line of git's, which need not be kept.
	file := Change{Path: path, Blob: strings.Clone(blob), Diff: noDiff}
	switch mode {
	case git.ModeSymlink:
		file.Excluded = filefilter.Link
	case git.ModeSubmodule:
		file.Excluded = filefilter.Submodule
	}
	return file
}
