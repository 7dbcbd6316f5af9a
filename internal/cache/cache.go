// Package cache keeps content-keyed files. Entries are written atomically and
// carry a checksum, so runs may share a cache and may be killed at any time.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"os"
	"path/filepath"

	"example.com/recount/internal/atomicfile"
)

// Store is a folder of entries. A nil Store holds nothing and keeps nothing.
type Store struct {
	dir string
	// shared, if set, is the store that this one is a Section of.
	shared *Store
}

// Open returns the store in dir, which is made on the first write.
func Open(dir string) *Store {
	return &Store{dir: dir}
}

// Section returns a store in a folder of its own within s, so that all that
// is cached for one owner can be deleted. On a miss, it copies the entry from s.
func (s *Store) Section(group, owner string) *Store {
	if s == nil {
		return nil
	}
	return &Store{dir: filepath.Join(s.dir, group, owner), shared: s}
}

// Clear deletes the store's folder, with all that is in it.
func (s *Store) Clear() error {
	if s == nil {
		return nil
	}
	return os.RemoveAll(s.dir)
}

// ClearKinds deletes the entries of these kinds, apart from those of sections.
func (s *Store) ClearKinds(kinds ...string) error {
	if s == nil {
		return nil
	}
	for _, kind := range kinds {
		if err := os.RemoveAll(filepath.Join(s.dir, kind)); err != nil {
			return err
		}
	}
	return nil
}

// Dir is the store's folder, or "" for a nil Store.
func (s *Store) Dir() string {
	if s == nil {
		return ""
	}
	return s.dir
}

// Key names an entry by everything that its content depends on. Include a
// format version, so that a changed format misses instead of misreading.
func Key(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.AppendUvarint(nil, uint64(len(part))))
		hash.Write([]byte(part))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Get returns the entry of this kind under a Key. A damaged entry is a miss.
func (s *Store) Get(kind, key string) ([]byte, bool) {
	if s == nil {
		return nil, false
	}
	if data, found := s.read(kind, key); found {
		return data, true
	}
	data, found := s.shared.Get(kind, key)
	if found {
		s.Put(kind, key, data)
	}
	return data, found
}

func (s *Store) read(kind, key string) ([]byte, bool) {
	stored, err := os.ReadFile(s.path(kind, key))
	if err != nil || len(stored) < crc32.Size {
		return nil, false
	}
	data := stored[:len(stored)-crc32.Size]
	sum := stored[len(stored)-crc32.Size:]
	if crc32.ChecksumIEEE(data) != binary.BigEndian.Uint32(sum) {
		return nil, false
	}
	return data, true
}

// Put stores an entry. A cache that cannot be written only costs time, so
// failure is silent; Writable tells whether it can be.
func (s *Store) Put(kind, key string, data []byte) {
	if s == nil {
		return
	}
	path := s.path(kind, key)
	if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
		_ = atomicfile.WriteUnsynced(path, 0o600, data, checksum)
	}
}

// Writable returns the reason why entries cannot be stored, if any.
func (s *Store) Writable() error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(s.dir, ".probe-*")
	if err != nil {
		return err
	}
	probe.Close()
	return os.Remove(probe.Name())
}

func (s *Store) path(kind, key string) string {
	return filepath.Join(s.dir, kind, key[:2], key[2:])
}
