package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is how many links one path may lead through, as on Linux.
const maxLinks = 40

// RefuseCommittedLinks fails if writing to path would follow a symbolic link
// that a repository tracks. Otherwise its author could choose which file is overwritten.
func RefuseCommittedLinks(ctx context.Context, path string) error {
	current, err := filepath.Abs(".")
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	if err != nil {
		return err
	}
	// The path is walked a name at a time, since ".." after a link is not its folder.
	var pending []string
	follow := func(target string) {
		if filepath.IsAbs(target) {
			volume := filepath.VolumeName(target)
			current = volume + string(filepath.Separator)
			target = target[len(volume):]
		}
		pending = append(strings.Split(filepath.ToSlash(target), "/"), pending...)
	}
	follow(path)
	for links := 0; len(pending) > 0 && links <= maxLinks; {
		next := filepath.Join(current, pending[0])
		pending = pending[1:]
		if info, err := os.Lstat(next); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			current = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			return err
		}
		tracked, err := isTracked(ctx, next)
		if err != nil {
			return fmt.Errorf("%s is a link, and git cannot say whether it was committed: %w", next, err)
		}
		if tracked {
			return fmt.Errorf("%s is a link to %s that was committed to its repository; write somewhere else", next, target)
		}
		links++
		follow(target)
	}
	return nil
}

func isTracked(ctx context.Context, path string) (bool, error) {
	repo, err := Open(ctx, filepath.Dir(path))
	if errors.Is(err, ErrNoRepository) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer repo.Close()
	return repo.Tracks(path)
}
