package narrate

import (
	"regexp"
	"strings"
	"sync"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/text/names"
)

// termsOf returns the folded words of a text, with identifiers taken apart.
// Where a script has no spaces, each pair of characters stands for a word.
func termsOf(s string) (terms []string) {
	for start, end := range names.WordSpans(s) {
		for from, to := range names.PartSpans(s[start:end]) {
			part := s[start+from : start+to]
			if letters := []rune(part); names.IsUnspaced(letters[0]) {
				for i := 1; i < len(letters); i++ {
					terms = append(terms, string(letters[i-1:i+1]))
				}
			} else {
				terms = append(terms, identity.Fold(part))
			}
		}
	}
	return terms
}

// stem is equal for "invoice", "invoices" and "invoicing".
func stem(word string) string {
	for _, ending := range []string{"ing", "ies", "ed", "es", "s", "e", "y"} {
		if start, found := strings.CutSuffix(word, ending); found && len(start) >= 3 {
			word = start
			break
		}
	}
	return firstLetters(word, 5)
}

func firstLetters(word string, count int) string {
	letters := []rune(word)
	return string(letters[:min(len(letters), count)])
}

var (
	clauseEnd = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[.!?:]+(\s|$)|,\s|\s-+\s|[;()—–。！？，；：]`)
	})
	sentenceEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[.!?]+(\s|$)|[。！？]`) })
	// figurePattern's groups are any letter before a number, the number, and any percent sign after it.
	figurePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\pL?)(\p{Nd}+(?:[.,]\d+)*) ?([%％]?)`)
	})
	// compounds turns expressions of several words into the one that the word lists have.
	compounds = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(
			"third-party", "external",
			"never merged", "unmerged",
			"entirely replaced", "replaced",
			"e-mail", "email", "E-mail", "email",
			"back-end", "backend", "back end", "backend",
			"front-end", "frontend", "front end", "frontend",
		)
	})
)

// clausesOf splits a statement into the things that it says, each as its terms.
func clausesOf(statement string) (clauses [][]string) {
	for _, part := range clauseEnd().Split(compounds().Replace(statement), -1) {
		clauses = append(clauses, nil)
		for _, word := range termsOf(part) {
			if conjunctions.Has(word) {
				clauses = append(clauses, nil)
			} else {
				clauses[len(clauses)-1] = append(clauses[len(clauses)-1], word)
			}
		}
	}
	return clauses
}
