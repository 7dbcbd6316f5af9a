package setup

import (
	"slices"
	"strings"

	"example.com/recount/internal/check/project/yamledit"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text/names"
)

// comparedFields are those in which the comparison of schemas finds an asset's values.
var comparedFields = []string{"type", "enum", "values", "allowed_values", "members"}

// chooseForBreaks picks the rules that protect what has been built on a catalog.
func (c *chooser) chooseForBreaks(t *profile) {
	if t.Pack != "" {
		return
	}
	removal := c.taxonomy("removed_without_deprecation", "")
	// Nothing says that others depend on a "group" or a "preset", so history decides.
	if !t.IsKnownKind() {
		removal.category = rule.Convention
	}
	// What is left of a list, beside its events and metrics, only arranges those.
	if !t.IsKnownKind() && (t.isSelectedBy("type") || t.isSelectedBy("kind")) {
		removal.category = rule.Advice
	}
	c.add(t, removal)
	isCompared := slices.ContainsFunc(t.Sources, func(source *asset.Source) bool { return source.Compare != "" })
	if isCompared {
		c.add(t, c.taxonomy("breaking_change", ""))
		c.add(t, c.taxonomy("unresolved_reference", ""))
	}
	kind := t.mostCommonField(0.5, "type", "data_type", "dataType", "value_type")
	if kind != "" && !t.isSelectedBy(kind) && (!isCompared || kind != "type") {
		c.add(t, c.taxonomy("type_changed", kind, yamledit.TextField("type_field", kind)))
	}
	for _, field := range []string{"unit", "instrument"} {
		if t.mostCommonField(0.5, field) != "" {
			changed := c.taxonomy("type_changed", field, yamledit.TextField("type_field", field))
			changed.finding = "{name} changes " + field + " from {old_type} to {new_type}, " +
				"so its new values cannot be compared with stored ones; give it a new name"
			c.add(t, changed)
		}
	}
	if t.mostCommonField(0, parentField) != "" {
		c.add(t, c.taxonomy("broken_inheritance", ""))
	}
	for _, path := range t.valueFields() {
		top, _, _ := strings.Cut(path, ".")
		values := yamledit.TextField("values_field", path)
		c.add(t, c.taxonomy("enum_overlap", top, values))
		c.add(t, c.taxonomy("enum_values", top, values))
		if !isCompared || !slices.Contains(comparedFields, top) {
			c.add(t, c.taxonomy("enum_narrowed", top, values))
		}
	}
}

// isSelectedBy reports whether a field says which type an object is, and so cannot change.
func (p *profile) isSelectedBy(field string) bool {
	return slices.ContainsFunc(p.Sources, func(source *asset.Source) bool {
		return strings.Contains(textOf(source.Select), "@."+field+" ")
	})
}

var (
	// valueWords are in the names of fields that list what an asset may be, unless one of
	// notValueWords is too.
	valueWords    = []string{"value", "enum", "option", "choice", "member", "variant", "allowed", "symbol", "case"}
	notValueWords = []string{"example", "sample", "default", "expected", "test", "team", "use"}
	// valueKeys hold the value where each is an object, the likeliest first.
	valueKeys = []string{"value", "const", "name", "key", "id", "code"}
)

// valueFields lists the paths at which assets have their allowed values.
func (p *profile) valueFields() []string {
	var found []string
	tried := map[string]bool{}
	for _, path := range p.paths() {
		keys := strings.Split(path, ".")
		i := slices.IndexFunc(keys, isValuesKey)
		// Deeper down, they are the values of something that the asset holds.
		if i < 0 || i > 1 || i == 1 && keys[0] != "type" && keys[0] != "items" {
			continue
		}
		list := strings.Join(keys[:i+1], ".")
		if tried[list] {
			continue
		}
		tried[list] = true
		candidates := []string{list}
		for _, key := range valueKeys {
			candidates = append(candidates, list+"."+key)
		}
		if best := p.mostCommonField(0, candidates...); best != "" && p.fields[best].isMany {
			found = append(found, best)
		}
	}
	return found
}

func isValuesKey(key string) bool {
	return hasWord(key, valueWords) && !hasWord(key, notValueWords)
}

// hasWord reports whether a key has one of the words, or its plural.
func hasWord(key string, words []string) bool {
	return slices.ContainsFunc(names.Words(key), func(word string) bool {
		return slices.Contains(words, word) || slices.Contains(words, names.Singular(word))
	})
}
