package pseudonym

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// minIDLength leaves alone the ids that are only row numbers, which any code is full of.
const minIDLength = 4

// idKey is the same for an id with and without punctuation, letters and leading zeros.
func idKey(id string) string {
	digits := strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, id)
	if len(digits) < minIDLength {
		return ""
	}
	return strings.TrimLeft(digits, "0")
}

// addID hides an id, a campus login or a further name, without saying whose it is.
func (p *Masker) addID(id string) {
	if key := idKey(id); key != "" {
		p.ids[key] = true
	}
	if strings.ContainsFunc(id, unicode.IsLetter) {
		p.addSpelling(id, 0)
	}
}

// numberPattern matches digits in groups, as in 2021-0042 and 12.345.678.
var numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:[-./ _]\d+)*`) })

// maskIDs replaces each id in s by the pseudonym of nobody in particular.
func (p *Masker) maskIDs(s string) string {
	if len(p.ids) == 0 {
		return s
	}
	return numberPattern().ReplaceAllStringFunc(s, func(number string) string {
		var out strings.Builder
		for number != "" {
			ends := groupEnds(number)
			// The longest run of groups that is an id wins.
			slices.Reverse(ends)
			found := slices.IndexFunc(ends, func(end int) bool { return p.ids[idKey(number[:end])] })
			end := ends[len(ends)-1]
			if found >= 0 {
				end = ends[found]
				out.WriteString(Name(0) + endMarker)
			} else {
				out.WriteString(number[:end])
			}
			next := min(end+1, len(number))
			out.WriteString(number[end:next])
			number = number[next:]
		}
		return out.String()
	})
}

// groupEnds returns where the first few groups of digits in a number end.
func groupEnds(number string) []int {
	const mostGroups = 5
	var ends []int
	for i := 1; i <= len(number) && len(ends) < mostGroups; i++ {
		if i == len(number) || number[i] < '0' || number[i] > '9' {
			ends = append(ends, i)
		}
	}
	return ends
}
