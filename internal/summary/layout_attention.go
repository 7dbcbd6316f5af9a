package summary

import (
	"fmt"

	"example.com/recount/internal/report/document"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
)

// maxItemsOfAKind is how many items of one kind a report for people shows.
const maxItemsOfAKind = 10

var kindLabels = map[attention.Kind]string{
	attention.Security: "Security",
	attention.DataLoss: "Data loss",
	attention.Breaking: "Breaking",
	attention.Action:   "Action",
}

// writeAttention writes the Needs attention section, if there is anything in it.
func (r *Report) writeAttention(w document.Writer) {
	if len(r.Attention) == 0 {
		return
	}
	w.Heading(2, document.Raw("Needs attention"))
	for _, kind := range attention.Kinds {
		count := 0
		for _, item := range r.Attention {
			if item.Kind != kind {
				continue
			}
			count++
			if count <= maxItemsOfAKind {
				w.Item(document.Prose(kindLabels[kind] + ": " + itemWithPlace(item)))
			}
		}
		if count > maxItemsOfAKind {
			w.Item(document.Prose(fmt.Sprintf("%s: and %s more, which `--format json` lists.",
				kindLabels[kind], text.Number(count-maxItemsOfAKind))))
		}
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
