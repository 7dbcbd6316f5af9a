package codec

import (
	"encoding/binary"

	"example.com/recount/internal/contrib/history/slab"
)

// Integer is a type that Number takes.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Number reads or writes an integer. A small one, of either sign, takes one byte.
func Number[T Integer](c *Codec, n *T) {
	if c.reading {
		*n = T(c.readNumber())
	} else {
		c.data = binary.AppendVarint(c.data, int64(*n))
	}
}

// Index reads or writes an index into a list of this length. It is stored
// as its distance from near, so it takes one byte if that is a good guess.
func Index[T ~int32](c *Codec, index *T, near T, length int) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*index)-int64(near))
		return
	}
	value := int64(near) + c.readNumber()
	if uint64(value) >= uint64(length) {
		c.Fail()
		value = 0
	}
	*index = T(value)
}

// Count reads or writes a number of items, each of which takes a byte or more.
func (c *Codec) Count(n int) int {
	Number(c, &n)
	if c.reading && (n < 0 || n > c.left()) {
		c.Fail()
		return 0
	}
	return n
}

// List reads or writes the length of a slice, and returns it. The caller goes on with the items.
func List[T any](c *Codec, items *[]T) int {
	n := c.Count(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	return n
}

// ListIn is List for many short slices, whose memory it takes from a slab.
func ListIn[T any](c *Codec, items *[]T, memory *slab.Slab[T]) int {
	n := c.Count(len(*items))
	if c.reading {
		*items = memory.Make(n)
	}
	return n
}

// Map reads into a map or writes it, with entry for each of its entries.
func Map[K comparable, V any](c *Codec, entries map[K]V, entry func(*K, *V)) {
	n := c.Count(len(entries))
	if !c.reading {
		for key, value := range entries {
			entry(&key, &value)
		}
		return
	}
	for range n {
		var key K
		var value V
		entry(&key, &value)
		entries[key] = value
	}
}

// Bytes reads or writes some bytes. Those that it reads are valid until c is used again.
func (c *Codec) Bytes(data *[]byte) {
	place := c.Fixed(c.Count(len(*data)))
	if c.reading {
		*data = place
	} else {
		copy(place, *data)
	}
}

// String reads or writes a string.
func (c *Codec) String(s *string) {
	size := c.Count(len(*s))
	switch {
	case size == 0:
		*s = ""
	case !c.reading:
		copy(c.Fixed(size), *s)
	default:
		if c.texts.Cap()-c.texts.Len() < size {
			c.texts.Reset()
			c.texts.Grow(max(size, min(windowBytes, c.left())))
		}
		c.texts.Write(c.Fixed(size))
		*s = c.texts.String()[c.texts.Len()-size:]
	}
}

// Flag reads or writes a bool.
func (c *Codec) Flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	Number(c, &n)
	*b = n == 1
}

// Present reads or writes whether a pointer is set, and returns that. The caller goes on with the value.
func Present[T any](c *Codec, pointer **T) bool {
	isSet := *pointer != nil
	c.Flag(&isSet)
	if c.reading && isSet {
		*pointer = new(T)
	}
	return isSet
}
