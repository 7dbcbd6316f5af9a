package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/settings"
)

// setting returns a variable from the environment, or else from .env.
func (a *app) setting(name string) string {
	return a.settings().Get(name)
}

// settings reads .env on first use. If that fails, model reports the error.
func (a *app) settings() *settings.Settings {
	a.settingsOnce.Do(func() {
		var file map[string]string
		file, a.dotenvErr = a.readDotenv()
		a.variables = settings.New(os.LookupEnv, file)
		if a.variables.Ignored(settings.CacheDir) {
			a.warnf("%s in .env is ignored, because a folder could bring its own cache; set it in the environment",
				settings.CacheDir)
		}
	})
	return a.variables
}

func (a *app) readDotenv() (map[string]string, error) {
	info, err := os.Stat(".env")
	if err != nil || info.IsDir() {
		return nil, nil //nolint:nilerr // Most folders have none.
	}
	if reason := a.distrustDotenv(); reason != "" {
		a.warnf(".env is ignored because %s, so a change could choose the model that judges it. "+
			"Use the environment, or run: git rm --cached .env", reason)
		return nil, nil
	}
	data, err := readFlagFile("settings file", ".env", 1<<20)
	if err != nil {
		return nil, err
	}
	return settings.Parse(data)
}

func (a *app) distrustDotenv() string {
	repo, err := a.repo()
	if errors.Is(err, git.ErrNoRepository) {
		return ""
	}
	if err != nil {
		return "git cannot say whether it is tracked"
	}
	for _, path := range slices.Compact([]string{filepath.Join(realPath("."), ".env"), realPath(".env")}) {
		if !within(repo.Root, path) {
			continue
		}
		if tracked, err := repo.Tracks(path); tracked || err != nil {
			return "git tracks it"
		}
	}
	return ""
}

// model returns the configured model, or nil for none. Under --dry-run it is a
// client whose requests are printed when the command ends.
func (a *app) model() (*llm.Client, error) {
	if a.noModel || a.modelWithheld {
		return nil, nil
	}
	variables := a.settings()
	if a.dotenvErr != nil {
		return nil, a.dotenvErr
	}
	chosen, err := llm.LoadSettings(variables.Get)
	switch {
	case err != nil:
		return nil, err
	case a.dryRun:
		return llm.NewDryRun(chosen, a.previews.add), nil
	case chosen.Provider == "":
		return nil, nil
	}
	if err := cmp.Or(variables.CheckKey(chosen.KeyVariable()), chosen.CheckKey()); err != nil {
		return nil, err
	}
	if variables.Origin(chosen.URLVariable()) == settings.File && !isLoopback(chosen.BaseURL) {
		a.notef("Using the model at %s, which .env names", chosen.Endpoint())
	}
	return llm.New(chosen, a.cache()), nil
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback())
}

// cacheDir is where the cache belongs, even under --no-cache.
func (a *app) cacheDir() (string, error) {
	dir := a.setting(settings.CacheDir)
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", errors.New("there is no cache folder for this user; set RECOUNT_CACHE_DIR")
		}
		return filepath.Join(user, "recount"), nil
	}
	// A change could plant entries, such as a verdict, in a cache that it can reach.
	dir = realPath(dir)
	if repo, err := a.repo(); err == nil && within(repo.Root, dir) {
		return "", fmt.Errorf("RECOUNT_CACHE_DIR (%s) is inside the repository; set it to a folder outside", dir)
	}
	return dir, nil
}

// cache returns the cache, or nil under --no-cache.
func (a *app) cache() *cache.Store {
	a.cacheOnce.Do(func() {
		if a.noCache {
			return
		}
		if dir, err := a.cacheDir(); err != nil {
			a.warnf("running without a cache: %v", err)
		} else {
			a.store = cache.Open(dir)
		}
	})
	return a.store
}

// realPath is the absolute path with links followed, as far as it exists.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
