package names

import (
	"cmp"
	"slices"
	"strings"
)

// Index finds the names that share the most trigrams with a given name.
// It is not safe for concurrent use.
type Index struct {
	names []string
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
	// maxScans is how many queries index only their own trigrams. Most runs make no more.
	maxScans = 3
)

// NewIndex indexes names, which it keeps.
func NewIndex(names []string) *Index {
	return &Index{names: names, sizes: make([]int32, len(names)), counts: make([]int32, len(names))}
}

// postingsFor returns the postings of at least these trigrams.
func (x *Index) postingsFor(trigrams []uint32) map[uint32][]int32 {
	x.queries++
	if x.queries <= maxScans {
		return x.scan(func(trigram uint32) bool { return slices.Contains(trigrams, trigram) })
	}
	if x.postings == nil {
		x.postings = x.scan(func(uint32) bool { return true })
	}
	return x.postings
}

func (x *Index) scan(isWanted func(trigram uint32) bool) map[uint32][]int32 {
	postings := map[uint32][]int32{}
	var trigrams []uint32
	for i, name := range x.names {
		trigrams = appendTrigrams(trigrams[:0], name)
		for _, trigram := range trigrams {
			if !isWanted(trigram) {
				continue
			}
			if places := postings[trigram]; len(places) == 0 || places[len(places)-1] != int32(i) {
				postings[trigram] = append(places, int32(i))
			}
		}
	}
	return postings
}

func (x *Index) size(place int32) int {
	if x.sizes[place] == 0 {
		x.sizes[place] = int32(len(distinctTrigrams(x.names[place])))
	}
	return int(x.sizes[place])
}

func distinctTrigrams(name string) []uint32 {
	trigrams := appendTrigrams(make([]uint32, 0, len(name)+1), name)
	slices.Sort(trigrams)
	return slices.Compact(trigrams)
}

// appendTrigrams appends each three bytes of the name's words, set between spaces.
func appendTrigrams(trigrams []uint32, name string) []uint32 {
	trigram := uint32(' ')
	for word := range eachWord(name) {
		word = strings.ToLower(word)
		for i := 0; i <= len(word); i++ {
			next := byte(' ')
			if i < len(word) {
				next = word[i]
			}
			trigram = (trigram<<8 | uint32(next)) & 0xffffff
			if trigram > 0xffff {
				trigrams = append(trigrams, trigram)
			}
		}
	}
	return trigrams
}

// Nearest returns at most count names that resemble name, the nearest first.
func (x *Index) Nearest(name string, count int) []string {
	trigrams := distinctTrigrams(name)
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
