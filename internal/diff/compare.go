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
	work := scratches.Get().(*scratch)
	defer scratches.Put(work)
	work.changed = zeroed(work.changed, len(a.hashes)+len(b.hashes)+2)
	a.changed, b.changed = work.changed[:len(a.hashes)+1], work.changed[len(a.hashes)+1:]

	start, endA, endB := 0, len(a.hashes), len(b.hashes)
	for start < endA && start < endB && a.hashes[start] == b.hashes[start] {
		start++
	}
	for endA > start && endB > start && a.hashes[endA-1] == b.hashes[endB-1] {
		endA, endB = endA-1, endB-1
	}
	if start == endA || start == endB {
		for i := start; i < endA; i++ {
			a.changed[i] = 1
		}
		for j := start; j < endB; j++ {
			b.changed[j] = 1
		}
	} else {
		work.count([2][]uint64{a.hashes[start:endA], b.hashes[start:endB]}, a.hashes[:start], a.hashes[endA:])
		a.candidates(&work.search.a, start, work, 0)
		b.candidates(&work.search.b, start, work, 1)
		work.search.run()
	}
	a.slideRuns(b)
	b.slideRuns(a)

	var edits []Edit
	for i, j := 0, 0; ; {
		equal := unchangedInBoth(a.changed[i:len(a.hashes)], b.changed[j:len(b.hashes)])
		if i, j = i+equal, j+equal; i == len(a.hashes) && j == len(b.hashes) {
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
	endA, endB := len(a.Content), len(b.Content)
	for endA >= block && endB >= block && bytes.Equal(a.Content[endA-block:endA], b.Content[endB-block:endB]) {
		endA, endB = endA-block, endB-block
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

// candidates keeps the lines of the middle that are worth matching, and
// marks the rest as changed: those that the other side lacks, and commonplace
// ones, such as a lone brace, in the midst of such lines.
func (s side) candidates(kept *sequence, start int, work *scratch, which int) {
	*kept = sequence{kept.hashes[:0], kept.lines[:0], s.changed}
	middle := s.hashes[start : start+len(work.places[which])]
	commonplace := int32(min(roughRoot(len(s.hashes)), 1024))
	work.frequencies = zeroed(work.frequencies, len(middle))
	frequencies := work.frequencies
	for i, place := range work.places[which] {
		switch count := work.counts[place].onSide[1-which]; {
		case count >= commonplace:
			frequencies[i] = often
		case count > 0:
			frequencies[i] = sometimes
		}
	}
	for i, found := range frequencies {
		if found == never || found == often && amidUnmatched(frequencies, i) {
			s.changed[start+i] = 1
		} else {
			kept.hashes, kept.lines = append(kept.hashes, middle[i]), append(kept.lines, int32(start+i))
		}
	}
}

// counter counts lines. It is a hash table of its own, and is reused, because a
// fresh map would take most of the time of a comparison.
type counter struct {
	// slots holds places in counts, and 0 where it is empty.
	slots  []int32
	shift  int
	counts []lineCount
	// places holds, for each side, the place in counts of each line of the middle.
	places [2][]int32
}

// scratch is the memory that one comparison hands on to the next.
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

var scratches = sync.Pool{New: func() any { return &scratch{} }}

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
	c.shift, c.counts = 64-size, append(c.counts[:0], lineCount{})
	for side, middle := range middles {
		c.places[side] = c.places[side][:0]
		for _, hash := range middle {
			slot := c.slot(hash)
			if *slot == 0 {
				*slot, c.counts = int32(len(c.counts)), append(c.counts, lineCount{hash: hash})
			}
			c.counts[*slot].onSide[side]++
			c.places[side] = append(c.places[side], *slot)
		}
	}
	for _, end := range ends {
		for _, hash := range end {
			if place := *c.slot(hash); place != 0 {
				c.counts[place].onSide[0]++
				c.counts[place].onSide[1]++
			}
		}
	}
}

// amidUnmatched reports whether line i has unmatched lines on both sides, and
// over three of them for each commonplace one.
func amidUnmatched(frequencies []frequency, i int) bool {
	const window = 100
	unmatched, commonplace := 0, 2
	for _, step := range [2]int{-1, 1} {
		before := unmatched
		for j := i + step; j >= max(0, i-window) && j < min(len(frequencies), i+window+1) && frequencies[j] != sometimes; j += step {
			if frequencies[j] == never {
				unmatched++
			} else {
				commonplace++
			}
		}
		if unmatched == before {
			return false
		}
	}
	return 3*commonplace < unmatched
}

// roughRoot returns a power of two near the square root of n.
func roughRoot(n int) int {
	return 1 << ((bits.Len(uint(n)) + 1) / 2)
}
