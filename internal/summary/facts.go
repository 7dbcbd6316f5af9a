package summary

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// How many names one fact lists, before "and N more".
const (
	mostNamesInReport = 20
	mostNamesInProse  = 5
)

const secretChange = " (a secret, so not shown)"

// facts is what code can tell about a change.
type facts struct {
	change  *bundle.Diff
	author  authorWords
	private *config.PrivateFiles
	// assets are the catalog's changes, in words.
	assets    []string
	omissions []report.Omission
	modules   []Module
	imports   []Import
	// list holds the architecture facts, the weightiest first.
	list []fact
	// breaking counts the public symbols that are removed or renamed.
	breaking   int
	deprecated int
}

// fact is a sentence that ends in a list.
type fact struct {
	// opening has a %s for the count of noun, as in "Removes %s".
	opening, noun string
	items         []string
}

// tell writes the fact with at most limit of its items.
func (f fact) tell(limit int) string {
	opening := fmt.Sprintf(f.opening, text.Count(len(f.items), f.noun))
	if limit == 0 {
		return opening + "."
	}
	return opening + ": " + text.ListSome(f.items, limit) + "."
}

func (f *facts) add(opening, noun string, items []string) {
	seen := map[string]bool{}
	items = slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
	if len(items) > 0 {
		f.list = append(f.list, fact{opening, noun, items})
	}
}

func (f *facts) sentences(limit int) []string {
	var sentences []string
	for _, one := range f.list {
		sentences = append(sentences, one.tell(limit))
	}
	return sentences
}

func gatherFacts(ctx context.Context, change *bundle.Diff, options Options) *facts {
	f := &facts{change: change, private: options.Private}
	f.author = f.readAuthorWords(options.Title)
	f.assets, f.omissions = f.tellAssets(options.Assets)
	f.findModules()
	for _, link := range change.Links(ctx) {
		f.imports = append(f.imports, Import{link.From, link.To, link.Kind})
	}
	public := f.readInterface()
	f.breaking, f.deprecated = len(public.removed)+len(public.renamed), len(public.deprecated)
	f.add("Removes %s", "public name", public.removed)
	f.add("Renames %s", "public name", public.renamed)
	f.add("Changes the signature of %s", "public function", public.reshaped)
	f.add("Deprecates, but keeps, %s", "public name", public.deprecated)
	f.addRuntimes()
	f.addFiles("Changes %s", "API description", describesAPI)
	f.addFiles("Changes the database with %s", "migration", classify.IsMigration)
	f.add("Changes %s", "default", append(public.defaults, f.changedValues(classify.Source)...))
	f.add("Changes %s", "setting", f.changedValues(classify.Config))
	f.add("Makes %s to the catalog", "change", slices.Clone(f.assets))
	f.addDependencies()
	f.addImports()
	f.add("Adds %s", "public name", public.added)
	f.add("Moves %s", "public name", public.moved)
	f.addMovesAndSubmodules()
	f.addFiles("Changes %s", "deployment file", classify.IsDeployment)
	f.addFiles("Changes %s", "CI file", classify.IsCI)
	return f
}

func (f *facts) withholds(file *bundle.File) bool {
	return f.isWithheld(file.Path) || f.isWithheld(file.PathBefore())
}

// name marks a path or identifier inside a sentence.
func name(s string) string {
	return "`" + strings.ReplaceAll(text.Shorten(text.OneLine(s), 120), "`", "'") + "`"
}

func moduleName(module string) string {
	if module == "." {
		return "the top folder"
	}
	return name(module)
}

func (f *facts) findModules() {
	byModule := map[string][]*bundle.File{}
	for _, file := range f.change.Files {
		if file.Kind == classify.Source && !file.CommentsOnly {
			byModule[path.Dir(file.Path)] = append(byModule[path.Dir(file.Path)], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byModule)) {
		module := Module{Name: dir, Change: f.change.ModuleChange(dir, byModule[dir])}
		for _, file := range byModule[dir] {
			module.add(file.Added, file.Removed)
		}
		f.modules = append(f.modules, module)
	}
}

// modulesTouched names the modules, the most changed first.
func (f *facts) modulesTouched(limit int) string {
	if len(f.modules) == 0 {
		return "No source code changes."
	}
	var names []string
	for _, module := range slices.SortedStableFunc(slices.Values(f.modules), func(a, b Module) int {
		return cmp.Compare(b.LinesAdded+b.LinesRemoved, a.LinesAdded+a.LinesRemoved)
	}) {
		names = append(names, moduleName(module.Name)+map[bundle.ChangeKind]string{bundle.Added: " (new)", bundle.Removed: " (removed)"}[module.Change])
	}
	if len(names) == 1 {
		return "The source changes stay within " + names[0] + "."
	}
	return fact{"The source changes touch %s", "module", names}.tell(limit)
}

func (f *facts) addImports() {
	items := map[bundle.ChangeKind][]string{}
	for _, link := range f.imports {
		verb := " now imports "
		if link.Change == bundle.Removed {
			verb = " no longer imports "
		}
		items[link.Change] = append(items[link.Change], moduleName(link.From)+verb+moduleName(link.To))
	}
	f.add("Adds %s between modules", "link", items[bundle.Added])
	f.add("Removes %s between modules", "link", items[bundle.Removed])
}

func fromTo(before, after, absent string) string {
	value := func(s string) string {
		if s == "" {
			return absent
		}
		return name(text.Shorten(s, 40))
	}
	return " from " + value(before) + " to " + value(after)
}

// valueChange words a new value, or for a secret only that there is one.
func valueChange(key, before, after, absent string) string {
	for _, value := range []string{before, after} {
		if inside := unquote(value); secret.MaskValue(key, inside) != inside || secret.Mask(value) != value {
			return secretChange
		}
	}
	return fromTo(before, after, absent)
}

func (f *facts) addFiles(opening, noun string, matches func(path string) bool) {
	var items []string
	for _, file := range f.change.Files {
		if file.Kind != classify.Test && file.Kind != classify.Vendored && file.Kind != classify.Docs && matches(file.Path) {
			items = append(items, name(file.Path)+map[diff.Status]string{diff.Added: " (new)", diff.Removed: " (removed)"}[file.Status])
		}
	}
	f.add(opening, noun, items)
}

func describesAPI(file string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	return slices.Contains([]string{"openapi", "swagger", "asyncapi"}, stem) && !syntax.Supported(file) ||
		slices.Contains([]string{".proto", ".graphql", ".thrift"}, path.Ext(file))
}

func (f *facts) addMovesAndSubmodules() {
	var moved, removed, submodules []string
	for _, file := range f.change.Files {
		switch {
		case file.IsSubmodule():
			submodules = append(submodules, name(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Renamed:
			moved = append(moved, name(file.OldPath)+" to "+name(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Removed:
			removed = append(removed, name(file.Path))
		}
	}
	f.add("Deletes %s", "source file", removed)
	f.add("Moves %s", "source file", moved)
	f.add("Changes %s", "submodule", submodules)
}

// leavesDesignAlone reports whether the change holds nothing but documents and
// their pictures, lock files or tests. A model that is asked anyway finds an
// effect where there is none.
func (f *facts) leavesDesignAlone() bool {
	kinds := map[classify.Kind]int{}
	for _, file := range f.change.Files {
		kinds[file.Kind]++
	}
	docsOnly := kinds[classify.Docs] > 0 && kinds[classify.Docs]+kinds[classify.Media] == len(f.change.Files)
	testsOnly := len(f.list) == 0 && kinds[classify.Test]+kinds[classify.Docs] == len(f.change.Files)
	return len(f.assets) == 0 && (docsOnly || testsOnly || kinds[classify.Lock] == len(f.change.Files))
}

func (f *facts) binaryOnly() bool {
	return !slices.ContainsFunc(f.change.Files, func(file *bundle.File) bool { return !file.Binary })
}
