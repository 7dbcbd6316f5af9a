package contrib

import (
	"html"
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file knows the ways in which a name may be written into code.

var escapePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&(amp;)?#?\w{2,10};|(%[0-9a-fA-F]{2})+|\\(u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]{2,6}\}|x[0-9a-fA-F]{2})`)
})

// unescaped spells out the letters that are written as HTML entities, or with
// the escapes of URLs and strings. Other escapes stay, since they are syntax.
func unescaped(s string) string {
	if strings.ContainsAny(s, `&%\`) {
		s = escapePattern().ReplaceAllStringFunc(s, func(escape string) string {
			var plain string
			switch escape[0] {
			case '&':
				plain = html.UnescapeString(strings.Replace(escape, "&amp;", "&", 1))
			case '%':
				plain, _ = url.PathUnescape(escape)
			default:
				code, _ := strconv.ParseInt(strings.Trim(escape[2:], "{}"), 16, 32)
				plain = string(rune(code))
			}
			if strings.ContainsFunc(plain, func(r rune) bool { return !inWord(r) && !strings.ContainsRune("@. \u00a0\u00ad", r) }) {
				return escape
			}
			return strings.ReplaceAll(plain, "\u00ad", "")
		})
	}
	return norm.NFC.String(s)
}

func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// unspacedNames returns the ways to write a Chinese, Japanese, Korean or Thai
// name: whole, and its given name and surname alone.
func unspacedNames(spelling string) []string {
	names := strings.FieldsFunc(norm.NFC.String(spelling), func(r rune) bool { return !isUnspaced(r) })
	if len(names) == 2 {
		names = append(names, names[0]+names[1], names[1]+names[0], names[0]+" "+names[1])
	} else if len(names) == 1 {
		if letters := []rune(names[0]); len(letters) >= 3 && len(letters) <= 5 && unicode.In(letters[0], unicode.Han, unicode.Hangul) {
			// A surname has one character, or in Japanese mostly two.
			for cut := 1; cut <= 2; cut++ {
				surname, given := string(letters[:cut]), string(letters[cut:])
				names = append(names, given, surname, surname+" "+given)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return utf8.RuneCountInString(name) < 2 })
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r)
}

// wordsIn gives the start and end of each run of letters and digits.
func wordsIn(s string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; {
			skip := strings.IndexFunc(s[at:], inWord)
			if skip < 0 {
				return
			}
			start := at + skip
			at = len(s)
			if length := strings.IndexFunc(s[start:], func(r rune) bool { return !inWord(r) }); length >= 0 {
				at = start + length
			}
			if !yield(start, at) {
				return
			}
		}
	}
}

// partsOf cuts a word where its case, its script or its letters and digits change:
// "XMLAna2" is "XML", "Ana" and "2".
func partsOf(word string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		from, previous := 0, rune(0)
		for i, r := range word {
			if unicode.Is(unicode.Mn, r) {
				continue
			}
			next, _ := utf8.DecodeRuneInString(word[i+utf8.RuneLen(r):])
			if i > 0 && (unicode.IsDigit(previous) != unicode.IsDigit(r) || isUnspaced(previous) != isUnspaced(r) ||
				unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsLower(next))) {
				if !yield(from, i) {
					return
				}
				from = i
			}
			previous = r
		}
		yield(from, len(word))
	}
}
