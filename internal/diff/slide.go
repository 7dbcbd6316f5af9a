package diff

// run is a stretch of changed lines, which may be empty. The two sides have
// equally many runs, one between each two unchanged lines.
type run struct{ start, end int }

func (s side) runEnd(i int) int {
	for s.changed[i] != 0 {
		i++
	}
	return i
}

func (s side) runStart(i int) int {
	for i > 0 && s.changed[i-1] != 0 {
		i--
	}
	return i
}

func (s side) nextRun(r run) run {
	return run{r.end + 1, s.runEnd(r.end + 1)}
}

func (s side) previousRun(r run) run {
	return run{s.runStart(r.start - 1), r.start - 1}
}

// slideRuns places each run that could equally stand higher or lower: joined
// to its neighbours if it can be, else opposite a change on the other side,
// else where the indentation suggests a boundary.
func (s side) slideRuns(other side) {
	own, opposite := run{0, s.runEnd(0)}, run{0, other.runEnd(0)}
	up := func() bool {
		if own.start == 0 || s.hashes[own.start-1] != s.hashes[own.end-1] {
			return false
		}
		s.changed[own.start-1], s.changed[own.end-1] = 1, 0
		own, opposite = run{s.runStart(own.start), own.end - 1}, other.previousRun(opposite)
		return true
	}
	down := func() bool {
		if own.end == len(s.hashes) || s.hashes[own.start] != s.hashes[own.end] {
			return false
		}
		s.changed[own.start], s.changed[own.end] = 0, 1
		own, opposite = run{own.start + 1, s.runEnd(own.end)}, other.nextRun(opposite)
		return true
	}
	for {
		if own.start < own.end {
			highestEnd, facesChange := 0, false
			// Sliding may swallow a neighbour, and the larger run may slide further.
			for size := 0; size != own.end-own.start; {
				size = own.end - own.start
				for up() {
				}
				highestEnd, facesChange = own.end, opposite.start < opposite.end
				for down() {
					facesChange = facesChange || opposite.start < opposite.end
				}
			}
			if facesChange {
				for opposite.start == opposite.end && up() {
				}
			} else if highestEnd < own.end {
				for best := s.bestEnd(own, highestEnd); own.end > best && up(); {
				}
			}
		}
		if own.end == len(s.hashes) {
			return
		}
		equal := unchangedInBoth(s.changed[own.end:len(s.hashes)], other.changed[opposite.end:len(other.hashes)])
		own, opposite = s.nextRun(run{end: own.end + equal - 1}), other.nextRun(run{end: opposite.end + equal - 1})
	}
}

// bestEnd scores the two boundaries of every place that a run can slide to.
// The weights are those that git settled on, so that the places agree.
func (s side) bestEnd(lowest run, highestEnd int) int {
	size := lowest.end - lowest.start
	first := max(highestEnd, lowest.end-size-1, lowest.end-100)
	best, bestIndent, bestPenalty := first, 0, 0
	for end := first; end <= lowest.end; end++ {
		topIndent, topPenalty := s.scoreBoundary(end - size)
		indent, penalty := s.scoreBoundary(end)
		indent, penalty = indent+topIndent, penalty+topPenalty
		deeper := max(-1, min(1, indent-bestIndent))
		if end == first || 60*deeper+penalty-bestPenalty <= 0 {
			best, bestIndent, bestPenalty = end, indent, penalty
		}
	}
	return best
}

const noIndent = -1

// scoreBoundary judges a boundary just above a line. Lower is better.
func (s side) scoreBoundary(line int) (indent, penalty int) {
	indent = noIndent
	if line < len(s.hashes) {
		indent = s.indent(line)
	} else {
		penalty += 21
	}
	blanksAbove, indentAbove := s.nearestText(line-1, -1)
	blanksBelow, indentBelow := s.nearestText(line+1, 1)
	if line == 0 {
		penalty++
	}
	if indent == noIndent {
		blanksBelow, indent = blanksBelow+1, indentBelow
	} else {
		blanksBelow = 0
	}
	blanks := blanksAbove + blanksBelow
	penalty += 6*blanksBelow - 30*blanks
	switch {
	case indent == noIndent || indentAbove == noIndent || indent == indentAbove:
	case indent > indentAbove && blanks > 0:
		penalty += 10
	case indent > indentAbove:
		penalty -= 4
	case blanks > 0:
		penalty += 17
	case indentBelow > indent:
		penalty += 24
	default:
		penalty += 23
	}
	return indent, penalty
}

// nearestText walks from a line to the first that is not blank.
func (s side) nearestText(line, step int) (blanks, indent int) {
	for ; line >= 0 && line < len(s.hashes); line += step {
		if indent = s.indent(line); indent != noIndent {
			return blanks, indent
		}
		if blanks++; blanks == 20 {
			return blanks, 0
		}
	}
	return blanks, noIndent
}

func (s side) indent(line int) int {
	const deepest = 200
	width := 0
	for _, c := range s.blob.Line(line) {
		switch {
		case !isBlank(c):
			return width
		case c == ' ':
			width++
		case c == '\t':
			width += 8 - width%8
		}
		if width >= deepest {
			return deepest
		}
	}
	return noIndent
}
