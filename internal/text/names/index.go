package names

import (
	"cmp"
	"slices"
)

// Index finds the names that share the most trigrams with a given name.
// It is not safe for concurrent use.
type Index struct {
	names    []string
	postings map[uint32][]int32
	sizes    []int32
	// counts is scratch space for one query, and all zero between queries.
	counts []int32
}

// maxVisits bounds the work of a query. It visits the rarest trigrams first, since they matter most.
const maxVisits = 20_000

// NewIndex indexes names, which it keeps.
func NewIndex(names []string) *Index {
	index := &Index{
		names:    names,
		postings: map[uint32][]int32{},
		sizes:    make([]int32, len(names)),
		counts:   make([]int32, len(names)),
	}
	for i, name := range names {
		eachTrigram(name, func(trigram uint32) {
			if postings := index.postings[trigram]; len(postings) == 0 || postings[len(postings)-1] != int32(i) {
				index.postings[trigram] = append(postings, int32(i))
				index.sizes[i]++
			}
		})
	}
	return index
}

// eachTrigram visits each three bytes of the name's words, set between spaces.
func eachTrigram(name string, visit func(trigram uint32)) {
	trigram := uint32(' ')
	for _, word := range Words(name) {
		for i := 0; i <= len(word); i++ {
			next := byte(' ')
			if i < len(word) {
				next = word[i]
			}
			trigram = (trigram<<8 | uint32(next)) & 0xffffff
			if trigram > 0xffff {
				visit(trigram)
			}
		}
	}
}

// Nearest returns at most count names that resemble name, the nearest first.
func (x *Index) Nearest(name string, count int) []string {
	var trigrams []uint32
	eachTrigram(name, func(trigram uint32) { trigrams = append(trigrams, trigram) })
	slices.Sort(trigrams)
	trigrams = slices.Compact(trigrams)
	slices.SortStableFunc(trigrams, func(a, b uint32) int { return len(x.postings[a]) - len(x.postings[b]) })
	var candidates []int32
	visits := 0
	for _, trigram := range trigrams {
		if visits > maxVisits {
			break
		}
		for _, i := range x.postings[trigram] {
			x.counts[i]++
			if x.counts[i] == 1 {
				candidates = append(candidates, i)
			}
		}
		visits += len(x.postings[trigram])
	}
	score := func(i int32) float64 { return float64(x.counts[i]) / float64(len(trigrams)+int(x.sizes[i])) }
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
