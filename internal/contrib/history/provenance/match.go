package provenance

import (
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/source/linescan"
)

// How much has to be equal before lines count as not newly written. Weight is
// in letters and digits. The less likely a coincidence, the lower the threshold.
const (
	// minMovedWeight is for lines that the same commit removes.
	minMovedWeight = 20
	// minRepeatedWeight is for lines that the same file held before, on any branch.
	minRepeatedWeight = 60
	// minWholeHunkWeight replaces those two where every line of a hunk matches.
	minWholeHunkWeight = 3
	// minCopiedLines and minCopiedWeight are for a block, in order, from anywhere.
	// A whole file needs only minRepeatedWeight.
	minCopiedLines  = 8
	minCopiedWeight = 160
	// minAnchorWeight is the least for a line to be looked up in other files.
	minAnchorWeight = 10
	// maxCandidates bounds the lines of one key that are tried.
	maxCandidates = 32
)

// matchHunks looks for earlier lines that equal each run of added lines, in the likeliest places first.
func (t *Table) matchHunks(file *File) {
	t.fileNumber++
	for id := file.Added.First; id < file.Added.End; {
		id = t.readHunk(id, file.Added.End)
		if len(t.hunk) == 0 {
			continue
		}
		if len(t.Removed) > 0 {
			t.indexRemoved()
			t.matchRewrapped()
			t.matchMoved()
		}
		t.matchRepeated(file)
		t.matchCopied(file.Sources == 0)
	}
}

// readHunk fills t.hunk from the adjacent lines that begin at start, and returns the first line after them.
func (t *Table) readHunk(start, end ID) ID {
	t.hunk = t.hunk[:0]
	id := start
	for ; id < end && (id == start || t.Lines[id].At == t.Lines[id-1].At+1); id++ {
		if line := &t.Lines[id]; line.Class != linescan.Blank && line.untraced() {
			t.hunk = append(t.hunk, id)
		}
	}
	return id
}

func (t *Table) hunkLine(i int) *Line {
	return &t.Lines[t.hunk[i]]
}

func (t *Table) hunkKey(i int) uint64 {
	return t.trails[t.hunk[i]].Key
}

// span is the part of the hunk from start up to end.
type span struct{ start, end, weight int }

func (s span) lines() int { return s.end - s.start }

// runs yields each run of lines in the hunk that have a candidate, or are traced already.
func (t *Table) runs(yield func(span) bool) {
	for start := 0; start < len(t.hunk); {
		run := span{start: start, end: start}
		for run.end < len(t.hunk) && (t.candidates[run.end] != 0 || !t.hunkLine(run.end).untraced()) {
			run.weight += int(t.hunkLine(run.end).Weight)
			run.end++
		}
		if run.lines() > 0 && !yield(run) {
			return
		}
		start = run.end + 1
	}
}

// threshold is what a run needs: lines and weight, or wholeHunkWeight if it is the whole hunk.
type threshold struct{ lines, weight, wholeHunkWeight int }

// acceptRuns accepts the candidates of each run that meets a threshold, and calls reject for the others.
func (t *Table) acceptRuns(kind linediff.Kind, need threshold, reject func(candidate ID)) {
	for run := range t.runs {
		enough := run.weight >= need.weight && (run.lines() >= need.lines || t.wasWholeEdit(run))
		wholeHunk := run.lines() == len(t.hunk) && run.weight >= need.wholeHunkWeight
		for i := run.start; i < run.end; i++ {
			switch {
			case t.candidates[i] == 0:
			case enough || wholeHunk:
				t.setOrigin(t.hunk[i], t.candidates[i], kind)
			default:
				reject(t.candidates[i])
			}
		}
	}
}

// wasWholeEdit reports whether a run's candidates are all that their commit wrote in that place.
func (t *Table) wasWholeEdit(run span) bool {
	first, last := t.candidates[run.start], t.candidates[run.end-1]
	if first == 0 || last == 0 {
		return false
	}
	sameCommit := func(id, neighbour ID) bool { return neighbour != 0 && t.Lines[neighbour].Commit == t.Lines[id].Commit }
	return !sameCommit(first, t.trails[first].previous) && !sameCommit(last, t.trails[last].next)
}

// setOrigin records that a line is an earlier one.
func (t *Table) setOrigin(id, earlier ID, kind linediff.Kind) {
	line := &t.Lines[id]
	t.Origins[id] = t.Origins[earlier]
	if line.Kind == linediff.Unknown {
		line.Owner = t.Lines[earlier].Owner
		if t.Lines[earlier].Kind == linediff.Unknown {
			return
		}
	}
	line.Kind = kind
}

// successor returns the line after previous if it equals id, or 0. Trying it
// before any search keeps equal lines in their order.
func (t *Table) successor(previous, id ID) ID {
	next := t.trails[previous].next
	if next != 0 && t.trails[next].Key == t.trails[id].Key {
		return next
	}
	return 0
}
