package pack

import (
	"bytes"
	"testing"
)

func FuzzApplyDelta(f *testing.F) {
	f.Add([]byte("base"), []byte("\x04\x05\x91\x01\x03\x02!!"))
	f.Add([]byte("base"), []byte("\x04\x05\x91\x02\x03"))
	f.Add([]byte("base"), []byte("\x04\x05\x02!!"))
	f.Add([]byte(""), []byte("\x00\xff\xff\xff\xff\x7f\x00"))
	f.Fuzz(func(t *testing.T, base, delta []byte) {
		// Reused memory must never show through.
		apply := func(filler byte) []byte {
			result, _ := applyDelta(base, delta, func(size int) []byte { return bytes.Repeat([]byte{filler}, size) })
			return result
		}
		if a, b := apply('a'), apply('b'); !bytes.Equal(a, b) {
			t.Errorf("got %q, and then %q", a, b)
		}
	})
}
