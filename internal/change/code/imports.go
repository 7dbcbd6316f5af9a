package code

import (
	"bytes"
	"path"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/imports"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// headStore is the head of a change, as an imports.Store.
type headStore struct {
	contents *contentSource
}

// Read implements imports.Store.
func (s headStore) Read(file string) []byte {
	content, _ := s.contents.unchanged(file)
	return content
}

// List implements imports.Store.
func (s headStore) List(dir string) (files, folders []string) {
	if s.contents.tree == "" {
		return nil, nil
	}
	if dir == "." {
		dir = ""
	}
	entries, _ := s.contents.repo.Folder(s.contents.tree, dir)
	for _, entry := range entries {
		if entry.Mode == git.ModeFolder {
			folders = append(folders, path.Base(entry.Path))
		} else {
			files = append(files, path.Base(entry.Path))
		}
	}
	return files, folders
}

// Paths implements imports.Store.
func (s headStore) Paths() []string {
	if s.contents.tree == "" {
		return nil
	}
	entries, _ := s.contents.repo.Tree(s.contents.tree)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = entry.Path
	}
	return paths
}

// newResolver sees the files of the head, and the paths on both sides of the diff.
func (d *Diff) newResolver() *imports.Resolver {
	resolver := imports.NewResolver(headStore{d.contents})
	for _, file := range d.Files {
		resolver.AddFile(file.PathBefore(), false)
		resolver.AddFile(file.Path, file.Status != diff.Removed)
	}
	return resolver
}

// importChanges lists the imports that the changed files gain and lose. One that only
// follows a renamed file, at either end, is renamed.
func (d *Diff) importChanges() []change.Change {
	resolver := d.newResolver()
	newPaths := map[string]string{}
	for _, file := range d.Files {
		if file.Status == diff.Renamed {
			newPaths[file.OldPath] = file.Path
		}
	}
	var changes []change.Change
	for _, file := range d.Files {
		if !file.imports.differ && file.Status != diff.Renamed {
			continue
		}
		before := importAssets(resolver, file.PathBefore(), file.imports.before)
		after := importAssets(resolver, file.Path, file.imports.after)
		for target, old := range before {
			if after[target] == nil && newPaths[target] != "" {
				target = newPaths[target]
			}
			current := after[target]
			delete(after, target)
			if current == nil || current.Name != old.Name {
				changes = append(changes, change.New(config.ImportType, old, current))
			}
		}
		for _, current := range after {
			changes = append(changes, change.New(config.ImportType, nil, current))
		}
	}
	return changes
}

// importAssets returns a file's imports by their targets, each at its first line.
func importAssets(resolver *imports.Resolver, file string, written []syntax.Import) map[string]*asset.Asset {
	assets := map[string]*asset.Asset{}
	for _, imported := range written {
		targets := resolver.Resolve(file, imported)
		isExternal := len(targets) == 0
		if isExternal {
			targets = []imports.Target{{Path: imported.Path}}
		}
		for _, target := range targets {
			if assets[target.Path] == nil && target.Path != file {
				assets[target.Path] = importAsset(file, target.Path, imported.Line, isExternal)
			}
		}
	}
	return assets
}

func importAsset(from, to string, line int, isExternal bool) *asset.Asset {
	return &asset.Asset{Name: from + " -> " + to, Path: from, Line: line, Definition: asset.NewMap(
		asset.Field{Key: "from", Value: asset.NewString(from)},
		asset.Field{Key: "to", Value: asset.NewString(to)},
		asset.Field{Key: "external", Value: asset.NewBool(isExternal)},
	)}
}

// importLine is how an import starts in most languages.
var importLine = text.LazyRegexp(
	`^(import\b|from\s+\S+\s+import\b|using\s+[A-Z]|#\s*(include|import)\b)|\brequire\b\s*\(?['"]`,
)

// importGaps names the files that could not be parsed, and seem to gain an import.
func (d *Diff) importGaps() []surface.Gap {
	var gaps []surface.Gap
	for _, file := range d.Files {
		if file.Parsed || file.Kind != classify.Source || !lang.Of(file.Path).Programming {
			continue
		}
		for mark, line := range file.Lines() {
			if mark == '+' && importLine().Match(bytes.TrimSpace(line)) {
				gaps = append(gaps, surface.Gap{
					Place:  surface.Place{File: file.Path},
					Reason: "its imports were not read, because its language is not parsed or it is too large",
				})
				break
			}
		}
	}
	return gaps
}
