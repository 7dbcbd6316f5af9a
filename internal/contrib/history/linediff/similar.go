package linediff

import (
	"bytes"
	"slices"

	"example.com/recount/internal/diff"
)

// mapSimilar extends the known mappings for a commit in .git-blame-ignore-revs. Like
// git, it maps each changed line to the most similar line near the same place in the old text.
func mapSimilar(before, after *diff.Blob, edits []diff.Edit, known []LineMapping) []LineMapping {
	mappings := slices.Clone(known)
	oldMapped, newMapped := map[int32]bool{}, map[int32]bool{}
	for _, mapping := range known {
		oldMapped[mapping.Old] = true
		newMapped[mapping.New] = true
	}
	for _, edit := range edits {
		if edit.OldLines == 0 || edit.NewLines == 0 {
			continue
		}
		oldBigrams := make([][]uint16, edit.OldLines)
		for i := range oldBigrams {
			oldBigrams[i] = bigrams(before.Line(int(edit.OldStart) + i))
		}
		for n := range edit.NewLines {
			at := edit.NewStart + n
			if newMapped[at] {
				continue
			}
			// The old line that is as far through the edit as this one.
			expected := int32((2*int64(n) + 1) * int64(edit.OldLines) / (2 * int64(edit.NewLines)))
			if best := mostSimilar(bigrams(after.Line(int(at))), oldBigrams, expected); best >= 0 {
				mappings = append(mappings, LineMapping{edit.OldStart + best, at})
				oldMapped[edit.OldStart+best] = true
			}
		}
		// The commit is declared to change nothing, so the other old lines keep their credit too.
		for at := edit.OldStart; at < edit.OldStart+edit.OldLines; at++ {
			if !oldMapped[at] && before.Hashes[at] != diff.BlankHash {
				mappings = append(mappings, LineMapping{at, edit.NewStart})
			}
		}
	}
	return mappings
}

// mostSimilar returns the index of the best candidate near expected, or -1. Of equally good ones, the nearer wins.
func mostSimilar(line []uint16, candidates [][]uint16, expected int32) int32 {
	const maxDistance = 10
	best := int32(-1)
	bestScore := 0
	for i := max(0, expected-maxDistance); i < min(int32(len(candidates)), expected+maxDistance+1); i++ {
		distance := max(i-expected, expected-i)
		if score := sharedBigrams(line, candidates[i]) * int(1000-distance); score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// bigrams returns the sorted pairs of neighbouring bytes, with all white space alike.
func bigrams(line []byte) []uint16 {
	var pairs []uint16
	var pair uint16
	for _, c := range bytes.ToLower(line) {
		if c <= ' ' {
			c = 0
		}
		pair = pair<<8 | uint16(c)
		if pair != 0 {
			pairs = append(pairs, pair)
		}
	}
	slices.Sort(pairs)
	return pairs
}

func sharedBigrams(a, b []uint16) (shared int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared++
			a, b = a[1:], b[1:]
		}
	}
	return shared
}
