package project

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"example.com/recount/internal/git"
)

// Edit is the new content of one file.
type Edit struct {
	// Path is relative to the repository.
	Path string
	// Before is what the file held when it was read, or nil if there was none.
	Before []byte
	// After is nil to remove the file.
	After []byte
}

// Write applies edits to the working tree. It refuses a tracked file that a
// sparse checkout leaves out, since git would take the new file for an edit of it.
func Write(ctx context.Context, repo *git.Repo, edits []Edit) error {
	if len(edits) == 0 {
		return ctx.Err()
	}
	var paths []string
	for _, edit := range edits {
		paths = append(paths, edit.Path)
	}
	hidden, err := repo.NotCheckedOut(paths...)
	if err != nil {
		return err
	}
	if len(hidden) > 0 {
		return fmt.Errorf("%s is outside this sparse checkout, so nothing was written; run: git sparse-checkout add %s",
			hidden[0].Path, path.Dir(hidden[0].Path))
	}
	return Apply(ctx, repo.Root, edits)
}

// Apply makes all of the edits below dir, or none. Every file is written in
// full under a temporary name before the first one takes its place.
func Apply(ctx context.Context, dir string, edits []Edit) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	t := transaction{root: root}
	if err = t.run(ctx, edits); err != nil {
		if undoErr := t.rollBack(); undoErr != nil {
			return fmt.Errorf("%w; undoing the other edits failed too, so see `git status`: %w", err, undoErr)
		}
		return fmt.Errorf("%w; nothing was written", err)
	}
	for _, name := range t.backups {
		_ = root.Remove(name) // the edits are made, and a stray copy harms nothing
	}
	return nil
}

// transaction is one run of Apply.
type transaction struct {
	root *os.Root
	// undo holds the reverse of each step so far.
	undo    []func() error
	backups []string
}

func (t *transaction) run(ctx context.Context, edits []Edit) error {
	staged := make([]string, len(edits))
	backups := make([]string, len(edits))
	for i, edit := range edits {
		perm, err := t.prepare(edit)
		if err == nil && edit.After != nil {
			staged[i], err = t.stage(edit.Path, edit.After, perm)
		}
		if err == nil && edit.Before != nil {
			backups[i], err = t.stage(edit.Path, edit.Before, perm)
			t.backups = append(t.backups, backups[i])
		}
		if err != nil {
			return writeError(edit.Path, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for i, edit := range edits {
		if err := t.swap(edit.Path, staged[i], backups[i]); err != nil {
			return writeError(edit.Path, err)
		}
	}
	return nil
}

func writeError(name string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("writing %s: %w", name, err)
}

// prepare makes the file's folders, checks that the file is as it was read,
// and returns its permissions.
func (t *transaction) prepare(edit Edit) (fs.FileMode, error) {
	if !fs.ValidPath(edit.Path) {
		return 0, errors.New("the path leads out of the repository")
	}
	if err := t.makeFolder(path.Dir(edit.Path)); err != nil {
		return 0, err
	}
	info, err := t.root.Lstat(edit.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && edit.Before == nil:
		return 0o644, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("a link or a folder is in its place; remove that")
	}
	current, err := t.root.ReadFile(edit.Path)
	if err == nil && (edit.Before == nil || !bytes.Equal(current, edit.Before)) {
		err = errors.New("it changed while recount was working; run the command again")
	}
	return info.Mode().Perm(), err
}

func (t *transaction) makeFolder(dir string) error {
	if dir == "." {
		return nil
	}
	if err := t.makeFolder(path.Dir(dir)); err != nil {
		return err
	}
	if info, err := t.root.Lstat(dir); err == nil {
		if !info.IsDir() {
			return fmt.Errorf("%s is a link or a file; put a folder there", dir)
		}
		return nil
	}
	if err := t.root.Mkdir(dir, 0o755); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.root.Remove(dir) })
	return nil
}

// stage writes content beside the target, under a temporary name.
func (t *transaction) stage(target string, content []byte, perm fs.FileMode) (string, error) {
	name := path.Join(path.Dir(target), ".tmp-"+rand.Text())
	file, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return "", err
	}
	t.undo = append(t.undo, func() error { return t.root.Remove(name) })
	_, err = file.Write(content)
	return name, errors.Join(err, file.Sync(), file.Close())
}

// swap puts the staged file in place, or removes the file if staged is "".
// backup is "" for a new file.
func (t *transaction) swap(name, staged, backup string) error {
	var err error
	if staged == "" {
		err = t.root.Remove(name)
	} else {
		err = t.root.Rename(staged, name)
	}
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() error {
		if backup == "" {
			return t.root.Remove(name)
		}
		return t.root.Rename(backup, name)
	})
	return nil
}

func (t *transaction) rollBack() error {
	var failures error
	for _, step := range slices.Backward(t.undo) {
		if err := step(); !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, err)
		}
	}
	return failures
}
