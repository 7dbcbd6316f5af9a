package code

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// changedFile is a file as the readers of surfaces take it.
func changedFile(ctx context.Context, f *File, content sides) surfaces.ChangedFile {
	changed := surfaces.ChangedFile{Diff: f.File, Kind: f.Kind, Unavailable: content.unavailable}
	if content.unavailable != nil {
		return changed
	}
	if f.Status != diff.Added && f.Status != diff.Copied {
		changed.Before = surface.NewFile(ctx, f.PathBefore(), content.before)
	}
	if f.Status != diff.Removed {
		changed.After = surface.NewFile(ctx, f.Path, content.after)
	}
	return changed
}

// revisions returns the repository before and after the change.
func (d *Diff) revisions(ctx context.Context) (before, after *surface.Revision) {
	unchanged := &unchangedFiles{contents: d.contents, searches: map[string][]string{}}
	// Nothing may show that a diff text is from the repository at hand.
	if d.Range.Head != "" || d.contents.fetched.Load() {
		unchanged.tree = d.contents.tree
	}
	old := &sideStore{unchanged: unchanged, changed: map[string]*File{}}
	current := &sideStore{unchanged: unchanged, changed: map[string]*File{}, isAfter: true}
	for _, file := range d.Files {
		old.changed[file.Path] = nil
		if file.Status == diff.Renamed {
			current.changed[file.OldPath] = nil
		}
	}
	for _, file := range d.Files {
		if file.Status != diff.Added && file.Status != diff.Copied {
			old.changed[file.PathBefore()] = file
		}
		if file.Status != diff.Removed {
			current.changed[file.Path] = file
		} else if _, replaced := current.changed[file.Path]; !replaced {
			current.changed[file.Path] = nil
		}
	}
	before = surface.NewRevision(ctx, old, nil)
	return before, surface.NewRevision(ctx, current, before)
}

// unchangedFiles are the files that both sides of a change share.
type unchangedFiles struct {
	contents *contentSource
	// tree is "" if they are not at hand.
	tree     string
	searches map[string][]string
}

// search remembers its answers, since each side asks the same.
func (u *unchangedFiles) search(words, globs []string) ([]string, error) {
	if u.tree == "" {
		return nil, nil
	}
	key := fmt.Sprintf("%q %q", words, globs)
	if paths, known := u.searches[key]; known {
		return paths, nil
	}
	paths, err := u.contents.repo.Search(u.tree, words, globs)
	if err == nil {
		u.searches[key] = paths
	}
	return paths, err
}

// sideStore is one side of a change: the changed files as they are on that side, laid over
// the unchanged ones. So it serves a diff text as well as a range.
type sideStore struct {
	unchanged *unchangedFiles
	// changed holds nil for a path that this side lacks.
	changed map[string]*File
	isAfter bool
}

// Read implements surface.Store.
func (s *sideStore) Read(path string) ([]byte, error) {
	contents := s.unchanged.contents
	file, isChanged := s.changed[path]
	if !isChanged {
		content, err := contents.fileIn(s.unchanged.tree, path)
		if errors.Is(err, git.ErrMissing) {
			return nil, fs.ErrNotExist
		}
		return text.DecodeSource(content), err
	}
	if file == nil || file.IsSubmodule() {
		return nil, fs.ErrNotExist
	}
	before, after, err := contents.bothSides(file.File, syntax.MaxBytes)
	if err != nil && !contents.strict {
		return nil, errNoBlob
	}
	if s.isAfter {
		return text.DecodeSource(after), err
	}
	return text.DecodeSource(before), err
}

// Search implements surface.Store.
func (s *sideStore) Search(words, globs []string) ([]string, error) {
	found, err := s.unchanged.search(words, globs)
	paths := slices.DeleteFunc(slices.Clone(found), func(path string) bool {
		_, isChanged := s.changed[path]
		return isChanged
	})
	for path, file := range s.changed {
		if file == nil || !surface.MatchesAny(globs, path) {
			continue
		}
		if len(words) > 0 {
			// A file that cannot be read is listed, so that its reader finds the gap.
			content, err := s.Read(path)
			if err == nil && !(&surface.File{Content: content}).Contains(words...) {
				continue
			}
		}
		paths = append(paths, path)
	}
	return paths, err
}
