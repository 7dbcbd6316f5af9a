package rule

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// maxTokenLength keeps a long description from burying its message.
const maxTokenLength = 200

// NoValue stands in a message for a token that nothing fills.
const NoValue = "(none)"

// cleanTemplate puts a template on one line. One that is quoted as a whole
// inside a YAML block loses its quotes and their escapes.
func cleanTemplate(template string) string {
	template = text.OneLine(template)
	if len(template) < 2 || template[0] != '"' || template[len(template)-1] != '"' {
		return template
	}
	inner := template[1 : len(template)-1]
	if strings.Contains(strings.NewReplacer(`\\`, "", `\"`, "").Replace(inner), `"`) {
		return template
	}
	return strings.TrimSpace(strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inner))
}

// templateParts visits a template as literal text, each followed by a token or "".
// Braces around anything but a name are literal.
func templateParts(template string) iter.Seq2[string, string] {
	return func(yield func(literal, token string) bool) {
		start, open := 0, -1
		for i, r := range template {
			switch {
			case r == '{':
				open = i
			case r == '}' && open >= 0 && i > open+1:
				if !yield(template[start:open], template[open+1:i]) {
					return
				}
				start = i + 1
				open = -1
			case !isTokenRune(r, i == open+1):
				open = -1
			}
		}
		yield(template[start:], "")
	}
}

// isTokenRune reports whether a token's name can have r, first or later.
func isTokenRune(r rune, isFirst bool) bool {
	if unicode.IsLetter(r) || r == '_' {
		return true
	}
	return !isFirst && (unicode.IsDigit(r) || r == '.' || r == '-')
}

// Tokens lists the message's tokens, sorted.
func (r *Rule) Tokens() []string {
	var tokens []string
	for _, token := range templateParts(r.Finding) {
		if token != "" {
			tokens = append(tokens, token)
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

// Message is a filled template.
type Message struct {
	Text string
	// Identity is what tells one finding from another. It is Text without the
	// asset's name and path, and without {hint}, which other assets may change.
	Identity string
	// Unfilled lists the tokens that nothing gave a value.
	Unfilled []string
}

// Message fills the rule's template: from values, then with the asset's name,
// then from its fields, the change and the rule's params.
func (r *Rule) Message(c *change.Change, values map[string]string) Message {
	return r.MaskedMessage(c, values, func(_, value string) string { return value })
}

// Mask returns what to show for a token's value.
type Mask func(token, value string) string

// MaskedMessage is Message with each value of Text passed through mask.
func (r *Rule) MaskedMessage(c *change.Change, values map[string]string, mask Mask) Message {
	var message Message
	var full, identity strings.Builder
	for literal, token := range templateParts(r.Finding) {
		full.WriteString(literal)
		identity.WriteString(literal)
		if token == "" {
			continue
		}
		value, found := values[token]
		if !found {
			value, found = r.KnownValue(c, token)
		}
		shown := NoValue
		if found {
			shown = mask(token, value)
		} else {
			value = NoValue
			message.Unfilled = append(message.Unfilled, token)
		}
		full.WriteString(text.Shorten(text.OneLine(shown), maxTokenLength))
		value = text.OneLine(value)
		isName := value == text.OneLine(c.Name)
		isPath := token == "path" && value == c.Path
		if !isName && !isPath && token != "hint" {
			identity.WriteString(value)
		}
	}
	message.Text = full.String()
	message.Identity = identity.String()
	return message
}

// KnownValue is the value that a token has without a script's or a model's help.
func (r *Rule) KnownValue(c *change.Change, token string) (string, bool) {
	if token == "name" {
		return c.Name, true
	}
	if field := cmp.Or(c.After, c.Before).Lookup(token); field.Exists() {
		return fieldText(field), true
	}
	if path, found := strings.CutPrefix(token, "before."); found && c.Before.Lookup(path).Exists() {
		return fieldText(c.Before.Lookup(path)), true
	}
	switch token {
	case "old_name":
		return cmp.Or(c.OldName, c.Name), true
	case "path":
		return c.Path, true
	case "field":
		return r.Field, r.Field != ""
	case "asset_type":
		return c.Type, true
	}
	param := r.Params.Lookup(token)
	return fieldText(param), param.Exists()
}

func fieldText(field asset.Value) string {
	if field.Kind() == asset.Null {
		return NoValue
	}
	if scalars := field.Strings(); field.Kind() == asset.List && len(scalars) == field.Len() {
		return strings.Join(scalars, ", ")
	}
	return field.Text()
}
