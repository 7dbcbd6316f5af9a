package history

import "slices"

// How much has to be equal before lines count as not newly written. Weight is
// in letters and digits. The less likely a coincidence, the lower the bar.
const (
	// movedWeight is for lines that the same commit removes.
	movedWeight = 20
	// repeatedWeight is for lines that the same file held before, on any branch.
	// A whole edit needs only wholeEditWeight.
	repeatedWeight  = 60
	wholeEditWeight = 3
	// copiedLines and copiedWeight are for a block, in order, from anywhere.
	// A whole file needs only repeatedWeight.
	copiedLines  = 8
	copiedWeight = 160
	// anchorWeight is the least for a line to be looked up in other files.
	anchorWeight = 10
	// maxCandidates bounds the lines of one key that are tried.
	maxCandidates = 32
)

// matcher finds the earlier lines that new ones repeat.
type matcher struct {
	// here and anywhere give the latest line by path and key, and by key.
	here, anywhere keyTable
	// removedByKey is built when the current commit first needs it.
	// It gives a place in ledger.removed, from 1, and sameKey the next such place.
	removedByKey map[uint64]int32
	sameKey      []int32
	// claimedIn and presentIn hold, for each origin, the number of the commit
	// that last passed it on (negative if that commit removed it and has not
	// yet), and of the change in which it was last seen.
	claimedIn, presentIn       []int32
	commitNumber, changeNumber int32
	// marked is the change whose lines are in presentIn.
	marked int32
	// hunk and found are scratch space.
	hunk, found []lineID
	// swapTallies goes by swap.names, for the current commit.
	swapTallies map[uint32]swapTally
	rewrapping
}

func newMatcher(lines, anchors int) matcher {
	return matcher{
		here: newKeyTable(lines), anywhere: newKeyTable(anchors),
		claimedIn: make([]int32, lines), presentIn: make([]int32, lines),
	}
}

// grow makes room for lines beyond those that newMatcher was told of.
func (m *matcher) grow(lines int) {
	if extra := lines - len(m.claimedIn); extra > 0 {
		m.claimedIn, m.presentIn = append(m.claimedIn, make([]int32, extra)...), append(m.presentIn, make([]int32, extra)...)
	}
}

func (m *matcher) begin() {
	m.commitNumber++
	m.removedByKey = nil
}

func (m *matcher) claim(origin lineID) {
	m.claimedIn[origin] = m.commitNumber
}

func placeKey(path pathID, key uint64) uint64 {
	return key + uint64(path+1)*0x9e3779b97f4a7c15
}

// match gives each fresh line that was written before the origin it had then.
func (l *ledger) match(file *change, ids []lineID, fresh lineRange) {
	l.changeNumber++
	for id := fresh.first; id < fresh.end; {
		// A hunk is a run of fresh lines that may be new work, without its blanks.
		l.hunk = l.hunk[:0]
		for start := id; id < fresh.end && (id == start || l.lines[id].at == l.lines[id-1].at+1); id++ {
			if own := &l.lines[id]; own.class != Blank && own.unmatched() {
				l.hunk = append(l.hunk, id)
			}
		}
		if len(l.hunk) > 0 {
			if len(l.removed) > 0 {
				l.indexRemoved()
				l.matchRewrapped()
				l.matchMoved()
			}
			l.matchRepeated(file.path, ids)
			l.matchCopied(len(file.sources) == 0)
		}
	}
}

// runs yields each run of lines in the hunk that have a candidate in found, or are matched already.
func (l *ledger) runs(yield func(block) bool) {
	for start := 0; start < len(l.hunk); start++ {
		end, weight := start, 0
		for ; end < len(l.hunk) && (l.found[end] != 0 || !l.lines[l.hunk[end]].unmatched()); end++ {
			weight += int(l.lines[l.hunk[end]].weight)
		}
		if end > start && !yield(block{start: start, end: end, weight: weight}) {
			return
		}
		start = end
	}
}

// adoptRuns accepts each run that is long and heavy enough, and calls reject for the other candidates.
func (l *ledger) adoptRuns(fate Fate, leastLines, least, leastIfWhole int, reject func(origin lineID)) {
	for run := range l.runs {
		lines := run.end - run.start
		enough := run.weight >= least && (lines >= leastLines || l.wasWholeEdit(run)) || lines == len(l.hunk) && run.weight >= leastIfWhole
		for i, candidate := range l.found[run.start:run.end] {
			if candidate != 0 && enough {
				l.adopt(l.hunk[run.start+i], candidate, fate)
			} else if candidate != 0 {
				reject(l.origins[candidate])
			}
		}
	}
}

// wasWholeEdit reports whether a run's candidates are all that their commit wrote in that place.
func (l *ledger) wasWholeEdit(run block) bool {
	first, last := l.found[run.start], l.found[run.end-1]
	apart := func(id, beside lineID) bool { return beside == 0 || l.lines[beside].commit != l.lines[id].commit }
	return first != 0 && last != 0 && apart(first, l.lines[first].previous) && apart(last, l.lines[last].next)
}

// unmatched reports whether a line may still turn out to be an earlier one.
// After a missing version, that is how most lines find their writers again.
func (f freshLine) unmatched() bool {
	return f.fate == Surviving || f.fate == Unknown
}

func (l *ledger) adopt(id, earlier lineID, fate Fate) {
	if l.lines[id].fate == Unknown {
		l.lines[id].owner, l.origins[id] = l.lines[earlier].owner, l.origins[earlier]
		if l.lines[earlier].fate != Unknown {
			l.lines[id].fate = fate
		}
		return
	}
	l.origins[id], l.lines[id].fate = l.origins[earlier], fate
}

// pick returns the candidate for a line: the one that followed the previous
// line's candidate if that fits, so that equal lines are told apart.
func (l *ledger) pick(id, previous lineID, free func(lineID) bool, search func() lineID) lineID {
	if !l.lines[id].unmatched() {
		return 0
	}
	if follower := l.lines[previous].next; follower != 0 && l.lines[follower].key == l.lines[id].key && free(follower) {
		return follower
	}
	return search()
}

// indexRemoved makes the lines that the current commit removes findable.
func (l *ledger) indexRemoved() {
	if l.removedByKey != nil {
		return
	}
	l.removedByKey, l.sameKey = make(map[uint64]int32, len(l.removed)), append(l.sameKey[:0], make([]int32, len(l.removed)+1)...)
	for i, gone := range slices.Backward(l.removed) {
		key := l.lines[gone.id].key
		l.sameKey[i+1], l.removedByKey[key] = l.removedByKey[key], int32(i+1)
		l.removedIn(gone.id)
	}
	l.indexJoins(l.commits[l.lines[l.hunk[0]].commit])
}

// isFree reports whether the current commit removes a line and has not passed it on.
func (l *ledger) isFree(id lineID) bool {
	return l.claimedIn[l.origins[id]] == -l.commitNumber
}

// firstFree returns the place, from 1, of a free removed line with this key, or 0.
func (l *ledger) firstFree(key uint64) int32 {
	for place, tries := l.removedByKey[key], 0; place != 0; place, tries = l.sameKey[place], tries+1 {
		if l.isFree(l.removed[place-1].id) {
			return place
		}
		// Lines that are taken are not passed over again and again.
		if tries >= maxCandidates {
			l.removedByKey[key] = l.sameKey[l.removedByKey[key]]
		}
	}
	return 0
}

func (l *ledger) matchMoved() {
	l.found = l.found[:0]
	var candidate lineID
	for _, id := range l.hunk {
		candidate = l.pick(id, candidate, l.isFree, func() lineID {
			if place := l.firstFree(l.lines[id].key); place != 0 {
				return l.removed[place-1].id
			}
			return 0
		})
		if l.found = append(l.found, candidate); candidate != 0 {
			l.claim(l.origins[candidate])
		}
	}
	l.adoptRuns(Moved, 1, movedWeight, wholeEditWeight, func(origin lineID) { l.claimedIn[origin] = -l.commitNumber })
}

// removedIn marks a line's origin as free to be claimed in this commit.
func (l *ledger) removedIn(id lineID) {
	if origin := l.origins[id]; l.claimedIn[origin] != l.commitNumber {
		l.claimedIn[origin] = -l.commitNumber
	}
}

func (l *ledger) matchRepeated(path pathID, ids []lineID) {
	if !l.mayRepeat(path) {
		return
	}
	if l.marked != l.changeNumber {
		l.marked = l.changeNumber
		for _, id := range ids {
			l.presentIn[l.origins[id]] = l.changeNumber
		}
	}
	for _, id := range l.hunk {
		l.presentIn[l.origins[id]] = l.changeNumber
	}
	free := func(id lineID) bool { return l.presentIn[l.origins[id]] != l.changeNumber }
	l.found = l.found[:0]
	candidate := l.neighbour(ids, l.lines[l.hunk[0]].at, -1)
	for _, id := range l.hunk {
		candidate = l.pick(id, candidate, free, func() lineID {
			older := l.here.get(placeKey(path, l.lines[id].key))
			for range maxCandidates {
				if older == 0 || l.lines[older].key == l.lines[id].key && free(older) {
					return older
				}
				older = l.lines[older].olderHere
			}
			return 0
		})
		if l.found = append(l.found, candidate); candidate != 0 {
			l.presentIn[l.origins[candidate]] = l.changeNumber
		}
	}
	l.adoptRuns(Repeated, l.leastRepeatedLines(), repeatedWeight, l.leastForWholeEdit(), func(origin lineID) { l.presentIn[origin] = 0 })
}

// leastRepeatedLines raises the bar in a hunk of which a quarter or more is new. People who
// write alike handlers on two branches share idioms, and repeat nobody.
func (l *ledger) leastRepeatedLines() int {
	repeated := 0
	for run := range l.runs {
		repeated += run.end - run.start
	}
	if repeated*4 > len(l.hunk)*3 || l.lines[l.hunk[0]].fate == Unknown {
		return 1
	}
	return copiedLines
}

// leastForWholeEdit drops the bar altogether for a rebase or cherry-pick, which
// is known by its candidates having the same author date.
func (l *ledger) leastForWholeEdit() int {
	if earlier := l.found[0]; earlier != 0 && l.commits[l.lines[earlier].commit].Authored == l.commits[l.lines[l.hunk[0]].commit].Authored {
		return 0
	}
	return wholeEditWeight
}

// mayRepeat is a cheap test that spares most hunks the work of matchRepeated.
func (l *ledger) mayRepeat(path pathID) bool {
	weight, whole, open := 0, true, false
	for _, id := range l.hunk {
		own := &l.lines[id]
		if own.unmatched() && l.here.get(placeKey(path, own.key)) == 0 {
			weight, whole = 0, false
			continue
		}
		open = open || own.unmatched()
		if weight += int(own.weight); weight >= repeatedWeight && open {
			return true
		}
	}
	return whole && open
}

// neighbour returns the nearest line that is not blank, before or after a place.
func (l *ledger) neighbour(ids []lineID, at, step int32) lineID {
	for at += step; at >= 0 && int(at) < len(ids); at += step {
		if l.lines[ids[at]].class != Blank {
			return ids[at]
		}
	}
	return 0
}

// index makes the fresh lines of a version findable.
func (l *ledger) index(file *change, ids []lineID, fresh lineRange) {
	link := func(a, b lineID) {
		if a != 0 {
			l.lines[a].next = b
		}
		if b != 0 {
			l.lines[b].previous = a
		}
	}
	for id := fresh.first; id < fresh.end; id++ {
		own := &l.lines[id]
		if own.class == Blank {
			continue
		}
		link(l.neighbour(ids, own.at, -1), id)
		link(id, l.neighbour(ids, own.at, 1))
		own.olderHere = l.here.swap(placeKey(file.path, own.key), id)
		if own.weight >= anchorWeight {
			own.olderAnywhere = l.anywhere.swap(own.key, id)
		}
	}
	if len(file.sources) == 1 {
		for _, edit := range file.sources[0].edits {
			if edit.NewLines == 0 {
				link(l.neighbour(ids, edit.NewStart, -1), l.neighbour(ids, edit.NewStart-1, 1))
			}
		}
	}
}
