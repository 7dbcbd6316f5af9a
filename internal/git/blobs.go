package git

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// BlobStream yields the blobs that StreamBlobs was asked for, in order.
type BlobStream struct {
	repo *Repo
	// ids holds those still to come, and unpacked those of them that git sends to out.
	ids, unpacked []string
	out           *bufio.Reader
}

// StreamBlobs reads many blobs by id. Unlike Blob it asks git at once for all
// that are not read from packs, so git never waits for the caller.
func (r *Repo) StreamBlobs(ids []string, read func(*BlobStream) error) error {
	blobs := &BlobStream{repo: r, ids: ids, unpacked: slices.DeleteFunc(slices.Clone(ids), r.IsPacked)}
	if len(blobs.unpacked) == 0 {
		return read(blobs)
	}
	// Neighbouring requests share their deltas, so a small cache is as effective
	// as git's default one, and allocates less memory.
	return r.stream(strings.NewReader(strings.Join(blobs.unpacked, "\n")+"\n"), func(out io.Reader) error {
		blobs.out = bufio.NewReaderSize(out, 64<<10)
		return read(blobs)
	}, "-c", "core.deltaBaseCacheLimit=32m", "cat-file", "--batch=%(objectsize)", "--buffer")
}

// Next returns the next blob, in buffer if it fits. After ErrDamaged or
// ErrTooLarge (over limit bytes) the stream goes on.
func (s *BlobStream) Next(limit int64, buffer []byte) ([]byte, error) {
	if len(s.ids) == 0 {
		return nil, fmt.Errorf("reading a file from git: %w", io.EOF)
	}
	id := s.ids[0]
	s.ids = s.ids[1:]
	if len(s.unpacked) > 0 && s.unpacked[0] == id {
		s.unpacked = s.unpacked[1:]
		return s.nextFromGit(limit, buffer)
	}
	_, content, ok := s.repo.packs.Read(id, buffer)
	switch {
	case !ok:
		return s.repo.Blob(id, limit)
	case int64(len(content)) > limit:
		return nil, ErrTooLarge
	}
	return content, s.repo.ctx.Err()
}

func (s *BlobStream) nextFromGit(limit int64, buffer []byte) ([]byte, error) {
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
