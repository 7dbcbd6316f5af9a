package summary

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/config"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/report"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/classify"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/fact"
)

// How many names one fact lists, before "and N more".
const (
	maxNamesInReport = 20
	maxNamesInProse  = 5
)

// facts is what code can tell about a change.
type facts struct {
	changes  *code.Diff
	declared *declared.Account
	private  *config.PrivateFiles
	// assets are the catalog's changes, in words.
	assets    []string
	omissions []report.Omission
	modules   []Module
	imports   []Import
	// architecture holds the facts about the design, the most important first.
	architecture []fact.Fact
	routes       fact.Routes
	migrations   fact.Migrations
	settings     []surfaces.Change[setting.Setting]
	// whyHidden returns a note to stand in the place of a value that may not be quoted.
	whyHidden func(setting.Setting) string
	names     *apiChanges
	// attention holds the items that need no model.
	attention []attention.Item
}

// add records a fact if it has any items.
func (f *facts) add(opening, noun string, items []string) {
	f.addFacts(fact.New(opening, noun, items))
}

func (f *facts) addFacts(all ...fact.Fact) {
	for _, one := range all {
		if len(one.Items) > 0 {
			f.architecture = append(f.architecture, one)
		}
	}
}

func (f *facts) sentences(limit int) []string {
	var sentences []string
	for _, one := range f.architecture {
		sentences = append(sentences, one.Sentence(limit))
	}
	return sentences
}

func gatherFacts(ctx context.Context, changes *code.Diff, options Options) *facts {
	f := &facts{changes: changes, private: options.Private}
	f.declared = declared.Read(changes, declared.Input{
		Title: options.Title, Description: options.Description, Withholds: f.withholds,
	})
	f.assets, f.omissions = f.describeAssets(options.Assets)
	f.omissions = append(f.omissions, f.declared.Omissions...)
	f.findModules()
	for _, link := range changes.Links(ctx) {
		// A package's tests may declare its name too, but the product does not import them.
		if classify.Path(link.To+"/a.java") != classify.Test {
			f.imports = append(f.imports, Import{link.From, link.To, link.Kind})
		}
	}
	public := f.findAPIChanges()
	f.names = public
	f.routes = fact.AboutRoutes(changes.Surfaces.Routes)
	f.migrations = fact.AboutMigrations(changes.Surfaces.Migrations)
	permissions := fact.AboutPermissions(changes.Surfaces.Permissions)
	f.findSettings(catalogFiles(options.Assets))
	settings := fact.AboutSettings(f.settings, f.whyHidden)

	// The order of these calls is the order of importance.
	f.addFacts(f.routes.LostGuards, permissions.Widened, f.migrations.DataLoss, f.migrations.Edited)
	f.addFacts(f.routes.Removed, f.routes.Moved)
	f.add("Removes %s", "public name", public.removed)
	f.add("Renames %s", "public name", public.renamed)
	f.add("Changes the signature of %s", "public function", public.signatures)
	f.add("Deprecates, but keeps, %s", "public name", public.deprecated)
	f.addRuntimes()
	f.addFiles("Changes %s", "API description", describesAPI)
	f.addFacts(f.migrations.Added, f.migrations.Deleted)
	f.addFacts(slices.Concat(settings.Removed, settings.Renamed, settings.Required, settings.Changed)...)
	f.add("Changes %s", "default argument", public.defaults)
	f.add("Makes %s to the catalog", "change", slices.Clone(f.assets))
	f.addDependencies()
	f.addImages()
	f.addFacts(f.routes.Added, f.routes.GainedGuards, permissions.Removed, permissions.Changed)
	f.addFacts(settings.Added...)
	f.addImports()
	f.add("Adds %s", "public name", public.added)
	f.add("Moves %s", "public name", public.moved)
	f.addMovesAndSubmodules()
	f.addFacts(fact.AboutWording(changes.Surfaces.Wording))
	f.addFiles("Changes %s", "deployment file", classify.IsDeployment)
	f.addFiles("Changes %s", "Ansible task file", setting.IsAnsibleCode)
	f.addFiles("Changes %s", "CI file", classify.IsCI)
	f.attention = f.findAttention(options.Assets)
	return f
}

func (f *facts) addFiles(opening, noun string, matches func(path string) bool) {
	var items []string
	for _, file := range f.changes.Files {
		isProduct := file.Kind != classify.Test && file.Kind != classify.Vendored && file.Kind != classify.Docs
		if isProduct && !setting.IsExample(file.Path) && matches(file.Path) {
			items = append(items, fact.Code(file.Path)+statusSuffix(file.Status == diff.Added, file.Status == diff.Removed))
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
			submodules = append(submodules, fact.Code(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Renamed && isOtherVersion(file):
			removed = append(removed, fact.Code(file.OldPath))
		case file.Kind == classify.Source && file.Status == diff.Renamed:
			moved = append(moved, fact.Code(file.OldPath)+" to "+fact.Code(file.Path))
		case file.Kind == classify.Source && file.Status == diff.Removed:
			removed = append(removed, fact.Code(file.Path))
		}
	}
	f.add("Deletes %s", "source file", removed)
	f.add("Moves %s", "source file", moved)
	f.add("Changes %s", "submodule", submodules)
}

// isOtherVersion reports whether git took one of a series for another, such as conf-11.j2 for conf-17.j2.
func isOtherVersion(file *code.File) bool {
	withoutDigits := func(name string) string { return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "") }
	isSeries := withoutDigits(file.OldPath) == withoutDigits(file.Path) && !classify.IsMigration(file.Path)
	return isSeries && changedLines(file) > 0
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
