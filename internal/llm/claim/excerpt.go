package claim

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

const (
	// pieceBytes is about the size of the pieces that an excerpt is made of.
	pieceBytes = 240
	// maxLineLength keeps one line from taking up an excerpt.
	maxLineLength = 600
	gapMark       = "...\n"
)

// piece is some consecutive lines of a passage.
type piece struct {
	passage int
	text    string
	chosen  bool
}

// excerpt returns the passages cut down to about size bytes, and whether they are whole.
// The facts come first, then each sentence in turn takes the piece that is most like it.
func (e *Evidence) excerpt(sentences []string, size int) ([]Passage, bool) {
	total := 0
	for _, p := range e.passages {
		total += len(p.Heading) + len(p.Text) + len("\n\n")
	}
	if total <= size {
		return e.passages, true
	}
	pieces := e.pieces()
	hasHeading := make([]bool, len(e.passages))
	used := 0
	choose := func(p *piece, limit int) {
		cost := len(p.text) + len(gapMark)
		if !hasHeading[p.passage] {
			cost += len(e.passages[p.passage].Heading) + len("\n"+gapMark)
		}
		if !p.chosen && used+cost <= limit {
			p.chosen = true
			hasHeading[p.passage] = true
			used += cost
		}
	}
	// What refutes a sentence need not resemble it, but is often a fact.
	for _, p := range pieces {
		if e.passages[p.passage].Kind == Facts {
			choose(p, size/3)
		}
	}
	rankings := e.rank(pieces, sentences)
	for place := range pieces {
		for _, ranking := range rankings {
			if place < len(ranking) {
				choose(ranking[place], size)
			}
		}
	}
	for _, p := range pieces {
		choose(p, size)
	}
	return e.join(pieces), false
}

func (e *Evidence) pieces() []*piece {
	var pieces []*piece
	for i, passage := range e.passages {
		current := &piece{passage: i}
		pieces = append(pieces, current)
		for line := range strings.Lines(passage.Text) {
			if current.text != "" && len(current.text)+len(line) > pieceBytes {
				current = &piece{passage: i}
				pieces = append(pieces, current)
			}
			current.text += text.Shorten(strings.TrimRight(line, "\n"), maxLineLength) + "\n"
		}
	}
	return pieces
}

// rank returns, for each sentence, the pieces that share a term with it. Those with the rarest terms come first.
func (e *Evidence) rank(pieces []*piece, sentences []string) [][]*piece {
	holders := map[string][]int{}
	for i, p := range pieces {
		for _, term := range termsOf(e.passages[p.passage].Heading + " " + p.text) {
			holders[term] = append(holders[term], i)
		}
	}
	rankings := make([][]*piece, len(sentences))
	for s, sentence := range sentences {
		scores := map[*piece]float64{}
		for _, term := range termsOf(sentence) {
			rarity := math.Log(1 + float64(len(pieces))/float64(1+len(holders[term])))
			for _, i := range holders[term] {
				scores[pieces[i]] += rarity * rarity
			}
		}
		ranking := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return scores[p] == 0 })
		slices.SortStableFunc(ranking, func(a, b *piece) int { return cmp.Compare(scores[b], scores[a]) })
		rankings[s] = ranking
	}
	return rankings
}

// termsOf returns the starts of the words of s, sorted and each once, with identifiers taken apart.
// Where a script has no spaces, each pair of characters stands for a word.
func termsOf(s string) []string {
	const stemLength = 5
	var terms []string
	for start, end := range names.WordSpans(s) {
		word := s[start:end]
		for from, to := range names.PartSpans(word) {
			letters := []rune(strings.ToLower(word[from:to]))
			if !names.IsUnspaced(letters[0]) {
				terms = append(terms, strings.TrimSuffix(string(letters[:min(len(letters), stemLength)]), "s"))
				continue
			}
			for i := 1; i < len(letters); i++ {
				terms = append(terms, string(letters[i-1:i+1]))
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// join puts the chosen pieces together in their order, and marks the gaps.
func (e *Evidence) join(pieces []*piece) []Passage {
	texts := make([]string, len(e.passages))
	isChosen := make([]bool, len(e.passages))
	for _, p := range pieces {
		if p.chosen {
			texts[p.passage] += p.text
			isChosen[p.passage] = true
		} else if !strings.HasSuffix(texts[p.passage], gapMark) {
			texts[p.passage] += gapMark
		}
	}
	var passages []Passage
	for i, passage := range e.passages {
		if isChosen[i] {
			passage.Text = texts[i]
			passages = append(passages, passage)
		}
	}
	return passages
}
