package rule

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/bundle"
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

// pieces visits a template as literal text, each followed by a token or "".
// Braces around anything but a name are literal.
func pieces(template string) iter.Seq2[string, string] {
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
				start, open = i+1, -1
			case !unicode.IsLetter(r) && r != '_' && (i == open+1 || !unicode.IsDigit(r) && r != '.' && r != '-'):
				open = -1
			}
		}
		yield(template[start:], "")
	}
}

// Tokens lists the message's tokens, sorted.
func (r *Rule) Tokens() []string {
	var tokens []string
	for _, token := range pieces(r.Finding) {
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
	// Essence is what tells one finding from another. It is Text without the
	// asset's name and path, and without {hint}, which other assets may change.
	Essence string
	// Unfilled lists the tokens that nothing gave a value.
	Unfilled []string
}

// Message fills the rule's template: from values, then with the asset's name,
// then from its fields, the change and the rule's params.
func (r *Rule) Message(change *bundle.Change, values map[string]string) Message {
	return r.MaskedMessage(change, values, func(_, value string) string { return value })
}

// Mask returns what to show for a token's value.
type Mask func(token, value string) string

// MaskedMessage is Message with each value of Text passed through mask.
func (r *Rule) MaskedMessage(change *bundle.Change, values map[string]string, mask Mask) Message {
	var message Message
	var full, essence strings.Builder
	for literal, token := range pieces(r.Finding) {
		full.WriteString(literal)
		essence.WriteString(literal)
		if token == "" {
			continue
		}
		value, found := values[token]
		if !found {
			value, found = r.KnownValue(change, token)
		}
		shown := NoValue
		if found {
			shown = mask(token, value)
		} else {
			value, message.Unfilled = NoValue, append(message.Unfilled, token)
		}
		full.WriteString(text.Shorten(text.OneLine(shown), maxTokenLength))
		value = text.OneLine(value)
		if value != text.OneLine(change.Name) && token != "hint" && (token != "path" || value != change.Path) {
			essence.WriteString(value)
		}
	}
	message.Text, message.Essence = full.String(), essence.String()
	return message
}

// KnownValue is the value that a token has without a script's or a model's help.
func (r *Rule) KnownValue(change *bundle.Change, token string) (string, bool) {
	if token == "name" {
		return change.Name, true
	}
	if field := cmp.Or(change.After, change.Before).Lookup(token); field.Exists() {
		return fieldText(field), true
	}
	if path, found := strings.CutPrefix(token, "before."); found && change.Before.Lookup(path).Exists() {
		return fieldText(change.Before.Lookup(path)), true
	}
	switch token {
	case "old_name":
		return cmp.Or(change.OldName, change.Name), true
	case "path":
		return change.Path, true
	case "field":
		return r.Field, r.Field != ""
	case "asset_type":
		return change.Type, true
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
