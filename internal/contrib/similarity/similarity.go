// Package similarity scores how alike two people's names and accounts are. It
// serves only to suggest a match: package identity decides who is who.
package similarity

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/text"
)

// Names holds the parts of a person's spellings that Score compares.
type Names struct {
	// names holds the words of each name that has several.
	names [][]string
	// handles holds one-word names, accounts and the starts of addresses, in letters only.
	handles []string
}

// NamesOf takes every name, address and account that a person is known by.
func NamesOf(spellings []string) Names {
	var parts Names
	for _, spelling := range spellings {
		local, _, isEmail := strings.Cut(spelling, "@")
		if login, _ := identity.Login(spelling); login != "" {
			local = login
		}
		if identity.IsPlaceholderName(local) || wordlist.Mailboxes.Has(local) {
			continue
		}
		words := identity.Words(local)
		if !isEmail && len(words) > 1 {
			parts.names = append(parts.names, words)
			// Sorted, the words of a name match the same words in any order.
			parts.handles = append(parts.handles, strings.Join(slices.Sorted(slices.Values(words)), ""))
		}
		if handle := lettersOf(strings.Join(words, "")); len(handle) >= 3 {
			parts.handles = append(parts.handles, handle)
		}
	}
	slices.Sort(parts.handles)
	parts.handles = slices.Compact(parts.handles)
	return parts
}

// lettersOf drops the digits of a handle, and a letter or two after them, as in ana360x.
func lettersOf(handle string) string {
	const digits = "0123456789"
	if at := strings.LastIndexAny(handle, digits); at >= 0 && at >= len(handle)-3 {
		handle = handle[:at]
	}
	return strings.Trim(handle, digits)
}

func (p Names) hasWord(word string) bool {
	return slices.ContainsFunc(p.names, func(name []string) bool { return slices.Contains(name, word) })
}

// The results of Score. Strangers score 0.
const (
	OneWord         = 2 // "ana" and Ana Lima
	InitialSurname  = 3 // "alima" and Ana Lima
	NearlyWholeName = 4 // "anacl" and Ana Clara Lima, or a typing error
	WholeName       = 5
)

// Score rates the most that two people's spellings have in common.
func Score(a, b Names) int {
	score := max(nameSimilarity(a, b), nameSimilarity(b, a))
	for _, x := range a.handles {
		for _, y := range b.handles {
			switch {
			case x == y && len(x) >= 6 && !a.hasWord(x) && !b.hasWord(x):
				score = max(score, WholeName)
			case differByOneLetter(x, y):
				score = max(score, NearlyWholeName)
			case x == y:
				score = max(score, OneWord)
			}
		}
	}
	return score
}

// differByOneLetter is true only for long handles. It makes the cheap tests first.
func differByOneLetter(x, y string) bool {
	shorter := min(len(x), len(y))
	longer := max(len(x), len(y))
	if shorter < 8 || longer-shorter > 1 || x[:2] != y[:2] {
		return false
	}
	// One letter lies in one half or the other.
	half := (shorter - utf8.UTFMax) / 2
	return (x[:half] == y[:half] || x[len(x)-half:] == y[len(y)-half:]) && text.Distance(x, y) <= 1
}

// nameSimilarity compares a's names with b's names and handles.
func nameSimilarity(a, b Names) int {
	score := 0
	for _, name := range a.names {
		for _, handle := range b.handles {
			score = max(score, handleSimilarity(handle, name))
		}
		for _, other := range b.names {
			notInOther := func(word string) bool { return !slices.Contains(other, word) }
			if name[0] == other[0] && !slices.ContainsFunc(name, notInOther) {
				score = max(score, WholeName)
			}
		}
	}
	return score
}

func handleSimilarity(handle string, name []string) int {
	first := name[0]
	last := name[len(name)-1]
	rest, startsWithFirst := strings.CutPrefix(handle, first)
	initials := startsWithFirst && !slices.ContainsFunc([]byte(rest), func(c byte) bool {
		return !slices.ContainsFunc(name[1:], func(word string) bool { return word[0] == c })
	})
	switch {
	case startsWithFirst && len(first) >= 2 && rest != "" && (initials || slices.Contains(name[1:], rest)):
		return NearlyWholeName
	case len(last) >= 4 && handle[0] == first[0] && strings.HasSuffix(handle, last) && len(handle) <= len(last)+len(name):
		return InitialSurname
	case joinsStarts(handle, first, last), joinsStarts(handle, last, first):
		return InitialSurname
	case startsWithFirst && rest == "", handle == last && len(last) >= 5:
		return OneWord
	}
	return 0
}

// mostOfWord is how many of a word's letters stand for it in a handle.
const mostOfWord = 5

// joinsStarts reports whether a handle is the start of one word and then most of another, as "cokafo"
// is of Cleo Okafor, and "nickhayes" nearly is of Nicholas Hayes.
func joinsStarts(handle, first, second string) bool {
	if len(second) < mostOfWord || handle[0] != first[0] {
		return false
	}
	at := strings.LastIndex(handle, second[:mostOfWord])
	if at < 1 || !strings.HasPrefix(second, handle[at:]) {
		return false
	}
	return strings.HasPrefix(first, handle[:min(at, 3)])
}
