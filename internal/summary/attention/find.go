package attention

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/change/surfaces"
	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/setting"
	"example.com/recount/internal/text/names"
)

// Input is what is known about a change.
type Input struct {
	Changes *code.Diff
	// Settings and Dependencies stand in for those of Changes, without the ones that are no news.
	Settings     []surfaces.Change[setting.Setting]
	Dependencies []code.DependencyChange
	// Assets are the changes to the catalogs that the repository declares.
	Assets []change.Change
	// WhyHidden returns a note to stand in the place of a value that may not be quoted.
	WhyHidden func(setting.Setting) string
	// IsWithheld tells the files whose content must not be shown.
	IsWithheld func(path string) bool
}

// finder collects the items of one change.
type finder struct {
	Input
	items []Item
	said  map[string]bool
	// newValues holds the changed settings as they now are, by name.
	newValues map[string]*setting.Setting
}

// Find returns the items that code can compute, the weightiest of each kind first.
func Find(input Input) []Item {
	f := &finder{Input: input, said: map[string]bool{}}
	f.findFiles()
	f.findGuards()
	f.findPermissions()
	f.findRiskyLines()
	f.findChecks()
	f.findSecuritySettings()
	f.findMigrations()
	f.findResources()
	f.findPlatforms()
	f.findRoutes()
	f.findAssets()
	f.findNames()
	f.findSettings()
	f.findLostDeclarations()
	f.findValues()
	f.findUpgrades()
	Sort(f.items)
	return f.items
}

// add records an item, unless it repeats one. The sentence comes without its full stop.
func (f *finder) add(kind Kind, topic string, at surface.Place, sentence string, names ...string) {
	key := at.File + "\x00" + sentence
	if f.said[key] {
		return
	}
	f.said[key] = true
	f.items = append(f.items, Item{
		Kind: kind, Text: sentence + ".", By: ByCode, Path: at.File, Line: at.Line, Topic: topic, Names: names,
	})
}

// addOnce is add for what several files may say alike, as the manifests of a workspace do.
func (f *finder) addOnce(kind Kind, topic string, at surface.Place, sentence string, names ...string) {
	if !f.said[sentence] {
		f.said[sentence] = true
		f.add(kind, topic, at, sentence, names...)
	}
}

// wordSet holds words in lower case.
type wordSet map[string]bool

func wordsOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// inName reports whether any word of an identifier, label or path is in the set.
func (s wordSet) inName(name string) bool {
	return slices.ContainsFunc(names.Words(name), func(word string) bool { return s[strings.ToLower(word)] })
}

var (
	asideFolders = wordsOf("example examples _examples sample samples demo demos doc docs website script scripts " +
		"extra ci tooling devtools fastlane " +
		"codelabs tools hack bench benches benchmark benchmarks sandbox playground testdata fixtures e2e dev debug stories")
	// developmentWords in the name of a file of settings say that production does not use it.
	developmentWords = wordsOf("dev development test tests testing ci e2e debug devcontainer")
)

// IsAside reports whether a file serves the project's developers, and not its users.
func IsAside(file string) bool {
	if strings.HasPrefix(strings.ToLower(path.Base(file)), "readme.") {
		return true
	}
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		// Below these, folders are the parts of a package's name, as in com/example.
		if i > 0 && (folder == "java" || folder == "kotlin" || folder == "scala") {
			break
		}
		if asideFolders[strings.ToLower(folder)] || strings.HasPrefix(folder, ".") && folder != "." {
			return true
		}
	}
	return false
}

// isForDevelopment is IsAside for a file of settings, whose name also tells.
func isForDevelopment(file string) bool {
	return IsAside(file) || developmentWords.inName(path.Base(file))
}
