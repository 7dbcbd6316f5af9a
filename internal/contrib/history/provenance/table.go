// Package provenance traces each added line to its origin: the earliest line
// that said the same, before it was moved, copied, repeated or reformatted.
//
// Commits are fed to a Table oldest first. For each, the caller lists the lines
// that it removes and calls BeginCommit; then, for each file, Add and Trace.
package provenance

import (
	"iter"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// ID is an index into Table.Lines. The first is never used, so 0 is no line.
type ID int32

// Range holds the lines from First up to, but not including, End.
type Range struct{ First, End ID }

// Path is the caller's number for a file's path.
type Path int32

// Line is one line, as one commit put it into one file.
type Line struct {
	// These are as in a linediff.Line.
	Size, Words uint16
	Weight      uint8
	Class       linescan.Class
	Kind        linediff.Kind

	marks Mark
	// Commit put the line here, and Owner is the commit that git blame would name. Both are indexes.
	Commit, Owner int32
	// Change is the index of the file among the commit's changes, and At that of the line in the file.
	Change, At int32
	// JoinedTo is the origin whose line took in this origin's text.
	JoinedTo ID
	// Removal is the caller's number for this origin's latest removal, or 0.
	Removal int32
}

// Mark is something that is true of a line.
type Mark uint8

// The marks.
const (
	// Merged is for the caller to set on an origin, once the default branch has held it in any form.
	Merged Mark = 1 << iota
	// Reclassified marks the second entry of a line that went into or out of a comment.
	Reclassified
	// JoinTarget marks an origin that others were joined to.
	JoinTarget
)

// Is reports whether the line has a mark.
func (l *Line) Is(mark Mark) bool {
	return l.marks&mark != 0
}

// Set gives the line a mark.
func (l *Line) Set(mark Mark) {
	l.marks |= mark
}

// trail is what only tracing needs to know of a line. It is apart, so that it can be freed before counting.
type trail struct {
	// Key is as in a linediff.Line.
	Key uint64
	// previous and next are its latest neighbours that are not blank.
	previous, next ID
	// olderInFile and olderAnywhere link the lines that have the same key.
	olderInFile, olderAnywhere ID
}

// text returns what stands for a line's text.
func (t *Table) text(id ID) linediff.Line {
	line := &t.Lines[id]
	return linediff.Line{
		Key: t.trails[id].Key, Size: line.Size, Words: line.Words, Class: line.Class, Weight: line.Weight, Kind: line.Kind,
	}
}

// untraced reports whether a line may still turn out to be an earlier one. That
// includes Unknown lines, so that they find their authors after a missing version.
func (l *Line) untraced() bool {
	return l.Kind == linediff.Written || l.Kind == linediff.Unknown
}

// RemovedLine is a line that a commit takes out of a file.
type RemovedLine struct {
	ID   ID
	Path Path
}

// Table holds every line of a history.
type Table struct {
	Lines []Line
	// Origins gives each line's origin, which is itself if it is new. Credit goes to origins, each once.
	Origins []ID
	// Removed holds the lines, other than blank ones, that the current commit takes out.
	Removed []RemovedLine

	// trails is parallel to Lines.
	trails []trail
	commit Commit
	// authors and authored hold each commit's author and author date.
	authors      []identity.Signature
	authored     []int64
	renameScores linediff.RenameScores
	// latestInFile gives the latest line by path and key, and latestAnywhere by key alone.
	latestInFile, latestAnywhere keyTable

	// hunk is the run of added lines that is being traced, without its blank lines.
	hunk []ID
	// candidates has, for each line of the hunk, the earlier line that it may be, or 0.
	candidates []ID

	moveIndex
	rewrapIndex
	repeatIndex
	fixIndex
}

// Diff is what a commit did to one file.
type Diff struct {
	Path   Path
	Result *linediff.Result
}

// NewTable makes a table with room for all the changes of a history.
func NewTable(diffs iter.Seq[Diff]) *Table {
	return newTable(1, diffs)
}

// newTable makes a table that starts with some empty lines, and has room for those of the diffs.
func newTable(start int, diffs iter.Seq[Diff]) *Table {
	lines := 0
	anchors := 0
	for diff := range diffs {
		lines += len(diff.Result.Added) + len(diff.Result.Reclassified)
		for _, line := range diff.Result.Added {
			if line.Weight >= minAnchorWeight {
				anchors++
			}
		}
	}
	// A few lines are in no diff, and a table that had to grow for them would be in memory twice.
	room := start + lines + (start+lines)/64
	t := &Table{
		Lines:          make([]Line, start, room),
		trails:         make([]trail, start, room),
		Origins:        make([]ID, start, room),
		latestInFile:   newKeyTable(lines),
		latestAnywhere: newKeyTable(anchors),
		fixIndex:       fixIndex{firstSpelling: map[ID]ID{}, spellings: map[spelling]ID{}},
	}
	t.claimedIn, t.presentIn = make([]int32, room), make([]int32, room)
	return t
}

// grow makes room for the marks of this many lines.
func (t *Table) grow(lines int) {
	if extra := lines - len(t.claimedIn); extra > 0 {
		t.claimedIn = append(t.claimedIn, make([]int32, extra)...)
		t.presentIn = append(t.presentIn, make([]int32, extra)...)
	}
}

// Commit is what tracing needs to know about a commit.
type Commit struct {
	Author identity.Signature
	// Authored is a Unix time.
	Authored int64
	// SelfIgnored says that its own author listed it in .git-blame-ignore-revs, and so claims no credit for it.
	SelfIgnored bool
	Diffs       []*linediff.Result
	// Sweeps holds the replacements of the commits that this one continues. BeginCommit adds its own.
	Sweeps Sweeps
}

// BeginCommit starts the next commit. Commits are indexed from 0, in the order of these calls.
func (t *Table) BeginCommit(commit Commit) {
	t.commit = commit
	t.addCommit(commit.Author, commit.Authored)
	commit.Sweeps.add(commit.Diffs)
	t.renameScores = linediff.ScoreRenames(commit.Diffs)
	t.fixCounts = linediff.CountFixes(commit.Diffs)
	t.removedByKey = nil
}

func (t *Table) addCommit(author identity.Signature, authored int64) {
	t.authors = append(t.authors, author)
	t.authored = append(t.authored, authored)
	t.commitNumber++
}

// Finish frees all but Lines and Origins. Nothing can be added after it.
func (t *Table) Finish() {
	*t = Table{Lines: t.Lines, Origins: t.Origins}
}

// NextID returns the ID that the next line will get.
func (t *Table) NextID() ID {
	return ID(len(t.Lines))
}

// Origin returns the origin of a line.
func (t *Table) Origin(id ID) *Line {
	return &t.Lines[t.Origins[id]]
}

// Add adds a line of the current commit, as its own origin.
func (t *Table) Add(line linediff.Line, change, at int32) ID {
	id := t.NextID()
	commit := t.commitNumber - 1
	t.Lines = append(t.Lines, Line{
		Size: line.Size, Words: line.Words, Weight: line.Weight, Class: line.Class, Kind: line.Kind,
		Commit: commit, Owner: commit, Change: change, At: at,
	})
	t.trails = append(t.trails, trail{Key: line.Key})
	t.Origins = append(t.Origins, id)
	return id
}

// File is a new version of a file.
type File struct {
	Path Path
	Diff *linediff.Result
	// Lines holds all its lines, and Added those that no source has.
	Lines []ID
	Added Range
	// Sources counts the versions that it was made from.
	Sources int
	// OldLines and Edits are those of the first source. OldLines is empty if they are not known.
	OldLines []ID
	Edits    []diff.Edit
	// Original holds the lines that an earlier copy of this commit added to the very same version, if any.
	Original Range
}

// Trace finds the origins of a file's added lines, and makes those lines findable
// for later ones. It replaces each reclassified line in file.Lines with a new entry.
func (t *Table) Trace(file *File) {
	t.grow(len(t.Lines) + len(file.Diff.Reclassified))
	if !t.followOriginal(file) {
		t.findOrigins(file)
	}
	if len(file.OldLines) > 0 {
		t.followSimilar(file)
	}
	if t.commit.SelfIgnored {
		t.waiveCredit(file.Added)
	}
	t.reclassify(file)
	t.index(file)
	t.matchPasted(file)
}

func (t *Table) findOrigins(file *File) {
	if len(file.OldLines) == 0 {
		t.matchHunks(file)
		return
	}
	t.followReformatted(file)
	t.matchHunks(file)
	t.followRenames(file)
	t.followSweeps(file)
	t.followFixes(file)
}

func (t *Table) waiveCredit(added Range) {
	for id := added.First; id < added.End; id++ {
		if t.Lines[id].Kind == linediff.Written {
			t.Lines[id].Kind = linediff.Reformatted
		}
	}
}

// reclassify copies lines rather than changing them, because other versions share them.
func (t *Table) reclassify(file *File) {
	for _, changed := range file.Diff.Reclassified {
		old := file.Lines[changed.At]
		line := t.Lines[old]
		line.Class = changed.Class
		line.Set(Reclassified)
		file.Lines[changed.At] = t.NextID()
		t.Lines, t.trails = append(t.Lines, line), append(t.trails, t.trails[old])
		t.Origins = append(t.Origins, t.Origins[old])
	}
}
