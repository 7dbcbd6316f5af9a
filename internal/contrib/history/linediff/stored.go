package linediff

import (
	"encoding/binary"

	"example.com/recount/internal/source/linescan"
)

// LineBytes is the size of a stored line. A fixed one is quicker to read, and most of what is cached is lines.
const LineBytes = 15

// Put stores the line.
func (l *Line) Put(b *[LineBytes]byte) {
	binary.LittleEndian.PutUint64(b[:], l.Key)
	binary.LittleEndian.PutUint16(b[8:], l.Size)
	binary.LittleEndian.PutUint16(b[10:], l.Words)
	b[12], b[13], b[14] = byte(l.Class), l.Weight, byte(l.Kind)
}

// Get reads what Put stored.
func (l *Line) Get(b *[LineBytes]byte) {
	l.Key = binary.LittleEndian.Uint64(b[:])
	l.Size, l.Words = binary.LittleEndian.Uint16(b[8:]), binary.LittleEndian.Uint16(b[10:])
	l.Class, l.Weight, l.Kind = linescan.Class(b[12]), b[13], Kind(b[14])
}
