package script

import (
	"cmp"
	"math/bits"
	"slices"
)

// sharedValues is how many of a query's values the asset at an index has.
type sharedValues struct {
	index, shared int32
}

// overlapQuery collects the assets that share the most values, the smaller first.
type overlapQuery struct {
	*postings
	minShared, minSize, limit int
	best                      []sharedValues
}

// overlaps answers a query for distinct values. The assets of rare values are visited one by
// one. Those of common values, such as "other", are not: that would make an audit quadratic.
func (p *postings) overlaps(values []string, minShared, minSize, limit int) []sharedValues {
	q := overlapQuery{postings: p, minShared: minShared, minSize: minSize, limit: limit}
	var common []string
	var candidates []int32
	for _, value := range values {
		// From this length on, a value's bit set is smaller than its list.
		if len(p.assetsByValue[value]) > max(32, len(p.sizes)/32) {
			common = append(common, value)
			continue
		}
		for _, index := range p.assetsByValue[value] {
			if p.counts[index] == 0 {
				candidates = append(candidates, index)
			}
			p.counts[index]++
		}
	}
	for _, index := range candidates {
		shared := p.counts[index]
		if int(shared)+len(common) < minShared {
			continue
		}
		for _, value := range common {
			if _, has := slices.BinarySearch(p.assetsByValue[value], index); has {
				shared++
			}
		}
		q.offer(sharedValues{index, shared})
	}
	if len(common) >= minShared && limit > 0 {
		q.scanCommon(common)
	}
	for _, index := range candidates {
		p.counts[index] = 0
	}
	return q.best
}

func (p *postings) compareSizes(a, b int32) int {
	return int(cmp.Or(p.sizes[a]-p.sizes[b], a-b))
}

func (q *overlapQuery) offer(found sharedValues) {
	if int(found.shared) < q.minShared || int(q.sizes[found.index]) < q.minSize {
		return
	}
	at, _ := slices.BinarySearchFunc(q.best, found, func(a, b sharedValues) int {
		return cmp.Or(int(b.shared-a.shared), q.compareSizes(a.index, b.index))
	})
	if at < q.limit {
		q.best = slices.Insert(q.best, at, found)[:min(len(q.best)+1, q.limit)]
	}
}

// scanCommon offers the assets that have only common values of the query. It takes 64 at a
// time, the smallest first, and stops when no larger one could get among the best.
func (q *overlapQuery) scanCommon(common []string) {
	sets := make([][]uint64, len(common))
	for i, value := range common {
		sets[i] = q.bitSet(value)
	}
	first, _ := slices.BinarySearchFunc(q.bySize, q.minSize, func(index int32, size int) int {
		return cmp.Compare(int(q.sizes[index]), size)
	})
	counts := make(bitCounts, bits.Len(uint(len(common))))
	for word := first / 64; word < len(sets[0]); word++ {
		needed := q.minShared
		if len(q.best) == q.limit {
			worst := q.best[q.limit-1]
			needed = int(worst.shared)
			if q.compareSizes(worst.index, q.bySize[64*word]) < 0 {
				needed++
			}
		}
		if needed > len(common) {
			return
		}
		clear(counts)
		for _, set := range sets {
			counts.add(set[word])
		}
		for enough := counts.atLeast(needed); enough != 0; enough &= enough - 1 {
			bit := bits.TrailingZeros64(enough)
			if index := q.bySize[64*word+bit]; q.counts[index] == 0 {
				q.offer(sharedValues{index, counts.at(bit)})
			}
		}
	}
}

// bitSet has a bit for each asset, in the order of bySize, which is set if it has the value.
func (p *postings) bitSet(value string) []uint64 {
	if p.bitSets == nil {
		p.bitSets = map[string][]uint64{}
		p.bySize = make([]int32, len(p.sizes))
		for i := range p.bySize {
			p.bySize[i] = int32(i)
		}
		slices.SortFunc(p.bySize, p.compareSizes)
	}
	if p.bitSets[value] == nil {
		set := make([]uint64, (len(p.sizes)+63)/64)
		for _, index := range p.assetsByValue[value] {
			place, _ := slices.BinarySearchFunc(p.bySize, index, p.compareSizes)
			set[place/64] |= 1 << (place % 64)
		}
		p.bitSets[value] = set
	}
	return p.bitSets[value]
}

// bitCounts is 64 counters side by side: word n holds the nth binary digit of each.
type bitCounts []uint64

// add adds 1 to the counters whose bits are set.
func (c bitCounts) add(carry uint64) {
	for digit := 0; carry != 0; digit++ {
		c[digit], carry = c[digit]^carry, c[digit]&carry
	}
}

// atLeast sets the bits of the counters that have reached a number which they can hold.
func (c bitCounts) atLeast(number int) uint64 {
	reached := ^uint64(0)
	for digit, word := range c {
		if number>>digit&1 == 1 {
			reached &= word
		} else {
			reached |= word
		}
	}
	return reached
}

func (c bitCounts) at(bit int) (count int32) {
	for digit, word := range c {
		count |= int32(word>>bit&1) << digit
	}
	return count
}
