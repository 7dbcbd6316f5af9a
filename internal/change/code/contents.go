package code

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"sync/atomic"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/manifest"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// contentSource finds the whole content of changed files, in the repository or in the diff
// itself.
type contentSource struct {
	repo *git.Repo
	// head is the change's head, or for a diff text the best guess at it. tree
	// is the same, but "" if the diff may be from another repository.
	head, tree string
	// attributesFrom, if set, has the .gitattributes files in place of tree.
	attributesFrom string
	// strict makes a failure of git an error. A diff text stands without git.
	strict  bool
	fetched atomic.Bool
}

func newContentSource(repo *git.Repo, tree string, strict bool) *contentSource {
	return &contentSource{repo: repo, head: tree, tree: tree, strict: strict}
}

// sides is a file's content before and after the change.
type sides struct {
	before, after []byte
	// unavailable, if set, says why the content could not be loaded.
	unavailable error
}

var errNoBlob = errors.New("not whole in the diff, and no repository here has it")

// load returns a file's two sides as UTF-8. A file that is too large or missing is no
// error.
func (c *contentSource) load(file *diff.File) (sides, error) {
	if file.Size() > 2*syntax.MaxBytes {
		return sides{unavailable: syntax.ErrTooLarge}, nil
	}
	if file.Binary && !syntax.Supported(file.Path) && !syntax.Supported(file.OldPath) && !manifest.Supported(file.Path) {
		return sides{unavailable: errNoBlob}, nil
	}
	before, after, err := c.bothSides(file, syntax.MaxBytes)
	switch {
	case errors.Is(err, git.ErrTooLarge):
		return sides{unavailable: syntax.ErrTooLarge}, nil
	case errors.Is(err, git.ErrMissing), err != nil && !c.strict:
		return sides{unavailable: errNoBlob}, nil
	}
	return sides{before: text.DecodeSource(before), after: text.DecodeSource(after)}, err
}

// countLinesOfBinary counts the changed lines of a text file that git took for
// binary, as the attribute -diff makes it do.
func (c *contentSource) countLinesOfBinary(file *diff.File) {
	before, after, err := c.bothSides(file, syntax.MaxBytes)
	if err != nil || classify.IsBinary(before) || classify.IsBinary(after) {
		return
	}
	old := diff.NewBlob(before, nil)
	for _, edit := range diff.Compare(old, diff.NewBlob(after, old)) {
		file.Added += int(edit.NewLines)
		file.Removed += int(edit.OldLines)
	}
}

func (c *contentSource) bothSides(file *diff.File, limit int64) (before, after []byte, err error) {
	if file.OldID == "" && file.NewID == "" && len(file.Hunks) == 0 {
		// Only the name or mode changed, and git gives no id for that.
		after, err = c.unchanged(file.Path)
		if err != nil && file.OldPath != "" {
			after, err = c.unchanged(file.OldPath)
		}
		return after, after, err
	}
	before, known := file.Before()
	if !known {
		if before, err = c.blob(file.OldID, limit); err != nil {
			return nil, nil, err
		}
	}
	if file.Status == diff.Removed {
		return before, nil, nil
	}
	// Applying the hunks is better than fetching the new blob. It needs no call to git,
	// works for uncommitted edits, and proves that an abbreviated id meant this blob.
	if after, fits := file.Apply(before); fits {
		return before, after, nil
	}
	after, err = c.blob(file.NewID, limit)
	return before, after, err
}

func (c *contentSource) blob(id string, limit int64) ([]byte, error) {
	if c.repo == nil {
		return nil, git.ErrMissing
	}
	data, err := c.repo.Blob(id, limit)
	if err == nil {
		c.fetched.Store(true)
	}
	return data, err
}

// Outgrows reports whether the change takes a file over a size in bytes. A file whose
// blob is not at hand is judged by its hunks.
func (d *Diff) Outgrows(file *File, limit int64) bool {
	if file.Status == diff.Removed || file.IsSubmodule() {
		return false
	}
	if !file.Binary {
		return file.Status == diff.Added && int64(file.Size()-file.Added) > limit
	}
	exceeds := func(id string) bool {
		_, err := d.contents.blob(id, limit)
		return errors.Is(err, git.ErrTooLarge)
	}
	return file.NewID != "" && exceeds(file.NewID) && (file.Status == diff.Added || !exceeds(file.OldID))
}

// unchanged reads a file that the diff does not show from the head.
func (c *contentSource) unchanged(file string) ([]byte, error) {
	return c.fileIn(c.tree, file)
}

func (c *contentSource) fileIn(tree, file string) ([]byte, error) {
	if tree == "" || !isInsideTree(file) {
		return nil, git.ErrMissing
	}
	return c.repo.Blob(tree+":"+file, syntax.MaxBytes)
}

// isInsideTree rejects paths such as ../x, which a diff text may hold and git must not be
// given.
func isInsideTree(file string) bool {
	return file == path.Clean(file) && !path.IsAbs(file) && !strings.HasPrefix(file+"/", "../")
}

// attributes reads the .gitattributes files above the changed files.
func (c *contentSource) attributes(files []*diff.File) *classify.Attributes {
	attributes := &classify.Attributes{}
	seen := map[string]bool{}
	for _, file := range files {
		for _, side := range []string{file.Path, cmp.Or(file.OldPath, file.Path)} {
			for dir := path.Dir(side); !seen[dir]; dir = path.Dir(dir) {
				seen[dir] = true
				name := path.Join(dir, ".gitattributes")
				if content, err := c.fileIn(cmp.Or(c.attributesFrom, c.tree), name); err == nil {
					attributes.Add(name, content)
				}
			}
		}
	}
	return attributes
}

// sample is the content to classify a file by: all of it, or else its start
// if a hunk shows that.
func (s sides) sample(file *diff.File) []byte {
	const enough = 1 << 20
	switch {
	case s.unavailable == nil && file.Status == diff.Removed:
		return s.before
	case s.unavailable == nil:
		return s.after
	case len(file.Hunks) == 0 || file.Hunks[0].NewStart > 1:
		return nil
	}
	var start []byte
	for mark, line := range file.Hunks[0].Lines() {
		if len(start) < enough && (mark != '-' || file.Status == diff.Removed) {
			start = append(append(start, line[:min(len(line), enough)]...), '\n')
		}
	}
	return start
}
