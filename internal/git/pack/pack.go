// Package pack reads objects straight from a repository's packs and loose files. It is only
// a short cut: whatever it cannot find or read is left to git, which also says what is wrong.
//
// `git cat-file` inflates each delta up to four times and sends every version of a file through
// a pipe, which is the largest cost of reading a history. See gitformat-pack(5) for the formats.
package pack

import (
	"cmp"
	"encoding/hex"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const (
	// MaxObjectBytes is the size of the largest object, base or delta that is read.
	MaxObjectBytes = 8 << 20
	// maxPacks bounds the open files. The smaller packs are left to git.
	maxPacks = 8
	// maxAlternateDepth is git's own limit.
	maxAlternateDepth = 5
)

// Store reads the packs of one repository. It is safe for concurrent use.
type Store struct {
	objectsDir string
	idSize     int

	lock sync.Mutex
	// reader is nil until the first use, and after Close.
	reader *reader
}

// NewStore returns the store of a folder of objects, whose ids have idSize bytes. It opens no file yet.
func NewStore(objectsDir string, idSize int) *Store {
	return &Store{objectsDir: objectsDir, idSize: idSize}
}

// Has reports whether a pack lists the object with this id.
func (s *Store) Has(id string) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	_, found := s.find(id)
	return found
}

// Read returns an object's type and its content, in buffer if that fits.
// If ok is false, git has to be asked.
func (s *Store) Read(id string, buffer []byte) (kind string, content []byte, ok bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	at, found := s.find(id)
	if !found {
		return "", nil, false
	}
	object, err := s.reader.read(at)
	if err != nil {
		return "", nil, false
	}
	// Callers take nil for a file that is absent, so an empty one must not be nil.
	if buffer == nil {
		buffer = []byte{}
	}
	return kindNames[object.kind], append(buffer[:0], object.content...), true
}

// ReadStart returns the first bytes of an object. ok is false if that would save little
// or is not possible: for a small object, and for a delta. No checksum covers those bytes.
func (s *Store) ReadStart(id string, size int) (start []byte, ok bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	at, found := s.find(id)
	if !found {
		return nil, false
	}
	// The inflater works ahead by this much.
	const window = 32 << 10
	kind, wholeSize, err := s.reader.readHeader(at)
	if err != nil || kindNames[kind] == "" || wholeSize < size+window {
		return nil, false
	}
	start = make([]byte, size)
	return start, s.reader.inflateStart(start) == nil
}

// Close frees the files and the memory. A later use opens the packs that are there then.
func (s *Store) Close() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.reader == nil {
		return
	}
	for _, p := range s.reader.packs {
		p.close()
	}
	s.reader = nil
}

func (s *Store) find(id string) (location, bool) {
	raw, err := hex.DecodeString(id)
	if err != nil || len(raw) != s.idSize {
		return location{}, false
	}
	if s.reader == nil {
		s.reader = newReader(s.openPacks())
	}
	for _, p := range s.reader.packs {
		if offset, found := p.find(raw); found {
			return location{p, offset}, true
		}
	}
	return location{}, false
}

// openPacks opens those with the most objects.
func (s *Store) openPacks() []*packFile {
	indexSizes := map[string]int64{}
	listIndexes(s.objectsDir, 0, indexSizes)
	paths := slices.SortedFunc(maps.Keys(indexSizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(indexSizes[b], indexSizes[a]), cmp.Compare(a, b))
	})
	var packs []*packFile
	for _, path := range paths[:min(len(paths), maxPacks)] {
		if p, err := openPack(path, s.idSize); err == nil {
			packs = append(packs, p)
		}
	}
	return packs
}

// listIndexes adds to sizes the indexes in a folder of objects, and in the folders that it borrows from.
func listIndexes(objectsDir string, depth int, sizes map[string]int64) {
	entries, _ := os.ReadDir(filepath.Join(objectsDir, "pack"))
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".idx") {
			continue
		}
		if info, err := entry.Info(); err == nil {
			sizes[filepath.Join(objectsDir, "pack", entry.Name())] = info.Size()
		}
	}
	// Only the first is followed, so that folders which name each other cost little.
	alternates, _ := os.ReadFile(filepath.Join(objectsDir, "info", "alternates"))
	other, _, _ := strings.Cut(string(alternates), "\n")
	if other == "" || depth == maxAlternateDepth {
		return
	}
	if !filepath.IsAbs(other) {
		other = filepath.Join(objectsDir, other)
	}
	listIndexes(other, depth+1, sizes)
}
