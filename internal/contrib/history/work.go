package history

import (
	"example.com/recount/internal/contrib/history/graph"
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

// A long history has millions of Work and Additions. They refer to all else
// by index, since the garbage collector would have to follow each pointer.
type (
	// CommitIndex is an index into History.Commits, or NoCommit.
	CommitIndex int32
	// WorkIndex is what History.WorkAt takes. It counts from 1.
	WorkIndex int32
)

// The indexes that stand for none.
const (
	NoCommit CommitIndex = -1
	NoWork   WorkIndex   = 0
)

// Work is the lines of one commit, in one file, that share a class and a fate.
// However often a line was moved or repeated, it is in only one Work with a fate up to Abandoned.
type Work struct {
	WorkKey
	Lines int32
	// firstPlace and places say which of History.places are its own.
	firstPlace, places int32
	// Unwrapped is how many more lines its prose would take if it were wrapped. It is set up to Unmerged.
	Unwrapped float64
}

// WorkKey is what the lines of one Work share.
type WorkKey struct {
	// Commit wrote the lines.
	Commit CommitIndex
	// RemovedBy is set for Removed and Abandoned lines, where it is known.
	RemovedBy CommitIndex
	// Path is where they are, or last were.
	Path graph.PathID
	// tip is the commit whose branch they are on. blob is an index into History.blobs, and removal into the replay's.
	tip           CommitIndex
	blob, removal int32
	Class         Class
	Fate          Fate
}

// WorkAt returns nil for NoWork.
func (h *History) WorkAt(index WorkIndex) *Work {
	if index == NoWork {
		return nil
	}
	return &h.Work[index-1]
}

// Branch returns the branch that holds Unmerged lines.
func (h *History) Branch(work *Work) string {
	if work.tip == NoCommit {
		return ""
	}
	return h.Commits[work.tip].UnmergedOn
}

// Blob returns the version that holds some lines. There is one for the fates up to Abandoned.
func (h *History) Blob(work *Work) string {
	return h.blobs[work.blob]
}

// At returns the indexes of some lines in their Blob.
func (h *History) At(work *Work) []int32 {
	end := work.firstPlace + work.places
	return h.places[work.firstPlace:end:end]
}
