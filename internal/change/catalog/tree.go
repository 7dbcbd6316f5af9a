package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// tree is a snapshot as a comparison reads it. It implements change.Tree.
type tree struct {
	snapshot *Snapshot
}

func (t tree) entry(file string) (git.Entry, error) {
	if !fs.ValidPath(file) {
		return git.Entry{}, fs.ErrNotExist
	}
	s := t.snapshot
	dir, _ := path.Split(file)
	files, err := s.folders.get(dir, func() (map[string]git.Entry, error) {
		entries, err := s.reader.repo.Folder(s.treeish, strings.TrimSuffix(dir, "/"))
		files := make(map[string]git.Entry, len(entries))
		for _, entry := range entries {
			files[entry.Path] = entry
		}
		return files, err
	})
	entry := files[file]
	switch {
	case err != nil || entry.IsFile():
		return entry, err
	case entry.Mode == git.ModeSymlink || entry.Mode == git.ModeSubmodule:
		return entry, change.ErrLink
	case len(files) == 0 && dir != "":
		if _, err := t.entry(path.Dir(file)); errors.Is(err, change.ErrLink) {
			return entry, err
		}
	}
	return entry, fs.ErrNotExist
}

func (t tree) Read(file string) ([]byte, error) {
	entry, err := t.entry(file)
	if err != nil {
		return nil, err
	}
	return t.snapshot.reader.content(entry.ID)
}

func (t tree) Document(file string) (*asset.Document, error) {
	entry, err := t.entry(file)
	if err != nil {
		return nil, err
	}
	reader := t.snapshot.reader
	return reader.document(documentKeyOf(entry, &asset.Source{}), reader.content)
}

func (t tree) Paths() ([]string, error) {
	return t.snapshot.paths()
}

func (r *Reader) listPaths(treeish string) ([]string, error) {
	entries, err := r.repo.Tree(treeish)
	paths := pathsOf(slices.DeleteFunc(entries, func(entry git.Entry) bool { return !entry.IsFile() }))
	slices.Sort(paths)
	return paths, err
}

func (t tree) Search(words, globs []string) ([]string, error) {
	return t.snapshot.reader.repo.Search(t.snapshot.treeish, words, globs)
}

func (t tree) Files(assetType string) ([]string, error) {
	files, _, err := t.snapshot.filesOf(assetType)
	return pathsOf(files), err
}

func pathsOf(entries []git.Entry) []string {
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = entry.Path
	}
	return paths
}

func (t tree) Assets(assetType string) ([]*asset.Asset, error) {
	set, err := t.snapshot.Assets(assetType)
	if err != nil {
		return nil, err
	}
	return set.Assets, nil
}

func (t tree) Once(key string, compute func() (any, error)) (any, error) {
	return t.snapshot.computed.get(key, compute)
}

// spansFiles reports whether the assets of a type's file may depend on other files.
func (r *Reader) spansFiles(assetType string) bool {
	return comparisons[r.config.Comparison(assetType)].Extract != nil
}

// extract returns what a file holds of a type at this revision.
func (s *Snapshot) extract(assetType string, file git.Entry) (*extract, error) {
	if !s.reader.spansFiles(assetType) {
		return s.reader.extract(assetType, file)
	}
	return s.extracts.get(extractKey{assetType, file.Path, file.ID}, func() (*extract, error) {
		// The file's own faults are found as any other file's are.
		own, err := s.reader.extract(assetType, file)
		if err != nil || own.broken != nil {
			return own, err
		}
		found := &extract{file: file, duplicates: own.duplicates}
		comparison := comparisons[s.reader.config.Comparison(assetType)]
		for _, source := range s.reader.config.Sources(assetType) {
			if !source.Covers(file.Path) {
				continue
			}
			assets, err := comparison.Extract(tree{s}, assetType, source, file.Path)
			if broken, ok := errors.AsType[*asset.SyntaxError](err); ok {
				return &extract{file: file, broken: broken}, nil
			}
			if err != nil {
				return nil, fmt.Errorf("reading %s: %w", file.Path, err)
			}
			found.assets = appendUnseen(found.assets, assets)
		}
		return found, nil
	})
}
