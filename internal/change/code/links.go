package code

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/imports"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// Link is one module starting, or ceasing, to import another. A module is a
// folder of source files; the top folder is ".".
type Link struct {
	From, To string
	// Kind is Added or Removed.
	Kind change.Kind
}

// moduleFinder follows imports to the modules that they name.
type moduleFinder struct {
	*imports.Resolver
	contents *contentSource
	// changed holds the paths on both sides of the diff.
	changed map[string]bool
}

func newModuleFinder(d *Diff) *moduleFinder {
	m := &moduleFinder{Resolver: d.newResolver(), contents: d.contents, changed: map[string]bool{}}
	for _, file := range d.Files {
		m.changed[file.Path] = true
		m.changed[file.PathBefore()] = true
	}
	return m
}

// importChanges holds a file's imports on both sides, if they differ.
type importChanges struct {
	before, after []syntax.Import
	differ        bool
}

func compareImports(before, after []syntax.Import) importChanges {
	same := slices.EqualFunc(before, after, func(a, b syntax.Import) bool {
		return a.Path == b.Path && slices.Equal(a.Names, b.Names)
	})
	if same {
		return importChanges{before: after, after: after}
	}
	return importChanges{before, after, true}
}

// Links finds the imports between modules that the change adds or removes. An
// import is new only if no file of the module had it, changed or not.
func (d *Diff) Links(ctx context.Context) []Link {
	byModule := map[string][]*File{}
	importsChanged := map[string]bool{}
	for _, file := range d.Files {
		if file.Kind != classify.Source || !file.Parsed {
			continue
		}
		for _, module := range slices.Compact([]string{path.Dir(file.PathBefore()), path.Dir(file.Path)}) {
			byModule[module] = append(byModule[module], file)
			importsChanged[module] = importsChanged[module] || file.imports.differ
		}
	}
	var links []Link
	var finder *moduleFinder
	for _, module := range slices.Sorted(maps.Keys(byModule)) {
		if !importsChanged[module] {
			continue
		}
		if finder == nil {
			finder = newModuleFinder(d)
		}
		for target, kind := range finder.changedTargets(ctx, module, byModule[module]) {
			links = append(links, Link{module, target, kind})
		}
	}
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To))
	})
	return links
}

// changedTargets returns the modules that module starts or ceases to import. files
// are those that the change touches in it.
func (m *moduleFinder) changedTargets(ctx context.Context, module string, files []*File) map[string]change.Kind {
	before := map[string]string{}
	after := map[string]string{}
	for _, file := range files {
		if path.Dir(file.PathBefore()) == module && file.Status != diff.Copied {
			m.collect(before, file.PathBefore(), file.imports.before)
		}
		if path.Dir(file.Path) == module {
			m.collect(after, file.Path, file.imports.after)
		}
	}
	changed := map[string]change.Kind{}
	for target := range after {
		if before[target] == "" {
			changed[target] = change.Added
		}
	}
	for target := range before {
		if after[target] == "" {
			changed[target] = change.Removed
		}
	}
	m.dropExistingImports(ctx, module, changed)
	return changed
}

// collect maps each module that file imports to the import as it is written.
func (m *moduleFinder) collect(targets map[string]string, file string, written []syntax.Import) {
	for _, imported := range written {
		for _, target := range m.Resolve(file, imported) {
			if !target.IsMissing && target.Folder() != path.Dir(file) && isCode(target) {
				targets[target.Folder()] = imported.Path
			}
		}
	}
}

// isCode rules out an imported style sheet or picture.
func isCode(target imports.Target) bool {
	return target.IsFolder || syntax.Supported(target.Path)
}

// dropExistingImports removes the targets that an unchanged file of the module imports.
func (m *moduleFinder) dropExistingImports(ctx context.Context, module string, changed map[string]change.Kind) {
	for _, name := range m.Files(module) {
		file := path.Join(module, name)
		if len(changed) == 0 {
			return
		}
		if m.changed[file] || !syntax.Supported(file) || classify.Path(file) != classify.Source {
			continue
		}
		content, err := m.contents.unchanged(file)
		if err != nil || !mayImport(content, module, changed) {
			continue
		}
		if parsed, err := syntax.Parse(ctx, file, text.DecodeSource(content)); err == nil {
			existing := map[string]string{}
			m.collect(existing, file, parsed.Imports)
			maps.DeleteFunc(changed, func(target string, _ change.Kind) bool { return existing[target] != "" })
		}
	}
}

// mayImport is a quick test that saves parsing a file which names none of the targets. A
// source root, or a folder above the module, can be imported without its name.
func mayImport(content []byte, module string, targets map[string]change.Kind) bool {
	lower := bytes.ToLower(content)
	for target := range targets {
		name := strings.ToLower(path.Base(target))
		isAbove := target == "." || strings.HasPrefix(module, target+"/")
		isSourceRoot := name == "src" || name == "lib" || name == "include"
		if isAbove || isSourceRoot || bytes.Contains(lower, []byte(name)) {
			return true
		}
	}
	return false
}

// ModuleChange says whether the change adds or removes a module as a whole, or
// else modifies it. With no repository, it cannot tell.
func (d *Diff) ModuleChange(module string, files []*File) change.Kind {
	arrived := 0
	left := 0
	for _, file := range files {
		switch {
		case file.Status == diff.Removed:
			left++
		case file.Status == diff.Added || path.Dir(file.PathBefore()) != module:
			arrived++
		}
	}
	allAlike := arrived == len(files) || left == len(files)
	if !allAlike || d.contents.tree == "" || module == "." || !isInsideTree(module) {
		return change.Modified
	}
	entries, err := d.contents.repo.Folder(d.contents.tree, module)
	if err != nil {
		return change.Modified
	}
	for _, entry := range entries {
		_, changed := slices.BinarySearchFunc(d.Files, entry.Path, func(f *File, name string) int {
			return cmp.Compare(f.Path, name)
		})
		if !changed && entry.IsFile() && classify.Path(entry.Path) == classify.Source {
			return change.Modified
		}
	}
	if left > 0 {
		return change.Removed
	}
	return change.Added
}

// Imports are the file's imports after the change, if it was parsed.
func (f *File) Imports() []syntax.Import {
	return f.imports.after
}
