// Package codec writes or reads a binary format from one description of it, so
// that the two cannot drift apart. Decoding is much of a cached run's time, so it
// uses no reflection.
package codec

import "encoding/binary"

// Codec is a Writer or a Reader. Once reading has failed, it yields zeros and empty lists.
type Codec struct {
	reading, failed bool
	// data holds all but the strings' bytes. Those are apart, so that the
	// strings that were read keep nothing else in memory.
	data    []byte
	written []byte
	unread  string
}

// Writer returns a Codec that writes.
func Writer() *Codec {
	return &Codec{}
}

// Reader returns a Codec that reads what Bytes returned.
func Reader(stored []byte) *Codec {
	c := &Codec{reading: true}
	const sizeBytes = 8
	end := len(stored) - sizeBytes
	if end < 0 || binary.LittleEndian.Uint64(stored[end:]) > uint64(end) {
		c.Fail()
		return c
	}
	size := int(binary.LittleEndian.Uint64(stored[end:]))
	c.data, c.unread = stored[:size], string(stored[size:end])
	return c
}

// Grow makes room for writing this many bytes.
func (c *Codec) Grow(size int) {
	c.data = append(make([]byte, 0, len(c.data)+size), c.data...)
}

// Bytes ends the writing, and returns all that was written.
func (c *Codec) Bytes() []byte {
	return binary.LittleEndian.AppendUint64(append(c.data, c.written...), uint64(len(c.data)))
}

// Reading reports whether c is a Reader.
func (c *Codec) Reading() bool {
	return c.reading
}

// Fail records that what was read cannot be right.
func (c *Codec) Fail() {
	c.failed, c.data, c.unread = true, nil, ""
}

// Failed reports whether reading has failed.
func (c *Codec) Failed() bool {
	return c.failed
}

// Done reports whether everything was read, and without failure.
func (c *Codec) Done() bool {
	return !c.failed && len(c.data) == 0 && c.unread == ""
}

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

func (c *Codec) readNumber() int64 {
	if len(c.data) > 0 && c.data[0] < 0x80 {
		b := int64(c.data[0])
		c.data = c.data[1:]
		return b>>1 ^ -(b & 1)
	}
	value, size := binary.Varint(c.data)
	if size <= 0 {
		c.Fail()
		return 0
	}
	c.data = c.data[size:]
	return value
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

// Fixed returns the next size bytes, to be read or to be filled in.
func (c *Codec) Fixed(size int) []byte {
	if !c.reading {
		c.data = append(c.data, make([]byte, size)...)
		return c.data[len(c.data)-size:]
	}
	if size > len(c.data) {
		c.Fail()
		return make([]byte, size)
	}
	next := c.data[:size]
	c.data = c.data[size:]
	return next
}

// Count reads or writes a number of items, each of which takes a byte or more.
func (c *Codec) Count(n int) int {
	Number(c, &n)
	if c.reading && (n < 0 || n > len(c.data)) {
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

// String reads or writes a string.
func (c *Codec) String(s *string) {
	n := len(*s)
	Number(c, &n)
	switch {
	case !c.reading:
		c.written = append(c.written, *s...)
	case n < 0 || n > len(c.unread):
		c.Fail()
	default:
		*s, c.unread = c.unread[:n], c.unread[n:]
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
