package summary

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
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
	maxNamesInReport = 20
	maxNamesInProse  = 5
)

const migrationNoun = "migration"

// facts is what code can tell about a change.
type facts struct {
	changes *code.Diff
	author  authorText
	private *config.PrivateFiles
	// assets are the catalog's changes, in words.
	assets    []string
	omissions []report.Omission
	modules   []Module
	imports   []Import
	// architecture holds the facts about the design, the most important first.
	architecture []fact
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

// sentence words the fact with at most limit of its items.
func (f fact) sentence(limit int) string {
	opening := fmt.Sprintf(f.opening, text.Count(len(f.items), f.noun))
	if limit == 0 {
		return opening + "."
	}
	return opening + ": " + text.ListSome(f.items, limit) + "."
}

// add records a fact if it has any items, and drops repeats among them.
func (f *facts) add(opening, noun string, items []string) {
	seen := map[string]bool{}
	items = slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
	if len(items) > 0 {
		f.architecture = append(f.architecture, fact{opening, noun, items})
	}
}

func (f *facts) sentences(limit int) []string {
	var sentences []string
	for _, one := range f.architecture {
		sentences = append(sentences, one.sentence(limit))
	}
	return sentences
}

func gatherFacts(ctx context.Context, changes *code.Diff, options Options) *facts {
	f := &facts{changes: changes, private: options.Private}
	f.author = f.readAuthorText(options.Title)
	f.assets, f.omissions = f.describeAssets(options.Assets)
	f.findModules()
	for _, link := range changes.Links(ctx) {
		f.imports = append(f.imports, Import{link.From, link.To, link.Kind})
	}
	public := f.findAPIChanges()
	f.breaking = len(public.removed) + len(public.renamed)
	f.deprecated = len(public.deprecated)

	// The order of these calls is the order of importance.
	f.add("Removes %s", "public name", public.removed)
	f.add("Renames %s", "public name", public.renamed)
	f.add("Changes the signature of %s", "public function", public.signatures)
	f.add("Deprecates, but keeps, %s", "public name", public.deprecated)
	f.addRuntimes()
	f.addFiles("Changes %s", "API description", describesAPI)
	f.addFiles("Changes the database with %s", migrationNoun, classify.IsMigration)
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

// codeSpan marks a path or identifier inside a sentence.
func codeSpan(s string) string {
	return "`" + strings.ReplaceAll(text.Shorten(text.OneLine(s), 120), "`", "'") + "`"
}

func (f *facts) addFiles(opening, noun string, matches func(path string) bool) {
	var items []string
	for _, file := range f.changes.Files {
		isProduct := file.Kind != classify.Test && file.Kind != classify.Vendored && file.Kind != classify.Docs
		if isProduct && matches(file.Path) {
			items = append(items, codeSpan(file.Path)+statusSuffix(file.Status == diff.Added, file.Status == diff.Removed))
		}
	}
	f.add(opening, noun, items)
}

func statusSuffix(added, removed bool) string {
	switch {
	case added:
		return " (new)"
	case removed:
		return " (removed)"
	}
	return ""
}

func describesAPI(file string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	return slices.Contains([]string{"openapi", "swagger", "asyncapi"}, stem) && !syntax.Supported(file) ||
		slices.Contains([]string{".proto", ".graphql", ".thrift"}, path.Ext(file))
}

func (f *facts) addMovesAndSubmodules() {
	var moved, removed, submodules []string
	for _, file := range f.changes.Files {
		switch {
		case file.IsSubmodule():
			submodules = append(submodules, codeSpan(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Renamed:
			moved = append(moved, codeSpan(file.OldPath)+" to "+codeSpan(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Removed:
			removed = append(removed, codeSpan(file.Path))
		}
	}
	f.add("Deletes %s", "source file", removed)
	f.add("Moves %s", "source file", moved)
	f.add("Changes %s", "submodule", submodules)
}

// cannotAffectDesign reports whether the change holds nothing but documents and
// their pictures, lock files or tests. A model that is asked anyway finds an
// effect where there is none.
func (f *facts) cannotAffectDesign() bool {
	kinds := map[classify.Kind]int{}
	for _, file := range f.changes.Files {
		kinds[file.Kind]++
	}
	docsOnly := kinds[classify.Docs] > 0 && kinds[classify.Docs]+kinds[classify.Media] == len(f.changes.Files)
	testsOnly := len(f.architecture) == 0 && kinds[classify.Test]+kinds[classify.Docs] == len(f.changes.Files)
	locksOnly := kinds[classify.Lock] == len(f.changes.Files)
	return len(f.assets) == 0 && (docsOnly || testsOnly || locksOnly)
}

func (f *facts) binaryOnly() bool {
	return !slices.ContainsFunc(f.changes.Files, func(file *code.File) bool { return !file.Binary })
}

// isWithheld reports whether a file's content must not be shown, because it holds
// secrets or a private reference list.
func (f *facts) isWithheld(path string) bool {
	return secret.IsFile(path) || f.private.Holds(path)
}

// withholds is isWithheld for either of a changed file's paths.
func (f *facts) withholds(file *code.File) bool {
	return f.isWithheld(file.Path) || f.isWithheld(file.PathBefore())
}
