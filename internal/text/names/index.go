package names

import (
	"cmp"
	"slices"
)

// Index finds the names that share the most runs of three letters with another.
// It is not safe for concurrent use.
type Index struct {
	names   []string
	holders map[uint32][]int32
	sizes   []int32
	// counts is scratch space for one query, and all zero between queries.
	counts []int32
}

// maxVisits bounds a query. The rarest runs, which say the most, come first.
const maxVisits = 20_000

// NewIndex indexes names, which it keeps.
func NewIndex(names []string) *Index {
	index := &Index{names: names, holders: map[uint32][]int32{}, sizes: make([]int32, len(names)), counts: make([]int32, len(names))}
	for i, name := range names {
		eachTrigram(name, func(run uint32) {
			if holders := index.holders[run]; len(holders) == 0 || holders[len(holders)-1] != int32(i) {
				index.holders[run] = append(holders, int32(i))
				index.sizes[i]++
			}
		})
	}
	return index
}

// eachTrigram visits each three bytes of the name's words, set between spaces.
func eachTrigram(name string, visit func(run uint32)) {
	run := uint32(' ')
	for _, word := range Words(name) {
		for i := 0; i <= len(word); i++ {
			next := byte(' ')
			if i < len(word) {
				next = word[i]
			}
			if run = (run<<8 | uint32(next)) & 0xffffff; run > 0xffff {
				visit(run)
			}
		}
	}
}

// Nearest returns at most count names that resemble name, the nearest first.
func (x *Index) Nearest(name string, count int) []string {
	var runs []uint32
	eachTrigram(name, func(run uint32) { runs = append(runs, run) })
	slices.Sort(runs)
	runs = slices.Compact(runs)
	slices.SortStableFunc(runs, func(a, b uint32) int { return len(x.holders[a]) - len(x.holders[b]) })
	var candidates []int32
	visits := 0
	for _, run := range runs {
		if visits > maxVisits {
			break
		}
		for _, i := range x.holders[run] {
			if x.counts[i]++; x.counts[i] == 1 {
				candidates = append(candidates, i)
			}
		}
		visits += len(x.holders[run])
	}
	score := func(i int32) float64 { return float64(x.counts[i]) / float64(len(runs)+int(x.sizes[i])) }
	better := func(a, b int32) int { return cmp.Or(cmp.Compare(score(b), score(a)), int(a-b)) }
	var best []int32
	for _, i := range candidates {
		if len(best) < count || count > 0 && better(i, best[count-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, i, better)
			best = slices.Insert(best, at, i)[:min(len(best)+1, count)]
		}
	}
	for _, i := range candidates {
		x.counts[i] = 0
	}
	nearest := make([]string, len(best))
	for n, i := range best {
		nearest[n] = x.names[i]
	}
	return nearest
}
