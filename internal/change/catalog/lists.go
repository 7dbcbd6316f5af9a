package catalog

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// List returns a reference list's entries, sorted and without repeats. A file
// that is missing or malformed gives a *reflist.Error.
func (s *Snapshot) List(name string) (asset.Value, error) {
	return s.lists.get(name, func() (asset.Value, error) {
		list, known := s.reader.config.List(name)
		if !known {
			return asset.Value{}, errors.New(config.Unknown("reference list", name, s.reader.config.ListNames()))
		}
		if list.Assets != "" {
			set, err := s.Assets(list.Assets)
			if err != nil {
				return asset.Value{}, err
			}
			return reflist.FromAssets(set.Assets, list.Fields), nil
		}
		for _, treeish := range append([]string{s.treeish}, s.listFallbacks...) {
			file, err := s.reader.listFile(treeish, list)
			if err != nil {
				return asset.Value{}, err
			}
			if file.ID != "" {
				return s.reader.readListFile(list, file)
			}
		}
		return s.reader.readList(list, "", func(string) ([]byte, error) { return s.reader.untrackedList(list) })
	})
}

// untrackedList reads a list from the working tree: a directory of people may
// be kept out of git, or be newer than the change.
func (r *Reader) untrackedList(list config.List) ([]byte, error) {
	missing := &reflist.Error{
		List: list, Line: 1, Reason: "the file is missing; restore it, or correct its path in the config",
	}
	if r.repo.Bare {
		return nil, missing
	}
	// A Root follows no link out of the repository.
	root, err := os.OpenRoot(r.repo.Root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Lstat(list.File)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil, missing
	case info.Size() > asset.MaxBytes:
		return nil, asset.TooLarge()
	}
	return root.ReadFile(list.File)
}

// listFile returns the list's file, or a zero Entry if there is none.
func (r *Reader) listFile(treeish string, list config.List) (git.Entry, error) {
	file, err := r.fileAt(treeish, list.File)
	if err == nil && file.ID == "" && list.Other != nil {
		return r.fileAt(treeish, list.Other.File)
	}
	return file, err
}

func (r *Reader) fileAt(treeish, file string) (git.Entry, error) {
	dir, _ := path.Split(file)
	entries, err := r.repo.Folder(treeish, strings.TrimSuffix(dir, "/"))
	for _, entry := range entries {
		if entry.Path == file && entry.IsFile() {
			return entry, nil
		}
	}
	return git.Entry{}, err
}

// ListChanged reports whether a list has other entries than at the base. When
// the change leaves a list's file unreadable, the error is a *reflist.Error.
func (b *Bundle) ListChanged(list config.List) (bool, error) {
	if list.Assets != "" {
		return slices.ContainsFunc(b.Changes, func(c change.Change) bool {
			if c.Type != list.Assets {
				return false
			}
			if c.Old == nil || c.New == nil {
				return true
			}
			return !reflist.AssetEntry(c.Old, list.Fields).Equal(reflist.AssetEntry(c.New, list.Fields))
		}), nil
	}
	baseFile, baseErr := b.Base.reader.listFile(b.Base.treeish, list)
	headFile, headErr := b.Head.reader.listFile(b.Head.treeish, list)
	if err := errors.Join(baseErr, headErr); err != nil || baseFile.ID == headFile.ID {
		return false, err
	}
	if headFile.ID == "" {
		return false, &reflist.Error{
			List: list, Line: 1, Reason: "the change removes its file; restore it, or update the config in this change",
		}
	}
	after, err := b.Head.List(list.Name)
	if err != nil {
		return false, err
	}
	before, err := b.Base.List(list.Name)
	if _, broken := errors.AsType[*reflist.Error](err); broken {
		return true, nil
	}
	return !before.Equal(after), err
}

// readListFile reads a list from file. If the change edits the list in the config,
// list.Other is its definition on the other side. That is used when the file is the one
// that it names, or lacks the column or key that list asks for.
func (r *Reader) readListFile(list config.List, file git.Entry) (asset.Value, error) {
	if list.Other != nil && file.Path != list.File {
		return r.readList(*list.Other, file.ID, r.content)
	}
	entries, err := r.readList(list, file.ID, r.content)
	if _, broken := errors.AsType[*reflist.Error](err); broken && list.Other != nil && list.Other.File == list.File {
		return r.readList(*list.Other, file.ID, r.content)
	}
	return entries, err
}

func (r *Reader) readList(list config.List, id string, read func(id string) ([]byte, error)) (asset.Value, error) {
	return r.fileLists.get(listKey{list.Name, id, list.Other != nil}, func() (asset.Value, error) {
		content, err := read(id)
		var entries asset.Value
		if err == nil {
			entries, err = reflist.Parse(list, content)
		}
		if broken, ok := errors.AsType[*asset.SyntaxError](err); ok {
			return asset.Value{}, &reflist.Error{List: list, Line: broken.Line, Reason: broken.Reason}
		}
		return entries, err
	})
}

// Reference builds the Asset Reference. It fails rather than leave out the
// assets of a file that does not parse.
func (s *Snapshot) Reference() (*reflist.Reference, error) {
	var lists []reflist.Contents
	for _, name := range slices.Sorted(slices.Values(s.reader.config.ListNames())) {
		list, _ := s.reader.config.List(name)
		if list.Private && list.File != "" {
			file, err := s.reader.listFile(s.treeish, list)
			if err != nil {
				return nil, err
			}
			if file.ID == "" {
				lists = append(lists, reflist.Contents{List: list, Withheld: true})
				continue
			}
		}
		entries, err := s.List(name)
		if err != nil {
			return nil, err
		}
		lists = append(lists, reflist.Contents{List: list, Entries: entries})
	}
	var failures []error
	for _, problem := range s.Unreadable() {
		failures = append(failures, fmt.Errorf("%s:%d: %s", problem.Path, problem.Line, problem.Message))
	}
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	return reflist.NewReference(lists), nil
}
