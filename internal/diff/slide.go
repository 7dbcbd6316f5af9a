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
	own := run{0, s.runEnd(0)}
	opposite := run{0, other.runEnd(0)}
	// up and down move the current run by one line, and report whether they could.
	up := func() bool {
		if own.start == 0 || s.hashes[own.start-1] != s.hashes[own.end-1] {
			return false
		}
		s.changed[own.start-1], s.changed[own.end-1] = 1, 0
		own = run{s.runStart(own.start), own.end - 1}
		opposite = other.previousRun(opposite)
		return true
	}
	down := func() bool {
		if own.end == len(s.hashes) || s.hashes[own.start] != s.hashes[own.end] {
			return false
		}
		s.changed[own.start], s.changed[own.end] = 0, 1
		own = run{own.start + 1, s.runEnd(own.end)}
		opposite = other.nextRun(opposite)
		return true
	}
	// place moves the current run to the best of the positions that it can slide to.
	place := func() {
		highestEnd := 0
		alignsWithOther := false
		// Sliding may join the run to a neighbor, and the larger run may slide further.
		for size := 0; size != own.end-own.start; {
			size = own.end - own.start
			for up() {
			}
			highestEnd = own.end
			alignsWithOther = opposite.start < opposite.end
			for down() {
				alignsWithOther = alignsWithOther || opposite.start < opposite.end
			}
		}
		if alignsWithOther {
			for opposite.start == opposite.end && up() {
			}
		} else if highestEnd < own.end {
			best := s.bestEnd(own, highestEnd)
			for own.end > best && up() {
			}
		}
	}
	for {
		if own.start < own.end {
			place()
		}
		if own.end == len(s.hashes) {
			return
		}
		equal := unchangedInBoth(s.changed[own.end:len(s.hashes)], other.changed[opposite.end:len(other.hashes)])
		own = s.nextRun(run{end: own.end + equal - 1})
		opposite = other.nextRun(run{end: opposite.end + equal - 1})
	}
}

// bestEnd scores the two boundaries of every position that a run can slide to. The weights
// are those of git's indent heuristic, so that the results agree.
func (s side) bestEnd(lowest run, highestEnd int) int {
	size := lowest.end - lowest.start
	first := max(highestEnd, lowest.end-size-1, lowest.end-100)
	best := first
	bestIndent := 0
	bestPenalty := 0
	for end := first; end <= lowest.end; end++ {
		topIndent, topPenalty := s.scoreBoundary(end - size)
		indent, penalty := s.scoreBoundary(end)
		indent += topIndent
		penalty += topPenalty
		deeper := max(-1, min(1, indent-bestIndent))
		if end == first || 60*deeper+penalty-bestPenalty <= 0 {
			best = end
			bestIndent = indent
			bestPenalty = penalty
		}
	}
	return best
}

const (
	// noIndent is the indent of a blank line.
	noIndent = -1
	// maxBlanks is how many blank lines are looked past.
	maxBlanks = 20
)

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
		blanksBelow++
		indent = indentBelow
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
		indent = s.indent(line)
		if indent != noIndent {
			return blanks, indent
		}
		blanks++
		if blanks == maxBlanks {
			return blanks, 0
		}
	}
	return blanks, noIndent
}

func (s side) indent(line int) int {
	const maxIndent = 200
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
		if width >= maxIndent {
			return maxIndent
		}
	}
	return noIndent
}
