package check

import (
	"slices"
	"strings"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// objection checks a claim against the facts, and is "" if it stands.
func (p *panel) objection(t *trial, c claim) string {
	each := t.rule(c.Rule)
	switch {
	case each == nil:
		return "names a rule that does not apply"
	case !isQuoted(t.name, t.definition, c.Quote):
		return "quotes text that is not in the asset"
	case len(each.Reference) == 0 || !slices.Contains(tokensToAsk([]*trial{{change: t.change, rules: []*rule.Rule{each}}}), matchToken):
		return ""
	}
	match := c.Values[matchToken]
	if match == t.name || !slices.ContainsFunc(each.Reference, func(name string) bool { return p.lists[name].entries[match] != "" }) {
		return "matches no other entry of the rule's lists"
	}
	return ""
}

// isQuoted reports whether the text is in an asset's name, keys or values. It
// may span several of them, with the punctuation of JSON or YAML between.
func isQuoted(name string, definition asset.Value, quote string) bool {
	texts := appendTexts([]string{text.OneLine(name)}, "", definition)
	// A letter or two would be found anywhere, and count only as a whole text.
	isFound := func(piece string) bool {
		return slices.ContainsFunc(texts, func(s string) bool {
			return s == piece || len(piece) > 2 && strings.Contains(s, piece)
		})
	}
	if quote != "" && isFound(quote) {
		return true
	}
	found := false
	for piece := range strings.FieldsFuncSeq(quote, func(r rune) bool { return strings.ContainsRune("\"`\\{}[]:,", r) }) {
		piece = strings.TrimSpace(piece)
		if piece != "" && !isFound(piece) {
			return false
		}
		found = found || piece != ""
	}
	return found
}

// appendTexts adds every key, dotted path and value under a path.
func appendTexts(texts []string, path string, v asset.Value) []string {
	if v.IsScalar() || v.Kind() == asset.Null {
		// The model read JSON, and may quote its escapes.
		return append(texts, text.OneLine(v.Text()), text.OneLine(strings.Trim(v.Canonical(), `"`)))
	}
	for _, item := range v.Items() {
		texts = appendTexts(texts, path, item)
	}
	for key, field := range v.Fields() {
		key = text.OneLine(key)
		texts = appendTexts(append(texts, key, path+key), path+key+".", field)
	}
	return texts
}
