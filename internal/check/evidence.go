package check

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/asset"
	"example.com/recount/internal/bundle"
	"example.com/recount/internal/rule"
	"example.com/recount/internal/text"
)

// objection checks a claim against the facts, and is "" if it stands.
func (p *panel) objection(t *trial, c claim) string {
	each := t.rule(c.Rule)
	switch {
	case each == nil:
		return "names a rule that does not apply"
	case !isQuoted(t.change, c.Quote):
		return "quotes text that is not in the asset's name or values"
	case len(each.Reference) == 0 || !slices.Contains(tokensToAsk([]*trial{{change: t.change, rules: []*rule.Rule{each}}}), matchToken):
		return ""
	}
	match := c.Values[matchToken]
	if match == t.change.Name || !slices.ContainsFunc(each.Reference, func(name string) bool { return p.lists[name].entries[match] != "" }) {
		return "matches no other entry of the rule's lists"
	}
	return ""
}

// isQuoted reports whether the text is in the name or the values that the change
// leaves the asset with. A key alone is no evidence, since every asset has it.
func isQuoted(change *bundle.Change, quote string) bool {
	definition := cmp.Or(change.After, change.Before)
	values := []string{text.OneLine(change.Name)}
	definition.Leaves(func(_ string, leaf asset.Value) {
		// The model read JSON, and may quote its escapes.
		values = append(values, text.OneLine(leaf.Text()), text.OneLine(strings.Trim(leaf.Canonical(), `"`)))
	})
	// A letter or two would be found anywhere, and count only as a whole value.
	isValue := func(piece string) bool {
		return piece != "" && slices.ContainsFunc(values, func(s string) bool { return s == piece || len(piece) > 2 && strings.Contains(s, piece) })
	}
	if isValue(quote) {
		return true
	}
	if quote == "" || !strings.Contains(text.OneLine(definition.Canonical()), quote) {
		return false
	}
	// It is a stretch of the JSON, which must hold a value, if only an empty one.
	pieces := strings.Split(quote, `"`)
	for i, piece := range pieces {
		isKey := i+1 < len(pieces) && strings.HasPrefix(pieces[i+1], ":")
		bare, followsKey := strings.CutPrefix(piece, ":")
		if !isKey && isValue(strings.Trim(bare, "[]{},")) || followsKey && slices.Contains([]string{"[]", "{}", "null"}, strings.TrimRight(bare, ",")) {
			return true
		}
	}
	// A quote's outer marks were trimmed.
	return strings.HasSuffix(quote, `":`) && strings.Contains(definition.Canonical(), quote+`""`)
}
