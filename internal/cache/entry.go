package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/recount/internal/atomicfile"
)

// An entry's file holds a header, which stands for its version, then its content, then a checksum of both.

var errDamaged = errors.New("the entry of the cache is damaged")

// Get returns the entry of this kind under a Key. A damaged entry is a miss.
func (s *Store) Get(kind, key string) ([]byte, bool) {
	return s.open(kind, key, nil).readAll()
}

// Put stores an entry. A cache that cannot be written only costs time, so
// failure is silent; Writable tells whether it can be.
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

// WriteVersion is PutVersion for a large entry. Nothing is stored if content fails.
func (s *Store) WriteVersion(kind, key, version string, content atomicfile.Content) {
	s.write(kind, key, []byte(Key(version)), content)
}

// Entry is an entry that is being read. Damage shows only at its end, as an error in place of io.EOF.
type Entry struct {
	// Size is the length of its content.
	Size int

	file *os.File
	read int
	sum  uint32
}

// Read implements io.Reader.
func (e *Entry) Read(buffer []byte) (int, error) {
	if e.read == e.Size {
		var stored [crc32.Size]byte
		_, err := io.ReadFull(e.file, stored[:])
		if err != nil || binary.BigEndian.Uint32(stored[:]) != e.sum {
			return 0, errDamaged
		}
		return 0, io.EOF
	}
	n, err := io.ReadFull(e.file, buffer[:min(len(buffer), e.Size-e.read)])
	e.read += n
	e.sum = crc32.Update(e.sum, crc32.IEEETable, buffer[:n])
	if err != nil {
		return n, errDamaged
	}
	return n, nil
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
	content := bytes.NewBuffer(make([]byte, 0, e.Size+bytes.MinRead))
	if _, err := content.ReadFrom(e); err != nil {
		return nil, false
	}
	return content.Bytes(), true
}

func (s *Store) open(kind, key string, header []byte) *Entry {
	if s == nil {
		return nil
	}
	if entry := openEntry(s.path(kind, key), header); entry != nil {
		markUsed(entry.file)
		return entry
	}
	shared := s.shared.open(kind, key, header)
	if shared == nil {
		return nil
	}
	defer shared.Close()
	s.write(kind, key, header, func(w io.Writer) error {
		_, err := io.Copy(w, shared)
		return err
	})
	return s.shared.open(kind, key, header)
}

// openEntry returns nil unless the file exists, and starts with the header.
func openEntry(path string, header []byte) *Entry {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	stored := make([]byte, len(header))
	_, err = io.ReadFull(file, stored)
	info, statErr := file.Stat()
	if err != nil || statErr != nil || !bytes.Equal(stored, header) || info.Size() < int64(len(header)+crc32.Size) {
		file.Close()
		return nil
	}
	return &Entry{Size: int(info.Size()) - len(header) - crc32.Size, file: file, sum: crc32.ChecksumIEEE(header)}
}

func (s *Store) write(kind, key string, header []byte, content atomicfile.Content) {
	if s == nil {
		return
	}
	path := s.path(kind, key)
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	err := atomicfile.WriteUnsynced(path, 0o600, func(file io.Writer) error {
		sum := crc32.NewIEEE()
		summed := io.MultiWriter(file, sum)
		return errors.Join(atomicfile.Bytes(header)(summed), content(summed), atomicfile.Bytes(sum.Sum(nil))(file))
	})
	info, statErr := os.Stat(path)
	if err != nil || statErr != nil {
		return
	}
	root := s
	for root.shared != nil {
		root = root.shared
	}
	recordGrowth(root.dir, onDisk(info.Size()))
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
