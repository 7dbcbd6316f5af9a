// Package catalog reads the assets that a repository's config describes, in JSON
// and YAML files, and compares them between two revisions. A Reader makes a
// Snapshot of one revision, or a Bundle of what differs between two.
package catalog

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// maxCachedBytes bounds the parsed files that a Reader keeps from one comparison to the
// next.
const maxCachedBytes = 256 << 20

// Reader reads the assets that one config describes, at any revision. It parses
// a version of a file once, however many revisions share it.
type Reader struct {
	repo   *git.Repo
	config *config.Config
	// roots are the folders, none inside another, that the globs lie under.
	roots []string
	// readsTop is true if a glob matches only files at the top of the repository. It has no root.
	readsTop bool

	folders   memo[folderKey, []git.Entry]
	documents memo[documentKey, *asset.Document]
	extracts  memo[extractKey, *extract]
	fileLists memo[listKey, asset.Value]
	// versions is by path.
	versions memo[string, *fileVersions]
	// checkedOut maps a path to its checkedOut in versions.
	checkedOut sync.Map

	bulkLock    sync.Mutex
	cachedBytes atomic.Int64
	parses      atomic.Int64
}

type (
	folderKey   struct{ id, dir string }
	documentKey struct {
		id     string
		format asset.Format
		// parser names the comparison that parses the file, if one does.
		parser string
	}
	extractKey struct{ assetType, path, id string }
	listKey    struct {
		name, id string
		// hasOther tells a list from its Other, which may read the same file.
		hasOther bool
	}
)

// NewReader returns a reader that is safe for concurrent use.
func NewReader(repo *git.Repo, cfg *config.Config) *Reader {
	var bases []string
	for _, glob := range cfg.Globs {
		if !strings.Contains(glob.Pattern, "/") && !strings.Contains(glob.Pattern, "**") {
			continue
		}
		base, _ := doublestar.SplitPattern(glob.Pattern)
		bases = append(bases, base)
	}
	r := &Reader{repo: repo, config: cfg, readsTop: len(bases) < len(cfg.Globs)}
	slices.Sort(bases)
	for _, base := range slices.Compact(bases) {
		contains := func(outer string) bool {
			return outer != base && (outer == "." || strings.HasPrefix(base, outer+"/"))
		}
		if !slices.ContainsFunc(bases, contains) {
			r.roots = append(r.roots, base)
		}
	}
	return r
}

// Parsed counts the files parsed so far.
func (r *Reader) Parsed() int {
	return int(r.parses.Load())
}

func (r *Reader) evictIfFull() {
	if r.cachedBytes.Load() > maxCachedBytes {
		r.cachedBytes.Store(0)
		r.documents.entries.Clear()
		r.extracts.entries.Clear()
		r.folders.entries.Clear()
		r.versions.entries.Clear()
	}
}

// listFiles returns the files of a tree that some glob matches, sorted by path.
func (r *Reader) listFiles(treeish string) ([]git.Entry, error) {
	var files []git.Entry
	if r.readsTop {
		entries, err := r.repo.Folder(treeish, "")
		if err != nil {
			return nil, err
		}
		files = slices.DeleteFunc(entries, func(entry git.Entry) bool { return !r.wants(entry) })
	}
	for _, root := range r.roots {
		if root == "." {
			// One process lists a whole repository faster than a walk does.
			entries, err := r.repo.Tree(treeish)
			if err != nil {
				return nil, err
			}
			files = slices.DeleteFunc(entries, func(entry git.Entry) bool { return !r.wants(entry) })
			break
		}
		entries, err := r.repo.Folder(treeish, root)
		if err != nil {
			return nil, err
		}
		if files, err = r.appendFiles(files, "", entries); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(files, func(a, b git.Entry) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// appendFiles walks down from dir. A folder that is the same in two revisions is
// listed once.
func (r *Reader) appendFiles(files []git.Entry, dir string, entries []git.Entry) ([]git.Entry, error) {
	for _, entry := range entries {
		entry.Path = path.Join(dir, entry.Path)
		if r.wants(entry) {
			files = append(files, entry)
		}
		if entry.Mode != git.ModeFolder {
			continue
		}
		below, err := r.folders.get(folderKey{entry.ID, entry.Path}, func() ([]git.Entry, error) {
			children, err := r.repo.Folder(entry.ID, "")
			if err != nil {
				return nil, err
			}
			return r.appendFiles(nil, entry.Path, children)
		})
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, nil
}

// wants reports whether a glob matches the entry. recount's own files never count,
// though a glob such as **/*.yaml matches them.
func (r *Reader) wants(entry git.Entry) bool {
	isFileOrLink := entry.IsFile() || entry.Mode == git.ModeSymlink
	if !isFileOrLink || strings.HasPrefix(entry.Path, config.Dir+"/") {
		return false
	}
	return slices.ContainsFunc(r.config.Globs, func(glob config.Glob) bool {
		return doublestar.MatchUnvalidated(glob.Pattern, entry.Path)
	})
}

// memo computes the value of each key once.
type memo[K comparable, V any] struct {
	entries sync.Map
}

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	entry, known := m.entries.Load(key)
	if !known {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValues(compute))
	}
	return entry.(func() (V, error))()
}
