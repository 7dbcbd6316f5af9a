package discover

import (
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/text/names"
)

// DescriptionFields lists the keys under which catalogs describe an asset.
func DescriptionFields() []string {
	return []string{"description", "brief", "summary", "doc", "desc", "definition", "purpose"}
}

var (
	// tellingWords are what catalogs usually hold. So are commonWords, but settings have those too.
	tellingWords = []string{
		"event", "attribute", "screen", "trait", "metric", "dimension", "entity", "flag", "experiment", "span",
	}
	commonWords  = []string{"property", "field", "parameter", "permission", "table", "column", "dataset"}
	genericNames = []string{"asset", "item", "data", "entry", "definition", "list", "value", "catalog", "record"}
	// endings turn a plural into its singular. The first that matches is used.
	endings = []struct{ plural, singular string }{
		{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"xes", "x"}, {"ches", "ch"},
		{"ss", "ss"}, {"us", "us"}, {"s", ""},
	}
)

// isCatalogWord reports whether a type's name is one that catalogs use.
func isCatalogWord(name string) bool {
	return isTellingWord(name) || slices.Contains(commonWords, lastWord(name))
}

func isTellingWord(name string) bool {
	return slices.Contains(tellingWords, lastWord(name))
}

func lastWord(name string) string {
	return name[strings.LastIndexByte(name, '_')+1:]
}

// isGenericName reports whether a key says nothing of what it holds.
func isGenericName(name string) bool {
	return slices.Contains(genericNames, name)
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
