package summary

import (
	"cmp"
	"fmt"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/catalog"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

var kindLabels = map[attention.Kind]string{
	attention.Security: "Security",
	attention.DataLoss: "Data loss",
	attention.Breaking: "Breaking",
	attention.Action:   "Action",
}

// findAttention returns the items that need no model.
func (f *facts) findAttention(catalogs *catalog.Bundle) []attention.Item {
	var assets []change.Change
	if catalogs != nil {
		assets = catalogs.Changes
	}
	computed := attention.Find(attention.Input{
		Changes:      f.changes,
		Assets:       assets,
		Settings:     f.settings,
		Dependencies: netDependencies(f.changes),
		WhyHidden:    f.whyHidden,
		IsWithheld:   f.isWithheld,
	})
	return attention.WithDeclared(computed, f.changes, f.declared)
}

// writeAttention writes the Needs attention section, if there is anything in it.
func (r *Report) writeAttention(w document.Writer) {
	if len(r.Attention) == 0 {
		return
	}
	w.Heading(2, document.Raw("Needs attention"))
	folded := 0
	for _, group := range attention.Fold(r.Attention) {
		label := cmp.Or(kindLabels[group.Kind], "Other") + ": "
		for _, item := range group.Shown {
			w.Item(document.Prose(label + itemWithPlace(item)))
		}
		if len(group.Folded) > 0 {
			w.Item(document.Prose(label + describeFolded(group)))
		}
		folded += len(group.Folded)
	}
	if folded > 0 {
		writeNote(w, fmt.Sprintf("%s of %s items are shown. `--format json` has them all.",
			text.Number(len(r.Attention)-folded), text.Number(len(r.Attention))))
	}
}

func itemWithPlace(item attention.Item) string {
	sentence := item.Text
	if item.By == attention.ByModel {
		sentence = "According to the model: " + sentence
	}
	switch {
	case item.Path == "":
		return sentence
	case item.Line == 0:
		return sentence + " (" + fact.Code(item.Path) + ")"
	}
	return sentence + " (" + fact.Code(fmt.Sprintf("%s:%d", item.Path, item.Line)) + ")"
}

// describeFolded counts the items that are not shown, and names some of what they concern.
func describeFolded(group attention.Group) string {
	const maxNames = 8
	var names []string
	for _, item := range group.Folded {
		names = append(names, mapStrings(item.Names, fact.Code)...)
	}
	sentence := "And " + text.Number(len(group.Folded)) + " more"
	if group.Topic != "" {
		sentence += " about " + group.Topic
	}
	if len(names) > 0 {
		sentence += ": " + text.ListSome(fact.Distinct(names), maxNames)
	}
	return sentence + "."
}
