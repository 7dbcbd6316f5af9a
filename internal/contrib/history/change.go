package history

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

// change is what one commit did to one path.
type change struct {
	path PathID
	// identical says that the file is that of its only source, unchanged.
	identical bool
	// rendered says that a file which this one may be made from was there and, unless this one is new, changed too.
	rendered bool
	// version numbers the content among the view's. An identical file shares its source's.
	version int32
	// blob is empty for a deletion.
	blob string
	// excluded is the reason why this version earns no credit, or empty.
	excluded string
	// sources are what the file was made from. A line that several have comes from the first.
	sources []source
	// diff is noDiff if nothing was compared. It is nil, and the sources have no edits, until loadEdits has run.
	diff    *linediff.Result
	numstat numstat
	outline
}

// noDiff is shared, since most changes of a history with many merges have none.
var noDiff = &linediff.Result{}

// isBuilt reports whether the replay gives the change lines of its own.
func (c *change) isBuilt() bool {
	return c.blob != "" && c.excluded == "" && !c.identical
}

// source is the same file in one of the commit's parents.
type source struct {
	// parent is an index into Commit.parents.
	parent int32
	path   PathID
	length int32
	edits  []diff.Edit
}

// in returns the change that wrote a source of this commit.
func (s source) in(commit *Commit) *change {
	return commit.parents[s.parent].files().get(s.path)
}

// firstEdits returns the edits against the first source, within which all added lines lie.
func (c *change) firstEdits() []diff.Edit {
	if len(c.sources) == 0 {
		return []diff.Edit{{NewLines: c.diff.Length}}
	}
	return c.sources[0].edits
}

// isRegular reports whether the path is neither a symbolic link nor a submodule.
func (c *change) isRegular() bool {
	return c.excluded != filefilter.Link && c.excluded != filefilter.Submodule
}

func newChange(path PathID, mode, blob string) change {
	// The id is part of a longer line of git's, which need not be kept.
	file := change{path: path, blob: strings.Clone(blob), diff: noDiff}
	switch mode {
	case git.ModeSymlink:
		file.excluded = filefilter.Link
	case git.ModeSubmodule:
		file.excluded = filefilter.Submodule
	}
	return file
}
