package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Number writes n with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes "1 file" or "1,200 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun = Plural(noun)
	}
	return Number(n) + " " + noun
}

// Plural gives the plural of a regular English noun, or of "person".
func Plural(noun string) string {
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(noun, s) })
	}
	switch {
	case ends("person"):
		return strings.TrimSuffix(noun, "person") + "people"
	case ends("y") && !ends("ay", "ey", "oy", "uy"):
		return noun[:len(noun)-1] + "ies"
	case ends("s", "x", "ch", "sh"):
		return noun + "es"
	}
	return noun + "s"
}

// List joins items as "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// ListSome is List for at most limit items, ending in "and 4 more".
func ListSome(items []string, limit int) string {
	if len(items) <= limit {
		return List(items)
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], ", "), Number(len(items)-limit))
}

// Shorten cuts s to at most limit characters, the last being an ellipsis.
func Shorten(s string, limit int) string {
	var count, cut int
	for i := range s {
		if count == limit-1 {
			cut = i
		}
		count++
		if count > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// Nearest returns the valid name that name most resembles, or "" if valid is empty.
func Nearest(name string, valid []string) string {
	name = strings.ToLower(Shorten(name, 100))
	best := ""
	bestDistance := 0
	for _, candidate := range valid {
		lower := strings.ToLower(candidate)
		distance := Distance(name, lower)
		if utf8.RuneCountInString(name) > 2 && strings.Contains(lower, name) {
			distance = min(distance, 2)
		}
		if best == "" || distance < bestDistance || distance == bestDistance && candidate < best {
			best = candidate
			bestDistance = distance
		}
	}
	return best
}

// Distance counts the insertions, deletions and replacements of characters
// that turn a into b.
func Distance(a, b string) int {
	target := []rune(b)
	row := make([]int, len(target)+1)
	for j := range row {
		row[j] = j
	}
	for _, r := range a {
		diagonal := row[0]
		row[0]++
		for j, t := range target {
			if r != t {
				diagonal++
			}
			distance := min(diagonal, row[j]+1, row[j+1]+1)
			diagonal = row[j+1]
			row[j+1] = distance
		}
	}
	return row[len(target)]
}

// Capitalize puts the first letter of a sentence in upper case.
func Capitalize(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:size]) + s[size:]
}
