package history

import (
	"bytes"

	"example.com/recount/internal/diff"
)

// A formatter's diff is often out of step: it pairs one rule's closing line with
// the next rule's. So code is first compared over regions of several edits,
// with the unchanged lines between them.

// restatedRegions finds the runs of edits that leave the code as it was. It
// marks their new code in fates, and reports which edits they are.
func restatedRegions(before, after *input, edits []diff.Edit, removed, added []bareLine, fates []Fate) (heirs []heir, restated []bool) {
	// balance[e] is how much text the edits before e add. A region adds none.
	balance, hasText := make([]int, len(edits)+1), make([]bool, len(edits))
	for side, lines := range [][]bareLine{removed, added} {
		for _, line := range lines {
			if !line.comment && len(line.text) > 0 {
				balance[line.edit+1] += (2*side - 1) * len(line.text)
				hasText[line.edit] = true
			}
		}
	}
	ends, latest := make([]int, len(edits)+1), map[int]int{}
	for e := range edits {
		balance[e+1] += balance[e]
	}
	for e := len(edits); e >= 0; e-- {
		ends[e], latest[balance[e]] = latest[balance[e]], e
	}

	restated = make([]bool, len(edits))
	old, changed := codeCursor{in: before}, codeCursor{in: after}
	// The budget keeps a file of near repeats from taking quadratic time.
	budget := 4 * before.lines.Len()
	for e := 0; e < len(edits) && budget > 0; e++ {
		// Brackets alone are formatting only next to other formatting.
		if ends[e] == 0 || !hasText[e] && (e == 0 || !restated[e-1]) {
			continue
		}
		region := edits[e:ends[e]]
		first, last := region[0], region[len(region)-1]
		old.reset(first.OldStart, last.OldStart+last.OldLines)
		changed.reset(first.NewStart, last.NewStart+last.NewLines)
		same := sameCode(&old, &changed)
		if budget -= int(old.at - first.OldStart); same {
			heirs = pairRegion(heirs, before, after, region, fates)
			fill(restated[e:ends[e]], true)
			e = ends[e] - 1
		}
	}
	return heirs, restated
}

// codeCursor reads the bare code of some lines as one text.
type codeCursor struct {
	in           *input
	at, end      int32
	rest, buffer []byte
}

func (c *codeCursor) reset(start, end int32) {
	c.at, c.end, c.rest = start, end, nil
}

// more reports whether any text is left, and puts some in rest.
func (c *codeCursor) more() bool {
	for ; len(c.rest) == 0 && c.at < c.end; c.at++ {
		if c.in.scan[c.at].class > Comment {
			c.buffer = c.in.appendBare(c.buffer[:0], c.at)
			c.rest = c.buffer
		}
	}
	return len(c.rest) > 0
}

func sameCode(a, b *codeCursor) bool {
	for a.more() && b.more() {
		n := min(len(a.rest), len(b.rest))
		if !bytes.Equal(a.rest[:n], b.rest[:n]) {
			return false
		}
		a.rest, b.rest = a.rest[n:], b.rest[n:]
	}
	return !a.more() && !b.more()
}

// placedLine is a line of code, and where it lies in a region's bare text.
type placedLine struct {
	at         int32
	start, end int
}

func placeLines(in *input, start, end int32) (lines []placedLine) {
	var bare []byte
	for at, offset := start, 0; at < end; at++ {
		if in.scan[at].class > Comment {
			bare = in.appendBare(bare[:0], at)
			lines, offset = append(lines, placedLine{at, offset, offset + len(bare)}), offset+len(bare)
		}
	}
	return lines
}

// pairRegion gives each removed line of a region the line in which its text now starts.
func pairRegion(heirs []heir, before, after *input, region []diff.Edit, fates []Fate) []heir {
	first, last := region[0], region[len(region)-1]
	lines := placeLines(after, first.NewStart, last.NewStart+last.NewLines)
	for _, line := range lines {
		fates[line.at] = Reformatted
	}
	// Brackets that were joined to the line before have no line of their own.
	if len(lines) == 0 {
		at := first.NewStart - 1
		for at >= 0 && after.scan[at].class <= Comment {
			at--
		}
		if at < 0 {
			return heirs
		}
		lines = []placedLine{{at: at}}
	}
	next := 0
	for _, old := range placeLines(before, first.OldStart, last.OldStart+last.OldLines) {
		hasText := old.end > old.start
		for next+1 < len(lines) && (lines[next].end < old.start || lines[next].end == old.start && hasText) {
			next++
		}
		if !hasText && next+1 < len(lines) && lines[next+1].end == old.start {
			next++
		}
		for old.at >= region[0].OldStart+region[0].OldLines {
			region = region[1:]
		}
		if old.at >= region[0].OldStart {
			heirs = append(heirs, heir{old.at, lines[next].at})
		}
	}
	return heirs
}
