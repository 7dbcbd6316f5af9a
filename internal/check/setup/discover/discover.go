// Package discover finds the catalogs in a repository, and proposes the asset
// types that read them.
package discover

import (
	"context"
	"errors"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
)

// Result is what a repository holds.
type Result struct {
	Types []Type
	// Lists are the files that look like reference lists.
	Lists []config.List
	// CodeFiles counts the files of source code.
	CodeFiles int
	// Omissions are files that look like catalogs but are left out.
	Omissions []report.Omission
}

// Type is a proposed asset type.
type Type struct {
	Name string
	// Pack names the format that was recognised, or is "" for a catalog that
	// was found by its shape alone.
	Pack    string
	Sources []*asset.Source
	Assets  []asset.Asset
}

// Files counts the files that hold the type's assets.
func (t Type) Files() int {
	paths := map[string]bool{}
	for _, found := range t.Assets {
		paths[found.Path] = true
	}
	return len(paths)
}

// file is a JSON or YAML file of the repository.
type file struct {
	path, id string
	// ignored files, such as tests and tools' settings, are never catalogs.
	ignored bool
	// claimed files belong to a recognised format.
	claimed bool
	// Exactly one of document and err is set once the file has been read.
	document *asset.Document
	err      error
}

// finder is one search of a tree.
type finder struct {
	repo   *git.Repo
	files  []*file
	result Result
}

// Find looks through a commit or tree.
func Find(ctx context.Context, repo *git.Repo, tree string) (*Result, error) {
	entries, err := repo.Tree(tree)
	if err != nil {
		return nil, err
	}
	f := &finder{repo: repo}
	var tables []git.Entry
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, entry := range entries {
		kind := classify.Path(entry.Path)
		if kind == classify.Source {
			f.result.CodeFiles++
		}
		if entry.IsFile() && isPeopleTable(entry.Path) && !isIgnored(entry.Path, kind) {
			tables = append(tables, entry)
		}
		if !entry.IsFile() || extensions(entry.Path) == "" {
			continue
		}
		candidate := &file{path: entry.Path, id: entry.ID, ignored: isIgnored(entry.Path, kind)}
		f.files = append(f.files, candidate)
		if !candidate.ignored {
			group.Go(func() error {
				f.read(candidate)
				return groupCtx.Err()
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := f.findFormats(); err != nil {
		return nil, err
	}
	f.findByShape()
	f.findLists(tables)
	f.gatherAssets()
	f.reportUnread()
	return &f.result, ctx.Err()
}

// read parses a file on first use, and returns nil if it cannot be read.
func (f *finder) read(candidate *file) *asset.Document {
	if candidate.document != nil || candidate.err != nil {
		return candidate.document
	}
	content, err := f.repo.Blob(candidate.id, asset.MaxBytes)
	switch {
	case errors.Is(err, git.ErrTooLarge):
		candidate.err = asset.TooLarge()
	case err != nil:
		candidate.err = err
	default:
		candidate.document, candidate.err = asset.Parse(content, asset.FormatOf(candidate.path, content))
	}
	return candidate.document
}

// unclaimed returns the readable files that may yet be catalogs.
func (f *finder) unclaimed() []*file {
	return slices.DeleteFunc(slices.Clone(f.files), func(candidate *file) bool {
		return candidate.ignored || candidate.claimed || candidate.document == nil
	})
}

func (f *finder) omit(subject, reason string) {
	f.result.Omissions = append(f.result.Omissions, report.Omission{Subject: subject, Reason: reason})
}

// gatherAssets takes each type's assets from what its globs cover in the end, and
// reports what they exclude.
func (f *finder) gatherAssets() {
	for i := range f.result.Types {
		t := &f.result.Types[i]
		t.Assets = nil
		var excluded []string
		for _, source := range t.Sources {
			covered := slices.DeleteFunc(slices.Clone(f.files), func(candidate *file) bool {
				return !source.Covers(candidate.path) || f.read(candidate) == nil
			})
			t.Assets = append(t.Assets, extract(source, covered)...)
			excluded = append(excluded, source.Exclude...)
		}
		for _, glob := range excluded {
			f.omit(glob, "it seems to be no part of the catalog, so the config excludes it")
		}
	}
}

// reportUnread names the broken files that no type covers: the audit reports
// the others.
func (f *finder) reportUnread() {
	for _, candidate := range f.files {
		covers := func(source *asset.Source) bool { return source.Covers(candidate.path) }
		covered := slices.ContainsFunc(f.result.Types, func(t Type) bool { return slices.ContainsFunc(t.Sources, covers) })
		if candidate.err != nil && !candidate.ignored && !covered {
			f.omit(candidate.path,
				"it cannot be read ("+candidate.err.Error()+"); if it is a catalog, fix it before init")
		}
	}
}

func isIgnored(file string, kind classify.Kind) bool {
	if kind == classify.Lock || kind == classify.Vendored || kind == classify.Generated || classify.IsCI(file) ||
		strings.HasPrefix(file, ".") || strings.Contains(file, "/.") {
		return true
	}
	// Folders named for specifications hold tests in code, but catalogs in data.
	if kind == classify.Test {
		unspecified := strings.NewReplacer("specs", "x", "spec", "x").Replace(file)
		return classify.Path(unspecified) == classify.Test
	}
	return false
}

// extensions is the glob for the extensions of a file's format, or "" if it is
// neither JSON nor YAML.
func extensions(file string) string {
	extension := path.Ext(file)
	switch strings.ToLower(extension) {
	case ".yaml", ".yml":
		if extension == strings.ToLower(extension) {
			return ".{yaml,yml}"
		}
		return extension
	case ".json", ".jsonc":
		return extension
	}
	return ""
}

func stem(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// extract returns the assets that a source finds in these files.
func extract(source *asset.Source, files []*file) []asset.Asset {
	var assets []asset.Asset
	for _, from := range files {
		found, _ := source.Extract(from.path, from.document)
		assets = append(assets, found...)
	}
	return assets
}

// countDuplicates counts the assets whose name an earlier one has.
func countDuplicates(assets []asset.Asset) int {
	seen := map[[2]string]bool{}
	for _, found := range assets {
		seen[[2]string{found.Scope, found.Name}] = true
	}
	return len(assets) - len(seen)
}

// template compiles a template that is known to be valid; "" gives nil.
func template(text string) *asset.Template {
	if text == "" {
		return nil
	}
	compiled, _ := asset.ParseTemplate(text)
	return compiled
}

// add takes in a source and the assets that it finds in these files.
func (t *Type) add(source *asset.Source, files []*file) {
	t.Sources = append(t.Sources, source)
	t.Assets = append(t.Assets, extract(source, files)...)
}
