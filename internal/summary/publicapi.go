package summary

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/lang"
)

// apiChanges holds the changes that code outside the project could notice, each
// worded as an item of a list.
type apiChanges struct {
	added, removed, renamed, moved, deprecated []string
	// signatures and defaults are about functions that are still there.
	signatures, defaults []string

	redefinitions map[moduleSymbol]redefinition
	// newPaths maps the old path of a renamed file to its new one.
	newPaths map[string]string
}

func (f *facts) findAPIChanges() *apiChanges {
	api := &apiChanges{redefinitions: findRedefinitions(f.changes), newPaths: map[string]string{}}
	kinds := map[string]classify.Kind{}
	for _, file := range f.changes.Files {
		kinds[file.Path] = file.Kind
		kinds[file.PathBefore()] = file.Kind
		api.newPaths[file.OldPath] = file.Path
	}
	for c := range outermost(f.changes.Symbols) {
		if kinds[c.Path] == classify.Source && !f.isWithheld(c.Path) && !f.isWithheld(c.OldPath) {
			api.addSymbol(c)
		}
	}
	api.addWithdrawnNames(f.changes.Files)
	return api
}

func (api *apiChanges) addSymbol(c code.SymbolChange) {
	if c.Overload && (c.Kind == change.Added || lang.Of(c.Path).OverloadsAreStubs) {
		return
	}
	oldPath := cmp.Or(c.OldPath, c.Path)
	wasPublic := c.Before != nil && c.Before.Public && isExposed(oldPath)
	isPublic := c.After != nil && c.After.Public && isExposed(c.Path)
	if !wasPublic {
		if isPublic {
			api.added = append(api.added, codeSpan(c.After.Name))
		}
		return
	}
	oldName := codeSpan(c.Before.Name)
	if c.Overload {
		api.signatures = append(api.signatures, oldName+" (loses an overload)")
		return
	}
	losesDefinition := c.After == nil || c.Kind == change.Renamed
	if losesDefinition && api.acceptRedefinition(oldPath, c.Before.Name, c.Before.Deprecated) {
		return
	}
	switch {
	case !isPublic && c.Before.Deprecated:
		api.removed = append(api.removed, oldName+" (deprecated earlier)")
	case !isPublic:
		api.removed = append(api.removed, oldName)
	case c.Kind == change.Renamed && code.ShortName(c.Before.Name) == code.ShortName(c.After.Name):
		api.moved = append(api.moved, oldName+" to "+codeSpan(c.After.Name))
	case c.Kind == change.Renamed:
		api.renamed = append(api.renamed, oldName+" to "+codeSpan(c.After.Name))
	default:
		api.addMove(c, oldPath)
		api.compareSignatures(c.Before, c.After, lang.Of(c.Path))
	}
}

// addMove records a symbol that went to another file, unless its users cannot
// tell or the whole file moved, which is reported once.
func (api *apiChanges) addMove(c code.SymbolChange, oldPath string) {
	samePackage := lang.Of(c.Path).Modules.Unit == lang.FolderUnit && path.Dir(oldPath) == path.Dir(c.Path)
	if oldPath != c.Path && !samePackage && api.newPaths[oldPath] != c.Path {
		api.moved = append(api.moved, codeSpan(c.After.Name)+" to "+codeSpan(c.Path))
	}
}

// acceptRedefinition reports whether a name whose definition is gone still works,
// as through an alias. If that alias deprecates the name, it records so.
func (api *apiChanges) acceptRedefinition(file, symbol string, wasDeprecated bool) bool {
	redefined, found := api.redefinitions[symbolIn(file, symbol)]
	if redefined.deprecated && !wasDeprecated {
		api.deprecated = append(api.deprecated, codeSpan(symbol))
	}
	return found
}

// addWithdrawnNames adds the constants and re-exports that a file stops offering.
func (api *apiChanges) addWithdrawnNames(files []*code.File) {
	reported := map[string]bool{}
	for _, item := range slices.Concat(api.removed, api.renamed, api.deprecated) {
		reported[strings.Fields(item)[0]] = true
	}
	for _, file := range files {
		for _, name := range file.Withdrawn {
			if file.Kind != classify.Source || !isExposed(file.PathBefore()) || reported[codeSpan(name)] {
				continue
			}
			if !api.acceptRedefinition(file.PathBefore(), name, false) {
				api.removed = append(api.removed, codeSpan(name))
			}
		}
	}
}

// outermost yields the changes except those that only follow from their class
// being added, removed, renamed or moved.
func outermost(changes []code.SymbolChange) iter.Seq[code.SymbolChange] {
	type key struct {
		path, name string
		kind       change.Kind
	}
	return func(yield func(code.SymbolChange) bool) {
		containers := map[key]bool{}
		for _, c := range changes {
			symbol := c.Symbol()
			parent := strings.TrimRight(strings.TrimSuffix(symbol.Name, code.ShortName(symbol.Name)), ". >")
			if c.Kind != change.Modified && !symbol.Kind.Callable() {
				containers[key{c.Path, symbol.Name, c.Kind}] = true
			}
			if !containers[key{c.Path, parent, c.Kind}] && !yield(c) {
				return
			}
		}
	}
}

var unexposedFolders = []string{
	"internal", "examples", "example", "samples", "scripts", "tools", "bin", "docs", "benchmarks", "sandbox",
}

// isExposed reports whether other projects are meant to use the file.
func isExposed(file string) bool {
	return !slices.ContainsFunc(strings.Split(file, "/"), func(part string) bool {
		private := strings.HasPrefix(part, "_") && !strings.HasPrefix(part, "__")
		return private || slices.Contains(unexposedFolders, part)
	})
}
