package diff

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// Blob is a file's content, split into lines for Compare.
type Blob struct {
	Content []byte
	// Hashes has one hash a line, which ignores all white space. Hashes are
	// the same in every run, so they may be stored.
	Hashes []uint64
	// exact has one hash a line too, of all its bytes. These differ from run to run.
	exact []uint64
	// starts has each line's offset, and then the length of Content.
	starts []int32
}

// BlankHash is the hash of a line that holds only white space. Hashes are FNV-1a,
// and this is its offset basis.
const BlankHash uint64 = 14695981039346656037

var exactSeed = maphash.MakeSeed()

// NewBlob splits content, which must be under 2 GB, into lines. Given a similar
// blob, it hashes only the lines that differ; similar may be nil.
func NewBlob(content []byte, similar *Blob) *Blob {
	b := &Blob{}
	b.Reset(content, similar)
	return b
}

// Reset is NewBlob in the memory of a blob that is no longer needed.
func (b *Blob) Reset(content []byte, similar *Blob) {
	b.reset(content, similar, true)
}

// ResetForCount is a much quicker Reset, for a blob that only CountAdded will read. It leaves Hashes empty.
func (b *Blob) ResetForCount(content []byte, similar *Blob) {
	b.reset(content, similar, false)
}

func (b *Blob) reset(content []byte, similar *Blob, withHashes bool) {
	b.Content = content
	b.Hashes, b.exact, b.starts = b.Hashes[:0], b.exact[:0], b.starts[:0]
	next := 0 // the line of similar that is expected next
	for at := 0; at < len(content); {
		if similar != nil {
			first := next
			at, next = b.copyEqualLines(at, similar, first)
			if withHashes {
				b.Hashes = append(b.Hashes, similar.Hashes[first:next]...)
			}
			if at == len(content) {
				break
			}
		}
		end := len(content)
		if i := bytes.IndexByte(content[at:], '\n'); i >= 0 {
			end = at + i + 1
		}
		if withHashes {
			b.Hashes = append(b.Hashes, hashLine(content[at:end]))
		}
		hash := maphash.Bytes(exactSeed, content[at:end])
		b.exact = append(b.exact, hash)
		b.starts = append(b.starts, int32(at))
		// Short lines recur too often to show where the two blobs meet again.
		if similar != nil && end-at > 16 {
			next = similar.lineAfter(hash, next)
		}
		at = end
	}
	b.starts = append(b.starts, int32(len(content)))
}

// copyEqualLines takes over the exact hashes of similar's lines, from line first on, for
// as long as b has the same bytes from offset at on. It returns the offset in b
// and the line in similar where it stopped.
func (b *Blob) copyEqualLines(at int, similar *Blob, first int) (offset, line int) {
	if first == similar.Len() || !bytes.HasPrefix(b.Content[at:], similar.Line(first)) {
		return at, first
	}
	start := similar.starts[first]
	equalUpTo := int(start) + commonPrefix(b.Content[at:], similar.Content[start:])
	count, _ := slices.BinarySearch(similar.starts[first:], int32(equalUpTo+1))
	// The last line is hashed again, since it may lack its line end.
	end := max(first, min(first+count-1, similar.Len()-1))
	b.starts = append(b.starts, similar.starts[first:end]...)
	shift := int32(at) - start
	if shift != 0 {
		copied := b.starts[len(b.exact):]
		for i := range copied {
			copied[i] += shift
		}
	}
	b.exact = append(b.exact, similar.exact[first:end]...)
	return int(similar.starts[end] + shift), end
}

// lineAfter returns the line after one with this exact hash near from, or else from.
func (b *Blob) lineAfter(hash uint64, from int) int {
	const lookBack, lookAhead = 32, 160
	low := max(0, from-lookBack)
	for i, candidate := range b.exact[low:min(b.Len(), from+lookAhead)] {
		if candidate == hash {
			return low + i + 1
		}
	}
	return from
}

// Len returns the number of lines.
func (b *Blob) Len() int {
	return len(b.exact)
}

// Line returns line i, from 0, with its line end.
func (b *Blob) Line(i int) []byte {
	return b.Content[b.starts[i]:b.starts[i+1]]
}

func hashLine(line []byte) uint64 {
	const fnvPrime = 1099511628211
	hash := BlankHash
	for _, c := range line {
		if c > ' ' || !isBlank(c) {
			hash = (hash ^ uint64(c)) * fnvPrime
		}
	}
	return hash
}

func isBlank(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || c == '\r'
}

func commonPrefix(a, b []byte) int {
	limit := min(len(a), len(b))
	n := 0
	for _, step := range [...]int{2048, 128, 16} {
		for n+step <= limit && bytes.Equal(a[n:n+step], b[n:n+step]) {
			n += step
		}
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
