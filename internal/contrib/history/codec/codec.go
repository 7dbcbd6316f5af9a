// Package codec writes or reads a binary format from one description of it, so
// that the two cannot drift apart. Decoding is much of a cached run's time, so it
// uses no reflection, and it holds only a window of the data in memory.
package codec

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
)

const windowBytes = 64 << 10

// Codec reads or writes. Once reading has failed, it yields zeros and empty lists.
type Codec struct {
	reading, failed bool
	// data is what has yet to be decoded, or to be written to the destination.
	data []byte

	source io.Reader
	// unread counts the bytes that the source still has.
	unread int
	window []byte
	// texts holds the bytes of the strings that were read, to spare each an allocation.
	texts strings.Builder

	destination io.Writer
	err         error
}

// Write writes all that describe gives its Codec.
func Write(to io.Writer, describe func(*Codec)) error {
	c := &Codec{destination: to}
	describe(c)
	c.flush()
	if c.failed {
		return errors.New("what was to be written is damaged")
	}
	return c.err
}

// Read reports whether describe, without failure, read all that a source of this size has.
func Read(from io.Reader, size int, describe func(*Codec)) bool {
	c := &Codec{reading: true, source: from, unread: size}
	describe(c)
	return !c.failed && c.left() == 0
}

// Encode is Write into memory. It reuses that of buffer, which may be nil.
func Encode(buffer []byte, describe func(*Codec)) []byte {
	c := &Codec{data: buffer[:0]}
	describe(c)
	return c.data
}

// Decode is Read from memory.
func Decode(data []byte, describe func(*Codec)) bool {
	c := &Codec{reading: true, data: data}
	describe(c)
	return !c.failed && c.left() == 0
}

// Reading reports whether c reads.
func (c *Codec) Reading() bool {
	return c.reading
}

// Fail records that the data cannot be right.
func (c *Codec) Fail() {
	c.failed, c.data, c.unread = true, nil, 0
}

// Failed reports whether Fail was called.
func (c *Codec) Failed() bool {
	return c.failed
}

func (c *Codec) left() int {
	return len(c.data) + c.unread
}

// fill makes data at least size bytes long, if so many are left.
func (c *Codec) fill(size int) {
	if c.unread == 0 {
		return
	}
	if size = min(c.left(), max(size, windowBytes)); size > len(c.window) {
		c.window = make([]byte, size)
	}
	kept := copy(c.window, c.data)
	read, err := io.ReadFull(c.source, c.window[kept:size])
	c.data, c.unread = c.window[:kept+read], c.unread-read
	if err != nil {
		c.Fail()
	}
}

func (c *Codec) flush() {
	if c.err == nil {
		_, c.err = c.destination.Write(c.data)
	}
	c.data = c.data[:0]
}

// Fixed returns the next size bytes, to be read or to be filled in before c is used again.
func (c *Codec) Fixed(size int) []byte {
	if !c.reading {
		if c.destination != nil && len(c.data) >= windowBytes {
			c.flush()
		}
		c.data = slices.Grow(c.data, size)[:len(c.data)+size]
		return c.data[len(c.data)-size:]
	}
	if size > len(c.data) {
		c.fill(size)
	}
	if size > len(c.data) {
		c.Fail()
		return make([]byte, size)
	}
	next := c.data[:size]
	c.data = c.data[size:]
	return next
}

func (c *Codec) readNumber() int64 {
	if len(c.data) > 0 && c.data[0] < 0x80 {
		b := int64(c.data[0])
		c.data = c.data[1:]
		return b>>1 ^ -(b & 1)
	}
	if len(c.data) < binary.MaxVarintLen64 {
		c.fill(binary.MaxVarintLen64)
	}
	value, size := binary.Varint(c.data)
	if size <= 0 {
		c.Fail()
		return 0
	}
	c.data = c.data[size:]
	return value
}
