package pack

import (
	"bytes"
	"encoding/binary"
)

// applyDelta returns what a delta makes of base, in memory that allocate gives.
func applyDelta(base, delta []byte, allocate func(size int) []byte) ([]byte, error) {
	in := bytes.NewBuffer(delta)
	baseSize, baseErr := binary.ReadUvarint(in)
	size, err := binary.ReadUvarint(in)
	switch {
	case baseErr != nil, err != nil, baseSize != uint64(len(base)):
		return nil, errMalformed
	case size > MaxObjectBytes:
		return nil, errTooLarge
	}
	result := allocate(int(size))
	unfilled := result
	for delta = in.Bytes(); len(delta) > 0; {
		var part []byte
		part, delta = nextPart(base, delta)
		if len(part) == 0 || len(part) > len(unfilled) {
			return nil, errMalformed
		}
		unfilled = unfilled[copy(unfilled, part):]
	}
	if len(unfilled) > 0 {
		return nil, errMalformed
	}
	return result, nil
}

// nextPart returns the bytes that the first instruction of a delta stands for, or none if it is malformed.
func nextPart(base, delta []byte) (part, rest []byte) {
	instruction, rest := delta[0], delta[1:]
	if instruction < 0x80 {
		// So many bytes follow.
		if int(instruction) > len(rest) {
			return nil, nil
		}
		return rest[:instruction], rest[instruction:]
	}
	// A part of base. Each bit says whether a byte follows: four for the offset, and three for the size.
	var operands uint64
	for bit := range 7 {
		if instruction&(1<<bit) == 0 {
			continue
		}
		if len(rest) == 0 {
			return nil, nil
		}
		operands |= uint64(rest[0]) << (8 * bit)
		rest = rest[1:]
	}
	offset, size := operands&0xffffffff, operands>>32
	if size == 0 {
		size = 0x10000
	}
	if offset+size > uint64(len(base)) {
		return nil, nil
	}
	return base[offset : offset+size], rest
}
