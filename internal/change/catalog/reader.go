// Package catalog reads the assets that a repository's config describes, in JSON
// and YAML files, and compares them between two revisions. A Reader makes a
// Snapshot of one revision, or a Bundle of what differs between two.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// maxHeldBytes bounds the files that a Reader remembers from one comparison to
// the next.
const maxHeldBytes = 256 << 20

// Reader reads the assets that one config describes, at any revision. It parses
// a version of a file once, however many revisions share it.
type Reader struct {
	repo   *git.Repo
	config *config.Config
	// roots are the folders, none inside another, that the globs lie under.
	roots []string

	folders   memo[folderKey, []git.Entry]
	documents memo[documentKey, *asset.Document]
	extracts  memo[extractKey, *extract]
	fileLists memo[listKey, asset.Value]

	aheadLock         sync.Mutex
	parses, heldBytes atomic.Int64
}

type (
	folderKey   struct{ id, dir string }
	documentKey struct {
		id     string
		format asset.Format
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
		base, _ := doublestar.SplitPattern(glob.Pattern)
		bases = append(bases, base)
	}
	r := &Reader{repo: repo, config: cfg}
	slices.Sort(bases)
	for _, base := range slices.Compact(bases) {
		if !slices.ContainsFunc(bases, func(outer string) bool { return outer != base && (outer == "." || strings.HasPrefix(base, outer+"/")) }) {
			r.roots = append(r.roots, base)
		}
	}
	return r
}

// Parsed counts the files parsed so far.
func (r *Reader) Parsed() int {
	return int(r.parses.Load())
}

func (r *Reader) forgetIfFull() {
	if r.heldBytes.Load() > maxHeldBytes {
		r.heldBytes.Store(0)
		r.documents.entries.Clear()
		r.extracts.entries.Clear()
		r.folders.entries.Clear()
	}
}

// listFiles returns the files of a tree that some glob matches, sorted by path.
func (r *Reader) listFiles(treeish string) ([]git.Entry, error) {
	var files []git.Entry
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

// wants leaves out recount's own files, which a glob such as **/*.yaml matches.
func (r *Reader) wants(entry git.Entry) bool {
	return (entry.IsFile() || entry.Mode == git.ModeSymlink) && !strings.HasPrefix(entry.Path, config.Dir+"/") &&
		slices.ContainsFunc(r.config.Globs, func(glob config.Glob) bool { return doublestar.MatchUnvalidated(glob.Pattern, entry.Path) })
}

// content reads a blob. One over the limit is an *asset.SyntaxError.
func (r *Reader) content(id string) ([]byte, error) {
	content, err := r.repo.Blob(id, asset.MaxBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, asset.TooLarge()
	}
	return content, err
}

// keyOf leaves the format "" where only the content can tell.
func keyOf(file git.Entry, source *asset.Source) documentKey {
	key := documentKey{file.ID, source.Format}
	if extension := strings.ToLower(path.Ext(file.Path)); key.format == "" && slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, extension) {
		key.format = asset.FormatOf(file.Path, nil)
	}
	return key
}

func (r *Reader) document(key documentKey, read func(id string) ([]byte, error)) (*asset.Document, error) {
	return r.documents.get(key, func() (*asset.Document, error) {
		content, err := read(key.id)
		if err != nil {
			return nil, err
		}
		r.parses.Add(1)
		r.heldBytes.Add(int64(len(content)))
		return asset.Parse(content, cmp.Or(key.format, asset.FormatOf("", content)))
	})
}

// parseAhead parses many files from one stream, since asking git for each in
// turn costs more than parsing a small one. Whatever fails here is met again,
// and reported, when the file is extracted.
func (r *Reader) parseAhead(assetType string, files []git.Entry) {
	const fewFiles = 32
	if len(files) <= fewFiles {
		return
	}
	// Types often share their files, and the second finds them parsed.
	r.aheadLock.Lock()
	defer r.aheadLock.Unlock()
	var keys []documentKey
	var ids []string
	sources := r.config.Sources(assetType)
	for _, file := range files {
		key := keyOf(file, sources[slices.IndexFunc(sources, func(s *asset.Source) bool { return s.Covers(file.Path) })])
		if _, parsed := r.documents.entries.Load(key); !parsed {
			keys, ids = append(keys, key), append(ids, file.ID)
		}
	}
	if len(keys) <= fewFiles {
		return
	}
	_ = r.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		var streamLock sync.Mutex
		var parsers sync.WaitGroup
		next := func() (key documentKey, content []byte, err error) {
			streamLock.Lock()
			defer streamLock.Unlock()
			if len(keys) == 0 {
				return key, nil, io.EOF
			}
			key, keys = keys[0], keys[1:]
			content, err = blobs.Next(asset.MaxBytes, nil)
			return key, content, err
		}
		for range runtime.GOMAXPROCS(0) {
			parsers.Go(func() {
				for key, content, err := next(); err == nil || errors.Is(err, git.ErrTooLarge); key, content, err = next() {
					if err == nil {
						_, _ = r.document(key, func(string) ([]byte, error) { return content, nil })
					}
				}
			})
		}
		parsers.Wait()
		if len(keys) > 0 {
			return io.ErrUnexpectedEOF
		}
		return nil
	})
}

// extract is what one version of a file holds of one asset type.
type extract struct {
	file       git.Entry
	assets     []asset.Asset
	unnamed    []asset.Unnamed
	duplicates []asset.Duplicate
	// broken is set, and the rest is empty, when the file does not parse.
	broken *asset.SyntaxError
}

func (r *Reader) extract(assetType string, file git.Entry) (*extract, error) {
	return r.extracts.get(extractKey{assetType, file.Path, file.ID}, func() (*extract, error) {
		found := &extract{file: file}
		for _, source := range r.config.Sources(assetType) {
			if !source.Covers(file.Path) {
				continue
			}
			document, err := r.document(keyOf(file, source), r.content)
			if broken, ok := errors.AsType[*asset.SyntaxError](err); ok {
				return &extract{file: file, broken: broken}, nil
			} else if err != nil {
				return nil, fmt.Errorf("reading %s: %w", file.Path, err)
			}
			assets, unnamed := source.Extract(file.Path, document)
			found.assets = appendUnseen(found.assets, assets)
			found.unnamed, found.duplicates = append(found.unnamed, unnamed...), document.Duplicates
		}
		return found, nil
	})
}

// appendUnseen keeps an asset that two sources select from being its own duplicate.
func appendUnseen(earlier, assets []asset.Asset) []asset.Asset {
	if len(earlier) == 0 {
		return assets
	}
	type place struct {
		identity
		line int
	}
	seen := map[place]bool{}
	for i := range earlier {
		seen[place{identityOf(&earlier[i]), earlier[i].Line}] = true
	}
	return append(earlier, slices.DeleteFunc(assets, func(a asset.Asset) bool { return seen[place{identityOf(&a), a.Line}] })...)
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
