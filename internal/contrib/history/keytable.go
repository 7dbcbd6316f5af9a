package history

import "math/bits"

// keyTable maps keys to lines. Replay is mostly look-ups in two of these, and
// a map takes three times as long. A slot holds half of the key's hash above
// the line, so a look-up can err: callers compare the line's own key.
type keyTable struct {
	slots []uint64
	shift int
}

// newKeyTable makes a table that holds up to size keys.
func newKeyTable(size int) keyTable {
	width := bits.Len(uint(size + size/8 + 8))
	return keyTable{make([]uint64, 1<<width), 64 - width}
}

func (t keyTable) find(key uint64) (slot *uint64, tag uint64) {
	tag = key << 32
	for i := int(key * 0x9e3779b97f4a7c15 >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if t.slots[i] == 0 || t.slots[i]>>32<<32 == tag {
			return &t.slots[i], tag
		}
	}
}

func (t keyTable) get(key uint64) lineID {
	slot, _ := t.find(key)
	return lineID(uint32(*slot))
}

// swap stores a line and returns the one that it displaces.
func (t keyTable) swap(key uint64, id lineID) lineID {
	slot, tag := t.find(key)
	old := lineID(uint32(*slot))
	*slot = tag | uint64(id)
	return old
}
