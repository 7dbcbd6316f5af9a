// Package cache keeps content-keyed files. Entries are written atomically and
// carry a checksum, so runs may share a cache and may be killed at any time.
// It also guards the clones that lie beside them, and keeps both to a size.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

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

// Get returns the entry of this kind under a Key. A damaged entry is a miss.
func (s *Store) Get(kind, key string) ([]byte, bool) {
	return s.get(kind, key, nil)
}

// Put stores an entry. A cache that cannot be written only costs time, so
// failure is silent; Writable tells whether it can be.
func (s *Store) Put(kind, key string, data []byte) {
	s.put(kind, key, nil, data)
}

// GetVersion returns what PutVersion stored. Another version is a miss.
func (s *Store) GetVersion(kind, key, version string) ([]byte, bool) {
	return s.get(kind, key, []byte(Key(version)))
}

// PutVersion stores an entry that supersedes its earlier versions. The key names
// what the entry is about, and the version all else that its content depends on.
func (s *Store) PutVersion(kind, key, version string, data []byte) {
	s.put(kind, key, []byte(Key(version)), data)
}

func (s *Store) get(kind, key string, header []byte) ([]byte, bool) {
	if s == nil {
		return nil, false
	}
	path := s.path(kind, key)
	if content, found := readEntry(path); found && bytes.HasPrefix(content, header) {
		markUsed(path)
		return content[len(header):], true
	}
	data, found := s.shared.get(kind, key, header)
	if found {
		s.put(kind, key, header, data)
	}
	return data, found
}

func (s *Store) put(kind, key string, header, data []byte) {
	if s == nil {
		return
	}
	path := s.path(kind, key)
	sum := crc32.Update(crc32.ChecksumIEEE(header), crc32.IEEETable, data)
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil ||
		atomicfile.WriteUnsynced(path, 0o600, header, data, binary.BigEndian.AppendUint32(nil, sum)) != nil {
		return
	}
	root := s
	for root.shared != nil {
		root = root.shared
	}
	recordGrowth(root.dir, onDisk(int64(len(header)+len(data)+crc32.Size)))
}

// readEntry returns a file's content without its checksum, if that is right.
func readEntry(path string) ([]byte, bool) {
	stored, err := os.ReadFile(path)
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

// markUsed keeps the time of last use as the time of modification. It is right
// to the hour, so that most reads write nothing.
func markUsed(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Hour {
		touch(path)
	}
}

func touch(path string) {
	now := time.Now()
	_ = os.Chtimes(path, now, now) // the cache may be read-only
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
