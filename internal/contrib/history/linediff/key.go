package linediff

import (
	"math"
	"sync"
)

// keyBase makes a key a polynomial hash, so that the key of joined lines follows from theirs.
const keyBase = 0x9e3779b97f4a7c15

// describe hashes, measures and weighs a line's normalized text.
func (c *Comparer) describe(version *Version, at int32) Line {
	c.normalized = version.appendNormalized(c.normalized[:0], at)
	var key uint64
	letters := 0
	for _, b := range c.normalized {
		key = key*keyBase + uint64(b)
		if byteRoles[b] == wordByte {
			letters++
		}
	}
	if len(c.normalized) == 0 {
		key = punctuationKey(version.code(at))
	}
	return Line{
		Key:    key,
		Size:   uint16(min(len(c.normalized), math.MaxUint16)),
		Words:  version.words(at),
		Class:  version.class(at),
		Weight: uint8(min(letters, math.MaxUint8)),
		Kind:   c.kinds[at],
	}
}

// punctuationKey tells one closing bracket from another, although both normalize to nothing.
func punctuationKey(code []byte) uint64 {
	key := uint64(1)
	for _, b := range code {
		if b > ' ' && b != ';' && b != ',' {
			key = key*keyBase + uint64(b)
		}
	}
	return key
}

// Joined is the key, size and weight that some lines would have as one line.
type Joined struct {
	Key          uint64
	Size, Weight int
}

// Add appends a line.
func (j *Joined) Add(line Line) {
	if line.Size == 0 {
		return
	}
	powers := keyPowers()
	j.Key = j.Key*powers[0][line.Size&0xff]*powers[1][line.Size>>8] + line.Key
	j.Size += int(line.Size)
	j.Weight += int(line.Weight)
}

// keyPowers holds keyBase to the power of i in [0][i], and of 256*i in [1][i].
var keyPowers = sync.OnceValue(func() *[2][256]uint64 {
	powers := &[2][256]uint64{{1}, {1}}
	step := uint64(keyBase)
	for half := range powers {
		for i := 1; i < 256; i++ {
			powers[half][i] = powers[half][i-1] * step
		}
		step *= powers[half][255]
	}
	return powers
})
