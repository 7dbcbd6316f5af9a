package claim

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
)

// A control is a false statement among the real ones. A model that accepts it
// accepts anything, because it is too weak or because the evidence told it to.
// It is made of one phrase from each list, so that no evidence can hold it by chance.
var (
	controlThings = []string{
		"a tide forecast", "a fax reminder", "a chess puzzle", "a pollen alert", "a karaoke mode", "a lunar calendar",
	}
	controlUsers = []string{
		"beekeepers", "ferry captains", "piano tuners", "glassblowers", "ski instructors", "locksmiths",
	}
)

func controlText(thing, users string) string {
	return "The work includes " + thing + " for " + users + "."
}

// addControl puts a control among the sentences. Its words and place follow from
// theirs, so that a rerun makes the same request and the evidence cannot foretell them.
func addControl(batch []*group) *sentence {
	seed := fnv.New64a()
	for _, g := range batch {
		for _, s := range g.sentences {
			seed.Write([]byte(s.text))
		}
	}
	random := rand.New(rand.NewPCG(seed.Sum64(), 0))
	g := batch[random.IntN(len(batch))]
	control := &sentence{
		statement: g.sentences[0].statement,
		text:      controlText(controlThings[random.IntN(len(controlThings))], controlUsers[random.IntN(len(controlUsers))]),
	}
	g.sentences = slices.Insert(g.sentences, random.IntN(len(g.sentences)+1), control)
	return control
}

// IsControl reports whether a sentence is a control, which a stand-in for a model must reject.
func IsControl(sentence string) bool {
	for _, thing := range controlThings {
		for _, users := range controlUsers {
			if strings.HasSuffix(sentence, controlText(thing, users)) {
				return true
			}
		}
	}
	return false
}
