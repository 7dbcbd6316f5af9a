// Package mask keeps the secrets of assets out of findings and prompts. Package
// secret recognises them; this one follows them into text that scripts make.
package mask

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// minSecretBytes is the shortest secret that is sought inside other text.
const minSecretBytes = 4

// Masker hides one asset's secrets in text that a script made from it, where
// nothing around a value says any more that it is a secret.
type Masker struct {
	change     *change.Change
	othersWith func(value string) []*change.Change
	// masked maps each secret to what is shown for it. It is filled on first use.
	masked map[string]string
}

// New returns the masker for one change. othersWith, which may be nil, finds the
// other assets that have a value, so that their secrets are masked too.
func New(c *change.Change, othersWith func(value string) []*change.Change) *Masker {
	return &Masker{change: c, othersWith: othersWith}
}

// IndexByValue maps each value that could be a secret to a few of the assets that have it.
func IndexByValue(changes []change.Change) map[string][]*change.Change {
	const maxAssets = 4
	index := map[string][]*change.Change{}
	for i := range changes {
		for _, leaf := range leafTexts(changes[i].After) {
			if len(leaf) >= minSecretBytes && len(index[leaf]) < maxAssets {
				index[leaf] = append(index[leaf], &changes[i])
			}
		}
	}
	return index
}

// Definition masks one side of a change.
func Definition(c *change.Change, definition asset.Value) asset.Value {
	masked, _ := c.MaskDefinitions(definition, asset.Value{})
	return masked
}

// Name masks the name of an asset, for a catalog whose names are themselves keys or addresses.
func Name(assetType, name string) string {
	return change.MaskName(assetType, name)
}

// AddSecrets makes the masker hide these too, which a script may have read in source text.
func (m *Masker) AddSecrets(secrets []string) {
	if m.masked == nil {
		m.findSecrets()
	}
	for _, value := range secrets {
		m.add(value, secret.Placeholder)
	}
}

func leafTexts(v asset.Value) []string {
	var texts []string
	v.Leaves(func(_ string, leaf asset.Value) { texts = append(texts, leaf.Text()) })
	return texts
}

func (m *Masker) findSecrets() {
	m.masked = map[string]string{}
	for _, definition := range []asset.Value{m.change.Before, m.change.After} {
		values := leafTexts(definition)
		shown := leafTexts(Definition(m.change, definition))
		for i, value := range values {
			if len(shown) != len(values) {
				m.add(value, secret.Placeholder)
			} else if shown[i] != value {
				m.add(value, shown[i])
			}
		}
	}
}

func (m *Masker) add(value, shown string) {
	quoted := strconv.Quote(value)
	for _, spelling := range []string{value, text.OneLine(value), quoted[1 : len(quoted)-1]} {
		m.masked[spelling] = shown
	}
	if shown == secret.Placeholder {
		return
	}
	// Only a part is secret, such as a URL's password, and a script may cut it out.
	for _, word := range splitAtPunctuation(value) {
		if len(word) >= minSecretBytes && !strings.Contains(shown, word) {
			m.masked[word] = secret.Placeholder
		}
	}
}

func splitAtPunctuation(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`=:@,;()[]{}/", r) })
}

// Text masks any text.
func (m *Masker) Text(s string) string {
	if m.othersWith != nil {
		for _, value := range append(splitAtPunctuation(s), s) {
			for _, other := range m.othersWith(value) {
				s = New(other, nil).maskOwn(s)
			}
		}
	}
	return secret.Mask(m.maskOwn(s))
}

// maskOwn masks the asset's own secrets.
func (m *Masker) maskOwn(s string) string {
	if m.masked == nil {
		m.findSecrets()
	}
	if shown, isSecret := m.masked[s]; isSecret {
		return shown
	}
	var found []string
	for value := range m.masked {
		if len(value) >= minSecretBytes && strings.Contains(s, value) {
			found = append(found, value)
		}
	}
	// A secret may hold a shorter one.
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for _, value := range found {
		s = strings.ReplaceAll(s, value, m.masked[value])
	}
	return s
}

// Token masks the value of a token in a rule's message.
func (m *Masker) Token(token, value string) string {
	switch value {
	case m.change.Name, m.change.OldName:
		return Name(m.change.Type, value)
	case m.change.Path:
		return value
	}
	return secret.MaskValue(token, m.Text(value))
}
