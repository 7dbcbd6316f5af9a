package diff

import (
	"bytes"
	"math/bits"
	"slices"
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
	// changed has a mark for each line, and a false one at the end.
	changed []bool
}

// Compare returns the edits that turn before into after, ignoring white space.
// Where several answers are right it picks the one that `git blame -w` works
// from, because that choice decides who owns a line.
func Compare(before, after *Blob) []Edit {
	tail := sharedTailLines(before, after)
	a := side{blob: before, hashes: before.Hashes[:before.Len()-tail]}
	b := side{blob: after, hashes: after.Hashes[:after.Len()-tail]}
	a.changed, b.changed = make([]bool, len(a.hashes)+1), make([]bool, len(b.hashes)+1)

	start, endA, endB := 0, len(a.hashes), len(b.hashes)
	for start < endA && start < endB && a.hashes[start] == b.hashes[start] {
		start++
	}
	for endA > start && endB > start && a.hashes[endA-1] == b.hashes[endB-1] {
		endA, endB = endA-1, endB-1
	}
	search := newSearch(a.candidates(start, endA, b.hashes), b.candidates(start, endB, a.hashes))
	search.compare(box{0, len(search.a.hashes), 0, len(search.b.hashes)}, false)
	a.slideRuns(b)
	b.slideRuns(a)

	var edits []Edit
	for i, j := 0, 0; i < len(a.hashes) || j < len(b.hashes); i, j = i+1, j+1 {
		if a.changed[i] || b.changed[j] {
			endA, endB := a.runEnd(i), b.runEnd(j)
			edits = append(edits, Edit{int32(i), int32(endA - i), int32(j), int32(endB - j)})
			i, j = endA, endB
		}
	}
	return edits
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
	changed []bool
}

// frequency says how often a line occurs on the other side.
type frequency uint8

const (
	never frequency = iota
	sometimes
	often
)

// candidates returns the lines from start to end that are worth matching, and
// marks the rest as changed: those that the other side lacks, and commonplace
// ones, such as a lone brace, in the midst of such lines.
func (s side) candidates(start, end int, other []uint64) sequence {
	kept := sequence{changed: s.changed}
	if start == end {
		return kept
	}
	middle := s.hashes[start:end]
	commonplace := int32(min(roughRoot(len(s.hashes)), 1024))
	frequencies := make([]frequency, len(middle))
	for i, count := range occurrences(middle, other) {
		switch {
		case count >= commonplace:
			frequencies[i] = often
		case count > 0:
			frequencies[i] = sometimes
		}
	}
	kept.hashes, kept.lines = make([]uint64, 0, len(middle)), make([]int32, 0, len(middle))
	for i, found := range frequencies {
		if found == never || found == often && amidUnmatched(frequencies, i) {
			s.changed[start+i] = true
		} else {
			kept.hashes, kept.lines = append(kept.hashes, middle[i]), append(kept.lines, int32(start+i))
		}
	}
	return kept
}

// occurrences counts each of wanted in all. It has its own hash table because
// a map would take most of the time of a comparison.
func occurrences(wanted, all []uint64) []int32 {
	size := bits.Len(uint(len(wanted))) + 1
	// A slot holds one more than the first place in wanted that has its hash.
	slots := make([]int32, 1<<size)
	find := func(hash uint64) *int32 {
		for i := int(hash * 0x9e3779b97f4a7c15 >> (64 - size)); ; i = (i + 1) & (len(slots) - 1) {
			if slots[i] == 0 || wanted[slots[i]-1] == hash {
				return &slots[i]
			}
		}
	}
	first, counts := make([]int32, len(wanted)), make([]int32, len(wanted)+1)
	for i, hash := range wanted {
		slot := find(hash)
		if *slot == 0 {
			*slot = int32(i + 1)
		}
		first[i] = *slot
	}
	for _, hash := range all {
		counts[*find(hash)]++
	}
	for i, place := range first {
		first[i] = counts[place]
	}
	return first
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
