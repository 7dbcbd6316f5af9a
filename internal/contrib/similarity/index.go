package similarity

import "slices"

// Index finds, among many people, the few whose Score against somebody can be above 0.
// For that, a stem of one has to be among the pieces of the other.
type Index struct {
	// stems and pieces hold each person's, by number, and withStem and withPiece the people who have each number.
	stems, pieces       [][]int32
	withStem, withPiece [][]int
}

// NewIndex indexes people by their positions.
func NewIndex(people []Names) Index {
	var x Index
	numbers := map[string]int32{}
	numbersOf := func(keys []string) []int32 {
		list := make([]int32, len(keys))
		for i, key := range keys {
			number, known := numbers[key]
			if !known {
				number = int32(len(numbers))
				numbers[key] = number
			}
			list[i] = number
		}
		slices.Sort(list)
		return slices.Compact(list)
	}
	for _, p := range people {
		stems, pieces := p.keys()
		x.stems, x.pieces = append(x.stems, numbersOf(stems)), append(x.pieces, numbersOf(pieces))
	}
	x.withStem, x.withPiece = invert(x.stems, len(numbers)), invert(x.pieces, len(numbers))
	return x
}

// invert returns, for each number below limit, the positions of the lists that have it.
func invert(lists [][]int32, limit int) [][]int {
	positions := make([][]int, limit)
	for i, list := range lists {
		for _, number := range list {
			positions[number] = append(positions[number], i)
		}
	}
	return positions
}

// Candidates returns, in order, the positions of those who may be like the person at position i, and that keep accepts.
func (x Index) Candidates(i int, keep func(position int) bool) []int {
	var found []int
	add := func(numbers []int32, with [][]int) {
		for _, number := range numbers {
			for _, position := range with[number] {
				if keep(position) {
					found = append(found, position)
				}
			}
		}
	}
	add(x.stems[i], x.withPiece)
	add(x.pieces[i], x.withStem)
	slices.Sort(found)
	return slices.Compact(found)
}

// keys returns the starts and ends that Score looks for, and those with all that it may find them in.
func (p Names) keys() (stems, pieces []string) {
	const start, end = 3, 4
	for _, name := range p.names {
		first, last := name[0], name[len(name)-1]
		stems = append(stems, first[:min(len(first), start)])
		if len(last) >= end {
			stems = append(stems, last[len(last)-end:])
		}
		for _, word := range []string{first, last} {
			if len(word) >= mostOfWord {
				stems = append(stems, word[:mostOfWord])
			}
		}
	}
	for _, handle := range p.handles {
		stems = append(stems, handle[:min(len(handle), start)], handle[max(0, len(handle)-end):])
		pieces = append(pieces, handle[:min(len(handle), start-1)])
		for i := range len(handle) - mostOfWord + 1 {
			pieces = append(pieces, handle[i:i+mostOfWord])
		}
	}
	return stems, append(pieces, stems...)
}
