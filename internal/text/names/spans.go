package names

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// InWord reports whether r is a letter, a digit or an accent.
func InWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r)
}

// IsUnspaced reports whether r is of a script that runs words together:
// Chinese, Japanese, Korean or Thai.
func IsUnspaced(r rune) bool {
	return r >= 0x0e00 &&
		(r == 'ー' || unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// WordSpans yields the start and end of each run of letters and digits in s.
func WordSpans(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; ; {
			skip := strings.IndexFunc(s[end:], InWord)
			if skip < 0 {
				return
			}
			start := end + skip
			end = len(s)
			if length := strings.IndexFunc(s[start:], func(r rune) bool { return !InWord(r) }); length >= 0 {
				end = start + length
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

// PartSpans yields the start and end of each part of one run of letters and digits.
// It cuts more finely than Words, also at digits and at a change of script, so
// that a person's name is found inside: "XMLAna2" is "XML", "Ana" and "2".
func PartSpans(word string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var start int
		var previous rune
		for i, r := range word {
			if unicode.Is(unicode.Mn, r) {
				continue
			}
			next, _ := utf8.DecodeRuneInString(word[i+utf8.RuneLen(r):])
			if i > 0 && startsPart(previous, r, next) {
				if !yield(start, i) {
					return
				}
				start = i
			}
			previous = r
		}
		yield(start, len(word))
	}
}

func startsPart(previous, r, next rune) bool {
	return unicode.IsDigit(previous) != unicode.IsDigit(r) ||
		IsUnspaced(previous) != IsUnspaced(r) ||
		unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsLower(next))
}
