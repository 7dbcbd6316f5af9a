package provenance

import (
	"iter"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/source/linescan"
)

// This file saves a table between two commits, and restores it. What lasts from one commit to
// the next is Lines, Origins, the fixIndex, the authors and the key tables. The rest is scratch space.

// Past is a commit that a saved table holds.
type Past struct {
	Author   identity.Signature
	Authored int64
	Diffs    []Diff
}

// Save writes the table. past yields the commits that it holds.
func (t *Table) Save(c *codec.Codec, past iter.Seq[Past], removals int) {
	c.Count(len(t.Lines))
	t.code(c, past, removals, func(ID, Path) {})
}

// Restore reads the table that Save wrote. It can trace the
// diffs that later yields, and no others. removals bounds Line.Removal.
func Restore(c *codec.Codec, past iter.Seq[Past], later iter.Seq[Diff], removals int) *Table {
	t := newTable(max(1, c.Count(0)), later)
	// Only the keys of added lines are ever looked up, which spares indexing nearly all earlier lines.
	inFile, anywhere := t.latestInFile.emptyCopy(), t.latestAnywhere.emptyCopy()
	for diff := range later {
		for _, line := range diff.Result.Added {
			inFile.swap(fileKey(diff.Path, line.Key), 1)
			if line.Weight >= minAnchorWeight {
				anywhere.swap(line.Key, 1)
			}
		}
	}
	t.code(c, past, removals, func(id ID, path Path) {
		line := &t.Lines[id]
		if key := fileKey(path, line.Key); inFile.get(key) != 0 {
			t.latestInFile.swap(key, id)
		}
		if line.Weight >= minAnchorWeight && anywhere.get(line.Key) != 0 {
			t.latestAnywhere.swap(line.Key, id)
		}
	})
	return t
}

// code reads or writes the table, and calls indexed for each line that was made findable.
func (t *Table) code(c *codec.Codec, past iter.Seq[Past], removals int, indexed func(ID, Path)) {
	lines := len(t.Lines)
	coder := lineCoder{Codec: c, table: t, removals: removals, next: 1, indexed: indexed}
	for commit := range past {
		if c.Reading() {
			t.addCommit(commit.Author, commit.Authored)
		}
		coder.changes = append(coder.changes, len(commit.Diffs))
		for i, diff := range commit.Diffs {
			coder.change(int32(i), diff)
		}
		coder.commit++
	}
	if int(coder.next) != lines {
		c.Fail()
	}
	codec.Map(c, t.firstSpelling, func(fixed, first *ID) {
		codec.Index(c, fixed, 0, lines)
		codec.Index(c, first, *fixed, lines)
	})
	codec.Map(c, t.spellings, func(key *spelling, id *ID) {
		codec.Index(c, &key.first, 0, lines)
		codec.Number(c, &key.hash)
		codec.Index(c, id, key.first, lines)
	})
}

// lineCoder reads or writes a table's lines, without what their diffs say already.
type lineCoder struct {
	*codec.Codec
	table    *Table
	removals int
	indexed  func(ID, Path)
	commit   int32
	next     ID
	// changes holds the number of each commit's changes.
	changes []int
}

// change codes the lines that one change put into the table, in their order: those
// that an excluded source had, those that it added, and those that it reclassified.
func (c *lineCoder) change(index int32, diff Diff) {
	if diff.Result.Length == 0 {
		return
	}
	unread := c.Count(c.countUnread(index, len(diff.Result.Added)))
	if int(c.next)+unread+len(diff.Result.Added)+len(diff.Result.Reclassified) > len(c.table.Lines) {
		c.Fail()
		return
	}
	for range unread {
		c.added(linediff.Line{}, index, diff)
	}
	for _, line := range diff.Result.Added {
		c.added(line, index, diff)
		if line.Class != linescan.Blank {
			c.indexed(c.next-1, diff.Path)
		}
	}
	for range diff.Result.Reclassified {
		c.reclassified()
	}
}

// countUnread counts, when writing, the lines of the change at hand that are in no diff.
func (c *lineCoder) countUnread(index int32, added int) int {
	if c.Reading() {
		return 0
	}
	count := 0
	for i := int(c.next); i < len(c.table.Lines); i++ {
		if line := &c.table.Lines[i]; line.Reclassified || line.Commit != c.commit || line.Change != index {
			break
		}
		count++
	}
	return count - added
}

func (c *lineCoder) added(text linediff.Line, change int32, diff Diff) {
	line := &c.table.Lines[c.next]
	if c.Reading() {
		line.Line, line.Commit, line.Change = text, c.commit, change
	}
	codec.Index(c.Codec, &line.At, c.table.Lines[c.next-1].At, int(diff.Result.Length))
	c.fate(line)
}

// reclassified codes a copy of an earlier line. There are few, so it is stored whole.
func (c *lineCoder) reclassified() {
	line := &c.table.Lines[c.next]
	line.Reclassified = true
	codec.Number(c.Codec, &line.Key)
	codec.Number(c.Codec, &line.Size)
	codec.Number(c.Codec, &line.Words)
	codec.Number(c.Codec, &line.Class)
	codec.Number(c.Codec, &line.Weight)
	codec.Index(c.Codec, &line.Commit, c.commit, int(c.commit)+1)
	codec.Index(c.Codec, &line.Change, 0, c.changes[line.Commit])
	codec.Number(c.Codec, &line.At)
	c.fate(line)
}

// The marks of a line. Those from hasOwner on say which of the fields that are mostly unset follow.
const (
	markMerged = 1 << iota
	markJoinTarget
	hasOwner
	hasOrigin
	hasJoin
	hasOlderInFile
	hasOlderAnywhere
	hasNewRemoval
)

// fate codes what tracing and later commits made of the next line.
func (c *lineCoder) fate(line *Line) {
	id, lines := c.next, len(c.table.Lines)
	origin, before := &c.table.Origins[id], &c.table.Lines[id-1]
	head := c.Fixed(2)
	if !c.Reading() {
		head[0] = byte(line.Kind)
		head[1] = markIf(markMerged, line.Merged) | markIf(markJoinTarget, line.JoinTarget) |
			markIf(hasOwner, line.Owner != line.Commit) | markIf(hasOrigin, *origin != id) |
			markIf(hasJoin, line.JoinedTo != 0) | markIf(hasOlderInFile, line.olderInFile != 0) |
			markIf(hasOlderAnywhere, line.olderAnywhere != 0) | markIf(hasNewRemoval, line.Removal != before.Removal)
	}
	kind, marks := linediff.Kind(head[0]), head[1]
	if c.Reading() {
		line.Kind, line.Merged, line.JoinTarget = kind, marks&markMerged != 0, marks&markJoinTarget != 0
		line.Owner, line.Removal, *origin = line.Commit, before.Removal, id
		if kind > linediff.Unknown {
			c.Fail()
		}
	}
	codec.Index(c.Codec, &line.previous, id, lines)
	codec.Index(c.Codec, &line.next, id, lines)
	if marks&hasOwner != 0 {
		codec.Index(c.Codec, &line.Owner, line.Commit, int(c.commit)+1)
	}
	if marks&hasOrigin != 0 {
		codec.Index(c.Codec, origin, c.table.Origins[id-1], lines)
	}
	if marks&hasJoin != 0 {
		codec.Index(c.Codec, &line.JoinedTo, id, lines)
	}
	if marks&hasOlderInFile != 0 {
		codec.Index(c.Codec, &line.olderInFile, id, lines)
	}
	if marks&hasOlderAnywhere != 0 {
		codec.Index(c.Codec, &line.olderAnywhere, id, lines)
	}
	if marks&hasNewRemoval != 0 {
		codec.Index(c.Codec, &line.Removal, before.Removal, c.removals)
	}
	c.next++
}

func markIf(mark byte, set bool) byte {
	if set {
		return mark
	}
	return 0
}

// Code reads or writes the sweeps.
func (s Sweeps) Code(c *codec.Codec) {
	codec.Map(c, s, func(hash *uint32, counts *sweep) {
		codec.Number(c, hash)
		codec.Number(c, &counts.lines)
		codec.Number(c, &counts.credited)
	})
}
