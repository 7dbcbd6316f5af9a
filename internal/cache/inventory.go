package cache

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/text"
)

// Class is a part of the cache, by what it costs to make again.
type Class string

// The classes.
const (
	Results Class = "results"
	Clones  Class = "clones"
	Answers Class = "answers"
)

// answerKinds hold what a model was paid for. A kind may end in "-" and a version.
var answerKinds = []string{"answers", "rows", "upkeep", "verdicts"}

// sectionGroups are the folders that hold sections.
var sectionGroups = []string{"courses"}

// The cache's folder may hold the user's files too. Only names of these shapes are recount's.
var (
	shardName     = text.LazyRegexp(`^[0-9a-f]{2}$`)
	entryName     = text.LazyRegexp(`^[0-9a-f]{62}$`)
	halfEntryName = text.LazyRegexp(`^\.tmp-[A-Z2-7]{26}$`)
	cloneName     = text.LazyRegexp(`^(.*-[0-9a-f]{16}\.git)(\.tmp-(?:\d+|\w+\.lock))?$`)
)

// item is an entry or a clone, or what a killed run left of one.
type item struct {
	path    string
	class   Class
	size    int64
	lastUse time.Time
}

// remove deletes the item, or fails with errInUse.
func (it item) remove() error {
	if it.class == Clones {
		return CloneAt(it.path).evict()
	}
	if err := os.Remove(it.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// list returns all that recount keeps in the store and its sections.
func (s *Store) list() []item {
	items := append(listKinds(s.dir), listClones(filepath.Join(s.dir, string(Clones)))...)
	for _, group := range sectionGroups {
		for _, section := range subfolders(filepath.Join(s.dir, group)) {
			items = append(items, listKinds(section)...)
		}
	}
	return items
}

// subfolders leaves out symbolic links. A folder that cannot be read has none.
func subfolders(dir string) []string {
	children, _ := os.ReadDir(dir)
	var paths []string
	for _, child := range children {
		if child.IsDir() {
			paths = append(paths, filepath.Join(dir, child.Name()))
		}
	}
	return paths
}

func listKinds(dir string) []item {
	var items []item
	for _, kind := range subfolders(dir) {
		items = append(items, listKind(kind)...)
	}
	return items
}

func listKind(dir string) []item {
	class := Results
	if kind, _, _ := strings.Cut(filepath.Base(dir), "-"); slices.Contains(answerKinds, kind) {
		class = Answers
	}
	var items []item
	for _, shard := range subfolders(dir) {
		if !shardName().MatchString(filepath.Base(shard)) {
			continue
		}
		files, _ := os.ReadDir(shard)
		for _, file := range files {
			info, err := file.Info()
			if err != nil || !info.Mode().IsRegular() {
				continue
			}
			abandoned := halfEntryName().MatchString(file.Name()) && time.Since(info.ModTime()) > time.Hour
			if abandoned || entryName().MatchString(file.Name()) {
				items = append(items, item{filepath.Join(shard, file.Name()), class, onDisk(info.Size()), info.ModTime()})
			}
		}
	}
	if !haveChecksums(items) {
		return nil
	}
	return items
}

// haveChecksums tells a folder of entries from another program's, such as git's, that
// names its files in the same way. Some may be damaged, so it tries several.
func haveChecksums(items []item) bool {
	const tries = 16
	slices.SortFunc(items, func(a, b item) int { return cmp.Compare(a.size, b.size) })
	return slices.ContainsFunc(items[:min(tries, len(items))], func(it item) bool {
		entry := openEntry(it.path, nil)
		if entry != nil {
			entry.Close()
		}
		return entry != nil
	})
}

// listClones counts a clone's temporary folders and lock files as part of it.
func listClones(dir string) []item {
	children, _ := os.ReadDir(dir)
	var items []item
	for _, child := range children {
		name := cloneName().FindStringSubmatch(child.Name())
		info, err := child.Info()
		if name == nil || err != nil {
			continue
		}
		// Names are sorted, so the parts of a clone follow it.
		path := filepath.Join(dir, name[1])
		if len(items) == 0 || items[len(items)-1].path != path {
			items = append(items, item{path: path, class: Clones, lastUse: info.ModTime()})
		}
		items[len(items)-1].size += treeSize(filepath.Join(dir, child.Name()))
	}
	return items
}

func treeSize(root string) (size int64) {
	_ = filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += onDisk(info.Size())
		}
		return nil
	})
	return size
}

// onDisk rounds a file's size up to whole blocks, since most entries are small.
func onDisk(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

// removeEmptyFolders deletes the folders below root that held only these entries.
func removeEmptyFolders(removed []item, root string) {
	shards := map[string]bool{}
	for _, it := range removed {
		if it.class != Clones {
			shards[filepath.Dir(it.path)] = true
		}
	}
	for dir := range shards {
		for dir != filepath.Clean(root) {
			// os.Remove would delete a link, whatever lies behind it.
			if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
				break
			}
			dir = filepath.Dir(dir)
		}
	}
}
