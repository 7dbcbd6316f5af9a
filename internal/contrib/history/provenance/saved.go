package provenance

import (
	"encoding/binary"
	"iter"
	"slices"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/source/linescan"
)

// This file saves a table between two commits, and restores it. What lasts from one commit to
// the next is Lines, Origins, trails, the fixIndex, the authors and the key tables. The rest is scratch space.

// Past is what the caller knows of the commits that a saved table holds.
type Past struct {
	// Commits counts them, and Removals bounds Line.Removal.
	Commits, Removals int
	// Author returns the author of a commit, and the Unix time at which they wrote it.
	Author func(commit int) (identity.Signature, int64)
	// Path returns that of one of a commit's changes, if it has so many.
	Path func(commit, change int32) (Path, bool)
}

// Save writes the table.
func (t *Table) Save(c *codec.Codec) {
	c.Count(len(t.Lines))
	for id := range t.Lines {
		t.putLine((*record)(c.Fixed(recordBytes)), ID(id))
	}
	t.codeFixes(c)
}

// Restore reads the table that Save wrote. It can trace the diffs that later yields, and no others.
func Restore(c *codec.Codec, past Past, later iter.Seq[Diff]) *Table {
	t := newTable(max(1, c.Count(0)), later)
	room := past.Commits + past.Commits/16
	t.authors, t.authored = slices.Grow(t.authors, room), slices.Grow(t.authored, room)
	for commit := range past.Commits {
		t.addCommit(past.Author(commit))
	}
	wanted := wantedKeys(later, t.latestInFile.emptyCopy(), t.latestInFile.emptyCopy())
	for id := range ID(len(t.Lines)) {
		line := &t.Lines[id]
		t.getLine((*record)(c.Fixed(recordBytes)), id)
		if !t.isValid(id, past) {
			c.Fail()
			break
		}
		if line.Class != linescan.Blank && !line.Is(Reclassified) && wanted.anywhere.get(t.trails[id].Key) != 0 {
			t.indexAgain(id, past, wanted)
		}
	}
	t.codeFixes(c)
	return t
}

// keySets holds the keys of some lines, with and without their paths.
type keySets struct{ inFile, anywhere keyTable }

// wantedKeys returns those that will be looked up, which spares indexing nearly all earlier lines.
func wantedKeys(later iter.Seq[Diff], inFile, anywhere keyTable) keySets {
	for diff := range later {
		for _, line := range diff.Result.Added {
			inFile.swap(fileKey(diff.Path, line.Key), 1)
			anywhere.swap(line.Key, 1)
		}
	}
	return keySets{inFile, anywhere}
}

func (t *Table) indexAgain(id ID, past Past, wanted keySets) {
	line, trail := &t.Lines[id], &t.trails[id]
	path, _ := past.Path(line.Commit, line.Change)
	if key := fileKey(path, trail.Key); wanted.inFile.get(key) != 0 {
		t.latestInFile.swap(key, id)
	}
	if line.Weight >= minAnchorWeight {
		t.latestAnywhere.swap(trail.Key, id)
	}
}

// isValid reports whether all that a line refers to exists.
func (t *Table) isValid(id ID, past Past) bool {
	line, trail := &t.Lines[id], &t.trails[id]
	lastLine := max(uint32(t.Origins[id]), uint32(line.JoinedTo), uint32(trail.previous), uint32(trail.next),
		uint32(trail.olderInFile), uint32(trail.olderAnywhere))
	if int(lastLine) >= len(t.Lines) || int(max(uint32(line.Commit), uint32(line.Owner))) >= past.Commits ||
		int(uint32(line.Removal)) >= past.Removals || line.Kind > linediff.Unknown {
		return false
	}
	if id == 0 || id > 1 && line.Commit == t.Lines[id-1].Commit && line.Change == t.Lines[id-1].Change {
		return true
	}
	_, exists := past.Path(line.Commit, line.Change)
	return exists
}

// record is a stored line. It is larger than need be, since a fixed layout is several times quicker to read.
type record [recordBytes]byte

const recordBytes = linediff.LineBytes + 1 + 11*4

func (t *Table) putLine(r *record, id ID) {
	line, trail, origin := &t.Lines[id], &t.trails[id], t.Origins[id]
	text := t.text(id)
	text.Put((*[linediff.LineBytes]byte)(r[:]))
	r[linediff.LineBytes] = byte(line.marks)
	for i, n := range [...]int32{
		line.Commit, line.Owner, line.Change, line.At, line.Removal, int32(line.JoinedTo),
		int32(trail.previous), int32(trail.next), int32(trail.olderInFile), int32(trail.olderAnywhere), int32(origin),
	} {
		binary.LittleEndian.PutUint32(r[linediff.LineBytes+1+4*i:], uint32(n))
	}
}

func (t *Table) getLine(r *record, id ID) {
	line, trail := &t.Lines[id], &t.trails[id]
	var text linediff.Line
	text.Get((*[linediff.LineBytes]byte)(r[:]))
	trail.Key, line.Size, line.Words, line.Weight = text.Key, text.Size, text.Words, text.Weight
	line.Class, line.Kind, line.marks = text.Class, text.Kind, Mark(r[linediff.LineBytes])
	number := func(i int) int32 { return int32(binary.LittleEndian.Uint32(r[linediff.LineBytes+1+4*i:])) }
	line.Commit, line.Owner, line.Change, line.At = number(0), number(1), number(2), number(3)
	line.Removal, line.JoinedTo, trail.previous, trail.next = number(4), ID(number(5)), ID(number(6)), ID(number(7))
	trail.olderInFile, trail.olderAnywhere = ID(number(8)), ID(number(9))
	t.Origins[id] = ID(number(10))
}

func (t *Table) codeFixes(c *codec.Codec) {
	lines := len(t.Lines)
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

// Code reads or writes the sweeps.
func (s Sweeps) Code(c *codec.Codec) {
	codec.Map(c, s, func(hash *uint32, counts *sweep) {
		codec.Number(c, hash)
		codec.Number(c, &counts.lines)
		codec.Number(c, &counts.credited)
	})
}
