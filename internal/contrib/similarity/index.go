package similarity

import "slices"

// Index finds, among many people, the few whose Score against somebody can be above 0.
// For that, a stem of one has to be among the pieces of the other.
type Index struct {
	people          []Names
	byStem, byPiece map[string][]int
}

// NewIndex indexes people by their positions.
func NewIndex(people []Names) Index {
	x := Index{people, map[string][]int{}, map[string][]int{}}
	for i, p := range people {
		stems, pieces := p.keys()
		for _, stem := range stems {
			x.byStem[stem] = append(x.byStem[stem], i)
		}
		for _, piece := range pieces {
			x.byPiece[piece] = append(x.byPiece[piece], i)
		}
	}
	return x
}

// Candidates returns, in order, the positions of those who may be like the person at position i.
func (x Index) Candidates(i int) []int {
	var found []int
	stems, pieces := x.people[i].keys()
	for _, stem := range stems {
		found = append(found, x.byPiece[stem]...)
	}
	for _, piece := range pieces {
		found = append(found, x.byStem[piece]...)
	}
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
	pieces = append(pieces, stems...)
	slices.Sort(stems)
	slices.Sort(pieces)
	return slices.Compact(stems), slices.Compact(pieces)
}
