package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
	"example.com/recount/internal/settings"
)

// app is what commands share: the streams, the common flags, and the things
// that are opened once and on demand. -C changes the process's folder, as
// git's does, so relative paths need no care.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	stderrLock     sync.Mutex

	dir, output              string
	noModel, noCache, dryRun bool

	repoOnce   sync.Once
	repository *git.Repo
	repoErr    error

	settingsOnce sync.Once
	variables    *settings.Settings
	dotenvErr    error
	// modelWithheld marks a fork's run that got no key. Unlike --no-model, it
	// excuses no rule.
	modelWithheld bool

	cacheOnce sync.Once
	store     *cache.Store

	previews previews
}

// repo opens the repository around the current folder. It is closed at exit.
func (a *app) repo() (*git.Repo, error) {
	a.repoOnce.Do(func() { a.repository, a.repoErr = git.Open(a.ctx, ".") })
	return a.repository, a.repoErr
}

func (a *app) close() {
	if a.repository != nil {
		a.repository.Close()
	}
}

// fileError words the failure to open a file that a flag names.
func fileError(flag, path string, err error) error {
	var withPath *fs.PathError
	if errors.As(err, &withPath) {
		err = withPath.Err
	}
	return fmt.Errorf("%s %s: %w", flag, path, err)
}

// readFlagFile reads the file that a flag names, refusing one over limit bytes.
func readFlagFile(flag, path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(flag, path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err == nil && int64(len(data)) > limit {
		err = fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	}
	if err != nil {
		return nil, fileError(flag, path, err)
	}
	return data, nil
}
