package cli

import (
	"example.com/recount/internal/cache"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/settings"
)

// setting returns a variable from the environment, or else from .env.
func (a *app) setting(name string) string {
	return a.settings().Get(name)
}

// settings reads .env on first use. If that fails, model reports the error.
func (a *app) settings() *settings.Settings {
	a.settingsOnce.Do(func() { a.variables = settings.Load(a.repo, a.warnf) })
	return a.variables
}

// model returns the configured model, or nil for none. Under --dry-run it is a
// client whose requests are printed when the command ends.
func (a *app) model() (*llm.Client, error) {
	if a.noModel || a.ci.ModelWithheld() {
		return nil, nil
	}
	chosen, err := a.settings().Model()
	switch {
	case err != nil:
		return nil, err
	case a.dryRun:
		return llm.NewDryRun(chosen, a.previews.add), nil
	case chosen.Provider == "":
		return nil, nil
	}
	if err := a.settings().CheckModelKey(chosen); err != nil {
		return nil, err
	}
	if a.settings().FileNamesRemoteModel(chosen) {
		a.notef("Using the model at %s, which .env names", chosen.Endpoint())
	}
	return llm.New(chosen, a.cache()), nil
}

// cacheDir is where the cache belongs, even under --no-cache.
func (a *app) cacheDir() (string, error) {
	return a.settings().CacheDir(a.repo)
}

// cache returns the cache, or nil under --no-cache.
func (a *app) cache() *cache.Store {
	a.cacheOnce.Do(func() {
		if a.noCache {
			return
		}
		dir, err := a.cacheDir()
		if err != nil {
			a.warnf("running without a cache: %v", err)
			return
		}
		a.store = cache.Open(dir)
		a.stopTrimming = a.keepTrimmed(a.store)
	})
	return a.store
}
