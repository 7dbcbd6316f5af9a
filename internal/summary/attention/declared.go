package attention

import (
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/fact"
)

// The topics of the items that quote an author.
const (
	fixTopic    = "security fixes"
	updateTopic = "security updates"
	breakTopic  = "declared breaks"
)

// undeclared ends the sentence of a break about which the author says nothing.
const undeclared = "; this is not declared as a break."

// WithDeclared puts what the author declares before the computed items of each kind, and marks
// the computed breaks that the author leaves out.
func WithDeclared(computed []Item, changes *code.Diff, account *declared.Account) []Item {
	var items []Item
	for _, s := range account.Of(declared.Security, declared.Breaking) {
		item := Item{By: ByAuthor, Path: s.Path, Line: s.Line, Names: s.Advisories}
		if s.Is(declared.Security) {
			item.Kind, item.Topic = Security, fixTopic
			item.Text = "The author says: " + fact.Quote(s.Text)
			if s.Chore == declared.Dependencies {
				item.Topic = updateTopic
			}
			items = append(items, item)
		}
		if s.Is(declared.Breaking) {
			item.Kind, item.Topic = Breaking, breakTopic
			item.Text = "The author declares: " + fact.Quote(s.Text)
			items = append(items, item)
		}
	}
	items = append(items, inferred(changes, account)...)
	// A declaration may cover any break, in whatever words. A bare diff has no place for one.
	canTell := len(account.Statements) > 0 && len(account.Of(declared.Breaking)) == 0 && len(account.Omissions) == 0
	tellsOfRemoval := len(account.Of(declared.Removed)) > 0
	for _, item := range computed {
		if item.Kind == Breaking && canTell && !tellsOfRemoval && !isMentioned(item, account) {
			item.Text = strings.TrimSuffix(item.Text, ".") + undeclared
		}
		items = append(items, item)
	}
	Sort(items)
	return items
}

// isMentioned reports whether the author names anything that the item does, such as a parameter.
func isMentioned(item Item, account *declared.Account) bool {
	for i, part := range strings.Split(item.Text, "`") {
		isName := i%2 == 1
		if isName && account.Mentions(part) {
			return true
		}
	}
	return slices.ContainsFunc(item.Names, account.Mentions)
}
