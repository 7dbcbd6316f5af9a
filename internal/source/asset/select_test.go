package asset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNothingIsHiddenWhereContainersAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	queries := []string{"$.*", "$.k0.*", "$.*.*", "$.*.k1", "$[*].k1.*", "$[0].*", "$..k1.*"}
	name, _ := ParseTemplate("{@key}")
	lost := map[string]bool{"k0": true, "k1": true, "k2": true, "0": true, "1": true, "2": true}
	kept, hidden := 0, 0
	for range 3000 {
		content := randomJSON(random, 3)
		edited := []byte(editedJSON(random, content))
		for i := range len(edited) - 1 {
			if edited[i] == 'k' && random.IntN(20) == 0 {
				edited[i] = 'q'
			}
		}
		before, _ := parseJSON([]byte(content))
		after, err := parseJSON(edited)
		if err != nil {
			continue
		}
		selector, _ := ParseSelector(queries[random.IntN(len(queries))])
		source := &Source{Select: selector, Name: name}
		found := source.searchHidden("c.json", before, after, lost, []*Source{source})
		hidden += len(found)
		if !selector.keepsContainers(before, after) {
			continue
		}
		kept++
		if len(found) > 0 {
			t.Fatalf("%s from %s to %s hides %v", selector, content, edited, found)
		}
	}
	if kept == 0 || hidden == 0 {
		t.Errorf("%d cases kept their containers, and %d assets were hidden", kept, hidden)
	}
}

func TestEachVisitsWhatSelectReturns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, query := range []string{"$", "$.*", "$.k0[*]", "$.*.*", "$..k1.*", "$..*", "$[?@.k0 == $.k1].*", "$[*, 0]"} {
		selector, _ := ParseSelector(query)
		for range 50 {
			document, _ := parseJSON([]byte(randomJSON(random, 3)))
			var got, want []string
			for _, match := range selector.Select(document.Root()) {
				want = append(want, match.Path()+match.Value.Text())
			}
			selector.each(document.Root(), func(int) {}, func(match *Match) {
				got = append(got, match.Path()+match.Value.Text())
			})
			if !slices.Equal(got, want) {
				t.Fatalf("%s: got %q, want %q", query, got, want)
			}
		}
	}
}
