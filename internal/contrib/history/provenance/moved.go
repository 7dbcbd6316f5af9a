package provenance

import (
	"slices"

	"example.com/recount/internal/contrib/history/linediff"
)

// moveIndex finds the lines that the current commit removes. Each can be
// claimed by one added line. Positions in Table.Removed count from 1, so 0 is none.
type moveIndex struct {
	// commitNumber counts commits from 1.
	commitNumber int32
	// claimedIn holds, for each origin, the number of the commit in which it was last
	// claimed. It is negative while that commit has removed it and nothing has claimed it.
	claimedIn []int32
	// removedByKey gives the first position of a key, and nextWithKey each further one.
	// They are built when a commit first needs them.
	removedByKey map[uint64]int32
	nextWithKey  []int32
}

func (t *Table) claim(id ID)   { t.claimedIn[t.Origins[id]] = t.commitNumber }
func (t *Table) unclaim(id ID) { t.claimedIn[t.Origins[id]] = -t.commitNumber }

// isUnclaimed reports whether the current commit removes a line and nothing has claimed it.
func (t *Table) isUnclaimed(id ID) bool {
	return t.claimedIn[t.Origins[id]] == -t.commitNumber
}

func (t *Table) indexRemoved() {
	if t.removedByKey != nil {
		return
	}
	t.removedByKey = make(map[uint64]int32, len(t.Removed))
	t.nextWithKey = append(t.nextWithKey[:0], make([]int32, len(t.Removed)+1)...)
	for i, removed := range slices.Backward(t.Removed) {
		key := t.trails[removed.ID].Key
		t.nextWithKey[i+1] = t.removedByKey[key]
		t.removedByKey[key] = int32(i + 1)
		if t.claimedIn[t.Origins[removed.ID]] != t.commitNumber {
			t.unclaim(removed.ID)
		}
	}
	t.indexJoins()
}

// firstUnclaimed returns the position of an unclaimed removed line with this key, or 0.
func (t *Table) firstUnclaimed(key uint64) int32 {
	tries := 0
	for position := t.removedByKey[key]; position != 0; position = t.nextWithKey[position] {
		if t.isUnclaimed(t.Removed[position-1].ID) {
			return position
		}
		// Dropping claimed lines from a long list keeps the search from taking quadratic time.
		if tries >= maxCandidates {
			t.removedByKey[key] = t.nextWithKey[t.removedByKey[key]]
		}
		tries++
	}
	return 0
}

// matchMoved finds the lines of the hunk that the same commit removes elsewhere.
func (t *Table) matchMoved() {
	t.candidates = t.candidates[:0]
	var candidate ID
	for _, id := range t.hunk {
		candidate = t.movedFrom(id, candidate)
		t.candidates = append(t.candidates, candidate)
		if candidate != 0 {
			t.claim(candidate)
		}
	}
	t.acceptRuns(linediff.Moved, threshold{1, minMovedWeight, minWholeHunkWeight}, t.unclaim)
}

// movedFrom returns a removed line that equals id, or 0. previous is the candidate of the line before.
func (t *Table) movedFrom(id, previous ID) ID {
	if !t.Lines[id].untraced() {
		return 0
	}
	if next := t.successor(previous, id); next != 0 && t.isUnclaimed(next) {
		return next
	}
	if position := t.firstUnclaimed(t.trails[id].Key); position != 0 {
		return t.Removed[position-1].ID
	}
	return 0
}
