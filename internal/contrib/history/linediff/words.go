package linediff

import (
	"bytes"
	"math"
	"unicode"

	"example.com/recount/internal/source/linescan"
)

// wordsPerLine is about what a line of 80 columns holds.
const wordsPerLine = 12

// Unwrapped is how many further lines a paragraph of so many words on one line would take if it were wrapped.
func Unwrapped(words uint16) float64 {
	return max(0, float64(words)/wordsPerLine-1)
}

// words counts the words of a line of prose. In scripts without spaces, two characters make a word.
func (v *Version) words(at int32) uint16 {
	isReportText := v.class(at) == linescan.Markup && v.scanner.Language().Syntax.CodeChunks
	if v.class(at) != linescan.Docs && !isReportText {
		return 0
	}
	halves := 0
	for field := range bytes.FieldsSeq(v.code(at)) {
		hasLetter, unspaced := false, 0
		for _, r := range string(field) {
			hasLetter = hasLetter || unicode.IsLetter(r)
			if r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
			}
		}
		if hasLetter {
			halves += max(2, unspaced)
		}
	}
	return uint16(min(halves/2, math.MaxUint16))
}
