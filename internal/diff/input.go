package diff

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"

	"example.com/recount/internal/text"
)

// MaxBytes is the size of the largest diff that is read.
const MaxBytes = 256 << 20

// ErrTooLarge is a diff over MaxBytes.
var ErrTooLarge = errors.New("the diff is larger than the limit of 256 MiB; " +
	"summarize a smaller range, or leave out data files with git diff's :(exclude) paths")

// ReadAll reads a diff's text, refusing one over MaxBytes.
func ReadAll(r io.Reader) ([]byte, error) {
	size := int64(0)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	if size > MaxBytes {
		return nil, ErrTooLarge
	}
	// Chunks joined once keep the peak at twice the text, or once for a file.
	var chunks [][]byte
	total := 0
	chunkSize := max(int(size)+1, 32<<10)
	for {
		chunk := make([]byte, chunkSize)
		n, err := io.ReadFull(r, chunk)
		chunks = append(chunks, chunk[:n])
		total += n
		if total > MaxBytes {
			return nil, ErrTooLarge
		}
		switch {
		case err == nil:
			chunkSize = min(total, 4<<20)
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(chunks) == 1:
			return chunks[0], nil
		default:
			return slices.Concat(chunks...), nil
		}
	}
}

// normalize undoes what saving or coloring did to a diff. It may overwrite data.
func normalize(data []byte) []byte {
	data = text.DecodeUnicode(data)
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	// No line of a plain diff opens with an escape, whatever its files hold.
	if bytes.HasPrefix(data, []byte("\x1b[")) || bytes.Contains(data, []byte("\n\x1b[")) {
		data = withoutColor(data)
	}
	return data
}

// withoutColor removes terminal color codes, in place.
func withoutColor(data []byte) []byte {
	out := data[:0]
	for {
		before, after, found := bytes.Cut(data, []byte("\x1b["))
		out = append(out, before...)
		if !found {
			return out
		}
		data = after
		if rest := bytes.TrimLeft(after, "0123456789;:"); len(rest) > 0 && (rest[0] == 'm' || rest[0] == 'K') {
			data = rest[1:]
		} else {
			out = append(out, "\x1b["...)
		}
	}
}
