package cache

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Clone is the folder of a repository's copy, which runs may share. Any number read it while
// one updates it, since a fetch only adds objects. Its name ends in "-", 16 hex digits and
// ".git", and whatever else belongs to it has that name followed by ".tmp-".
type Clone struct {
	dir string
}

// CloneAt returns the clone in dir, which need not exist.
func CloneAt(dir string) Clone {
	return Clone{dir}
}

func (c Clone) useLock() string    { return c.dir + ".tmp-use.lock" }
func (c Clone) updateLock() string { return c.dir + ".tmp-update.lock" }

// Use keeps Trim and Delete, in any process, from the clone until release is called.
func (c Clone) Use(ctx context.Context) (release func(), err error) {
	if err := os.MkdirAll(filepath.Dir(c.dir), 0o700); err != nil {
		return nil, err
	}
	held, err := waitForLock(ctx, c.useLock(), shared)
	if err != nil {
		return nil, err
	}
	return func() {
		touch(c.dir)
		held.release()
	}, nil
}

// Update calls update while no other run does. It fails with ErrStalled if the run before it hangs.
func (c Clone) Update(ctx context.Context, update func() error) error {
	held, err := waitForLock(ctx, c.updateLock(), exclusive)
	if err != nil {
		return err
	}
	defer held.release()
	defer held.keepAlive()()
	before := c.modified()
	err = update()
	if !c.modified().Equal(before) {
		recordGrowth(filepath.Dir(filepath.Dir(c.dir)), treeSize(c.dir))
	}
	return err
}

// modified is the zero time if the clone does not exist.
func (c Clone) modified() time.Time {
	info, err := os.Stat(c.dir)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// evict deletes the clone and what killed runs left of it, or fails with errInUse.
func (c Clone) evict() error {
	held, err := tryLock(c.useLock(), exclusive)
	if err != nil {
		return err
	}
	defer held.release()
	defer held.keepAlive()()
	// A half-deleted clone must not be taken for a whole one.
	doomed := c.dir + ".tmp-0"
	if err := os.RemoveAll(doomed); err != nil {
		return err
	}
	if err := os.Rename(c.dir, doomed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(c.dir)
	siblings, err := os.ReadDir(parent)
	for _, sibling := range siblings {
		path := filepath.Join(parent, sibling.Name())
		if strings.HasPrefix(path, c.dir+".tmp-") && path != c.useLock() && cloneName().MatchString(sibling.Name()) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}
