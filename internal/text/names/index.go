package names

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// Index finds the names that share the most trigrams with a given name.
// It is not safe for concurrent use.
type Index struct {
	names []string
	// spaced has the words of all the names, and starts says where each name's begin.
	spaced []byte
	starts []int
	// postings has the places of the names with each trigram, once there have been enough queries.
	postings map[uint32][]int32
	queries  int
	// sizes counts each name's distinct trigrams, or is 0 until that is needed.
	sizes []int32
	// counts is scratch space for one query, and all zero between queries.
	counts []int32
}

const (
	// maxVisits bounds the work of a query. It visits the rarest trigrams first, since they matter most.
	maxVisits = 20_000
	// maxSearches is how many queries search the text before it is indexed. Most runs make no more.
	maxSearches = 8
)

// NewIndex indexes names, which it keeps.
func NewIndex(names []string) *Index {
	x := &Index{names: names, sizes: make([]int32, len(names)), counts: make([]int32, len(names))}
	x.starts = make([]int, len(names)+1)
	for i, name := range names {
		x.spaced = appendSpaced(x.spaced, name)
		x.starts[i+1] = len(x.spaced)
	}
	return x
}

// postingsFor returns the postings of at least these trigrams.
func (x *Index) postingsFor(trigrams []uint32) map[uint32][]int32 {
	x.queries++
	if x.queries <= maxSearches {
		return x.search(trigrams)
	}
	if x.postings == nil {
		x.postings = map[uint32][]int32{}
		for place := range x.names {
			for _, trigram := range distinctTrigrams(x.spacedName(place)) {
				x.postings[trigram] = append(x.postings[trigram], int32(place))
			}
		}
	}
	return x.postings
}

// search finds the postings of a few trigrams in the text of the names.
func (x *Index) search(trigrams []uint32) map[uint32][]int32 {
	postings := map[uint32][]int32{}
	for _, trigram := range trigrams {
		wanted := []byte{byte(trigram >> 16), byte(trigram >> 8), byte(trigram)}
		var places []int32
		for next := 0; ; {
			found := bytes.Index(x.spaced[x.starts[next]:], wanted)
			if found < 0 {
				break
			}
			next, _ = slices.BinarySearch(x.starts, x.starts[next]+found+1)
			places = append(places, int32(next-1))
		}
		postings[trigram] = places
	}
	return postings
}

func (x *Index) spacedName(place int) []byte {
	return x.spaced[x.starts[place]:x.starts[place+1]]
}

func (x *Index) size(place int32) int {
	if x.sizes[place] == 0 {
		x.sizes[place] = int32(len(distinctTrigrams(x.spacedName(int(place)))))
	}
	return int(x.sizes[place])
}

// appendSpaced appends a name's words in lower case, set between spaces. One name ends
// and the next starts with a space, so no trigram of a name lies across two.
func appendSpaced(spaced []byte, name string) []byte {
	spaced = append(spaced, ' ')
	for word := range eachWord(name) {
		spaced = append(append(spaced, strings.ToLower(word)...), ' ')
	}
	return spaced
}

// distinctTrigrams returns each three bytes of a text, sorted.
func distinctTrigrams(spaced []byte) []uint32 {
	trigrams := make([]uint32, 0, len(spaced))
	for i := 2; i < len(spaced); i++ {
		trigrams = append(trigrams, uint32(spaced[i-2])<<16|uint32(spaced[i-1])<<8|uint32(spaced[i]))
	}
	slices.Sort(trigrams)
	return slices.Compact(trigrams)
}

// Nearest returns at most count names that resemble name, the nearest first.
func (x *Index) Nearest(name string, count int) []string {
	trigrams := distinctTrigrams(appendSpaced(nil, name))
	postings := x.postingsFor(trigrams)
	slices.SortStableFunc(trigrams, func(a, b uint32) int { return len(postings[a]) - len(postings[b]) })
	var candidates []int32
	visits := 0
	for _, trigram := range trigrams {
		if visits > maxVisits {
			break
		}
		for _, i := range postings[trigram] {
			x.counts[i]++
			if x.counts[i] == 1 {
				candidates = append(candidates, i)
			}
		}
		visits += len(postings[trigram])
	}
	score := func(i int32) float64 { return float64(x.counts[i]) / float64(len(trigrams)+x.size(i)) }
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
