package claim

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences splits a paragraph in any language. Each sentence keeps the space
// that follows it, so that together they are the paragraph.
func Sentences(paragraph string) []string {
	var sentences []string
	start := 0
	// skipTo is the end of the code span or the punctuation that is being passed over.
	skipTo := 0
	for i, r := range paragraph {
		switch {
		case i < skipTo:
		case r == '`':
			skipTo = i + len("``") + strings.IndexByte(paragraph[i+1:], '`')
		case unicode.Is(unicode.Sentence_Terminal, r):
			afterMarks := strings.TrimLeftFunc(paragraph[i:], isClosingMark)
			next := strings.TrimLeftFunc(afterMarks, unicode.IsSpace)
			skipTo = len(paragraph) - len(next)
			if next != "" && endsSentence(paragraph[start:i], r, next, next != afterMarks) {
				sentences = append(sentences, paragraph[start:skipTo])
				start = skipTo
			}
		}
	}
	if strings.TrimSpace(paragraph[start:]) != "" {
		sentences = append(sentences, paragraph[start:])
	}
	return sentences
}

func isClosingMark(r rune) bool {
	return unicode.In(r, unicode.Sentence_Terminal, unicode.Pe, unicode.Pf) || r == '"' || r == '\''
}

// endsSentence reports whether a mark between two texts ends a sentence.
func endsSentence(before string, mark rune, after string, spaced bool) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	switch {
	case mark >= utf8.RuneSelf:
		// Marks such as 。 need no space, but a full-width point may be a decimal one.
		return mark != '．' || !unicode.IsDigit(last) || !unicode.IsDigit(first)
	case !spaced:
		return false
	case mark != '.':
		return true
	}
	nextWord, _, _ := strings.Cut(after, " ")
	if unicode.IsLower(first) && !IsIdentifier(strings.TrimRight(nextWord, ".,;:")) {
		return false
	}
	return !isAbbreviation(before[strings.LastIndexByte(before, ' ')+1:], unicode.IsDigit(first))
}

// isAbbreviation goes by a word's shape: "z", "e.g", "bzw", "Dr", or "ca" before a number.
func isAbbreviation(word string, beforeNumber bool) bool {
	const maxLetters = 3
	letters := []rune(strings.ReplaceAll(strings.TrimLeft(word, "(["), ".", ""))
	isUncased := func(r rune) bool { return !unicode.IsLower(r) && !unicode.IsUpper(r) }
	if len(letters) == 0 || len(letters) > maxLetters || strings.ContainsFunc(string(letters), isUncased) {
		return false
	}
	if len(letters) == 1 || strings.Contains(word, ".") {
		return true
	}
	last := letters[len(letters)-1]
	lacksVowels := last < utf8.RuneSelf && !strings.ContainsAny(strings.ToLower(word), "aeiouyáéíóúàèãõäöü")
	return unicode.IsLower(last) && (beforeNumber || lacksVowels)
}
