package provenance

import "example.com/recount/internal/contrib/history/linediff"

// repeatIndex knows which origins the current file holds, since only absent ones can be repeated.
type repeatIndex struct {
	// fileNumber counts the traced files from 1.
	fileNumber int32
	// presentIn holds, for each origin, the number of the file in which it was last seen.
	presentIn []int32
	// markedFile is the last file whose lines were all entered in presentIn.
	markedFile int32
}

func (t *Table) markPresent(id ID)   { t.presentIn[t.Origins[id]] = t.fileNumber }
func (t *Table) markAbsent(id ID)    { t.presentIn[t.Origins[id]] = 0 }
func (t *Table) isAbsent(id ID) bool { return t.presentIn[t.Origins[id]] != t.fileNumber }

// matchRepeated finds the lines of the hunk that the same file held before, on
// any branch, as after a squash, rebase, cherry-pick or revert.
func (t *Table) matchRepeated(file *File) {
	if !t.mayRepeat(file.Path) {
		return
	}
	if t.markedFile != t.fileNumber {
		t.markedFile = t.fileNumber
		for _, id := range file.Lines {
			t.markPresent(id)
		}
	}
	for _, id := range t.hunk {
		t.markPresent(id)
	}
	t.candidates = t.candidates[:0]
	candidate := t.neighbour(file.Lines, t.hunkLine(0).At, -1)
	for _, id := range t.hunk {
		candidate = t.repeatedFrom(file.Path, id, candidate)
		t.candidates = append(t.candidates, candidate)
		if candidate != 0 {
			t.markPresent(candidate)
		}
	}
	t.acceptRuns(linediff.Repeated, t.repeatThreshold(), t.markAbsent)
}

// repeatedFrom returns an absent line of the same file that equals id, or 0.
// previous is the candidate of the line before.
func (t *Table) repeatedFrom(path Path, id, previous ID) ID {
	line := &t.Lines[id]
	if !line.untraced() {
		return 0
	}
	if next := t.successor(previous, id); next != 0 && t.isAbsent(next) {
		return next
	}
	older := t.latestInFile.get(fileKey(path, t.trails[id].Key))
	for range maxCandidates {
		if older == 0 || t.trails[older].Key == t.trails[id].Key && t.isAbsent(older) {
			return older
		}
		older = t.trails[older].olderInFile
	}
	return 0
}

func (t *Table) repeatThreshold() threshold {
	need := threshold{1, minRepeatedWeight, minWholeHunkWeight}
	// Where a quarter or more of the hunk is new, short runs do not count. People who
	// write similar handlers on two branches share idioms, and repeat nobody.
	matched := 0
	for run := range t.runs {
		matched += run.lines()
	}
	if matched*4 <= len(t.hunk)*3 && t.hunkLine(0).Kind != linediff.Unknown {
		need.lines = minCopiedLines
	}
	// A rebase or cherry-pick keeps the author date, which rules out a coincidence.
	if earlier := t.candidates[0]; earlier != 0 && t.authored[t.Lines[earlier].Commit] == t.commit.Authored {
		need.wholeHunkWeight = 0
	}
	return need
}

// mayRepeat is a cheap test that spares most hunks the work of matchRepeated.
func (t *Table) mayRepeat(path Path) bool {
	weight := 0
	allSeen := true
	anyCandidate := false
	for _, id := range t.hunk {
		line := &t.Lines[id]
		if line.untraced() {
			if t.latestInFile.get(fileKey(path, t.trails[id].Key)) == 0 {
				weight = 0
				allSeen = false
				continue
			}
			anyCandidate = true
		}
		weight += int(t.Lines[id].Weight)
		if weight >= minRepeatedWeight && anyCandidate {
			return true
		}
	}
	return allSeen && anyCandidate
}

// followOriginal traces the lines of a rewritten commit to those of its first copy, one for one.
// It reports whether the two add the same lines, so that it could.
func (t *Table) followOriginal(file *File) bool {
	if file.Original.End-file.Original.First != file.Added.End-file.Added.First || file.Original.First == 0 {
		return false
	}
	offset := file.Added.First - file.Original.First
	for id := file.Added.First; id < file.Added.End; id++ {
		line, original := &t.Lines[id], &t.Lines[id-offset]
		if line.At != original.At || line.Kind == linediff.Unknown || original.Kind == linediff.Unknown {
			return false
		}
	}
	for id := file.Added.First; id < file.Added.End; id++ {
		t.setOrigin(id, id-offset, linediff.Repeated)
	}
	return true
}
