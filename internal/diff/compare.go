package diff

import (
	"bytes"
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
	m := middle{sides: [2]side{a, b}, start: start, ends: [2]int{endA, endB}}
	m.skipped = m.quietStretches()
	if !buffers.rate(m) {
		m.skipped = nil
		buffers.rate(m)
	}
	m.candidates(&buffers.search.a, 0, buffers.frequencies[0])
	m.candidates(&buffers.search.b, 1, buffers.frequencies[1])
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

// scratch holds the buffers that comparisons reuse.
type scratch struct {
	counter     counter
	search      search
	changed     []byte
	frequencies [2][]frequency
}

// zeroed returns n zeros, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

var scratchPool = sync.Pool{New: func() any { return &scratch{} }}
