package git

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// BlobStream yields the blobs that StreamBlobs was asked for, in order.
type BlobStream struct {
	repo *Repo
	out  *bufio.Reader
}

// StreamBlobs reads many blobs by id. Unlike Blob it asks for all of them at
// once, so git never waits for the caller.
func (r *Repo) StreamBlobs(ids []string, read func(*BlobStream) error) error {
	if len(ids) == 0 {
		return read(&BlobStream{repo: r, out: bufio.NewReader(strings.NewReader(""))})
	}
	// Neighbouring requests share their deltas, so a small cache is as effective
	// as git's default one, and allocates less memory.
	return r.stream(strings.NewReader(strings.Join(ids, "\n")+"\n"), func(out io.Reader) error {
		return read(&BlobStream{repo: r, out: bufio.NewReaderSize(out, 64<<10)})
	}, "-c", "core.deltaBaseCacheLimit=32m", "cat-file", "--batch=%(objectsize)", "--buffer")
}

// Next returns the next blob, in buffer if it fits. After ErrDamaged or
// ErrTooLarge (over limit bytes) the stream goes on.
func (s *BlobStream) Next(limit int64, buffer []byte) ([]byte, error) {
	header, err := s.out.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("reading a file from git: %w", err)
	}
	size, err := strconv.Atoi(strings.TrimSpace(header))
	if err != nil {
		return nil, s.repo.whyUnreadable()
	}
	if int64(size) > limit {
		if _, err := s.out.Discard(size + 1); err != nil {
			return nil, err
		}
		return nil, ErrTooLarge
	}
	if cap(buffer) <= size {
		buffer = make([]byte, size+size/8+1)
	}
	if _, err := io.ReadFull(s.out, buffer[:size+1]); err != nil {
		return nil, fmt.Errorf("reading a file from git: %w", err)
	}
	return buffer[:size], nil
}
