package config

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// IsPrivate reports whether the file at this path holds a private list, and so
// must reach a model by name only.
func (c *Config) IsPrivate(path string) bool {
	return slices.ContainsFunc(c.Lists, func(list List) bool {
		if !list.Private {
			return false
		}
		isItsFile := path == list.File || list.Other != nil && path == list.Other.File
		covers := func(source *asset.Source) bool { return source.Covers(path) }
		return isItsFile || path == Dir+"/"+ReferenceFile || slices.ContainsFunc(c.Sources(list.Assets), covers)
	})
}

// PrivateFiles knows which files hold a private list in any of several versions
// of the config. It never fails: what it cannot rule out is private. A nil
// PrivateFiles holds no private list.
type PrivateFiles struct {
	configs []*Config
	// broken are the texts of configs that do not load, and may mark a list as private.
	broken []string
	// globs are the words of those texts that look like globs.
	globs []string
	// names are the base names of list files, which a move to another folder keeps.
	names map[string]bool
	// renamed are the paths that a list was renamed, copied or linked from or to.
	renamed map[string]bool
	// rows are the lines of the lists. One that is true is a table's whole row.
	rows map[string]bool
	// unknown is set when a config could not be read, or only in part.
	unknown bool
	seen    map[string]bool
}

// FindPrivateFiles reads the config at each commit or tree, at HEAD and in the
// working tree. Empty revisions are skipped, and repo may be nil.
func FindPrivateFiles(repo *git.Repo, revisions ...string) *PrivateFiles {
	p := &PrivateFiles{
		names: map[string]bool{}, renamed: map[string]bool{}, rows: map[string]bool{}, seen: map[string]bool{},
	}
	if repo == nil {
		return p
	}
	if head, err := repo.Resolve("HEAD"); err == nil {
		revisions = append(slices.Clip(revisions), head)
	}
	revisions = slices.Compact(slices.Sorted(slices.Values(revisions)))
	revisions = slices.DeleteFunc(revisions, func(revision string) bool { return revision == "" })
	for _, revision := range revisions {
		p.addRevision(repo, revision)
	}
	if !repo.Bare {
		p.addWorktree(repo.Root)
	}
	p.findCopies(repo, revisions)
	return p
}

func (p *PrivateFiles) addRevision(repo *git.Repo, revision string) {
	entries, err := repo.Folder(revision, Dir)
	if err != nil {
		p.unknown = true
	}
	for _, entry := range entries {
		if entry.Path != path.Join(Dir, ConfigFile) {
			continue
		}
		content, err := repo.Blob(entry.ID, asset.MaxBytes)
		if err != nil || !entry.IsFile() {
			p.unknown = true
			continue
		}
		p.AddConfig(content)
	}
}

func (p *PrivateFiles) addWorktree(root string) {
	file := filepath.Join(root, Dir, ConfigFile)
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > asset.MaxBytes {
		p.unknown = true
		return
	}
	content, err := os.ReadFile(file)
	if err != nil {
		p.unknown = true
		return
	}
	p.AddConfig(content)
}

// AddConfig adds one version of config.yaml. If it does not load and may mark a
// list, every file that it names is private.
func (p *PrivateFiles) AddConfig(content []byte) {
	if p.seen[string(content)] {
		return
	}
	p.seen[string(content)] = true
	written := string(text.Decode(content))
	if !mentionsPrivate(written) {
		return
	}
	config, err := parseConfig(content)
	if err != nil {
		p.addBroken(written)
		return
	}
	p.configs = append(p.configs, config)
	for _, list := range config.Lists {
		if list.Private && list.File != "" {
			p.names[path.Base(list.File)] = true
		}
	}
}

// AddExcerpt adds the lines of a config that is not at hand whole, as in a diff
// from another repository. The mark may be outside them, so they are all taken
// to name private files.
func (p *PrivateFiles) AddExcerpt(lines string) {
	p.addBroken(lines)
	p.unknown = p.unknown || mentionsPrivate(lines)
}

func (p *PrivateFiles) addBroken(written string) {
	p.broken = append(p.broken, written)
	// Braces and commas belong either to the YAML or to a glob, so both are tried.
	for _, separators := range []string{`"'[]:`, `"'[]:{},`} {
		words := strings.FieldsFunc(written, func(r rune) bool {
			return unicode.IsSpace(r) || strings.ContainsRune(separators, r)
		})
		for _, word := range words {
			glob := strings.TrimPrefix(strings.TrimRight(word, ","), "./")
			if strings.HasSuffix(glob, "/") {
				glob += "**"
			}
			if strings.ContainsAny(glob, "*?{") {
				p.globs = append(p.globs, glob)
			}
		}
	}
}

// mentionsPrivate also accepts a misspelt `private`, which may be why a config does not load.
func mentionsPrivate(written string) bool {
	words := strings.FieldsFunc(strings.ToLower(written), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.Contains(word, "privat") || len(word) <= 9 && text.Distance(word, "private") <= 2
	})
}

// Follow records that a file was renamed or copied: if either path holds a
// private list, both do. It must not run at the same time as Holds.
func (p *PrivateFiles) Follow(from, to string) {
	if from != "" && to != "" && (p.Holds(from) || p.Holds(to)) {
		p.renamed[from] = true
		p.renamed[to] = true
	}
}

// Holds reports whether the file must reach a model by name only.
func (p *PrivateFiles) Holds(file string) bool {
	if file == path.Join(Dir, ReferenceFile) || strings.HasSuffix(file, "/"+path.Join(Dir, ReferenceFile)) {
		return true
	}
	if p == nil || file == "" || file == path.Join(Dir, ConfigFile) {
		return false
	}
	name := path.Base(file)
	if p.renamed[file] || p.names[name] || p.unknown && couldBeList(name) {
		return true
	}
	marksFile := func(config *Config) bool { return config.IsPrivate(file) }
	namesFile := func(written string) bool { return strings.Contains(written, name) }
	matchesFile := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
	return slices.ContainsFunc(p.configs, marksFile) ||
		slices.ContainsFunc(p.broken, namesFile) ||
		slices.ContainsFunc(p.globs, matchesFile)
}

// HoldsList reports whether any version marks this list, its file or its assets.
func (p *PrivateFiles) HoldsList(list List) bool {
	if list.Private || p.Holds(list.File) {
		return true
	}
	return p != nil && slices.ContainsFunc(p.configs, func(config *Config) bool {
		return slices.ContainsFunc(config.Lists, func(other List) bool {
			return other.Private && (other.Name == list.Name || other.Assets != "" && other.Assets == list.Assets)
		})
	})
}

// couldBeList reports whether a file's name is of a kind that lists are kept in.
func couldBeList(name string) bool {
	kinds := []string{
		"", ".csv", ".tsv", ".txt", ".json", ".jsonc", ".jsonl", ".yaml", ".yml", ".list", ".lst", ".dat", ".md",
	}
	return slices.Contains(kinds, strings.ToLower(path.Ext(name)))
}
