package history

import (
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/source/linescan"
)

// Class is what a line holds.
type Class = linescan.Class

// The classes of line. Those from Logic on are code, and earn credit.
const (
	Blank   = linescan.Blank
	Comment = linescan.Comment
	Docs    = linescan.Docs
	Logic   = linescan.Logic
	Markup  = linescan.Markup
	Style   = linescan.Style
)

// Fate is what became of written lines.
type Fate uint8

// The fates. From Scaffolding on, the lines were no new work to begin with.
const (
	// Surviving lines are on the default branch.
	Surviving Fate = iota
	// Unmerged lines are at the tip of another branch, and were never merged.
	Unmerged
	// Removed lines were merged, and later taken out.
	Removed
	// Abandoned lines were taken out before they were ever merged.
	Abandoned

	Scaffolding
	Reformatted
	Moved
	Copied
	// Repeated lines came again through a squash, rebase, cherry-pick or revert.
	Repeated
	// Generated lines were in the file while it was still excluded.
	Generated
	// Literal lines are rows of data.
	Literal
	// Vendored lines are other people's code, which the commit brought in.
	Vendored
	// Handout lines are in a file that other teams of the course hold too.
	Handout
	// Unknown lines are older than the repository can show.
	Unknown
)

// fateOfKind gives the fate of lines that were no new work.
var fateOfKind = [...]Fate{
	linediff.Scaffolding: Scaffolding,
	linediff.Reformatted: Reformatted,
	linediff.Moved:       Moved,
	linediff.Copied:      Copied,
	linediff.Repeated:    Repeated,
	linediff.Generated:   Generated,
	linediff.Literal:     Literal,
	linediff.Unknown:     Unknown,
}

// Work is the lines of one commit, in one file, that share a class and a fate.
// However often a line was moved or repeated, it is in only one Work with a fate up to Abandoned.
type Work struct {
	// Commit wrote the lines.
	Commit *Commit
	// Path is where they are, or last were.
	Path  string
	Class Class
	Fate  Fate
	Lines int
	// Unwrapped is how many more lines its prose would take if it were wrapped. It is set up to Unmerged.
	Unwrapped float64
	// RemovedBy is set for Removed and Abandoned lines, where it is known.
	RemovedBy *Commit
	// Branch holds Unmerged lines.
	Branch string
	// Blob holds the lines, at the indexes At. Both are set for the fates up to Abandoned.
	Blob string
	At   []int32
}
