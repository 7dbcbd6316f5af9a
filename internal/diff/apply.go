package diff

import (
	"bytes"
	"slices"
)

// Before returns the old content if the diff holds all of it, as for a removed
// file. For a file that the diff creates, it is empty.
func (f *File) Before() ([]byte, bool) {
	if f.isCreated() {
		return nil, true
	}
	if f.Status != Removed || f.Binary || f.Uncounted || len(f.commitStarts) > 0 {
		return nil, false
	}
	content := make([]byte, 0, f.Size())
	for _, line := range f.Lines() {
		content = append(append(content, line...), '\n')
	}
	return content, true
}

// Apply returns the new content, or false if the hunks do not fit before.
// Changed lines end in a plain newline, since saving a diff may alter line ends.
func (f *File) Apply(before []byte) ([]byte, bool) {
	if f.Binary || f.Uncounted {
		return nil, false
	}
	// Each commit's hunks apply to the result of the commit before.
	first := 0
	for _, end := range append(slices.Clip(f.commitStarts), len(f.Hunks)) {
		after, ok := applyHunks(before, f.Hunks[first:end])
		if !ok {
			return nil, false
		}
		before = after
		first = end
	}
	return before, true
}

func applyHunks(rest []byte, hunks []Hunk) ([]byte, bool) {
	size := len(rest)
	for _, hunk := range hunks {
		size += len(hunk.Body)
	}
	out := make([]byte, 0, size)
	taken := 0
	take := func() []byte {
		end := bytes.IndexByte(rest, '\n') + 1
		if end == 0 {
			end = len(rest)
		}
		line := rest[:end]
		rest = rest[end:]
		taken++
		return line
	}
	for _, hunk := range hunks {
		// A hunk with no old lines names the line before it.
		linesAbove := hunk.OldStart - min(hunk.OldLines, 1)
		for taken < linesAbove {
			if len(rest) == 0 {
				return nil, false
			}
			out = append(out, take()...)
		}
		for mark, line := range hunk.Lines() {
			if mark == '+' {
				out = append(append(out, line...), '\n')
				continue
			}
			old := take()
			if len(old) == 0 || !bytes.Equal(bytes.TrimSpace(old), bytes.TrimSpace(line)) {
				return nil, false
			}
			if mark == ' ' {
				out = append(out, old...)
			}
		}
	}
	return append(out, rest...), true
}
