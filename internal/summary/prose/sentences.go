package prose

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// CutMark ends a text that was over its limit.
const CutMark = "[...]"

// lazyRegexp compiles a pattern on first use, which keeps start-up fast.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var bulletPattern = lazyRegexp(`^(?:[-*+•]|\d+[.)])\s+`)

// Bullet returns the list marker that starts a line, with the space after it, or "".
func Bullet(line string) string {
	return bulletPattern().FindString(line)
}

// LimitWords cuts s after limit words, keeping its line breaks.
func LimitWords(s string, limit int) string {
	count := 0
	inWord := false
	for i, r := range s {
		if !unicode.IsSpace(r) && !inWord {
			count++
			if count > limit {
				return strings.TrimSpace(s[:i]) + " " + CutMark
			}
		}
		inWord = !unicode.IsSpace(r)
	}
	return s
}

// AsSentence ends s with a full stop, and capitalises its first word unless
// that could be an identifier.
func AsSentence(s string) string {
	firstWord, _, _ := strings.Cut(s, " ")
	if firstWord != "" && !strings.ContainsFunc(firstWord, func(r rune) bool { return !unicode.IsLower(r) }) {
		first, size := utf8.DecodeRuneInString(s)
		s = string(unicode.ToUpper(first)) + s[size:]
	}
	s = strings.TrimRight(s, ",;")
	if s == "" || strings.ContainsAny(s[len(s)-1:], ".!?:") || strings.HasSuffix(s, "。") {
		return s
	}
	return s + "."
}

// isSentence tells English from a line of code or SQL.
func isSentence(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	looksLikeCode := strings.Contains(s, " FROM ") || strings.ContainsAny(s, "{}=")
	return unicode.IsUpper(first) && len(strings.Fields(s)) >= 4 && !looksLikeCode
}
