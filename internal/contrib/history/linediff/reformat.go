package linediff

import (
	"bytes"
	"slices"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/source/linescan"
)

// changedLine is a removed or added line that is not blank.
type changedLine struct {
	at int32
	// edit is the index of the edit that holds it.
	edit int
	// text is normalized, and so empty for a line of punctuation.
	text    []byte
	comment bool
}

// changedLines is reusable memory for one side of some edits.
type changedLines struct {
	lines []changedLine
	text  []byte
}

func oldSide(edit diff.Edit) (start, count int32) { return edit.OldStart, edit.OldLines }
func newSide(edit diff.Edit) (start, count int32) { return edit.NewStart, edit.NewLines }

func (c *changedLines) read(version *Version, edits []diff.Edit, side func(diff.Edit) (int32, int32)) []changedLine {
	count, size := 0, 0
	for _, edit := range edits {
		start, n := side(edit)
		count += int(n)
		size += len(version.lines.Lines(int(start), int(start+n)))
	}
	c.lines = slices.Grow(c.lines[:0], count)
	c.text = slices.Grow(c.text[:0], size)
	lines, text := c.lines, c.text
	for e, edit := range edits {
		start, n := side(edit)
		for at := start; at < start+n; at++ {
			class := version.class(at)
			if class == linescan.Blank {
				continue
			}
			from := len(text)
			text = version.appendNormalized(text, at)
			lines = append(lines, changedLine{at: at, edit: e, text: text[from:], comment: class == linescan.Comment})
		}
	}
	return lines
}

// findReformatted finds added lines that say what removed lines said, but are wrapped, punctuated
// or commented differently. It marks them, and maps each of those removed lines to one of them.
func (c *Comparer) findReformatted(before, after *Version, edits []diff.Edit) []LineMapping {
	if !slices.ContainsFunc(edits, func(e diff.Edit) bool { return e.OldLines > 0 && e.NewLines > 0 }) {
		return nil
	}
	removed := c.removed.read(before, edits, oldSide)
	added := c.added.read(after, edits, newSide)
	mappings, inRegion := c.matchRegions(before, after, edits, removed, added)
	matched := func(line changedLine) bool { return inRegion[line.edit] && !line.comment }
	return c.matchWithinEdits(mappings, slices.DeleteFunc(removed, matched), slices.DeleteFunc(added, matched))
}

// matchWithinEdits looks for each added line among the removed lines of the same edit, in order.
func (c *Comparer) matchWithinEdits(mappings []LineMapping, removed, added []changedLine) []LineMapping {
	const lookAhead = 200
	// The budget keeps a file of near repeats from taking quadratic time.
	budget := 50*(len(removed)+len(added)) + 1000
	next := 0 // the first removed line that can still match
	for j := 0; j < len(added) && budget > 0; j++ {
		for next < len(removed) && removed[next].edit < added[j].edit {
			next++
		}
		for i := next; i < min(len(removed), next+lookAhead) && removed[i].edit == added[j].edit; i++ {
			if !mayStartAlike(removed[i].text, added[j].text, i == next) {
				continue
			}
			oldCount, newCount, equal := sameText(removed[i:], added[j:])
			budget -= oldCount + newCount - 2
			if !equal {
				continue
			}
			for n := range oldCount {
				mappings = append(mappings, LineMapping{removed[i+n].at, added[j+min(n, newCount-1)].at})
			}
			for _, line := range added[j : j+newCount] {
				c.kinds[line.at] = Reformatted
			}
			next = i + oldCount
			j += newCount - 1
			break
		}
	}
	return mappings
}

// mayStartAlike is a cheap test before sameText. Lines of punctuation match too
// easily, so they count only where the removed one is next in order.
func mayStartAlike(a, b []byte, isNext bool) bool {
	if len(a) == 0 || len(b) == 0 {
		return len(a) == len(b) && isNext
	}
	return a[0] == b[0]
}

// sameText reports whether some first lines of a and of b spell the same text,
// and how many lines of each it took, closing punctuation included.
func sameText(a, b []changedLine) (countA, countB int, equal bool) {
	restA, restB := a[0].text, b[0].text
	countA, countB = 1, 1
	for {
		n := min(len(restA), len(restB))
		if !bytes.Equal(restA[:n], restB[:n]) {
			return countA, countB, false
		}
		restA, restB = restA[n:], restB[n:]
		switch {
		case len(restA) == 0 && len(restB) == 0:
			closingA, closingB := closingLines(a, countA), closingLines(b, countB)
			// After a line that was neither split nor joined, new punctuation may close new code.
			oneToOne := countA == 1 && countB == 1 && len(a[0].text) > 0
			following := countB + closingB
			if oneToOne && following < len(b) && b[following].edit == b[0].edit {
				closingB = min(closingB, closingA+1)
			}
			return countA + closingA, countB + closingB, true
		case len(restA) == 0 && countA < len(a):
			restA = a[countA].text
			countA++
		case len(restB) == 0 && countB < len(b):
			restB = b[countB].text
			countB++
		default:
			return countA, countB, false
		}
	}
}

// closingLines counts the lines of punctuation that closely follow the first count lines.
func closingLines(lines []changedLine, count int) int {
	const maxDistance = 3
	end := count
	for end < len(lines) && len(lines[end].text) == 0 && lines[end].at-lines[end-1].at <= maxDistance {
		end++
	}
	return end - count
}
