package history

import "example.com/recount/internal/contrib/history/provenance"

// bitset is a set of lines that is small enough to stay in the processor's cache.
type bitset []uint64

func newBitset(lines int) bitset {
	return make(bitset, lines/64+1)
}

func (b bitset) add(id provenance.ID) {
	b[id>>6] |= 1 << (id & 63)
}

func (b bitset) has(id provenance.ID) bool {
	return b[id>>6]&(1<<(id&63)) != 0
}
