package discover

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/text/names"
)

// DescriptionFields lists the keys under which catalogs describe an asset.
func DescriptionFields() []string {
	return []string{"description", "brief", "summary", "doc", "desc", "definition", "purpose"}
}

// isCatalogWord reports whether a type's name is one that catalogs use.
var (
	// catalogWords are what catalogs usually hold.
	catalogWords = []string{
		"event", "attribute", "screen", "property", "trait", "metric", "dimension", "entity",
		"flag", "experiment", "permission", "table", "column", "dataset", "span",
	}
	genericNames = []string{"asset", "item", "data", "entry", "definition", "list", "value", "catalog", "record"}
	// endings turn a plural into its singular. The first that matches is used.
	endings = []struct{ plural, singular string }{
		{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"xes", "x"}, {"ches", "ch"},
		{"ss", "ss"}, {"us", "us"}, {"s", ""},
	}
)

// isCatalogWord reports whether a type's name ends in one of catalogWords.
func isCatalogWord(name string) bool {
	return slices.Contains(catalogWords, lastWord(name))
}

func lastWord(name string) string {
	return name[strings.LastIndexByte(name, '_')+1:]
}

// isGenericName reports whether a key says nothing of what it holds.
func isGenericName(name string) bool {
	return slices.Contains(genericNames, name)
}

// nameFromPath names a type after its file or a folder, if one has a word that
// catalogs use. A file that is one asset has that asset's name, so its folders
// come first.
func nameFromPath(file, fallback string, foldersFirst bool) string {
	parts := strings.Split(path.Dir(file), "/")
	slices.Reverse(parts)
	if !foldersFirst {
		parts = slices.Insert(parts, 0, stem(file))
	}
	for _, part := range parts {
		if name := typeName(part); isCatalogWord(name) {
			return lastWord(name)
		}
	}
	return typeName(fallback)
}

// typeName turns "featureFlags" into "feature_flag".
func typeName(plural string) string {
	// A type's name may hold only ASCII.
	spaced := strings.Join(names.Words(plural), " ")
	isSeparator := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	name := strings.Join(strings.FieldsFunc(spaced, isSeparator), "_")
	if name == "" || len(name) > 60 {
		return "asset"
	}
	return singular(name)
}

func singular(noun string) string {
	for _, ending := range endings {
		if start, found := strings.CutSuffix(noun, ending.plural); found && start != "" {
			return start + ending.singular
		}
	}
	return noun
}

// isPlainKey reports whether a JSONPath can name the key after a dot.
func isPlainKey(key string) bool {
	for i, r := range key {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return key != ""
}
