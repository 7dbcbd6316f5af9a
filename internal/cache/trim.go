package cache

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/atomicfile"
)

// sizeFile holds the cache's size when it was last measured, and a line for each write
// since. Their sum is an upper bound, so while it is within the limit nothing is listed.
const sizeFile = ".recount-size"

// maxSizeLines keeps sizeFile quick to read.
const maxSizeLines = 10_000

// Usage is the room that some entries or clones take.
type Usage struct {
	Count int   `json:"count"`
	Bytes int64 `json:"bytes"`
}

// Contents is the Usage of each Class.
type Contents map[Class]Usage

func (c Contents) add(it item) {
	c[it.class] = Usage{Count: c[it.class].Count + 1, Bytes: c[it.class].Bytes + it.size}
}

// Bytes is the size of all classes.
func (c Contents) Bytes() (total int64) {
	for _, usage := range c {
		total += usage.Bytes
	}
	return total
}

func contentsOf(items []item) Contents {
	contents := Contents{}
	for _, it := range items {
		contents.add(it)
	}
	return contents
}

// Measure returns what recount keeps in the store's folder.
func (s *Store) Measure() Contents {
	return contentsOf(s.list())
}

// Delete deletes all that recount keeps of these classes, apart from clones that are in use.
func (s *Store) Delete(classes ...Class) (deleted Contents, inUse int, err error) {
	var removed []item
	for _, it := range s.list() {
		if !slices.Contains(classes, it.class) {
			continue
		}
		failure := it.remove()
		switch {
		case failure == nil:
			removed = append(removed, it)
		case errors.Is(failure, errInUse):
			inUse++
		default:
			err = cmp.Or(err, failure)
		}
	}
	removeEmptyFolders(removed, s.dir)
	_ = os.Remove(filepath.Join(s.dir, sizeFile)) // the next Trim measures again
	return contentsOf(removed), inUse, err
}

// Trim keeps the store within limit bytes. It deletes what was used longest ago, and a model's
// answers only after all else. It reports whether results or clones of the last day had to go.
func (s *Store) Trim(limit int64) (tooSmall bool) {
	before, lines := s.recordedSize()
	if lines > 0 && lines < maxSizeLines && before <= limit {
		return false
	}
	items := s.list()
	size := contentsOf(items).Bytes()
	if size > limit {
		size, tooSmall = evict(items, size, limit)
	}
	after, _ := s.recordedSize()
	// This fails if there is no cache yet, or it is read-only.
	line := sizeLine(size + max(0, after-before))
	_ = atomicfile.WriteUnsynced(filepath.Join(s.dir, sizeFile), 0o600, atomicfile.Bytes(line))
	return tooSmall
}

// evict deletes items until their size is within limit. Of results and clones that were not used
// in the last day it deletes a little more, or every later run would have to measure again.
func evict(items []item, size, limit int64) (left int64, tooSmall bool) {
	slices.SortFunc(items, func(a, b item) int { return a.lastUse.Compare(b.lastUse) })
	// Clones that are in use can go later, so answers do not make way for them.
	var inUse int64
	for _, it := range items {
		recent := time.Since(it.lastUse) < 24*time.Hour
		if size <= limit-limit/10 || size <= limit && recent {
			break
		}
		if it.class == Answers {
			continue
		}
		if it.remove() == nil {
			size -= it.size
			tooSmall = tooSmall || recent
		} else {
			inUse += it.size
		}
	}
	for _, it := range items {
		if it.class == Answers && size-inUse > limit && it.remove() == nil {
			size -= it.size
		}
	}
	return size, tooSmall
}

// recordedSize adds up sizeFile. lines is 0 if it is missing or damaged.
func (s *Store) recordedSize() (size int64, lines int) {
	content, _ := os.ReadFile(filepath.Join(s.dir, sizeFile))
	for line := range strings.FieldsSeq(string(content)) {
		bytes, err := strconv.ParseInt(line, 10, 64)
		if err != nil {
			return 0, 0
		}
		size += bytes
		lines++
	}
	return size, lines
}

// recordGrowth adds to the sizeFile in root. If there is none, the next Trim measures anyway.
func recordGrowth(root string, bytes int64) {
	file, err := os.OpenFile(filepath.Join(root, sizeFile), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return
	}
	defer file.Close()
	_, _ = file.Write(sizeLine(bytes))
}

func sizeLine(bytes int64) []byte {
	return []byte(strconv.FormatInt(bytes, 10) + "\n")
}
