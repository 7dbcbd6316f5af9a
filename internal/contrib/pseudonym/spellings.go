package pseudonym

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/text/names"
)

var escapePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		html    = `&(amp;)?#?\w{2,10};`
		percent = `(%[0-9a-fA-F]{2})+`
		literal = `\\(u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]{2,6}\}|x[0-9a-fA-F]{2})`
	)
	return regexp.MustCompile(html + "|" + percent + "|" + literal)
})

// unescaped spells out the letters that are written as HTML entities, or with
// the escapes of URLs and strings. Other escapes stay, since they are syntax.
func unescaped(s string) string {
	if strings.ContainsAny(s, `&%\`) {
		s = escapePattern().ReplaceAllStringFunc(s, unescapeLetters)
	}
	return norm.NFC.String(s)
}

func unescapeLetters(escape string) string {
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
	isSyntax := func(r rune) bool { return !names.InWord(r) && !strings.ContainsRune("@. \u00a0\u00ad", r) }
	if strings.ContainsFunc(plain, isSyntax) {
		return escape
	}
	return strings.ReplaceAll(plain, "\u00ad", "")
}

// unspacedNames returns the ways to write a Chinese, Japanese, Korean or Thai
// name: whole, and its given name and surname alone.
func unspacedNames(spelling string) []string {
	forms := strings.FieldsFunc(norm.NFC.String(spelling), func(r rune) bool { return !names.IsUnspaced(r) })
	switch len(forms) {
	case 2:
		forms = append(forms, forms[0]+forms[1], forms[1]+forms[0], forms[0]+" "+forms[1])
	case 1:
		letters := []rune(forms[0])
		if len(letters) >= 3 && len(letters) <= 5 && unicode.In(letters[0], unicode.Han, unicode.Hangul) {
			// A surname has one character, or in Japanese mostly two.
			for cut := 1; cut <= 2; cut++ {
				surname := string(letters[:cut])
				given := string(letters[cut:])
				forms = append(forms, given, surname, surname+" "+given)
			}
		}
	}
	return slices.DeleteFunc(forms, func(name string) bool { return utf8.RuneCountInString(name) < 2 })
}
