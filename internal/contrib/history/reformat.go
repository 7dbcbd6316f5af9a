package history

import (
	"bytes"
	"slices"
	"sync"

	"example.com/recount/internal/diff"
)

// bareLine is a changed line, not blank, without its formatting.
type bareLine struct {
	at      int32
	edit    int
	text    []byte
	comment bool
}

// bareText holds the changed lines of one side, in memory that is used again.
type bareText struct {
	lines  []bareLine
	buffer []byte
}

var bareTexts = sync.Pool{New: func() any { return &[2]bareText{} }}

func (b *bareText) read(in *input, edits []diff.Edit, span func(diff.Edit) (start, count int32)) []bareLine {
	count, size := 0, 0
	for _, edit := range edits {
		start, n := span(edit)
		count, size = count+int(n), size+len(in.lines.Lines(int(start), int(start+n)))
	}
	b.lines, b.buffer = slices.Grow(b.lines[:0], count), slices.Grow(b.buffer[:0], size)
	lines, buffer := b.lines, b.buffer
	for e, edit := range edits {
		start, n := span(edit)
		for at := start; at < start+n; at++ {
			if class, from := in.scan[at].class, len(buffer); class != Blank {
				buffer = in.appendBare(buffer, at)
				lines = append(lines, bareLine{at, e, buffer[from:], class == Comment})
			}
		}
	}
	return lines
}

// restatements finds added lines that say what removed lines said, wrapped,
// punctuated or commented differently. It marks them in fates, and pairs each of those
// removed lines with one of them.
func restatements(before, after *input, edits []diff.Edit, fates []Fate) (heirs []heir) {
	if !slices.ContainsFunc(edits, func(e diff.Edit) bool { return e.OldLines > 0 && e.NewLines > 0 }) {
		return nil
	}
	sides := bareTexts.Get().(*[2]bareText)
	defer bareTexts.Put(sides)
	removed := sides[0].read(before, edits, func(e diff.Edit) (int32, int32) { return e.OldStart, e.OldLines })
	added := sides[1].read(after, edits, func(e diff.Edit) (int32, int32) { return e.NewStart, e.NewLines })
	heirs, restated := restatedRegions(before, after, edits, removed, added, fates)
	settled := func(line bareLine) bool { return restated[line.edit] && !line.comment }
	removed, added = slices.DeleteFunc(removed, settled), slices.DeleteFunc(added, settled)
	const window = 200
	// The budget keeps a file of near repeats from taking quadratic time.
	budget := 50*(len(removed)+len(added)) + 1000
	for i, j := 0, 0; j < len(added) && budget > 0; j++ {
		for i < len(removed) && removed[i].edit < added[j].edit {
			i++
		}
		for k := i; k < min(len(removed), i+window) && removed[k].edit == added[j].edit; k++ {
			a, b := removed[k].text, added[j].text
			// Bare punctuation matches too easily to be looked for further on.
			if len(a) == 0 || len(b) == 0 {
				if len(a) != len(b) || k != i {
					continue
				}
			} else if a[0] != b[0] {
				continue
			}
			oldCount, newCount, equal := sameText(removed[k:], added[j:])
			if budget -= oldCount + newCount - 2; !equal {
				continue
			}
			for n := range oldCount {
				heirs = append(heirs, heir{removed[k+n].at, added[j+min(n, newCount-1)].at})
			}
			for _, line := range added[j : j+newCount] {
				fates[line.at] = Reformatted
			}
			i, j = k+oldCount, j+newCount-1
			break
		}
	}
	return heirs
}

// sameText reports whether some first lines of a and of b spell the same text,
// and how many lines of each it took, closing punctuation included.
func sameText(a, b []bareLine) (countA, countB int, equal bool) {
	restA, restB := a[0].text, b[0].text
	for countA, countB = 1, 1; ; {
		n := min(len(restA), len(restB))
		if !bytes.Equal(restA[:n], restB[:n]) {
			return countA, countB, false
		}
		restA, restB = restA[n:], restB[n:]
		switch {
		case len(restA) == 0 && len(restB) == 0:
			closingA, closingB := closingLines(a, countA), closingLines(b, countB)
			// After a line that was neither split nor joined, new punctuation may close new code.
			if countA == 1 && countB == 1 && len(a[0].text) > 0 && countB+closingB < len(b) && b[countB+closingB].edit == b[0].edit {
				closingB = min(closingB, closingA+1)
			}
			return countA + closingA, countB + closingB, true
		case len(restA) == 0 && countA < len(a):
			restA, countA = a[countA].text, countA+1
		case len(restB) == 0 && countB < len(b):
			restB, countB = b[countB].text, countB+1
		default:
			return countA, countB, false
		}
	}
}

// closingLines counts the lines of bare punctuation that follow the first count lines.
func closingLines(lines []bareLine, count int) int {
	end := count
	for end < len(lines) && len(lines[end].text) == 0 && lines[end].at-lines[end-1].at <= 3 {
		end++
	}
	return end - count
}

// guessHeirs serves a commit in .git-blame-ignore-revs: like git, it gives each
// changed line to the most similar line near the same place in the old text.
func guessHeirs(before, after *diff.Blob, edits []diff.Edit, known []heir) []heir {
	const reach = 10
	heirs := slices.Clone(known)
	hasHeir, isHeir := map[int32]bool{}, map[int32]bool{}
	for _, pair := range known {
		hasHeir[pair.before], isHeir[pair.after] = true, true
	}
	for _, edit := range edits {
		if edit.OldLines == 0 || edit.NewLines == 0 {
			continue
		}
		oldPairs := make([][]uint16, edit.OldLines)
		for i := range oldPairs {
			oldPairs[i] = letterPairs(before.Line(int(edit.OldStart) + i))
		}
		for n := range edit.NewLines {
			if isHeir[edit.NewStart+n] {
				continue
			}
			pairs := letterPairs(after.Line(int(edit.NewStart + n)))
			middle := int32((2*int64(n) + 1) * int64(edit.OldLines) / (2 * int64(edit.NewLines)))
			best, bestScore := int32(-1), 0
			for i := max(0, middle-reach); i < min(edit.OldLines, middle+reach+1); i++ {
				if score := sharedPairs(pairs, oldPairs[i]) * int(1000-max(i-middle, middle-i)); score > bestScore {
					best, bestScore = edit.OldStart+i, score
				}
			}
			if best >= 0 {
				heirs, hasHeir[best] = append(heirs, heir{best, edit.NewStart + n}), true
			}
		}
		// Nobody's work is replaced by a commit that is declared to change nothing.
		for at := edit.OldStart; at < edit.OldStart+edit.OldLines; at++ {
			if !hasHeir[at] && before.Hashes[at] != diff.BlankHash {
				heirs = append(heirs, heir{at, edit.NewStart})
			}
		}
	}
	return heirs
}

// letterPairs returns the sorted pairs of neighbouring bytes, with all white space alike.
func letterPairs(line []byte) []uint16 {
	var pairs []uint16
	var pair uint16
	for _, c := range bytes.ToLower(line) {
		if c <= ' ' {
			c = 0
		}
		if pair = pair<<8 | uint16(c); pair != 0 {
			pairs = append(pairs, pair)
		}
	}
	slices.Sort(pairs)
	return pairs
}

func sharedPairs(a, b []uint16) (shared int) {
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
