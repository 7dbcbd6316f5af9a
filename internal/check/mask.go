package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/bundle"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/secret"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// minSecretBytes is the shortest secret that is sought inside other text.
const minSecretBytes = 4

// masker hides one asset's secrets in text that a script made from it, where
// nothing around a value says any more that it is a secret.
type masker struct {
	change *bundle.Change
	// holders, which may be nil, finds the other assets that have a value.
	holders func(value string) []*bundle.Change
	// masked maps each secret to what is shown for it. It is filled on first use.
	masked map[string]string
}

func maskedDefinition(change *bundle.Change, definition asset.Value) asset.Value {
	if change.Type == config.FileType {
		return definition
	}
	if config.IsBuiltIn(change.Type) {
		return secret.MaskAsset(change.Path, "", definition)
	}
	return secret.MaskAsset(change.Path, change.Name, definition)
}

// maskName is for a catalog whose names are themselves keys or addresses.
func maskName(assetType, name string) string {
	if config.IsBuiltIn(assetType) {
		return name
	}
	return secret.Mask(name)
}

func leafTexts(v asset.Value) []string {
	var texts []string
	v.Leaves(func(_ string, leaf asset.Value) { texts = append(texts, leaf.Text()) })
	return texts
}

func (m *masker) findSecrets() {
	m.masked = map[string]string{}
	for _, definition := range []asset.Value{m.change.Before, m.change.After} {
		values, shown := leafTexts(definition), leafTexts(maskedDefinition(m.change, definition))
		for i, value := range values {
			if len(shown) != len(values) {
				m.add(value, secret.Placeholder)
			} else if shown[i] != value {
				m.add(value, shown[i])
			}
		}
	}
}

func (m *masker) add(value, shown string) {
	quoted := strconv.Quote(value)
	for _, spelling := range []string{value, text.OneLine(value), quoted[1 : len(quoted)-1]} {
		m.masked[spelling] = shown
	}
	if shown == secret.Placeholder {
		return
	}
	// Only a part is secret, such as a URL's password, and a script may cut it out.
	for _, word := range splitWords(value) {
		if len(word) >= minSecretBytes && !strings.Contains(shown, word) {
			m.masked[word] = secret.Placeholder
		}
	}
}

func splitWords(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`=:@,;()[]{}/", r) })
}

// maskerFor returns the masker for what a rule's script says of a change. A
// project's own script may quote any asset that it has read; a pack's only names them.
func (w *world) maskerFor(each *rule.Rule, change *bundle.Change) *masker {
	if each.State() == rule.Packed {
		return &masker{change: change}
	}
	return &masker{change: change, holders: w.holdersOf}
}

// holdersOf finds, among the assets that scripts have read, a few with this value.
func (w *world) holdersOf(value string) []*bundle.Change {
	const enough = 4
	var holders []*bundle.Change
	for assetType, batch := range w.batches {
		if w.holders[assetType] == nil {
			index := map[string][]*bundle.Change{}
			for i := range batch.Changes {
				for _, leaf := range leafTexts(batch.Changes[i].After) {
					if len(leaf) >= minSecretBytes && len(index[leaf]) < enough {
						index[leaf] = append(index[leaf], &batch.Changes[i])
					}
				}
			}
			w.holders[assetType] = index
		}
		holders = append(holders, w.holders[assetType][value]...)
	}
	return holders
}

// text masks any text.
func (m *masker) text(s string) string {
	if m.holders != nil {
		for _, value := range append(splitWords(s), s) {
			for _, holder := range m.holders(value) {
				s = (&masker{change: holder}).replace(s)
			}
		}
	}
	return secret.Mask(m.replace(s))
}

// replace masks the asset's own secrets.
func (m *masker) replace(s string) string {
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

// token masks the value of a token in a rule's message.
func (m *masker) token(token, value string) string {
	switch value {
	case m.change.Name, m.change.OldName:
		return maskName(m.change.Type, value)
	case m.change.Path:
		return value
	}
	return secret.MaskValue(token, m.text(value))
}

// maskReport masks the text that did not come through a rule's message. It runs
// last, since waivers are matched by real names.
func (r *run) maskReport() {
	for i := range r.report.Findings {
		f := &r.report.Findings[i]
		f.Asset = maskName(f.AssetType, f.Asset)
		f.Waiver = secret.Mask(f.Waiver)
		if f.change == nil {
			f.Message = secret.Mask(f.Message)
		}
	}
	for i := range r.report.NotEvaluated {
		entry := &r.report.NotEvaluated[i]
		entry.Asset = maskName(entry.AssetType, entry.Asset)
	}
	for i := range r.report.Waivers {
		note := &r.report.Waivers[i]
		note.Asset = maskName(note.AssetType, note.Asset)
		note.Reason = secret.Mask(note.Reason)
	}
	for i := range r.report.Omissions {
		r.report.Omissions[i].Reason = secret.Mask(r.report.Omissions[i].Reason)
	}
}
