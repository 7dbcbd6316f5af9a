package diff

import "bytes"

// binaryProbe is how far git looks for the NUL that makes a file binary.
const binaryProbe = 8000

// CountAdded returns how many lines after adds to before, as `git diff --numstat` does: white space and
// line ends matter, and a binary file adds none. before is nil for a new file.
func CountAdded(before, after *Blob) int {
	if before == nil {
		return CountLines(after.Content)
	}
	if looksBinary(after.Content) || looksBinary(before.Content) {
		return 0
	}
	buffers := scratchPool.Get().(*scratch)
	defer scratchPool.Put(buffers)
	buffers.changed = zeroed(buffers.changed, len(before.exact)+len(after.exact)+2)
	a := side{hashes: before.exact, changed: buffers.changed[:len(before.exact)+1]}
	b := side{hashes: after.exact, changed: buffers.changed[len(before.exact)+1:]}
	markChanged(a, b, buffers)
	return bytes.Count(b.changed, []byte{1})
}

// CountLines returns how many lines a new file adds.
func CountLines(content []byte) int {
	if len(content) == 0 || looksBinary(content) {
		return 0
	}
	return bytes.Count(content[:len(content)-1], []byte{'\n'}) + 1
}

func looksBinary(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), binaryProbe)], 0) >= 0
}
