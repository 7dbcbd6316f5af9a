package judge

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// dropReason checks a claim against the asset and the lists. It is "" if they support it.
func (g *Group) dropReason(rev *review, c claim) string {
	r := rev.findRule(c.Rule)
	if r == nil {
		return "names a rule that does not apply"
	}
	if !IsQuoted(rev.name, rev.definition, c.Quote) {
		return "quotes text that is not in the asset"
	}
	needsMatch := len(r.Reference) > 0 && slices.Contains(ruleTokensToAsk(r, rev.change), matchToken)
	if !needsMatch {
		return ""
	}
	match := c.Values[matchToken]
	isListed := slices.ContainsFunc(r.Reference, func(name string) bool { return g.lists[name].entries[match] != "" })
	if match == rev.name || !isListed {
		return "matches no other entry of the rule's lists"
	}
	return ""
}

// IsQuoted reports whether the text is in an asset's name, keys or values. It
// may span several of them, with the punctuation of JSON or YAML between.
func IsQuoted(name string, definition asset.Value, quote string) bool {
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
	isPunctuation := func(r rune) bool { return strings.ContainsRune("\"`\\{}[]:,", r) }
	for piece := range strings.FieldsFuncSeq(quote, isPunctuation) {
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
		texts = append(texts, key, path+key)
		texts = appendTexts(texts, path+key+".", field)
	}
	return texts
}
