package diff

import (
	"bytes"
	"hash/maphash"
)

// binaryProbe is how far git looks for the NUL that makes a file binary.
const binaryProbe = 8000

// AddedCounter counts added lines as `git diff --numstat` does. It reuses its
// memory between calls, and the zero value is ready to use.
type AddedCounter struct {
	before, after []uint64
}

var lineSeed = maphash.MakeSeed()

// Count returns how many lines after adds to before. White space and line ends
// matter, and a binary file adds none.
func (c *AddedCounter) Count(before, after []byte) int {
	if looksBinary(before) || looksBinary(after) {
		return 0
	}
	if len(before) == 0 {
		return countLines(after)
	}
	c.before = appendExactHashes(c.before[:0], before)
	// Most of a file is unchanged, so the hashes of its equal ends are taken over.
	head := after[:commonPrefix(before, after)]
	head = head[:bytes.LastIndexByte(head, '\n')+1]
	tail := commonTailLines(before[len(head):], after[len(head):])
	c.after = append(c.after[:0], c.before[:countLines(head)]...)
	c.after = appendExactHashes(c.after, after[len(head):len(after)-len(tail)])
	c.after = append(c.after, c.before[len(c.before)-countLines(tail):]...)

	buffers := scratchPool.Get().(*scratch)
	defer scratchPool.Put(buffers)
	buffers.changed = zeroed(buffers.changed, len(c.before)+len(c.after)+2)
	a := side{hashes: c.before, changed: buffers.changed[:len(c.before)+1]}
	b := side{hashes: c.after, changed: buffers.changed[len(c.before)+1:]}
	markChanged(a, b, buffers)
	return bytes.Count(b.changed, []byte{1})
}

func looksBinary(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), binaryProbe)], 0) >= 0
}

// countLines also counts a last line that has no line end.
func countLines(content []byte) int {
	lines := bytes.Count(content, []byte{'\n'})
	if len(content) > 0 && content[len(content)-1] != '\n' {
		lines++
	}
	return lines
}

func appendExactHashes(hashes []uint64, content []byte) []uint64 {
	for line := range bytes.Lines(content) {
		hashes = append(hashes, maphash.Bytes(lineSeed, line))
	}
	return hashes
}

// commonTailLines returns some of the whole lines with which both a and b end.
func commonTailLines(a, b []byte) []byte {
	const block = 128
	n := 0
	for n+block <= min(len(a), len(b)) && bytes.Equal(a[len(a)-n-block:len(a)-n], b[len(b)-n-block:len(b)-n]) {
		n += block
	}
	_, lines, _ := bytes.Cut(b[len(b)-n:], []byte{'\n'})
	return lines
}
