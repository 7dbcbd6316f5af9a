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

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// content reads a blob. One over the limit is an *asset.SyntaxError.
func (r *Reader) content(id string) ([]byte, error) {
	content, err := r.repo.Blob(id, asset.MaxBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, asset.TooLarge()
	}
	return content, err
}

// fileVersions is what the versions of one path share.
type fileVersions struct {
	parser asset.Versions
	// checkedOut is the id of the working tree's file, if that is large. Its content
	// is handed out once, and then dropped.
	checkedOut string
	content    atomic.Pointer[[]byte]
}

// documentAt is document for a version of a catalog's file. Such versions resemble
// each other, and one of them is often checked out.
func (r *Reader) documentAt(path string, key documentKey) (*asset.Document, error) {
	return r.documents.get(key, func() (*asset.Document, error) {
		file, _ := r.versions.get(path, func() (*fileVersions, error) {
			blob := r.repo.LargeCheckedOut(path, asset.MaxBytes)
			file := &fileVersions{checkedOut: blob.ID}
			file.content.Store(&blob.Data)
			r.checkedOut.Store(path, blob.ID)
			return file, nil
		})
		if file.checkedOut == key.id {
			if content := file.content.Swap(nil); content != nil {
				return r.parse(key, *content, file.parser.Parse)
			}
		}
		content, err := r.content(key.id)
		if err != nil {
			return nil, err
		}
		return r.parse(key, content, file.parser.Parse)
	})
}

// KnownUnedited lists the large files that were read from the working tree, and are there as they are here.
func (s *Snapshot) KnownUnedited() []string {
	var paths []string
	files, _ := s.files()
	for _, file := range files {
		if id, _ := s.reader.checkedOut.Load(file.Path); id == file.ID {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// documentKeyOf leaves the format "" where only the content can tell it.
func documentKeyOf(file git.Entry, source *asset.Source) documentKey {
	key := documentKey{id: file.ID, format: source.Format}
	if comparisons[source.Compare].Parse != nil {
		key.parser = source.Compare
	}
	extension := strings.ToLower(path.Ext(file.Path))
	if key.format == "" && slices.Contains([]string{".json", ".jsonc", ".yaml", ".yml"}, extension) {
		key.format = asset.FormatOf(file.Path, nil)
	}
	return key
}

// document parses a blob, which read fetches unless it is cached.
func (r *Reader) document(key documentKey, read func(id string) ([]byte, error)) (*asset.Document, error) {
	return r.documents.get(key, func() (*asset.Document, error) {
		content, err := read(key.id)
		if err != nil {
			return nil, err
		}
		return r.parse(key, content, asset.Parse)
	})
}

// parse uses parseData unless a comparison has a parser of its own.
func (r *Reader) parse(
	key documentKey, content []byte, parseData func([]byte, asset.Format) (*asset.Document, error),
) (*asset.Document, error) {
	r.parses.Add(1)
	r.cachedBytes.Add(int64(len(content)))
	if key.parser != "" {
		return comparisons[key.parser].Parse(content)
	}
	return parseData(content, cmp.Or(key.format, asset.FormatOf("", content)))
}

// parseInBulk parses many files from one stream, since asking git for each in
// turn costs more than parsing a small one. Whatever fails here is met again,
// and reported, when the file is extracted.
func (r *Reader) parseInBulk(assetType string, files []git.Entry) {
	const fewFiles = 32
	if len(files) <= fewFiles {
		return
	}
	// Types often share their files, and the second finds them parsed.
	r.bulkLock.Lock()
	defer r.bulkLock.Unlock()
	var keys []documentKey
	var ids []string
	sources := r.config.Sources(assetType)
	for _, file := range files {
		covering := slices.IndexFunc(sources, func(s *asset.Source) bool { return s.Covers(file.Path) })
		key := documentKeyOf(file, sources[covering])
		if _, parsed := r.documents.entries.Load(key); !parsed {
			keys = append(keys, key)
			ids = append(ids, file.ID)
		}
	}
	if len(keys) <= fewFiles {
		return
	}
	_ = r.repo.StreamBlobs(ids, func(blobs *git.BlobStream) error { return r.parseStream(blobs, keys) })
}

// parseStream parses in parallel the blobs of a stream, which are those of keys.
func (r *Reader) parseStream(blobs *git.BlobStream, keys []documentKey) error {
	var streamLock sync.Mutex
	next := func() (documentKey, []byte, error) {
		streamLock.Lock()
		defer streamLock.Unlock()
		if len(keys) == 0 {
			return documentKey{}, nil, io.EOF
		}
		key := keys[0]
		keys = keys[1:]
		content, err := blobs.Next(asset.MaxBytes, nil)
		return key, content, err
	}
	var parsers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		parsers.Go(func() {
			for {
				key, content, err := next()
				if errors.Is(err, git.ErrTooLarge) {
					continue
				}
				if err != nil {
					return
				}
				_, _ = r.document(key, func(string) ([]byte, error) { return content, nil })
			}
		})
	}
	parsers.Wait()
	if len(keys) > 0 {
		return io.ErrUnexpectedEOF
	}
	return nil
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
			document, err := r.documentAt(file.Path, documentKeyOf(file, source))
			if broken, ok := errors.AsType[*asset.SyntaxError](err); ok {
				return &extract{file: file, broken: broken}, nil
			}
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", file.Path, err)
			}
			assets, unnamed := source.Extract(file.Path, document)
			found.assets = appendUnseen(found.assets, assets)
			found.unnamed = append(found.unnamed, unnamed...)
			found.duplicates = document.Duplicates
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
	isSeen := func(a asset.Asset) bool { return seen[place{identityOf(&a), a.Line}] }
	return append(earlier, slices.DeleteFunc(assets, isSeen)...)
}
