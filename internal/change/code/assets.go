package code

import (
	"cmp"
	"slices"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/manifest"
)

// Changes returns the diff's changes to the built-in types among those given.
func (d *Diff) Changes(types []string) []change.Change {
	isUnwanted := func(c change.Change) bool { return !slices.Contains(types, c.Type) }
	changes := pairRenamedVariables(slices.DeleteFunc(d.Surfaces.Assets(), isUnwanted))
	if slices.Contains(types, config.FileType) {
		changes = append(changes, d.fileChanges()...)
	}
	if slices.Contains(types, config.ChangesetType) && len(d.Files)+len(d.Commits) > 0 {
		changes = append(changes, change.NewChangeset(d.Commits, d.fileChanges()))
	}
	if slices.Contains(types, config.ImportType) {
		changes = append(changes, d.importChanges()...)
	}
	if slices.Contains(types, config.SymbolType) {
		changes = append(changes, d.symbolChanges()...)
	}
	if slices.Contains(types, config.DependencyType) {
		for _, c := range d.Dependencies {
			old := dependencyAsset(cmp.Or(c.OldPath, c.Path), c.Before)
			current := dependencyAsset(c.Path, c.After)
			changes = append(changes, builtInChange(config.DependencyType, c.Kind, old, current))
		}
	}
	change.Sort(changes)
	return changes
}

// builtInChange keeps the kind that the diff found. The names of built-in assets hold a
// path, so change.New would take a move for a rename.
func builtInChange(assetType string, kind change.Kind, old, current *asset.Asset) change.Change {
	c := change.New(assetType, old, current)
	c.Kind = kind
	return c
}

func (d *Diff) fileChanges() []change.Change {
	changes := make([]change.Change, len(d.Files))
	for i, file := range d.Files {
		changes[i] = fileChange(file)
	}
	return changes
}

func fileChange(file *File) change.Change {
	at := func(path string, added, removed int) *asset.Asset {
		return &asset.Asset{Name: path, Path: path, Line: 1, Definition: asset.NewMap(
			asset.Field{Key: "kind", Value: asset.NewString(string(file.Kind))},
			asset.Field{Key: "added", Value: asset.NewInt(added)},
			asset.Field{Key: "removed", Value: asset.NewInt(removed)},
		)}
	}
	counted := at(file.Path, file.Added, file.Removed)
	switch file.Status {
	case diff.Added, diff.Copied:
		return change.New(config.FileType, nil, counted)
	case diff.Removed:
		return change.New(config.FileType, counted, nil)
	}
	return change.New(config.FileType, at(file.PathBefore(), 0, 0), counted)
}

func dependencyAsset(path string, dependency *manifest.Dependency) *asset.Asset {
	if dependency == nil {
		return nil
	}
	definition := asset.NewMap(
		asset.Field{Key: "version", Value: asset.NewString(dependency.Version)},
		asset.Field{Key: "ecosystem", Value: asset.NewString(string(dependency.Ecosystem))},
		asset.Field{Key: "dev", Value: asset.NewBool(dependency.Dev)},
		asset.Field{Key: "indirect", Value: asset.NewBool(dependency.Indirect)},
		asset.Field{Key: "options", Value: asset.NewString(dependency.Options)},
	)
	return &asset.Asset{Name: path + "::" + dependency.Name, Path: path, Line: dependency.Line, Definition: definition}
}
