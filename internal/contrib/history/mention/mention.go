// Package mention finds where a commit message says, in its own words, that
// somebody else or an AI wrote the change.
package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/secret"
	"example.com/recount/internal/text"
)

// Kind says what a Mention claims.
type Kind uint8

// The kinds.
const (
	// Author follows a verb that is used of authors alone, as in "written by".
	Author Kind = iota
	// Helper follows words that are also used of things, as in "made by". It means something only if Who is a teammate.
	Helper
	// AI declares help from a model.
	AI
)

// Mention is one claim of a message.
type Mention struct {
	Kind Kind
	// Who holds the words that may name the people, and is empty for an AI.
	Who string
	// Quote is the line that says it. Both have their secrets masked.
	Quote string
}

const (
	// Only so much of a message is searched. A squash of a hundred commits is shorter.
	maxMessageBytes = 32 << 10
	maxMentions     = 8
	maxQuoteLength  = 100
)

// Find returns a message's mentions, at most one to a line. Co-authored-by lines are none.
func Find(message string) []Mention {
	var mentions []Mention
	words := make([]word, 0, 32)
	for line := range strings.Lines(message[:min(len(message), maxMessageBytes)]) {
		words = appendWords(words[:0], line)
		if len(words) < 2 {
			continue
		}
		if _, at := classify(words); at < 0 || strings.Contains(strings.ToLower(line), "co-authored-by:") {
			continue
		}
		// Masking is slow, and so is left until a line is known to matter.
		line = secret.Mask(text.OneLine(line))
		if mention, found := describe(line); found && !slices.Contains(mentions, mention) {
			mentions = append(mentions, mention)
		}
		if len(mentions) == maxMentions {
			break
		}
	}
	return mentions
}

func describe(line string) (Mention, bool) {
	const wordsBefore = 5
	words := appendWords(nil, line)
	kind, at := classify(words)
	if at < 0 {
		return Mention{}, false
	}
	// A long line is quoted from just before the words that matter.
	if utf8.RuneCountInString(line) > maxQuoteLength && at > wordsBefore {
		line = "…" + joinWords(words[at-wordsBefore:])
	}
	mention := Mention{Kind: kind, Quote: text.Shorten(line, maxQuoteLength)}
	if kind != AI {
		mention.Who = text.Shorten(joinWords(words[at+1:]), maxQuoteLength)
	}
	return mention, true
}

// word is a word or an address, as written and in lower case.
type word struct{ text, lower string }

func appendWords(words []word, line string) []word {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '@' && r != '.' }
	for field := range strings.FieldsFuncSeq(line, isSeparator) {
		if field = strings.Trim(field, ".@"); field != "" {
			words = append(words, word{field, strings.ToLower(field)})
		}
	}
	return words
}

// lowerAt returns "" beyond either end.
func lowerAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].lower
}

func joinWords(words []word) string {
	var texts []string
	for _, word := range words {
		texts = append(texts, word.text)
	}
	return strings.Join(texts, " ")
}

// classify returns the index of an AI's name or of the last word before a person's, or else -1.
func classify(words []word) (kind Kind, at int) {
	for i := range words {
		if declaresAI(words, i) {
			return AI, i
		}
	}
	for i := range len(words) - 1 {
		if kind, ok := introducesPerson(words, i); ok {
			return kind, i
		}
	}
	return 0, -1
}

// introducesPerson reports whether the words up to i lead up to an author's name.
func introducesPerson(words []word, i int) (kind Kind, found bool) {
	previous, current := lowerAt(words, i-1), words[i].lower
	switch {
	case byWords.Has(current) && authorVerbs.Has(previous), previous == "behalf" && current == "of":
		return Author, true
	case i == 0 && authorLabels.Has(current):
		return Helper, true
	case (byWords.Has(current) || withWords.Has(current)) &&
		(workVerbs.Has(previous) || authorVerbs.Has(previous) || pairWords.Has(previous)):
		return Helper, true
	case fromWords.Has(current) && (helpNouns.Has(previous) || codeNouns.Has(previous)), i == 0 && current == "by":
		return Helper, true
	}
	return 0, false
}

// declaresAI reports whether word i names an AI as a help, and not as a part of the project.
func declaresAI(words []word, i int) bool {
	named := products.Has(words[i].lower)
	if !named && !aiWords.Has(words[i].lower) {
		return false
	}
	next, afterNext := lowerAt(words, i+1), lowerAt(words, i+2)
	for fillers.Has(lowerAt(words, i-1)) {
		i--
	}
	link, lead := lowerAt(words, i-1), lowerAt(words, i-2)
	switch {
	case productParts.Has(next):
		return false
	case helpVerbs.Has(next), next == "generated" && (afterNext == "" || codeNouns.Has(afterNext)):
		return true
	case (fromWords.Has(link) || byWords.Has(link)) && (helpNouns.Has(lead) || codeNouns.Has(lead)):
		return true
	case byWords.Has(link) || withWords.Has(link):
		return authorVerbs.Has(lead) || helpVerbs.Has(lead) || named && (workVerbs.Has(lead) || codeNouns.Has(lead))
	}
	return named && askVerbs.Has(link)
}
