package history

import "maps"

const (
	// A run of pastedLines that repeats earlier ones is a copy, whatever it weighs.
	pastedLines = 32
	// A line of movedWeight or more earns credit mostEqualLines times in one file,
	// and after that if it is at most one in idiomSpacing of the new lines of code.
	mostEqualLines = 10
	idiomSpacing   = 3
	// maxPasteCandidates bounds the earlier places from which a run may have been pasted.
	maxPasteCandidates = 8
)

func (l *ledger) matchCopied(newFile bool) {
	for i := 0; i < len(l.hunk); i++ {
		own := &l.lines[l.hunk[i]]
		if !own.unmatched() || own.weight < anchorWeight || !newFile && len(l.hunk) < copiedLines {
			continue
		}
		var best block
		older := l.anywhere.get(own.key)
		for tries := 0; older != 0 && tries < maxCandidates && best.end < len(l.hunk); tries++ {
			if found := l.blockAround(i, older); found.weight > best.weight {
				best = found
			}
			older = l.lines[older].olderAnywhere
		}
		wholeFile := newFile && best.end-best.start == len(l.hunk) && best.weight >= repeatedWeight
		if !wholeFile && (best.end-best.start < copiedLines || best.weight < copiedWeight) {
			continue
		}
		for _, id := range l.hunk[best.start:best.end] {
			if l.lines[id].unmatched() {
				l.adopt(id, best.from, Copied)
			}
			best.from = l.lines[best.from].next
		}
		i = best.end - 1
	}
}

// block is the part of the hunk from start up to end that equals the lines from from on.
type block struct {
	start, end, weight int
	from               lineID
}

func (l *ledger) blockAround(i int, older lineID) block {
	found := block{start: i, end: i, from: older}
	for id := older; id != 0 && found.end < len(l.hunk) && l.lines[id].key == l.lines[l.hunk[found.end]].key; id = l.lines[id].next {
		found.end, found.weight = found.end+1, found.weight+int(l.lines[id].weight)
	}
	for found.start > 0 && i-found.start < copiedLines {
		id := l.lines[found.from].previous
		if id == 0 || l.lines[id].next != found.from || l.lines[id].key != l.lines[l.hunk[found.start-1]].key {
			break
		}
		found.start, found.weight, found.from = found.start-1, found.weight+int(l.lines[id].weight), id
	}
	return found
}

// matchPasted finds code that repeats other lines of the same version, which
// matchCopied cannot: they may be just as new. The lines must be indexed.
func (l *ledger) matchPasted(ids []lineID, fresh lineRange) {
	var frequent map[uint64]int
	code := 0
	for id := fresh.first; id < fresh.end; id++ {
		own := &l.lines[id]
		if own.fate != Surviving || !own.class.IsCode() {
			continue
		}
		older := own.olderHere
		for tries := 0; older >= fresh.first && tries < maxPasteCandidates && own.fate == Surviving; tries++ {
			l.adoptPastedRun(id, older, fresh.end)
			older = l.lines[older].olderHere
		}
		if own.fate != Surviving {
			continue
		}
		if code++; own.weight >= movedWeight && l.wasOftenHere(id) {
			if frequent == nil {
				frequent = map[uint64]int{}
			}
			frequent[own.key]++
		}
	}
	// Every test asserts and every handler catches: among new code, that is no padding.
	maps.DeleteFunc(frequent, func(_ uint64, count int) bool { return count*idiomSpacing <= code })
	if len(frequent) > 0 {
		l.adoptSurplus(ids, fresh, frequent)
	}
}

// adoptPastedRun takes the code from id on for a copy of that from older on, if
// enough of it is equal. The two may overlap, as when one line is repeated.
func (l *ledger) adoptPastedRun(id, older, end lineID) {
	walk := func(visit func(copied, original lineID) bool) {
		for a, b := id, older; a < end && l.lines[a].key == l.lines[b].key && visit(a, b); {
			a, b = l.nextCode(a, end), l.nextCode(b, end)
		}
	}
	lines, weight := 0, 0
	enough := func() bool { return lines >= pastedLines || lines >= copiedLines && weight >= copiedWeight }
	walk(func(copied, _ lineID) bool {
		lines, weight = lines+1, weight+int(l.lines[copied].weight)
		return !enough()
	})
	if !enough() {
		return
	}
	walk(func(copied, original lineID) bool {
		if l.lines[copied].fate == Surviving {
			l.adopt(copied, original, Copied)
		}
		return true
	})
}

func (l *ledger) nextCode(id, end lineID) lineID {
	for id++; id < end && !l.lines[id].class.IsCode(); {
		id++
	}
	return id
}

// wasOftenHere is a cheap test that spares most versions the work of adoptSurplus.
func (l *ledger) wasOftenHere(id lineID) bool {
	for range mostEqualLines {
		if id = l.lines[id].olderHere; id == 0 {
			return false
		}
	}
	return true
}

// adoptSurplus takes fresh lines for copies once the version has enough of their key.
func (l *ledger) adoptSurplus(ids []lineID, fresh lineRange, keys map[uint64]int) {
	equal := map[uint64][]lineID{}
	for _, id := range ids {
		if key := l.lines[id].key; id < fresh.first && keys[key] > 0 {
			equal[key] = append(equal[key], id)
		}
	}
	for id := fresh.first; id < fresh.end; id++ {
		switch own := &l.lines[id]; {
		case keys[own.key] == 0:
		case own.fate == Surviving && len(equal[own.key]) >= mostEqualLines:
			l.adopt(id, equal[own.key][0], Copied)
		default:
			equal[own.key] = append(equal[own.key], id)
		}
	}
}
