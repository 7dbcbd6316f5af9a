package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
)

// setting returns a variable from the environment, or else from .env.
func (a *app) setting(name string) string {
	if value, ok := os.LookupEnv(name); ok {
		return strings.TrimSpace(value)
	}
	_ = a.loadDotenv() // model reports the error
	return strings.TrimSpace(a.dotenv[name])
}

func (a *app) loadDotenv() error {
	a.dotenvOnce.Do(func() {
		if info, err := os.Stat(".env"); err != nil || info.IsDir() {
			return
		}
		if reason := a.distrustDotenv(); reason != "" {
			a.warnf(".env is ignored because %s; a tracked file could redirect your key. Use the environment, or run: git rm --cached .env", reason)
			return
		}
		data, err := readFlagFile("settings file", ".env", 1<<20)
		if a.dotenvErr = err; err == nil {
			a.dotenv, a.dotenvErr = parseDotenv(data)
		}
	})
	return a.dotenvErr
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

// parseDotenv takes values literally: a key may well hold a dollar sign.
func parseDotenv(data []byte) (map[string]string, error) {
	const dollar = "\uf8ff"
	source := strings.ReplaceAll(text.UnixLines(string(text.Decode(data))), "$", dollar)
	values, err := godotenv.Unmarshal(source)
	if err != nil {
		// The file may be another program's too, so only our own lines must
		// parse. The library's message is not shown, as it quotes secrets.
		values = map[string]string{}
		for i, line := range strings.Split(source, "\n") {
			parsed, err := godotenv.Unmarshal(line)
			if err != nil && isOurSetting(line) {
				return nil, fmt.Errorf(".env, line %d: write it as NAME=value, and close any quote", i+1)
			}
			for name, value := range parsed {
				values[name] = value
			}
		}
	}
	settings := map[string]string{}
	for name, value := range values {
		if _, shadowed := values[strings.ToUpper(name)]; !shadowed || name == strings.ToUpper(name) {
			settings[strings.ToUpper(name)] = strings.ReplaceAll(value, dollar, "$")
		}
	}
	return settings, nil
}

func isOurSetting(line string) bool {
	name := strings.TrimPrefix(strings.TrimSpace(line), "export ")
	return slices.ContainsFunc([]string{"LLM_", "ANTHROPIC_", "OPENAI_", "OLLAMA_", "RECOUNT_", "SUMMARY_", "ARCH_"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// model returns the configured model, or nil for none. Under --dry-run it is a
// client whose requests are printed when the command ends.
func (a *app) model() (*llm.Client, error) {
	if a.noModel {
		return nil, nil
	}
	if err := a.loadDotenv(); err != nil {
		return nil, err
	}
	settings, err := llm.LoadSettings(a.setting)
	switch {
	case err != nil:
		return nil, err
	case a.dryRun:
		return llm.NewDryRun(settings, a.previews.add), nil
	case settings.Provider == "":
		return nil, nil
	}
	if err := settings.CheckKey(); err != nil {
		return nil, err
	}
	return llm.New(settings, a.cache()), nil
}

// cacheDir is where the cache belongs, even under --no-cache.
func (a *app) cacheDir() (string, error) {
	dir := a.setting("RECOUNT_CACHE_DIR")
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
