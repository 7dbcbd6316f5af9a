package provenance

import (
	"maps"

	"example.com/recount/internal/contrib/history/linediff"
)

const (
	// A run of longPasteLines that repeats earlier ones is a copy, whatever it weighs.
	longPasteLines = 32
	// A line of minMovedWeight or more earns credit maxEqualLines times in one file,
	// and after that if it is at most one in idiomSpacing of the new lines of code.
	maxEqualLines = 10
	idiomSpacing  = 3
	// maxPasteCandidates bounds the earlier lines from which a run may have been pasted.
	maxPasteCandidates = 8
)

// block is a part of the hunk that equals the earlier lines that begin at source.
type block struct {
	span
	source ID
}

// matchCopied finds blocks of the hunk that any file held before.
func (t *Table) matchCopied(newFile bool) {
	if !newFile && len(t.hunk) < minCopiedLines {
		return
	}
	for i := 0; i < len(t.hunk); i++ {
		if !t.hunkLine(i).untraced() || t.hunkLine(i).Weight < minAnchorWeight {
			continue
		}
		best := t.heaviestBlock(i)
		wholeFile := newFile && best.lines() == len(t.hunk) && best.weight >= minRepeatedWeight
		if !wholeFile && (best.lines() < minCopiedLines || best.weight < minCopiedWeight) {
			continue
		}
		source := best.source
		for _, id := range t.hunk[best.start:best.end] {
			if t.Lines[id].untraced() {
				t.setOrigin(id, source, linediff.Copied)
			}
			source = t.trails[source].next
		}
		i = best.end - 1
	}
}

// heaviestBlock returns the best block around line i of the hunk.
func (t *Table) heaviestBlock(i int) block {
	var best block
	older := t.latestAnywhere.get(t.hunkKey(i))
	for tries := 0; older != 0 && tries < maxCandidates && best.end < len(t.hunk); tries++ {
		if found := t.blockAround(i, older); found.weight > best.weight {
			best = found
		}
		older = t.trails[older].olderAnywhere
	}
	return best
}

// blockAround extends the match of line i of the hunk with older, forwards and then a little backwards.
func (t *Table) blockAround(i int, older ID) block {
	found := block{span{start: i, end: i}, older}
	for id := older; id != 0 && found.end < len(t.hunk); id = t.trails[id].next {
		if t.trails[id].Key != t.hunkKey(found.end) {
			break
		}
		found.end++
		found.weight += int(t.Lines[id].Weight)
	}
	for found.start > 0 && i-found.start < minCopiedLines {
		id := t.trails[found.source].previous
		if id == 0 || t.trails[id].next != found.source || t.trails[id].Key != t.hunkKey(found.start-1) {
			break
		}
		found.start--
		found.weight += int(t.Lines[id].Weight)
		found.source = id
	}
	return found
}

// matchPasted finds code that repeats other lines of the same version, which
// matchCopied cannot: they may be just as new. The lines must be indexed.
func (t *Table) matchPasted(file *File) {
	var frequent map[uint64]int
	written := 0
	for id := file.Added.First; id < file.Added.End; id++ {
		line := &t.Lines[id]
		if line.Kind != linediff.Written || !line.Class.IsCode() {
			continue
		}
		older := t.trails[id].olderInFile
		for tries := 0; older >= file.Added.First && tries < maxPasteCandidates && line.Kind == linediff.Written; tries++ {
			t.matchPastedRun(id, older, file.Added.End)
			older = t.trails[older].olderInFile
		}
		if line.Kind != linediff.Written {
			continue
		}
		written++
		if t.Lines[id].Weight >= minMovedWeight && t.isFrequent(id) {
			if frequent == nil {
				frequent = map[uint64]int{}
			}
			frequent[t.trails[id].Key]++
		}
	}
	// A line that recurs among enough new code is an idiom, such as an assertion in every test, and no padding.
	maps.DeleteFunc(frequent, func(_ uint64, count int) bool { return count*idiomSpacing <= written })
	if len(frequent) > 0 {
		t.markSurplus(file, frequent)
	}
}

// matchPastedRun takes the code from id on for a copy of that from older on, if
// enough of it is equal. The two may overlap, as when one line is repeated.
func (t *Table) matchPastedRun(id, older, end ID) {
	if !t.isPastedRun(id, older, end) {
		return
	}
	for id < end && t.trails[id].Key == t.trails[older].Key {
		if t.Lines[id].Kind == linediff.Written {
			t.setOrigin(id, older, linediff.Copied)
		}
		id, older = t.nextCode(id, end), t.nextCode(older, end)
	}
}

func (t *Table) isPastedRun(id, older, end ID) bool {
	lines, weight := 0, 0
	for id < end && t.trails[id].Key == t.trails[older].Key {
		lines++
		weight += int(t.Lines[id].Weight)
		if lines >= longPasteLines || lines >= minCopiedLines && weight >= minCopiedWeight {
			return true
		}
		id, older = t.nextCode(id, end), t.nextCode(older, end)
	}
	return false
}

// nextCode returns the next line of code after id, or end.
func (t *Table) nextCode(id, end ID) ID {
	id++
	for id < end && !t.Lines[id].Class.IsCode() {
		id++
	}
	return id
}

// isFrequent reports whether a file has had maxEqualLines like this one, in any
// versions. It spares most versions the work of markSurplus.
func (t *Table) isFrequent(id ID) bool {
	for range maxEqualLines {
		id = t.trails[id].olderInFile
		if id == 0 {
			return false
		}
	}
	return true
}

// markSurplus takes added lines with one of these keys for copies, once the version has maxEqualLines of it.
func (t *Table) markSurplus(file *File, keys map[uint64]int) {
	equal := map[uint64][]ID{}
	for _, id := range file.Lines {
		if key := t.trails[id].Key; id < file.Added.First && keys[key] > 0 {
			equal[key] = append(equal[key], id)
		}
	}
	for id := file.Added.First; id < file.Added.End; id++ {
		key := t.trails[id].Key
		if keys[key] == 0 {
			continue
		}
		if t.Lines[id].Kind == linediff.Written && len(equal[key]) >= maxEqualLines {
			t.setOrigin(id, equal[key][0], linediff.Copied)
		} else {
			equal[key] = append(equal[key], id)
		}
	}
}
