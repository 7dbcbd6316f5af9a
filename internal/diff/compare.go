package diff

import (
	"bytes"
	"math/bits"
	"slices"
	"sync"
)

// Edit replaces OldLines lines at OldStart with the NewLines lines at NewStart.
// Lines count from 0.
type Edit struct {
	OldStart, OldLines int32
	NewStart, NewLines int32
}

// side is one of the two blobs under comparison.
type side struct {
	blob   *Blob
	hashes []uint64
	// changed has a 1 for each changed line, and a 0 after the last line.
	changed []byte
}

// Compare returns the edits that turn before into after, ignoring white space.
// Where several answers are right it picks the one that `git blame -w` works
// from, because that choice decides who owns a line.
func Compare(before, after *Blob) []Edit {
	tail := sharedTailLines(before, after)
	a := side{blob: before, hashes: before.Hashes[:before.Len()-tail]}
	b := side{blob: after, hashes: after.Hashes[:after.Len()-tail]}
	buffers := scratchPool.Get().(*scratch)
	defer scratchPool.Put(buffers)
	buffers.changed = zeroed(buffers.changed, len(a.hashes)+len(b.hashes)+2)
	a.changed = buffers.changed[:len(a.hashes)+1]
	b.changed = buffers.changed[len(a.hashes)+1:]

	markChanged(a, b, buffers)
	a.slideRuns(b)
	b.slideRuns(a)
	return collectEdits(a, b)
}

// markChanged marks the lines that the two sides do not share. Only the middle,
// between their equal start and end, is searched.
func markChanged(a, b side, buffers *scratch) {
	start := 0
	endA, endB := len(a.hashes), len(b.hashes)
	for start < endA && start < endB && a.hashes[start] == b.hashes[start] {
		start++
	}
	for endA > start && endB > start && a.hashes[endA-1] == b.hashes[endB-1] {
		endA--
		endB--
	}
	if start == endA || start == endB {
		for i := start; i < endA; i++ {
			a.changed[i] = 1
		}
		for j := start; j < endB; j++ {
			b.changed[j] = 1
		}
		return
	}
	buffers.count([2][]uint64{a.hashes[start:endA], b.hashes[start:endB]}, a.hashes[:start], a.hashes[endA:])
	a.candidates(&buffers.search.a, start, buffers, 0)
	b.candidates(&buffers.search.b, start, buffers, 1)
	buffers.search.run()
}

// collectEdits turns each pair of runs of changed lines into an edit.
func collectEdits(a, b side) []Edit {
	var edits []Edit
	var i, j int
	for {
		equal := unchangedInBoth(a.changed[i:len(a.hashes)], b.changed[j:len(b.hashes)])
		i += equal
		j += equal
		if i == len(a.hashes) && j == len(b.hashes) {
			return edits
		}
		endA, endB := a.runEnd(i), b.runEnd(j)
		edits = append(edits, Edit{int32(i), int32(endA - i), int32(j), int32(endB - j)})
		i, j = endA, endB
	}
}

// unchangedInBoth counts the lines before the first change on either side. It
// looks ahead in steps, so that one side without changes is not read again and again.
func unchangedInBoth(a, b []byte) int {
	length := min(len(a), len(b))
	for from := 0; from < length; from += 256 {
		to := min(from+256, length)
		first := to
		for _, side := range [2][]byte{a, b} {
			if i := bytes.IndexByte(side[from:first], 1); i >= 0 {
				first = from + i
			}
		}
		if first < to {
			return first
		}
	}
	return length
}

// sharedTailLines counts the whole lines in the equal kilobytes at the end of
// both blobs. Git drops those first, which limits how far a run can slide.
func sharedTailLines(a, b *Blob) int {
	const block = 1024
	endA := len(a.Content)
	endB := len(b.Content)
	for endA >= block && endB >= block && bytes.Equal(a.Content[endA-block:endA], b.Content[endB-block:endB]) {
		endA -= block
		endB -= block
	}
	first, _ := slices.BinarySearch(a.starts, int32(endA+1))
	return max(0, a.Len()-first)
}

// sequence holds the lines of a side that take part in the search.
type sequence struct {
	hashes  []uint64
	lines   []int32
	changed []byte
}

// frequency says how often a line occurs on the other side.
type frequency uint8

const (
	never frequency = iota
	sometimes
	often
)

// candidates puts in kept the lines of the middle that are worth matching, and marks the
// rest as changed: lines that the other side lacks, and frequent ones, such as a lone
// brace, that stand among those. which is 0 for the old side and 1 for the new.
func (s side) candidates(kept *sequence, start int, buffers *scratch, which int) {
	*kept = sequence{kept.hashes[:0], kept.lines[:0], s.changed}
	middle := s.hashes[start : start+len(buffers.indexes[which])]
	frequent := int32(min(approxSqrt(len(s.hashes)), 1024))
	buffers.frequencies = zeroed(buffers.frequencies, len(middle))
	frequencies := buffers.frequencies
	for i, index := range buffers.indexes[which] {
		count := buffers.counts[index].onSide[1-which]
		switch {
		case count >= frequent:
			frequencies[i] = often
		case count > 0:
			frequencies[i] = sometimes
		}
	}
	for i, found := range frequencies {
		if found == never || found == often && amidUnmatched(frequencies, i) {
			s.changed[start+i] = 1
		} else {
			kept.hashes = append(kept.hashes, middle[i])
			kept.lines = append(kept.lines, int32(start+i))
		}
	}
}

// counter counts lines. It is a hash table of its own, and is reused, because a
// fresh map would take most of the time of a comparison.
type counter struct {
	// slots holds indexes into counts, and 0 where it is empty.
	slots  []int32
	shift  int
	counts []lineCount
	// indexes holds, for each side, the index into counts of each line of the middle.
	indexes [2][]int32
}

// scratch holds the buffers that comparisons reuse.
type scratch struct {
	counter
	search      search
	changed     []byte
	frequencies []frequency
}

// zeroed returns n zeros, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

type lineCount struct {
	hash   uint64
	onSide [2]int32
}

var scratchPool = sync.Pool{New: func() any { return &scratch{} }}

// slot finds the slot of a hash, or the empty one for it, by linear probing.
func (c *counter) slot(hash uint64) *int32 {
	for i := int(hash * 0x9e3779b97f4a7c15 >> c.shift); ; i = (i + 1) & (len(c.slots) - 1) {
		if c.slots[i] == 0 || c.counts[c.slots[i]].hash == hash {
			return &c.slots[i]
		}
	}
}

// count counts the lines of the two middles, in them and in the shared ends around them.
func (c *counter) count(middles [2][]uint64, ends ...[]uint64) {
	size := max(10, bits.Len(uint(len(middles[0])+len(middles[1])))+1)
	c.slots = zeroed(c.slots, 1<<size)
	c.shift = 64 - size
	c.counts = append(c.counts[:0], lineCount{})
	for side, middle := range middles {
		c.indexes[side] = c.indexes[side][:0]
		for _, hash := range middle {
			slot := c.slot(hash)
			if *slot == 0 {
				*slot = int32(len(c.counts))
				c.counts = append(c.counts, lineCount{hash: hash})
			}
			c.counts[*slot].onSide[side]++
			c.indexes[side] = append(c.indexes[side], *slot)
		}
	}
	for _, end := range ends {
		for _, hash := range end {
			if index := *c.slot(hash); index != 0 {
				c.counts[index].onSide[0]++
				c.counts[index].onSide[1]++
			}
		}
	}
}

// amidUnmatched reports whether line i has unmatched lines on both sides, and
// over three of them for each frequent one.
func amidUnmatched(frequencies []frequency, i int) bool {
	const window = 100
	low := max(0, i-window)
	high := min(len(frequencies), i+window+1)
	unmatched := 0
	frequent := 2
	for _, step := range [2]int{-1, 1} {
		before := unmatched
		for j := i + step; low <= j && j < high && frequencies[j] != sometimes; j += step {
			if frequencies[j] == never {
				unmatched++
			} else {
				frequent++
			}
		}
		if unmatched == before {
			return false
		}
	}
	return 3*frequent < unmatched
}

// approxSqrt returns a power of two near the square root of n.
func approxSqrt(n int) int {
	return 1 << ((bits.Len(uint(n)) + 1) / 2)
}
