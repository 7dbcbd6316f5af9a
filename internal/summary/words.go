package summary

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
)

// cutMark ends a section that was over its word limit.
const cutMark = "[...]"

func identifiers(code []byte) iter.Seq[[]byte] {
	return bytes.FieldsFuncSeq(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// splitWords cuts reset_password, resetPassword or HTTPServer into lower-case words.
func splitWords(identifier string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(identifier, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i < len(runes); i++ {
			endsAcronym := i-start > 1 && i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || endsAcronym) {
				words, start = append(words, strings.ToLower(string(runes[start:i]))), i
			}
		}
		words = append(words, strings.ToLower(string(runes[start:])))
	}
	return words
}

func plainWords(identifier string) string {
	return strings.Join(splitWords(identifier), " ")
}

// topic says in plain words what a file is about: its name, or its folder's if
// the name says nothing.
func topic(file string) string {
	base := path.Base(file)
	stem := strings.TrimSuffix(strings.TrimSuffix(base, path.Ext(base)), ".d")
	if stem == "" {
		stem = base
	}
	if dir := path.Base(path.Dir(file)); !isGenericFolder(dir) && slices.Contains([]string{"__init__", "index", "mod", "main", "lib"}, stem) {
		stem = dir
	}
	return plainWords(stem)
}

// limitWords cuts s after limit words, keeping its line breaks.
func limitWords(s string, limit int) string {
	count, inWord := 0, false
	for i, r := range s {
		if !unicode.IsSpace(r) && !inWord {
			if count++; count > limit {
				return strings.TrimSpace(s[:i]) + " " + cutMark
			}
		}
		inWord = !unicode.IsSpace(r)
	}
	return s
}
