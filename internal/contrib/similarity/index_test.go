package similarity

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIndexFindsEverybodyWhoScores(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	words := []string{"j", "li", "ana", "lima", "cleo", "clara", "okafor", "hayes", "nicholas", "petrovich"}
	word := func() string { return words[random.IntN(len(words))] }
	start := func() string {
		whole := word()
		return whole[:1+random.IntN(len(whole))]
	}
	var spellings []string
	var people []Names
	for range 150 {
		handle := word() + word()
		at := random.IntN(len(handle))
		spellings = append(spellings, word()+" "+word(), word()+" "+word()+" "+word(), word(), start()+word(),
			word()+start()+"@uni.test", handle[:at]+"x"+handle[at+random.IntN(2):])
	}
	for _, spelling := range spellings {
		people = append(people, NamesOf([]string{spelling}))
	}
	index, scores := NewIndex(people), map[int]bool{}
	for i := range people {
		candidates := index.Candidates(i, func(int) bool { return true })
		for j := range people {
			score := Score(people[i], people[j])
			scores[score] = true
			if _, found := slices.BinarySearch(candidates, j); score > 0 && !found {
				t.Fatalf("%q is like %q, and no candidate", spellings[j], spellings[i])
			}
		}
	}
	if len(scores) != 5 {
		t.Errorf("the cases reach only the scores %v", scores)
	}
}
