package claim

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/text/names"
)

// Kind says how far a passage can be trusted. The second opinion is told of it.
type Kind string

// The kinds of passage.
const (
	// Facts were computed by code.
	Facts Kind = "facts"
	// Messages are what people wrote about their work.
	Messages Kind = "messages"
	// Code is source text or a diff.
	Code Kind = "code"
	// Background may supply a name, but proves nothing and cannot be quoted.
	Background Kind = "background"
)

// Passage is a part of the evidence. It must be fit to send: masked, and free of private names.
type Passage struct {
	Kind Kind
	// Heading, such as a file's name, is sent with any part of Text.
	Heading string
	Text    string
}

// Evidence is all that statements may rest on. It is safe for concurrent use.
type Evidence struct {
	passages []Passage
	// folded is all the text in lower case, and squashed is only its letters and digits.
	folded, squashed func() string
	numbers          func() numberSet
}

// NewEvidence returns the evidence that the passages make up, the most important first.
func NewEvidence(passages ...Passage) *Evidence {
	e := &Evidence{passages: passages}
	e.folded = sync.OnceValue(func() string {
		var all strings.Builder
		for _, p := range passages {
			all.WriteString(p.Heading + "\n" + p.Text + "\n")
		}
		return strings.ToLower(normalize(all.String()))
	})
	e.squashed = sync.OnceValue(func() string { return squash(e.folded()) })
	e.numbers = sync.OnceValue(func() numberSet { return numbersIn(e.folded()) })
	return e
}

// Mentions reports whether the evidence has a name, whatever its case and separators.
func (e *Evidence) Mentions(name string) bool {
	return strings.Contains(e.squashed(), squash(name))
}

// has reports whether the evidence has s, and not just as a part of a longer word.
func (e *Evidence) has(s string) bool {
	s = strings.ToLower(s)
	first, _ := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s)
	all := e.folded()
	for from := 0; from < len(all); {
		offset := strings.Index(all[from:], s)
		if offset < 0 {
			break
		}
		start := from + offset
		before, _ := utf8.DecodeLastRuneInString(all[:start])
		after, _ := utf8.DecodeRuneInString(all[start+len(s):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
		from = start + 1
	}
	return false
}

// joins reports whether two adjacent characters belong to one word.
func joins(a, b rune) bool {
	return names.InWord(a) && names.InWord(b) && !names.IsUnspaced(a) && !names.IsUnspaced(b)
}

// normalize gives full-width forms, and the digits and separators of every script, their ASCII spelling.
func normalize(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.IsDigit(r):
			return '0' + digitValue(r)
		case r == '٫':
			return '.'
		case r == '٬':
			return ','
		case r == '٪':
			return '%'
		case r == '‐': // what NFKC makes of a non-breaking hyphen
			return '-'
		}
		return r
	}, norm.NFKC.String(s))
}

// digitValue relies on Unicode keeping each script's digits in a row, from zero.
func digitValue(digit rune) rune {
	zero := digit
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (digit - zero) % 10
}

// squash keeps only the letters and digits of s, in lower case.
func squash(s string) string {
	return strings.Map(func(r rune) rune {
		if !names.InWord(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, normalize(s))
}
