package feature

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/secret"
)

// sayings returns the words of a commit's subject, and those of its branch. One that held a secret is left out.
func sayings(c *graph.Commit) [][]string {
	var all [][]string
	for _, said := range []string{c.Subject, path.Base(c.Branch)} {
		if !strings.Contains(said, secret.Placeholder) && !strings.Contains(said, "***") {
			all = append(all, wordsOf(said))
		}
	}
	return all
}

// stemsOf returns the stems of all the words in some paths and symbols.
func stemsOf(symbols ...string) map[string]bool {
	stems := map[string]bool{}
	for _, symbol := range symbols {
		for _, word := range wordsOf(symbol) {
			if !functionVerbs.Has(word) && !isFiller(word) {
				stems[stem(word)] = true
			}
		}
	}
	return stems
}

func isFiller(word string) bool {
	word = identity.Fold(word)
	return wordlist.SubjectOpeners.Has(word) || wordlist.Fillers.Has(word)
}

// describedBy returns the longest phrase of a commit's subject or branch whose words are all in the code.
func (v *vocabulary) describedBy(c *graph.Commit, inCode map[string]bool) topic {
	var best topic
	for _, words := range sayings(c) {
		for start := 0; start < len(words); start++ {
			end := start
			for end < len(words) && inCode[stem(words[end])] {
				end++
			}
			if t := v.topicOf(words[start:end]); len(t.stems) > len(best.stems) {
				best = t
			}
			start = end
		}
	}
	return best
}

// qualified returns a topic with the word that a subject of the form "Add password recovery" puts before it.
func (v *vocabulary) qualified(t topic, c *graph.Commit) topic {
	for _, words := range sayings(c) {
		if len(words) != 3 || !wordlist.SubjectOpeners.Has(identity.Fold(words[0])) || isFiller(words[1]) {
			continue
		}
		if longer := v.topicOf(words[1:]); len(longer.stems) == 2 && longer.stems[1] == t.key {
			return longer
		}
	}
	return topic{}
}

// holds reports whether t has all the stems of other.
func (t topic) holds(other topic) bool {
	return slices.Contains(t.within(), other.key)
}
