package linediff

import (
	"bytes"

	"example.com/recount/internal/diff"
)

// The diff of a reformatted file is often misaligned: it pairs one block's closing
// line with the next block's. So code is first compared over regions, which are
// several edits together with the unchanged lines between them.

// matchRegions finds the regions that leave the code as it was. It marks their
// new code as Reformatted, and reports which edits are in them.
func (c *Comparer) matchRegions(
	before, after *Version, edits []diff.Edit, removed, added []changedLine,
) (mappings []LineMapping, matched []bool) {
	removedSizes, addedSizes := codeSizes(removed, len(edits)), codeSizes(added, len(edits))
	ends := regionEnds(removedSizes, addedSizes)
	matched = make([]bool, len(edits))
	old, changed := codeCursor{version: before}, codeCursor{version: after}
	// The budget keeps a file of near repeats from taking quadratic time.
	budget := 4 * before.lines.Len()
	for e := 0; e < len(edits) && budget > 0; e++ {
		// An edit of brackets alone counts as formatting only after other formatting.
		onlyBrackets := removedSizes[e] == 0 && addedSizes[e] == 0
		if ends[e] == 0 || onlyBrackets && (e == 0 || !matched[e-1]) {
			continue
		}
		region := edits[e:ends[e]]
		first, last := region[0], region[len(region)-1]
		old.reset(first.OldStart, last.OldStart+last.OldLines)
		changed.reset(first.NewStart, last.NewStart+last.NewLines)
		same := sameCode(&old, &changed)
		budget -= int(old.at - first.OldStart)
		if same {
			mappings = c.mapRegion(mappings, before, after, region)
			fill(matched[e:ends[e]], true)
			e = ends[e] - 1
		}
	}
	return mappings, matched
}

// codeSizes returns, for each edit, the bytes of normalized code on one side.
func codeSizes(lines []changedLine, edits int) []int {
	sizes := make([]int, edits)
	for _, line := range lines {
		if !line.comment {
			sizes[line.edit] += len(line.text)
		}
	}
	return sizes
}

// regionEnds returns, for each edit, the end of the shortest run of edits from
// there that adds as much code as it removes, or 0 if there is none.
func regionEnds(removedSizes, addedSizes []int) []int {
	ends := make([]int, len(addedSizes))
	// growth is what the edits from e on add. It is the same at both ends of a region.
	growth := 0
	nearest := map[int]int{0: len(ends)}
	for e := len(ends) - 1; e >= 0; e-- {
		growth += addedSizes[e] - removedSizes[e]
		ends[e] = nearest[growth]
		nearest[growth] = e
	}
	return ends
}

// codeCursor reads the normalized code of some lines as one text.
type codeCursor struct {
	version      *Version
	at, end      int32
	rest, buffer []byte
}

func (c *codeCursor) reset(start, end int32) {
	c.at, c.end = start, end
	c.rest = nil
}

// more reports whether any text is left, and puts some in rest.
func (c *codeCursor) more() bool {
	for ; len(c.rest) == 0 && c.at < c.end; c.at++ {
		if c.version.hasContent(c.at) {
			c.buffer = c.version.appendNormalized(c.buffer[:0], c.at)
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

// lineSpan is a line of code, and where it lies in a region's normalized text.
type lineSpan struct {
	at         int32
	start, end int
}

func lineSpans(version *Version, start, end int32) []lineSpan {
	var spans []lineSpan
	var text []byte
	offset := 0
	for at := start; at < end; at++ {
		if version.hasContent(at) {
			text = version.appendNormalized(text[:0], at)
			spans = append(spans, lineSpan{at, offset, offset + len(text)})
			offset += len(text)
		}
	}
	return spans
}

// mapRegion maps each removed line of a region to the new line in which its text starts.
func (c *Comparer) mapRegion(mappings []LineMapping, before, after *Version, region []diff.Edit) []LineMapping {
	first, last := region[0], region[len(region)-1]
	spans := lineSpans(after, first.NewStart, last.NewStart+last.NewLines)
	for _, span := range spans {
		c.kinds[span.at] = Reformatted
	}
	// Brackets that were joined to the line before have no line of their own.
	if len(spans) == 0 {
		at := first.NewStart - 1
		for at >= 0 && !after.hasContent(at) {
			at--
		}
		if at < 0 {
			return mappings
		}
		spans = []lineSpan{{at: at}}
	}
	for _, old := range lineSpans(before, first.OldStart, last.OldStart+last.OldLines) {
		hasText := old.end > old.start
		for len(spans) > 1 && (spans[0].end < old.start || spans[0].end == old.start && hasText) {
			spans = spans[1:]
		}
		// A line of punctuation goes to the line of punctuation at the same offset, if there is one.
		if !hasText && len(spans) > 1 && spans[1].end == old.start {
			spans = spans[1:]
		}
		for old.at >= region[0].OldStart+region[0].OldLines {
			region = region[1:]
		}
		// Unchanged lines between the edits need no mapping.
		if old.at >= region[0].OldStart {
			mappings = append(mappings, LineMapping{old.at, spans[0].at})
		}
	}
	return mappings
}
