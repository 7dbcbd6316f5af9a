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
)

// Store is a folder of entries. A nil Store holds nothing and keeps nothing.
type Store struct {
	dir string
}

// Open returns the store in dir, which is made on the first write.
func Open(dir string) *Store {
	return &Store{dir: dir}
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
	stored, err := os.ReadFile(s.path(kind, key))
	if err != nil || len(stored) < crc32.Size {
		return nil, false
	}
	data, sum := stored[:len(stored)-crc32.Size], stored[len(stored)-crc32.Size:]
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
		_ = replace(path, 0o600, false, data, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(data)))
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
