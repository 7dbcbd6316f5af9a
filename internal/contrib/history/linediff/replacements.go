package linediff

import (
	"slices"

	"example.com/recount/internal/diff"
)

// Replacement is one difference between an old line and the line that it became. The same
// replacement in many lines is a find-and-replace, which takes more than one file to see.
// The replacements of one line are adjacent.
type Replacement struct {
	LineMapping
	// Hash stands for what was taken out and what was put in, wherever in a line that was.
	Hash uint32
}

const (
	// A line with more than maxReplacements different replacements was rewritten.
	maxReplacements = 4
	// maxReplacedTokens bounds the search for where two lines agree again.
	maxReplacedTokens = 32
)

// findReplacements pairs the lines that are not just reformatted, and says how each pair differs.
func (c *Comparer) findReplacements(before, after *Version, edits []diff.Edit, known []LineMapping) []Replacement {
	if !slices.ContainsFunc(edits, func(e diff.Edit) bool { return e.OldLines > 0 && e.NewLines > 0 }) {
		return nil
	}
	mapped := make(map[int32]bool, len(known))
	for _, mapping := range known {
		mapped[mapping.Old] = true
	}
	removed := c.removedTokens.read(before, edits, oldSide, func(at int32) bool { return mapped[at] })
	if len(removed) == 0 {
		return nil
	}
	added := c.addedTokens.read(after, edits, newSide, func(at int32) bool { return c.kinds[at] != Written })
	var replacements []Replacement
	var hashes []uint32
	for i, next := range c.pairLines(removed, added, edits) {
		if next.line == nil {
			continue
		}
		hashes = appendDifferences(hashes[:0], removed[i].tokens, next.line.tokens)
		if len(hashes) > maxReplacements {
			continue
		}
		for _, hash := range hashes {
			replacements = append(replacements, Replacement{LineMapping{removed[i].at, next.line.at}, hash})
		}
	}
	return replacements
}

// appendDifferences appends a hash for each distinct difference, until there are too many.
func appendDifferences(hashes []uint32, old, changed []token) []uint32 {
	for len(old) > 0 && len(changed) > 0 && old[len(old)-1] == changed[len(changed)-1] {
		old, changed = old[:len(old)-1], changed[:len(changed)-1]
	}
	for len(old)+len(changed) > 0 && len(hashes) <= maxReplacements {
		if len(old) > 0 && len(changed) > 0 && old[0] == changed[0] {
			old, changed = old[1:], changed[1:]
			continue
		}
		i, j := nextAgreement(old, changed)
		if hash := hashDifference(old[:i], changed[:j]); !slices.Contains(hashes, hash) {
			hashes = append(hashes, hash)
		}
		old, changed = old[i:], changed[j:]
	}
	return hashes
}

// nextAgreement returns the nearest places at which two tokens in a row are equal, or else the ends.
func nextAgreement(old, changed []token) (int, int) {
	for distance := 1; distance <= min(maxReplacedTokens, len(old)+len(changed)); distance++ {
		for i := max(0, distance-len(changed)+2); i <= min(distance, len(old)-2); i++ {
			j := distance - i
			if old[i] == changed[j] && old[i+1] == changed[j+1] {
				return i, j
			}
		}
	}
	return len(old), len(changed)
}

// hashDifference goes by which tokens became fewer and which more. So it does not matter
// whether a diff sees ".a" or "a." inserted, or one difference where there are two alike.
func hashDifference(old, changed []token) uint32 {
	if len(old)+len(changed) > maxReplacedTokens {
		return scramble(sumHashes(old)+1) + sumHashes(changed)
	}
	var oldBuffer, newBuffer [maxReplacedTokens]token
	fewer := appendSurplus(oldBuffer[:0], old, changed)
	more := appendSurplus(newBuffer[:0], changed, old)
	if len(fewer) == 1 && len(more) == 1 && fewer[0].letters != 0 && more[0].letters != 0 {
		return more[0].letters - fewer[0].letters
	}
	return scramble(sumHashes(fewer)+1) + sumHashes(more)
}

// appendSurplus appends, once each, the tokens that a has more often than b.
func appendSurplus(surplus, a, b []token) []token {
	for _, candidate := range a {
		if countToken(a, candidate) > countToken(b, candidate) && !slices.Contains(surplus, candidate) {
			surplus = append(surplus, candidate)
		}
	}
	return surplus
}

func countToken(tokens []token, wanted token) (count int) {
	for _, token := range tokens {
		if token == wanted {
			count++
		}
	}
	return count
}

func sumHashes(tokens []token) (sum uint32) {
	for _, token := range tokens {
		sum += scramble(token.hash)
	}
	return sum
}
