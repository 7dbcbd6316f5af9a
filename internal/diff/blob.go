package diff

import (
	"bytes"
	"slices"
)

// Blob is a file's content, cut into lines for Compare.
type Blob struct {
	Content []byte
	// Hashes has one hash a line, which ignores all white space. Hashes are
	// the same in every run, so they may be stored.
	Hashes []uint64
	// starts has each line's offset, and then the length of Content.
	starts []int32
}

// BlankHash is the hash of a line that holds only white space.
const BlankHash uint64 = 14695981039346656037

// NewBlob cuts content, which must be under 2 GB, into lines. Given a similar
// blob, it hashes only the lines that differ; similar may be nil.
func NewBlob(content []byte, similar *Blob) *Blob {
	b := &Blob{}
	b.Reset(content, similar)
	return b
}

// Reset is NewBlob in the memory of a blob that is no longer needed.
func (b *Blob) Reset(content []byte, similar *Blob) {
	count := bytes.Count(content, []byte{'\n'}) + 2
	b.Content, b.Hashes, b.starts = content, slices.Grow(b.Hashes[:0], count), slices.Grow(b.starts[:0], count)
	next := 0 // the line of similar that is expected next
	for at := 0; at < len(content); {
		if similar != nil {
			same := int(similar.starts[next]) + commonPrefix(content[at:], similar.Content[similar.starts[next]:])
			shift, first := int32(at)-similar.starts[next], next
			// The last line is hashed anew, since it may lack its line end.
			after, _ := slices.BinarySearch(similar.starts[first:], int32(same+1))
			next = max(first, min(first+after-1, similar.Len()-1))
			b.starts = append(b.starts, similar.starts[first:next]...)
			for i, moved := 0, b.starts[len(b.Hashes):]; shift != 0 && i < len(moved); i++ {
				moved[i] += shift
			}
			b.Hashes = append(b.Hashes, similar.Hashes[first:next]...)
			if at = int(similar.starts[next] + shift); at == len(content) {
				break
			}
		}
		end := len(content)
		if i := bytes.IndexByte(content[at:], '\n'); i >= 0 {
			end = at + i + 1
		}
		hash := hashLine(content[at:end])
		b.Hashes, b.starts = append(b.Hashes, hash), append(b.starts, int32(at))
		// Short lines recur too often to show where the two blobs meet again.
		if similar != nil && end-at > 16 {
			next = similar.lineAfter(hash, next)
		}
		at = end
	}
	b.starts = append(b.starts, int32(len(content)))
}

// lineAfter returns the line after one with this hash near from, or else from.
func (b *Blob) lineAfter(hash uint64, from int) int {
	low := max(0, from-32)
	for i, candidate := range b.Hashes[low:min(b.Len(), from+160)] {
		if candidate == hash {
			return low + i + 1
		}
	}
	return from
}

// Len returns the number of lines.
func (b *Blob) Len() int {
	return len(b.Hashes)
}

// Line returns line i, from 0, with its line end.
func (b *Blob) Line(i int) []byte {
	return b.Content[b.starts[i]:b.starts[i+1]]
}

func hashLine(line []byte) uint64 {
	hash := BlankHash
	for _, c := range line {
		if c > ' ' || !isBlank(c) {
			hash = (hash ^ uint64(c)) * 1099511628211
		}
	}
	return hash
}

func isBlank(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == '\r'
}

func commonPrefix(a, b []byte) int {
	limit, n := min(len(a), len(b)), 0
	for n+128 <= limit && bytes.Equal(a[n:n+128], b[n:n+128]) {
		n += 128
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// Lines returns the lines from start up to end.
func (b *Blob) Lines(start, end int) []byte {
	return b.Content[b.starts[start]:b.starts[end]]
}
