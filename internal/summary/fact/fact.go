// Package fact words what a change does to surfaces: routes, migrations, settings and
// permissions. Each Fact is one sentence of the architecture impact.
package fact

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// MaxValueLength is how much of a value a fact quotes.
const MaxValueLength = 60

// SecretChange follows the name of a value that may not be quoted.
const SecretChange = " (not shown, as it may be a secret)"

// Fact is a sentence that ends in a list.
type Fact struct {
	// Opening has a %s for the count of Noun, as in "Removes %s".
	Opening, Noun string
	Items         []string
}

// New returns a fact without the repeats among its items.
func New(opening, noun string, items []string) Fact {
	return Fact{Opening: opening, Noun: noun, Items: Distinct(items)}
}

// Distinct returns the first copy of each item.
func Distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// Sentence words the fact with at most limit of its items.
func (f Fact) Sentence(limit int) string {
	opening := fmt.Sprintf(f.Opening, text.Count(len(f.Items), f.Noun))
	if limit == 0 {
		return opening + "."
	}
	return opening + ": " + text.ListSome(f.Items, limit) + "."
}

// Quote marks somebody's own words.
func Quote(s string) string {
	return "“" + s + "”"
}

// ValueChange is FromTo, except that for a secret it says only that it changed.
func ValueChange(key, before, after, absent string) string {
	if !secret.MayQuote(key, before) || !secret.MayQuote(key, after) {
		return SecretChange
	}
	return FromTo(before, after, absent)
}

// Code marks a path or identifier inside a sentence.
func Code(s string) string {
	return "`" + strings.ReplaceAll(text.Shorten(text.OneLine(s), 120), "`", "'") + "`"
}

// FromTo returns " from `a` to `b`", with the words absent for an empty value.
func FromTo(before, after, absent string) string {
	show := func(value string) string {
		if value == "" {
			return absent
		}
		return Code(text.Shorten(value, MaxValueLength))
	}
	return " from " + show(before) + " to " + show(after)
}

// CodeList lists a few names, and counts the rest.
func CodeList(names []string) string {
	marked := make([]string, len(names))
	for i, name := range names {
		marked[i] = Code(text.Shorten(name, MaxValueLength))
	}
	return text.ListSome(marked, 3)
}
