package attention

import (
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/summary/declared"
	"example.com/recount/internal/summary/fact"
	"example.com/recount/internal/text"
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
			if strings.HasPrefix(s.Text, declared.AdvisoryMerge) {
				item.Text = "Has the title that GitHub gives to the fix for a security advisory: " + fact.Quote(s.Text)
			}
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
	tellsOfPlatform := says(account, platformPattern())
	// In a long range, some commit always removes something.
	const maxStatements = 5
	hintsAtLoss := len(account.Statements) <= maxStatements && says(account, lossPattern())
	for _, item := range computed {
		isTold := tellsOfRemoval || item.Topic == Platforms && tellsOfPlatform || item.Topic != Platforms && hintsAtLoss
		if item.Kind == Breaking && canTell && !isTold && !isMentioned(item, account) {
			item.Text = strings.TrimSuffix(item.Text, ".") + undeclared
		}
		items = append(items, item)
	}
	Sort(items)
	return items
}

var (
	lossPattern     = text.LazyRegexp(`(?i)\b(?:remov|drop|delet|renam|replac|retir)(?:e|es|ed|ing|al|s|ped|ping)?\b`)
	platformPattern = text.LazyRegexp(`(?i)\b(?:min(?:imum|sdk\w*)?|msrv|require[sd]?|version support|target)\b`)
)

func says(account *declared.Account, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(account.Statements, func(s declared.Statement) bool { return pattern.MatchString(s.Text) })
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
