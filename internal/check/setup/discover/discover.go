// Package discover finds the catalogs in a repository, and proposes the asset
// types that read them.
package discover

import (
	"context"
	"path"
	"slices"

	"example.com/recount/internal/change/schema"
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

// IsKnownKind reports whether the type is of a format, or has a name, that others depend on.
func (t Type) IsKnownKind() bool { return t.Pack != "" || isCatalogWord(t.Name) }

// Files counts the files that hold the type's assets.
func (t Type) Files() int {
	paths := map[string]bool{}
	for _, found := range t.Assets {
		paths[found.Path] = true
	}
	return len(paths)
}

// finder is one search of a tree.
type finder struct {
	repo *git.Repo
	// entries is the whole tree, and files those of it that may be JSON or YAML.
	entries []git.Entry
	files   []*file
	result  Result
}

// Find looks through a commit or tree.
func Find(ctx context.Context, repo *git.Repo, tree string) (*Result, error) {
	entries, err := repo.Tree(tree)
	if err != nil {
		return nil, err
	}
	f := &finder{repo: repo, entries: entries}
	f.result.CodeFiles = CountCode(entries)
	if err := f.readFiles(ctx); err != nil {
		return nil, err
	}
	if err := f.findFormats(); err != nil {
		return nil, err
	}
	f.findByShape()
	f.findLists()
	f.gatherAssets()
	f.reportUnread()
	return &f.result, ctx.Err()
}

// CountCode counts the files of a program or library. Queries and the scripts that tend a
// catalog do not count.
func CountCode(entries []git.Entry) int {
	isTooling := func(folder string) bool {
		return slices.Contains([]string{"scripts", "script", "tools", "hack", "ci"}, folder)
	}
	count := 0
	for _, entry := range entries {
		isCode := classify.Path(entry.Path) == classify.Source &&
			!slices.Contains([]string{"", ".sql", ".sh", ".proto"}, path.Ext(entry.Path)) && !mayBeJSON(entry.Path)
		if isCode && !slices.ContainsFunc(folders(entry.Path), isTooling) || classify.IsMigration(entry.Path) {
			count++
		}
	}
	return count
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
// reports the files that they exclude and no other type reads.
func (f *finder) gatherAssets() {
	var excluded []string
	for i := range f.result.Types {
		t := &f.result.Types[i]
		for _, source := range t.Sources {
			excluded = append(excluded, source.Exclude...)
		}
		// A selector cannot find the assets of these formats, so their finders have read them.
		if t.Pack == "openapi" || t.Pack == "protobuf" {
			continue
		}
		t.Assets = nil
		for _, source := range t.Sources {
			covered := slices.DeleteFunc(slices.Clone(f.files), func(candidate *file) bool {
				return !source.Covers(candidate.path) || f.read(candidate) == nil
			})
			t.Assets = append(t.Assets, extract(source, covered)...)
		}
		describes := func(found asset.Asset) bool { return schema.Describes(found.Definition) }
		if t.Pack == "" && slices.ContainsFunc(t.Assets, describes) {
			for _, source := range t.Sources {
				source.Compare = "json-schema"
			}
		}
	}
	for _, glob := range slices.Compact(slices.Sorted(slices.Values(excluded))) {
		if !f.isCovered(glob) {
			f.omit(glob, "it seems to be no part of the catalog, so the config excludes it")
		}
	}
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
