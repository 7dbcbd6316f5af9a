package history

// maxWrappedLines is the most lines that one statement is followed through.
const maxWrappedLines = 64

// rewrapping finds removed lines again after they were both moved and wrapped
// anew. Only their keys are at hand, and those of joined lines follow from them.
type rewrapping struct {
	// joins gives the place in ledger.removed, from 1, of several lines that
	// together have the key of a line that the commit adds.
	joins map[uint64]int32
	// longestRemoved is the largest size in ledger.removed.
	longestRemoved int
}

// indexJoins prepares matchRewrapped for a commit.
func (l *ledger) indexJoins(commit *Commit) {
	// A sieve of the added keys spares nearly every run of lines a look-up.
	var sieve [256]uint64
	bit := func(key uint64) (word *uint64, mask uint64) { return &sieve[key>>56], 1 << (key >> 50 & 63) }
	longestAdded := 0
	for i := range commit.changes {
		for _, line := range commit.changes[i].fresh {
			if line.fate == Surviving {
				word, mask := bit(line.key)
				*word, longestAdded = *word|mask, max(longestAdded, int(line.size))
			}
		}
	}
	l.rewrapping = rewrapping{}
	for start, first := range l.removed {
		own := &l.lines[first.id]
		if l.longestRemoved = max(l.longestRemoved, int(own.size)); own.size == 0 {
			continue
		}
		var text joinedText
		for _, gone := range l.removed[start:min(len(l.removed), start+maxWrappedLines)] {
			if text.add(l.lines[gone.id].freshLine); text.size > longestAdded {
				break
			}
			if word, mask := bit(text.key); *word&mask != 0 && l.joins[text.key] == 0 {
				if l.joins == nil {
					l.joins = map[uint64]int32{}
				}
				l.joins[text.key] = int32(start + 1)
			}
		}
	}
}

// matchRewrapped takes the lines of the hunk that were split or joined. Lines
// that moved as they are only show where the next ones should come from.
func (l *ledger) matchRewrapped() {
	expected := 0
	for i := 0; i < len(l.hunk); i++ {
		if own := &l.lines[l.hunk[i]]; own.size == 0 || own.fate != Surviving {
			continue
		}
		place := expected
		oldCount, newCount, _ := l.align(place, i)
		if oldCount == 0 {
			var weight int
			place = l.wrappedFrom(i)
			if oldCount, newCount, weight = l.align(place, i); weight < wholeEditWeight {
				expected = 0
				continue
			}
		}
		rewrapped := oldCount+newCount > 2
		for place+oldCount <= len(l.removed) && l.lines[l.removed[place+oldCount-1].id].size == 0 {
			oldCount++
		}
		for i+newCount < len(l.hunk) && l.lines[l.hunk[i+newCount]].size == 0 {
			newCount++
		}
		if rewrapped {
			for n, gone := range l.removed[place-1 : place-1+oldCount] {
				l.passOn(gone.id, l.hunk[i+min(n, newCount-1)])
			}
			for _, id := range l.hunk[i : i+newCount] {
				l.lines[id].fate = Moved
			}
		}
		expected, i = place+oldCount, i+newCount-1
	}
}

// wrappedFrom returns the place, from 1, of the removed line that may start as the hunk does at i, or 0.
func (l *ledger) wrappedFrom(i int) (place int) {
	var text joinedText
	for _, id := range l.hunk[i:min(len(l.hunk), i+maxWrappedLines)] {
		if text.add(l.lines[id].freshLine); text.size > l.longestRemoved {
			break
		}
		// The longest is the least likely to be chance.
		if found := l.firstFree(text.key); found != 0 {
			place = int(found)
		}
	}
	if place == 0 {
		return int(l.joins[l.lines[l.hunk[i]].key])
	}
	return place
}

// align returns how many removed lines from place, and how many of the hunk's
// from i, spell the same text. Both are 0 if none do.
func (l *ledger) align(place, i int) (oldCount, newCount, weight int) {
	var old, added joinedText
	for place > 0 && oldCount+newCount < 2*maxWrappedLines {
		switch next := place - 1 + oldCount; {
		case old.size == added.size && old.size > 0:
			if old.key != added.key {
				return 0, 0, 0
			}
			return oldCount, newCount, old.weight
		case old.size <= added.size && next < len(l.removed) && l.isFree(l.removed[next].id):
			old.add(l.lines[l.removed[next].id].freshLine)
			oldCount++
		case old.size > added.size && i+newCount < len(l.hunk):
			added.add(l.lines[l.hunk[i+newCount]].freshLine)
			newCount++
		default:
			return 0, 0, 0
		}
	}
	return 0, 0, 0
}
