package cli

import (
	"context"
	"io"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
	"example.com/recount/internal/publish/cienv"
	"example.com/recount/internal/settings"
	"example.com/recount/internal/userfile"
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
	// temporaryRepo holds the commits of --pr, if no clone here could.
	temporaryRepo *git.Repo

	settingsOnce sync.Once
	variables    *settings.Settings

	// ci is filled in by ciEnv.
	ci cienv.Env

	cacheOnce sync.Once
	store     *cache.Store
	// stopTrimming is set with store.
	stopTrimming func()

	previews previews
}

// repo opens the repository around the current folder. It is closed at exit.
func (a *app) repo() (*git.Repo, error) {
	a.repoOnce.Do(func() { a.repository, a.repoErr = git.Open(a.ctx, ".") })
	return a.repository, a.repoErr
}

func (a *app) close() {
	if a.stopTrimming != nil {
		a.stopTrimming()
	}
	if a.temporaryRepo != nil {
		a.temporaryRepo.Close()
	}
	if a.repository != nil {
		a.repository.Close()
	}
}

// fileError words the failure to open a file that a flag names.
func fileError(flag, path string, err error) error {
	return userfile.Error(flag, path, err)
}

// readFlagFile reads the file that a flag names, refusing one over limit bytes.
func readFlagFile(flag, path string, limit int64) ([]byte, error) {
	return userfile.Read(flag, path, limit)
}

// realPath is the absolute path with links followed, as far as it exists.
func realPath(path string) string {
	return userfile.RealPath(path)
}
