// Package cache keeps content-keyed files. Entries are written atomically and
// carry a checksum, so runs may share a cache and may be killed at any time.
// It also guards the clones that lie beside them, and keeps both to a size.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
)

// Store is a folder of entries. A nil Store holds nothing and keeps nothing.
type Store struct {
	dir string
	// shared, if set, is the store that this one is a Section of.
	shared  *Store
	failure atomic.Pointer[error]
}

// Open returns the store in dir, which is made on the first write.
func Open(dir string) *Store {
	return &Store{dir: dir}
}

// Section returns a store in a folder of its own within s, so that all that
// is cached for one owner can be deleted. On a miss, it copies the entry from s.
// The group must be one of sectionGroups.
func (s *Store) Section(group, owner string) *Store {
	if s == nil {
		return nil
	}
	return &Store{dir: filepath.Join(s.dir, group, owner), shared: s}
}

// Clear deletes a section's folder, with all that is in it.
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
	var err error
	for _, kind := range kinds {
		dir := filepath.Join(s.dir, kind)
		entries := listKind(dir)
		for _, entry := range entries {
			err = errors.Join(err, entry.remove())
		}
		removeEmptyFolders(entries, s.dir)
	}
	return err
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
