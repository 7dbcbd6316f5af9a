// Package secret masks passwords and keys in text. It knows no vendor's format:
// a secret is found by its position beside a secret-like name, by its shape, or
// by the kind of file that holds it. When in doubt, it masks.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Placeholder stands in for a secret. One that is shorter becomes asterisks.
const Placeholder = "[secret]"

// Mask masks the secrets in any text: prose, code, settings or a diff. Call it
// before shortening, since half a secret is not recognised. The result has as
// many lines as text and is never longer, so a request stays within its budget.
func Mask(text string) string {
	return replace(text, find(text, mixed))
}

// Masker is Mask for many short texts that share their words, such as the subjects of commits.
// The zero value is ready to use. It is not safe for concurrent use.
type Masker struct {
	ratings map[string]rating
}

// Mask is like the function Mask.
func (m *Masker) Mask(text string) string {
	if m.ratings == nil {
		m.ratings = map[string]rating{}
	}
	return replace(text, findRated(text, mixed, m.ratings))
}

// MaskFile is Mask for the text of the file at this path, whose kind tells
// values from code. In a secret file, it masks every value.
func MaskFile(file, content string) string {
	return replace(content, findInFile(file, content))
}

// InFile returns the texts that MaskFile masks.
func InFile(file, content string) []string {
	var secrets []string
	for _, found := range findInFile(file, content) {
		secrets = append(secrets, content[found.start:found.end])
	}
	return secrets
}

// MaskValue masks one unquoted value, given its name or dotted key path.
func MaskValue(name, value string) string {
	if isSecretValue(rateName(name), value) || looksLikePassword(value) {
		return Placeholder
	}
	if introducesName(name) && hasPasswordShape(value) {
		return value
	}
	if isHex(value) && mentionsDigest(name) {
		return value
	}
	return replace(value, find(value, prose))
}

// span is a range of bytes.
type span struct {
	start, end int
}

func find(text string, kind textKind) []span {
	return findRated(text, kind, map[string]rating{})
}

func findRated(text string, kind textKind, ratings map[string]rating) []span {
	spans := append(findRandomTokens(text, kind), findByContext(text, kind, 0, ratings)...)
	return slices.DeleteFunc(spans, func(found span) bool { return inAdvisoryID(text, found) })
}

func findInFile(file, content string) []span {
	if IsFile(file) {
		return allValues(content)
	}
	return append(find(content, kindOf(file)), secretColumns(file, content)...)
}

func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for i := 0; i < len(spans); {
		merged := spans[i]
		for i++; i < len(spans) && spans[i].start <= merged.end; i++ {
			merged.end = max(merged.end, spans[i].end)
		}
		out.WriteString(text[done:merged.start])
		for line := range strings.Lines(text[merged.start:merged.end]) {
			writeMasked(&out, line)
		}
		done = merged.end
	}
	out.WriteString(text[done:])
	return out.String()
}

// writeMasked keeps the white space around a line.
func writeMasked(out *strings.Builder, line string) {
	secret := strings.TrimSpace(line)
	before, after, _ := strings.Cut(line, secret)
	out.WriteString(before)
	if len(secret) >= len(Placeholder) {
		out.WriteString(Placeholder)
	} else {
		out.WriteString("***"[:min(len(secret), 3)])
	}
	out.WriteString(after)
}

// wordSet makes a lookup table of words separated by white space.
func wordSet(words string) map[string]bool {
	table := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		table[word] = true
	}
	return table
}

// oneOf reports whether word is in a short list of words separated by spaces.
func oneOf(word, list string) bool {
	for from := 0; word != ""; {
		found := strings.Index(list[from:], word)
		if found < 0 {
			break
		}
		start := from + found
		end := start + len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
	return false
}
