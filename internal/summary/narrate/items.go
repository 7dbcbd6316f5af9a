package narrate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/llm/claim"
	"example.com/recount/internal/source/lang"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/text"
)

const (
	// maxModelItems is how many attention items the architect may add.
	maxModelItems = 3
	// nearLines is how close two items of one kind must be to mean the same.
	nearLines = 10
	itemRules = "A statement on a warning is supported only if its line plainly calls for that kind of warning."
)

var (
	// itemPattern matches a line as the architect's prompt asks for it, with any list mark or emphasis.
	itemPattern = text.LazyRegexp(`(?m)^[-*| \t\x60]*ATTENTION\b[*:]*[ \t]*(.*)$`)
	namePattern = text.LazyRegexp("`[^`]+`")
)

// proposedItem is an attention item as the architect gave it.
type proposedItem struct {
	attention.Item
	quote string
}

func (p proposedItem) about() string {
	return fmt.Sprintf("a %s warning at %s: %s", p.Kind, p.Path, text.Shorten(p.quote, maxSampleLength))
}

// cutProposedItems takes the attention items out of the architect's answer.
func cutProposedItems(answer string) (rest string, items []proposedItem) {
	for _, match := range itemPattern().FindAllStringSubmatch(answer, -1) {
		// The quote comes last, since code may hold the separator.
		fields := strings.SplitN(strings.TrimPrefix(match[1], "|"), "|", 3)
		if len(fields) < 2 {
			continue // such as "ATTENTION: none"
		}
		kind := strings.ReplaceAll(strings.ToLower(strings.Trim(fields[0], "* ")), " ", "_")
		item := proposedItem{
			Item: attention.Item{Kind: attention.Kind(kind), Text: text.OneLine(fields[1]), By: attention.ByModel},
		}
		if len(fields) > 2 {
			item.quote = strings.TrimSpace(fields[2])
		}
		items = append(items, item)
	}
	return itemPattern().ReplaceAllString(answer, ""), items
}

// placeItems returns the items that quote a changed line and are news, with their places.
func (r *Result) placeItems(in *Input, proposed []proposedItem, entries []*entry) []proposedItem {
	var placed []proposedItem
	known := slices.Clone(in.Attention)
	for _, item := range proposed {
		reason := ""
		switch {
		case !slices.Contains(attention.Kinds, item.Kind):
			reason = "it is an attention item of no known kind"
		case len(placed) == maxModelItems:
			reason = fmt.Sprintf("a model may add only %d attention items", maxModelItems)
		case !item.locate(entries):
			reason = "it is an attention item that quotes no changed line"
		case !slices.ContainsFunc(known, func(other attention.Item) bool { return in.repeats(item.Item, other) }):
			placed = append(placed, item)
			known = append(known, item.Item)
		}
		if reason != "" {
			r.Dropped = append(r.Dropped, claim.NewDropped(item.Text, reason))
		}
	}
	return placed
}

// locate finds the added or removed line that the item quotes, among those that the model was shown.
func (p *proposedItem) locate(entries []*entry) bool {
	// A part of a line that is shorter could be from anywhere.
	const minPartBytes = 12
	quote := strings.TrimSuffix(strings.Trim(p.quote, "`"), "…")
	marks := "+-"
	if strings.HasPrefix(quote, "+") || strings.HasPrefix(quote, "-") {
		marks = quote[:1]
	}
	unmarked := text.OneLine(strings.TrimPrefix(quote, marks))
	if !strings.ContainsFunc(unmarked, unicode.IsLetter) {
		return false
	}
	for _, e := range byImportance(entries) {
		if e.shown == ByName || e.shown == InOutline && !strings.Contains(text.OneLine(e.text), unmarked) {
			continue
		}
		for _, line := range e.hunks(e.file.Size()) {
			content := text.OneLine(line.Text)
			matches := content == unmarked || len(unmarked) >= minPartBytes && strings.Contains(content, unmarked)
			// A line of YAML may start with a dash of its own.
			matchesWhole := line.Mark == '+' && content == text.OneLine(quote)
			if matches && strings.IndexByte(marks, line.Mark) >= 0 || matchesWhole {
				p.Path = e.file.Path
				// A notebook is shown by its cells, whose lines are not the file's.
				if e.file.Status != diff.Removed && !lang.Of(e.file.Path).Notebook {
					p.Line = line.Number
				}
				return true
			}
		}
	}
	return false
}

// repeats reports whether a model's item says what another already does.
func (in *Input) repeats(item, other attention.Item) bool {
	samePath := item.Path == other.Path
	if item.Kind != other.Kind {
		return samePath && item.Line == other.Line
	}
	isNear := samePath && (other.Line == 0 || max(item.Line-other.Line, other.Line-item.Line) <= nearLines)
	// What an author declares has no place in the code, but in a single commit it can only be this.
	isDeclared := other.By == attention.ByAuthor && len(in.Commits) <= 1
	isMentioned := func(name string) bool { return strings.Contains(item.Text, name) }
	return isNear || isDeclared || slices.ContainsFunc(namePattern().FindAllString(other.Text, -1), isMentioned)
}
