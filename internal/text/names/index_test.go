package names

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestFirstQueriesAgreeWithTheWholeIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func() string {
		letters := make([]rune, random.IntN(12))
		for i := range letters {
			letters[i] = []rune("abcAÉé_1")[random.IntN(8)]
		}
		return string(letters)
	}
	all := make([]string, 300)
	for i := range all {
		all[i] = name()
	}
	whole := NewIndex(all)
	whole.queries = maxSearches
	for range 200 {
		wanted := name()
		if got, want := NewIndex(all).Nearest(wanted, 5), whole.Nearest(wanted, 5); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", wanted, got, want)
		}
	}
}
