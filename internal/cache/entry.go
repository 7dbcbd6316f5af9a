package cache

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/recount/internal/atomicfile"
)

// An entry's file holds a header, which stands for its version, then its content, then a checksum of both.

// Get returns the entry of this kind under a Key. A damaged entry is a miss.
func (s *Store) Get(kind, key string) ([]byte, bool) {
	return s.open(kind, key, nil).readAll()
}

// Put stores an entry. A run goes on with a cache that cannot be written, so failure is left to WriteFailure.
func (s *Store) Put(kind, key string, data []byte) {
	s.write(kind, key, nil, atomicfile.Bytes(data))
}

// GetVersion returns what PutVersion stored. Another version is a miss.
func (s *Store) GetVersion(kind, key, version string) ([]byte, bool) {
	return s.OpenVersion(kind, key, version).readAll()
}

// PutVersion stores an entry that supersedes its earlier versions. The key names
// what the entry is about, and the version all else that its content depends on.
func (s *Store) PutVersion(kind, key, version string, data []byte) {
	s.WriteVersion(kind, key, version, atomicfile.Bytes(data))
}

// OpenVersion is GetVersion for a large entry. It returns nil for a miss.
func (s *Store) OpenVersion(kind, key, version string) *Entry {
	return s.open(kind, key, []byte(Key(version)))
}

// WriteVersion is PutVersion for a large entry. It reports whether that was stored.
func (s *Store) WriteVersion(kind, key, version string, content atomicfile.Content) bool {
	return s.write(kind, key, []byte(Key(version)), content)
}

// Entry is the content of an entry whose checksum is right.
type Entry struct {
	*io.SectionReader
	file *os.File
}

// Close implements io.Closer.
func (e *Entry) Close() error {
	return e.file.Close()
}

// readAll returns the content of an entry, which may be nil, and closes it.
func (e *Entry) readAll() ([]byte, bool) {
	if e == nil {
		return nil, false
	}
	defer e.Close()
	content := make([]byte, e.Size())
	if _, err := io.ReadFull(e, content); err != nil {
		return nil, false
	}
	return content, true
}

func (s *Store) open(kind, key string, header []byte) *Entry {
	if s == nil {
		return nil
	}
	if entry := openEntry(s.path(kind, key), header); entry != nil {
		markUsed(entry.file)
		return entry
	}
	entry := s.shared.open(kind, key, header)
	if entry != nil {
		s.write(kind, key, header, func(w io.Writer) error {
			_, err := io.Copy(w, io.NewSectionReader(entry, 0, entry.Size()))
			return err
		})
	}
	return entry
}

// openEntry returns nil unless the file exists, starts with the header, and is whole.
func openEntry(path string, header []byte) *Entry {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	if info, err := file.Stat(); err == nil {
		start, end := int64(len(header)), info.Size()-crc32.Size
		if start <= end && holdsAt(file, 0, header) && hasChecksumAt(file, end) {
			return &Entry{io.NewSectionReader(file, start, end-start), file}
		}
	}
	file.Close()
	return nil
}

func holdsAt(file *os.File, offset int64, want []byte) bool {
	stored := make([]byte, len(want))
	_, err := file.ReadAt(stored, offset)
	return err == nil && bytes.Equal(stored, want)
}

func hasChecksumAt(file *os.File, offset int64) bool {
	sum := crc32.NewIEEE()
	_, err := io.CopyN(sum, file, offset)
	return err == nil && holdsAt(file, offset, sum.Sum(nil))
}

func (s *Store) write(kind, key string, header []byte, content atomicfile.Content) bool {
	if s == nil {
		return false
	}
	root := s
	for root.shared != nil {
		root = root.shared
	}
	size, err := writeEntry(s.path(kind, key), header, content)
	if err != nil {
		// Another run may trim or clear the folder meanwhile.
		if !errors.Is(err, os.ErrNotExist) {
			root.failure.CompareAndSwap(nil, &err)
		}
		return false
	}
	recordGrowth(root.dir, onDisk(size))
	return true
}

// WriteFailure returns the first reason why an entry was not stored, here or in a section.
func (s *Store) WriteFailure() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

func writeEntry(path string, header []byte, content atomicfile.Content) (size int64, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return 0, err
	}
	err = atomicfile.WriteUnsynced(path, 0o600, func(file io.Writer) error {
		sum := crc32.NewIEEE()
		summed := io.MultiWriter(file, sum)
		return errors.Join(atomicfile.Bytes(header)(summed), content(summed), atomicfile.Bytes(sum.Sum(nil))(file))
	})
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// markUsed keeps the time of last use as the time of modification. It is right
// to the hour, so that most reads write nothing.
func markUsed(file *os.File) {
	if info, err := file.Stat(); err == nil && time.Since(info.ModTime()) > time.Hour {
		touch(file.Name())
	}
}

func touch(path string) {
	now := time.Now()
	_ = os.Chtimes(path, now, now) // the cache may be read-only
}
