package diff

import (
	"iter"
	"math/bits"
	"slices"
)

// Before the search, git drops the lines that the other side lacks, and frequent ones, such as a
// lone brace, that stand among those. That decides which hunks it finds, so this file does the same.

// frequency says how often a line occurs on the other side.
type frequency uint8

const (
	never frequency = iota
	sometimes
	often
)

// middle is what lies between the equal start and the equal end of two sides.
// Its pairs hold the old side's value and then the new one's.
type middle struct {
	sides [2]side
	start int
	ends  [2]int
	// skipped stretches are kept without being rated, which saves most of the work in a long file.
	skipped []stretch
}

// stretch is some lines that both sides have.
type stretch struct {
	starts [2]int
	length int
}

// margin is how many equal lines are rated at each end of a skipped stretch.
const margin = 12

// quietStretches finds long runs of equal lines, and returns them without their margins. It may miss any.
func (m middle) quietStretches() []stretch {
	const step, lookAhead, minLength = 16, 256, 2*margin + 16
	a, b := m.sides[0].hashes[:m.ends[0]], m.sides[1].hashes[:m.ends[1]]
	var stretches []stretch
	for i, j := m.start, m.start; i+minLength <= len(a); i += step {
		for at := j; at < j+lookAhead && at+minLength <= len(b); at++ {
			if a[i] != b[at] || !slices.Equal(a[i:i+minLength], b[at:at+minLength]) {
				continue
			}
			length := minLength
			for i+length < len(a) && at+length < len(b) && a[i+length] == b[at+length] {
				length++
			}
			stretches = append(stretches, stretch{[2]int{i + margin, at + margin}, length - 2*margin})
			i, j = i+length, at+length
			break
		}
	}
	return stretches
}

// rated yields the start and the end of each part of a side that is not skipped.
func (m middle) rated(which int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start := m.start
		for _, next := range m.skipped {
			if !yield(start, next.starts[which]) {
				return
			}
			start = next.starts[which] + next.length
		}
		yield(start, m.ends[which])
	}
}

// rate fills in the frequencies of the lines that are not skipped. It reports whether skipping changed
// nothing: so it is if each margin has a line of middling frequency, at which amidUnmatched stops.
func (s *scratch) rate(m middle) (harmless bool) {
	s.counter.count(m)
	for which, indexes := range s.counter.indexes {
		frequent := int32(min(approxSqrt(len(m.sides[which].hashes)), 1024))
		frequencies := zeroed(s.frequencies[which], len(indexes))
		s.frequencies[which] = frequencies
		for i, index := range indexes {
			count := s.counter.counts[index].onSide[1-which]
			switch {
			case count >= frequent:
				frequencies[i] = often
			case count > 0:
				frequencies[i] = sometimes
			}
		}
		at := 0
		for start, end := range m.rated(which) {
			if at > 0 && (!slices.Contains(frequencies[at-margin:at], sometimes) ||
				!slices.Contains(frequencies[at:at+margin], sometimes)) {
				return false
			}
			at += end - start
		}
	}
	return true
}

// candidates puts in kept the lines of a side that are worth matching, and marks the rest as changed.
func (m middle) candidates(kept *sequence, which int, frequencies []frequency) {
	s := m.sides[which]
	*kept = sequence{kept.hashes[:0], kept.lines[:0], s.changed}
	// The lines from pending on have yet to be kept.
	pending, i := m.start, 0
	for start, end := range m.rated(which) {
		for line := start; line < end; line++ {
			if frequencies[i] == never || frequencies[i] == often && amidUnmatched(frequencies, i) {
				kept.add(s.hashes, pending, line)
				s.changed[line] = 1
				pending = line + 1
			}
			i++
		}
	}
	kept.add(s.hashes, pending, m.ends[which])
}

func (s *sequence) add(hashes []uint64, start, end int) {
	s.hashes = append(s.hashes, hashes[start:end]...)
	lines := s.lines
	for line := start; line < end; line++ {
		lines = append(lines, int32(line))
	}
	s.lines = lines
}

// counter counts lines. It is a hash table of its own, and is reused, because a
// fresh map would take most of the time of a comparison.
type counter struct {
	// slots holds indexes into counts, and 0 where it is empty.
	slots  []int32
	shift  int
	counts []lineCount
	// indexes holds, for each side, the index into counts of each line that is rated.
	indexes [2][]int32
}

type lineCount struct {
	hash   uint64
	onSide [2]int32
}

// slot finds the slot of a hash, or the empty one for it, by linear probing.
func (c *counter) slot(hash uint64) *int32 {
	for i := int(hash * 0x9e3779b97f4a7c15 >> c.shift); ; i = (i + 1) & (len(c.slots) - 1) {
		if c.slots[i] == 0 || c.counts[c.slots[i]].hash == hash {
			return &c.slots[i]
		}
	}
}

// count says how often each whole side has the lines that are rated.
func (c *counter) count(m middle) {
	lines := m.ends[0] + m.ends[1] - 2*m.start
	for _, next := range m.skipped {
		lines -= 2 * next.length
	}
	size := max(11, bits.Len(uint(lines))+2)
	c.slots = zeroed(c.slots, 1<<size)
	c.shift = 64 - size
	c.counts = append(c.counts[:0], lineCount{})
	for which, side := range m.sides {
		c.indexes[which] = c.indexes[which][:0]
		for start, end := range m.rated(which) {
			c.add(which, side.hashes[start:end])
		}
	}
	old := m.sides[0].hashes
	c.addShared(old[:m.start])
	c.addShared(old[m.ends[0]:])
	for _, next := range m.skipped {
		c.addShared(old[next.starts[0]:][:next.length])
	}
}

func (c *counter) add(which int, hashes []uint64) {
	for _, hash := range hashes {
		slot := c.slot(hash)
		if *slot == 0 {
			*slot = int32(len(c.counts))
			c.counts = append(c.counts, lineCount{hash: hash})
		}
		c.counts[*slot].onSide[which]++
		c.indexes[which] = append(c.indexes[which], *slot)
	}
}

// addShared counts, on both sides, those of the lines that are in the table.
func (c *counter) addShared(hashes []uint64) {
	for _, hash := range hashes {
		if index := *c.slot(hash); index != 0 {
			c.counts[index].onSide[0]++
			c.counts[index].onSide[1]++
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
