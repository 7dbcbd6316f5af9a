package settings

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/text"
	"example.com/recount/internal/userfile"
)

const maxDotenvBytes = 1 << 20

// Load reads the environment and the current folder's .env. repo opens the
// repository around that folder, and is called only if there is a .env. A .env
// that cannot be read counts as empty, and only Model reports the error.
func Load(repo func() (*git.Repo, error), warnf func(format string, args ...any)) *Settings {
	file, err := readDotenv(repo, warnf)
	if _, inEnvironment := os.LookupEnv(CacheDirVariable); !inEnvironment && file[CacheDirVariable] != "" {
		warnf("%s in .env is ignored, because a folder could bring its own cache; set it in the environment",
			CacheDirVariable)
	}
	if _, inEnvironment := os.LookupEnv(CacheSizeVariable); !inEnvironment && file[CacheSizeVariable] != "" {
		warnf("%s in .env is ignored, because one cache serves all folders; set it in the environment",
			CacheSizeVariable)
	}
	return &Settings{lookupEnv: os.LookupEnv, file: file, fileErr: err}
}

func readDotenv(repo func() (*git.Repo, error), warnf func(string, ...any)) (map[string]string, error) {
	info, err := os.Stat(".env")
	if err != nil || info.IsDir() {
		return nil, nil //nolint:nilerr // Most folders have none.
	}
	if reason := reasonToIgnoreDotenv(repo); reason != "" {
		warnf(".env is ignored because %s, so a change could choose the model that judges it. "+
			"Use the environment, or run: git rm --cached .env", reason)
		return nil, nil
	}
	data, err := userfile.Read("settings file", ".env", maxDotenvBytes)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// reasonToIgnoreDotenv is "" if git tracks neither .env nor the file that it links to.
func reasonToIgnoreDotenv(openRepo func() (*git.Repo, error)) string {
	repo, err := openRepo()
	if errors.Is(err, git.ErrNoRepository) {
		return ""
	}
	if err != nil {
		return "git cannot say whether it is tracked"
	}
	link := filepath.Join(userfile.RealPath("."), ".env")
	target := userfile.RealPath(".env")
	for _, path := range slices.Compact([]string{link, target}) {
		if !userfile.Within(repo.Root, path) {
			continue
		}
		if tracked, err := repo.Tracks(path); tracked || err != nil {
			return "git tracks it"
		}
	}
	return ""
}

// ownPrefixes start the names of recount's settings.
func ownPrefixes() []string {
	prefixes := []string{"LLM_", "RECOUNT_", "SUMMARY_", "ARCH_"}
	for _, provider := range llm.Services() {
		firstWord, _, _ := strings.Cut(provider.URLVariable, "_")
		prefixes = append(prefixes, firstWord+"_")
	}
	return prefixes
}

// Parse reads a .env file. Values are literal: a key may hold a dollar sign,
// and expanding one would copy the environment's secrets into the file's values.
func Parse(data []byte) (map[string]string, error) {
	// The library always expands variables, so it is shown a private-use character instead.
	const dollar = "\uf8ff"
	source := strings.ReplaceAll(text.UnixLines(string(text.Decode(data))), "$", dollar)
	values, err := godotenv.Unmarshal(source)
	if err != nil {
		values, err = parseLines(source)
	}
	if err != nil {
		return nil, err
	}
	settings := map[string]string{}
	for name, value := range values {
		upper := strings.ToUpper(name)
		if _, shadowed := values[upper]; !shadowed || name == upper {
			settings[upper] = strings.ReplaceAll(value, dollar, "$")
		}
	}
	return settings, nil
}

// parseLines reads a file that other programs share, where only recount's own
// lines must parse. The library's message is not shown, as it quotes secrets.
func parseLines(source string) (map[string]string, error) {
	values := map[string]string{}
	for i, line := range strings.Split(source, "\n") {
		parsed, err := godotenv.Unmarshal(line)
		if err != nil && isOwnSetting(line) {
			return nil, fmt.Errorf(".env, line %d: write it as NAME=value, and close any quote", i+1)
		}
		maps.Copy(values, parsed)
	}
	return values, nil
}

func isOwnSetting(line string) bool {
	name := strings.TrimPrefix(strings.TrimSpace(line), "export ")
	return slices.ContainsFunc(ownPrefixes(), func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
