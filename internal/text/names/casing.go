// Package names splits, recases and compares the names of assets.
package names

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/text"
)

// Words splits a name into lower-case words, at separators and changes of case.
// A digit stays with the word before it.
func Words(name string) []string {
	words := writtenWords(name)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

func writtenWords(name string) []string {
	return slices.AppendSeq(make([]string, 0, 4), eachWord(name))
}

// eachWord yields a name's words as they are written.
func eachWord(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		previous := ' '
		for i, r := range name {
			inWord := isWordRune(r)
			if start >= 0 && (!inWord ||
				unicode.IsUpper(r) && (!unicode.IsUpper(previous) || endsAcronym(name[i+utf8.RuneLen(r):]))) {
				if !yield(name[start:i]) {
					return
				}
				start = -1
			}
			if inWord && start < 0 {
				start = i
			}
			previous = r
		}
		if start >= 0 {
			yield(name[start:])
		}
	}
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// endsAcronym tells the S of HTTPServer from the L of URLs, by what follows it.
func endsAcronym(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(next) && (next != 's' || unicode.IsLower(after))
}

// Singular removes the plural ending of a regular English noun.
func Singular(word string) string {
	hasSuffix := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
	}
	switch {
	case len(word) < 3 || word[len(word)-1] != 's' || hasSuffix("ss", "us", "is"):
		return word
	case len(word) > 4 && hasSuffix("ies"):
		return word[:len(word)-3] + "y"
	case hasSuffix("sses", "tuses", "xes", "ches", "shes"):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

// Styles lists the casings.
func Styles() []string {
	return []string{
		"snake_case", "kebab-case", "camelCase", "PascalCase", "UPPER_SNAKE", "dot.case", "Title Case", "Sentence case",
	}
}

// isSmallWord reports whether a title may leave the word in lower case.
func isSmallWord(word string) bool {
	switch word {
	case "a", "an", "and", "as", "at", "by", "for", "from", "in", "into",
		"of", "on", "or", "per", "the", "to", "via", "with":
		return true
	}
	return false
}

// IsCase reports whether name is written in one of the Styles.
func IsCase(name, style string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	if !unicode.IsLetter(first) {
		return false
	}
	switch style {
	case "snake_case":
		return isJoined(name, "_", unicode.IsUpper)
	case "kebab-case":
		return isJoined(name, "-", unicode.IsUpper)
	case "dot.case":
		return isJoined(strings.ReplaceAll(name, "_", "."), ".", unicode.IsUpper)
	case "UPPER_SNAKE":
		return isJoined(name, "_", unicode.IsLower)
	case "camelCase":
		return !unicode.IsUpper(first) && isWord(name)
	case "PascalCase":
		return !unicode.IsLower(first) && isWord(name)
	case "Title Case", "Sentence case":
		return isPhrase(name, style == "Title Case")
	}
	return false
}

func isWord(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) })
}

func isJoined(name, separator string, forbidden func(rune) bool) bool {
	for word := range strings.SplitSeq(name, separator) {
		if !isWord(word) || strings.ContainsFunc(word, forbidden) {
			return false
		}
	}
	return true
}

func isPhrase(name string, title bool) bool {
	for i, word := range strings.Split(name, " ") {
		first, size := utf8.DecodeRuneInString(word)
		if word == "" || strings.Contains(word, "_") {
			return false
		}
		switch {
		case i == 0 || title && !isSmallWord(word):
			// A brand such as iOS keeps its own casing.
			next, _ := utf8.DecodeRuneInString(word[size:])
			if unicode.IsLower(first) && !unicode.IsUpper(next) {
				return false
			}
		case !title && unicode.IsUpper(first) && word != strings.ToUpper(word):
			return false
		}
	}
	return true
}

// ToCase rewrites name in one of the Styles.
func ToCase(name, style string) string {
	words := writtenWords(name)
	separator := ""
	allCaps := name == strings.ToUpper(name)
	for i, written := range words {
		word := strings.ToLower(written)
		switch style {
		case "snake_case":
			separator = "_"
		case "kebab-case":
			separator = "-"
		case "dot.case":
			separator = "."
		case "UPPER_SNAKE":
			word = strings.ToUpper(word)
			separator = "_"
		case "camelCase", "PascalCase":
			if i > 0 || style == "PascalCase" {
				word = capitalise(word)
			}
		default:
			separator = " "
			if !allCaps && len(written) > 1 && written == strings.ToUpper(written) {
				word = written
			} else if i == 0 || style == "Title Case" && !isSmallWord(word) {
				word = capitalise(word)
			}
		}
		words[i] = word
	}
	return strings.Join(words, separator)
}

func capitalise(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// Similarity is 1 less the share of characters that must be edited to turn one
// name into the other, ignoring case and separators.
func Similarity(a, b string) float64 {
	a = strings.Join(Words(a), " ")
	b = strings.Join(Words(b), " ")
	longest := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	if longest == 0 {
		return 1
	}
	return 1 - float64(text.Distance(a, b))/float64(longest)
}
