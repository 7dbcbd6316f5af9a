package provenance

import "example.com/recount/internal/contrib/history/linediff"

// maxWrappedLines is the most lines that one statement is followed through.
const maxWrappedLines = 64

// rewrapIndex finds removed lines that were both moved and wrapped differently.
// Their text is not kept, but the key of joined lines follows from their keys.
type rewrapIndex struct {
	// joins gives the position in Table.Removed, from 1, of several lines that
	// together have the key of a line that the commit adds.
	joins map[uint64]int32
	// longestRemoved is the largest size in Table.Removed.
	longestRemoved int
}

// keyFilter is a Bloom filter with one bit for each key.
type keyFilter [256]uint64

func (f *keyFilter) add(key uint64)             { f[key>>56] |= 1 << (key >> 50 & 63) }
func (f *keyFilter) mayContain(key uint64) bool { return f[key>>56]&(1<<(key>>50&63)) != 0 }

// indexJoins prepares matchRewrapped for the current commit.
func (t *Table) indexJoins() {
	// The filter spares nearly every run of removed lines a look-up.
	var addedKeys keyFilter
	longestAdded := 0
	for _, file := range t.commit.Diffs {
		for _, line := range file.Added {
			if line.Kind == linediff.Written {
				addedKeys.add(line.Key)
				longestAdded = max(longestAdded, int(line.Size))
			}
		}
	}
	t.rewrapIndex = rewrapIndex{}
	for start, first := range t.Removed {
		size := int(t.Lines[first.ID].Size)
		if size == 0 {
			continue
		}
		t.longestRemoved = max(t.longestRemoved, size)
		var joined linediff.Joined
		for _, removed := range t.Removed[start:min(len(t.Removed), start+maxWrappedLines)] {
			joined.Add(t.text(removed.ID))
			if joined.Size > longestAdded {
				break
			}
			if addedKeys.mayContain(joined.Key) && t.joins[joined.Key] == 0 {
				if t.joins == nil {
					t.joins = map[uint64]int32{}
				}
				t.joins[joined.Key] = int32(start + 1)
			}
		}
	}
}

// matchRewrapped traces the lines of the hunk that were split or joined. Lines that moved
// unchanged are left to matchMoved, and only show where the next ones should come from.
func (t *Table) matchRewrapped() {
	position := 0 // where the next line is expected to come from
	for i := 0; i < len(t.hunk); i++ {
		if t.hunkLine(i).Size == 0 || t.hunkLine(i).Kind != linediff.Written {
			continue
		}
		oldCount, newCount, _ := t.align(position, i)
		if oldCount == 0 {
			var weight int
			position = t.wrappedFrom(i)
			oldCount, newCount, weight = t.align(position, i)
			if weight < minWholeHunkWeight {
				position = 0
				continue
			}
		}
		rewrapped := oldCount+newCount > 2
		// Closing punctuation goes with the lines before it.
		for position+oldCount <= len(t.Removed) && t.Lines[t.Removed[position+oldCount-1].ID].Size == 0 {
			oldCount++
		}
		for i+newCount < len(t.hunk) && t.hunkLine(i+newCount).Size == 0 {
			newCount++
		}
		if rewrapped {
			t.moveWrapped(t.Removed[position-1:position-1+oldCount], t.hunk[i:i+newCount])
		}
		position += oldCount
		i += newCount - 1
	}
}

func (t *Table) moveWrapped(removed []RemovedLine, added []ID) {
	for n, old := range removed {
		t.inherit(added[min(n, len(added)-1)], old.ID)
	}
	for _, id := range added {
		t.Lines[id].Kind = linediff.Moved
	}
}

// wrappedFrom returns the position of a removed line that may start as the hunk does at i, or 0.
func (t *Table) wrappedFrom(i int) int {
	position := 0
	var joined linediff.Joined
	for _, id := range t.hunk[i:min(len(t.hunk), i+maxWrappedLines)] {
		joined.Add(t.text(id))
		if joined.Size > t.longestRemoved {
			break
		}
		// The longest match is the least likely to be chance.
		if found := t.firstUnclaimed(joined.Key); found != 0 {
			position = int(found)
		}
	}
	if position == 0 {
		return int(t.joins[t.hunkKey(i)])
	}
	return position
}

// align returns how many removed lines from position, and how many of the hunk's
// from i, spell the same text. All results are 0 if none do.
func (t *Table) align(position, i int) (oldCount, newCount, weight int) {
	var old, added linediff.Joined
	for position > 0 && oldCount+newCount < 2*maxWrappedLines {
		next := position - 1 + oldCount
		switch {
		case old.Size == added.Size && old.Size > 0:
			if old.Key != added.Key {
				return 0, 0, 0
			}
			return oldCount, newCount, old.Weight
		case old.Size <= added.Size && next < len(t.Removed) && t.isUnclaimed(t.Removed[next].ID):
			old.Add(t.text(t.Removed[next].ID))
			oldCount++
		case old.Size > added.Size && i+newCount < len(t.hunk):
			added.Add(t.text(t.hunk[i+newCount]))
			newCount++
		default:
			return 0, 0, 0
		}
	}
	return 0, 0, 0
}
