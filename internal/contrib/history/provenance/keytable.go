package provenance

import "math/bits"

// hashMultiplier spreads keys evenly (Fibonacci hashing).
const hashMultiplier = 0x9e3779b97f4a7c15

// keyTable is a hash table from keys to lines. Tracing is mostly look-ups in two of these,
// and a map takes three times as long. A slot holds the low half of the key above
// the line's ID, so a look-up can be wrong: callers compare the line's own key.
type keyTable struct {
	slots []uint64
	shift int
}

// newKeyTable makes a table that holds up to size keys.
func newKeyTable(size int) keyTable {
	width := bits.Len(uint(size + size/8 + 8))
	return keyTable{slots: make([]uint64, 1<<width), shift: 64 - width}
}

func (t keyTable) emptyCopy() keyTable {
	return keyTable{slots: make([]uint64, len(t.slots)), shift: t.shift}
}

// find returns the slot that holds a key, or the empty one where it belongs.
func (t keyTable) find(key uint64) *uint64 {
	for i := int(key * hashMultiplier >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if t.slots[i] == 0 || uint32(t.slots[i]>>32) == uint32(key) {
			return &t.slots[i]
		}
	}
}

func (t keyTable) get(key uint64) ID {
	return ID(uint32(*t.find(key)))
}

// swap stores a line and returns the one that it displaces.
func (t keyTable) swap(key uint64, id ID) ID {
	slot := t.find(key)
	old := ID(uint32(*slot))
	*slot = key<<32 | uint64(id)
	return old
}
