package surface

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Store holds the files of one revision.
type Store interface {
	// Read returns a file as UTF-8, or fs.ErrNotExist.
	Read(path string) ([]byte, error)
	// Search lists the files that match a glob and, unless words is empty, hold a word.
	Search(words, globs []string) ([]string, error)
}

// Revision lets a reader look beyond the files that changed. It remembers what it has read,
// and what it could not. It is not safe for concurrent use.
type Revision struct {
	ctx   context.Context
	store Store
	files map[string]*File
	gaps  []Gap
	// other is the other side of a change, with which unchanged files are parsed once.
	other *Revision
}

// NewRevision opens a store. other may be nil.
func NewRevision(ctx context.Context, store Store, other *Revision) *Revision {
	r := &Revision{ctx: ctx, store: store, files: map[string]*File{}, other: other}
	if other != nil {
		other.other = r
	}
	return r
}

// Versions returns a file on this side of the change and on the other. Either may be nil.
// It lets a reader choose the same files to read on both sides.
func (r *Revision) Versions(path string) (own, other *File) {
	if r.other == nil {
		return r.File(path), nil
	}
	return r.File(path), r.other.File(path)
}

// File returns the file at a path from the top of the repository. It is nil if there is
// none, or if it cannot be read, which is a Gap.
func (r *Revision) File(path string) *File {
	if file, known := r.files[path]; known {
		return file
	}
	r.files[path] = r.read(path)
	return r.files[path]
}

func (r *Revision) read(path string) *File {
	content, err := r.store.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		r.AddGap(Place{File: path}, "it could not be read: "+err.Error())
		return nil
	}
	if r.other != nil {
		if same := r.other.files[path]; same != nil && slices.Equal(same.Content, content) {
			return same
		}
	}
	return NewFile(r.ctx, path, content)
}

// Search lists, in order, the files that match a glob such as "api/**/*.py" and hold any of
// the words. With no words, it lists all that match. Each call starts git, and reads every
// file that matches a glob, so keep the calls few and the globs narrow.
func (r *Revision) Search(words []string, globs ...string) []string {
	paths, err := r.store.Search(words, globs)
	if err != nil {
		r.AddGap(Place{File: globs[0]}, "not all of these files could be searched: "+err.Error())
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// AddGap records something that could not be read or understood.
func (r *Revision) AddGap(place Place, reason string) {
	r.gaps = append(r.gaps, Gap{Place: place, Reason: reason})
}

// Gaps returns what has been recorded so far.
func (r *Revision) Gaps() []Gap { return r.gaps }

// Files is a Store in memory, by path.
type Files map[string]string

// Read implements Store.
func (f Files) Read(path string) ([]byte, error) {
	content, found := f[path]
	if !found {
		return nil, fs.ErrNotExist
	}
	return []byte(content), nil
}

// Search implements Store.
func (f Files) Search(words, globs []string) ([]string, error) {
	return slices.DeleteFunc(slices.Collect(maps.Keys(f)), func(path string) bool {
		file := File{Content: []byte(f[path])}
		return !MatchesAny(globs, path) || len(words) > 0 && !file.Contains(words...)
	}), nil
}

// MatchesAny reports whether the path matches one of the globs.
func MatchesAny(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}
