package linediff

import (
	"math/bits"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// tokenLine is a changed line, split into tokens.
type tokenLine struct {
	at int32
	// edit is the index of the edit that holds it.
	edit   int
	tokens []token
	// present has one bit for each token, so that lines can be compared quickly.
	present [4]uint64
}

// tokenLines is reusable memory for one side of some edits.
type tokenLines struct {
	lines  []tokenLine
	tokens []token
}

// read splits the lines on one side of the edits, but for blank ones and those to skip.
func (t *tokenLines) read(
	version *Version, edits []diff.Edit, side func(diff.Edit) (int32, int32), skip func(int32) bool,
) []tokenLine {
	t.lines, t.tokens = t.lines[:0], t.tokens[:0]
	for e, edit := range edits {
		start, count := side(edit)
		for at := start; at < start+count; at++ {
			if version.class(at) == linescan.Blank || skip(at) {
				continue
			}
			from := len(t.tokens)
			t.tokens = appendTokens(t.tokens, version.code(at))
			line := tokenLine{at: at, edit: e, tokens: t.tokens[from:]}
			for _, token := range line.tokens {
				line.present[token.hash>>30] |= 1 << (token.hash >> 24 & 63)
			}
			if len(line.tokens) > 0 {
				t.lines = append(t.lines, line)
			}
		}
	}
	return t.lines
}

// similarity is the percentage of two lines' tokens that both have.
func similarity(a, b *tokenLine) int {
	both, either := 0, 0
	for i := range a.present {
		both += bits.OnesCount64(a.present[i] & b.present[i])
		either += bits.OnesCount64(a.present[i] | b.present[i])
	}
	return 100 * both / either
}

// successor is the added line that a removed line most likely became.
type successor struct {
	line       *tokenLine
	similarity int
}

// pairLines finds the successor of each removed line, if it has one. An added line is compared
// with the next few removed lines, and with those that have a token which only the two have. The
// latter find the place again after a long insertion or deletion.
func (c *Comparer) pairLines(removed, added []tokenLine, edits []diff.Edit) []successor {
	const lookAhead, minSimilarity = 4, 30
	c.rareTokens.index(removed, added)
	successors := make([]successor, len(removed))
	next := 0
	for j := range added {
		line := &added[j]
		for next < len(removed) && removed[next].edit < line.edit {
			next++
		}
		best, bestScore := -1, minSimilarity-1
		consider := func(i int) {
			if score := similarity(&removed[i], line); score > bestScore {
				best, bestScore = i, score
			}
		}
		inEdit := func(i int) bool { return i >= 0 && i < len(removed) && removed[i].edit == line.edit }
		for i := next; i < next+lookAhead && inEdit(i); i++ {
			consider(i)
		}
		for _, token := range line.tokens {
			holders := c.rareTokens.find(token.hash)
			if holders.added > 0 && int(holders.removed-1) != best {
				consider(int(holders.removed - 1))
			}
		}
		// Lines with nothing in common are paired only where an edit goes line for line.
		if best < 0 && inEdit(next) && edits[line.edit].OldLines == edits[line.edit].NewLines {
			best = next
		}
		if best >= 0 && bestScore > successors[best].similarity {
			successors[best] = successor{line, bestScore}
		}
		if inEdit(best) {
			next = best + 1
		}
	}
	return successors
}

// rareTokens finds the tokens that just one removed line and one added line have. It is a
// hash table of its own, and is reused, because fresh maps would take most of the time of pairing.
type rareTokens struct {
	slots []tokenHolders
	shift int
}

// tokenHolders gives the position, from 1, of the line on each side that holds a token, or -1 if several do.
type tokenHolders struct {
	hash           uint32
	removed, added int32
}

// find returns the slot of a token, or the empty one for it.
func (r *rareTokens) find(hash uint32) *tokenHolders {
	for i := int(hash * 0x9e3779b1 >> r.shift); ; i = (i + 1) & (len(r.slots) - 1) {
		if slot := &r.slots[i]; slot.removed == 0 || slot.hash == hash {
			return slot
		}
	}
}

func (r *rareTokens) index(removed, added []tokenLine) {
	count := 0
	for i := range removed {
		count += len(removed[i].tokens)
	}
	width := bits.Len(uint(count + count/2 + 1))
	r.slots, r.shift = append(r.slots[:0], make([]tokenHolders, 1<<width)...), 32-width
	for i := range removed {
		for _, token := range removed[i].tokens {
			slot := r.find(token.hash)
			slot.hash = token.hash
			addHolder(&slot.removed, i)
		}
	}
	for i := range added {
		for _, token := range added[i].tokens {
			if slot := r.find(token.hash); slot.removed > 0 {
				addHolder(&slot.added, i)
			}
		}
	}
}

func addHolder(holder *int32, line int) {
	if position := int32(line + 1); *holder == 0 {
		*holder = position
	} else if *holder != position {
		*holder = -1
	}
}
