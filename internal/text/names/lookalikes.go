package names

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/text"
)

// How a lookalike differs, from the least to the most.
const (
	Spelling = "spelling"
	Plural   = "plural"
	Order    = "order"
	Typo     = "typo"
)

// minTypoLength excludes short words, where changing one letter often makes another word.
const minTypoLength = 5

// Lookalike is a name that a reader could take for another.
type Lookalike struct {
	Name, Difference string
}

// Lookalikes finds names that differ only in case and separators, plurals, the
// order of words or one typo in one word. It indexes each name under a few keys
// that its lookalikes share, so a query does not grow with the catalog.
type Lookalikes struct {
	names []string
	seed  maphash.Seed
	// last is a hash table of chains: each slot is 1 more than a place in links.
	// It builds several times faster than a map.
	last  []int32
	links []link
}

type link struct {
	key            uint64
	name, previous int32
}

// NewLookalikes indexes names, which it keeps.
func NewLookalikes(names []string) *Lookalikes {
	l := &Lookalikes{
		names: names,
		seed:  maphash.MakeSeed(),
		last:  make([]int32, 4*len(names)+1),
		links: make([]link, 0, 8*len(names)),
	}
	for i, name := range names {
		l.keys(Words(name), func(key uint64) {
			l.links = append(l.links, link{key, int32(i), *l.slot(key)})
			*l.slot(key) = int32(len(l.links))
		})
	}
	return l
}

func (l *Lookalikes) slot(key uint64) *int32 {
	return &l.last[key%uint64(len(l.last))]
}

func (l *Lookalikes) keys(words []string, visit func(uint64)) {
	hash := func(s string) uint64 { return maphash.String(l.seed, s) }
	visit(hash(strings.Join(words, "")))
	var anyOrder uint64
	for _, word := range words {
		anyOrder += hash(Singular(word))
	}
	visit(anyOrder + 1)
	for _, word := range words {
		if mayHoldTypo(word) {
			// One typo leaves a word's first or last two letters as they were.
			others := anyOrder - hash(Singular(word))
			visit(others + 3*hash(word[:2]))
			visit(others + 5*hash(word[len(word)-2:]))
		}
	}
}

func mayHoldTypo(word string) bool {
	return len(word) >= minTypoLength && !strings.ContainsFunc(word, unicode.IsDigit)
}

// Of returns the other names that look like name, sorted.
func (l *Lookalikes) Of(name string) []Lookalike {
	words := Words(name)
	var places []int32
	l.keys(words, func(key uint64) {
		for at := *l.slot(key); at > 0; at = l.links[at-1].previous {
			if l.links[at-1].key == key {
				places = append(places, l.links[at-1].name)
			}
		}
	})
	slices.Sort(places)
	var found []Lookalike
	for _, place := range slices.Compact(places) {
		if other := l.names[place]; other != name && len(words) > 0 {
			if kind := difference(words, Words(other)); kind != "" {
				found = append(found, Lookalike{other, kind})
			}
		}
	}
	slices.SortFunc(found, func(a, b Lookalike) int { return strings.Compare(a.Name, b.Name) })
	return found
}

func difference(a, b []string) string {
	if strings.Join(a, "") == strings.Join(b, "") {
		return Spelling
	}
	if len(a) != len(b) {
		return ""
	}
	var onlyA, onlyB []string
	typo := false
	for i := range a {
		if x, y := Singular(a[i]), Singular(b[i]); x != y {
			onlyA = append(onlyA, x)
			onlyB = append(onlyB, y)
			typo = isTypo(a[i], b[i])
		}
	}
	slices.Sort(onlyA)
	slices.Sort(onlyB)
	switch {
	case len(onlyA) == 0:
		return Plural
	case slices.Equal(onlyA, onlyB):
		return Order
	case len(onlyA) == 1 && typo:
		return Typo
	}
	return ""
}

// isTypo reports whether one letter was added, dropped, changed or swapped with
// its neighbour.
func isTypo(a, b string) bool {
	if !mayHoldTypo(a) || !mayHoldTypo(b) || len(a)-len(b) > 4 || len(b)-len(a) > 4 {
		return false
	}
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	if len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
		return true
	}
	return text.Distance(a, b) == 1
}
