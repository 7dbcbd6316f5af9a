package provenance

import (
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/contrib/identity"
)

// A sweep is one find-and-replace: the same replacement in minSweepLines lines or more. It is
// one piece of work however long it is, so only its first sweepCredit lines of code are new.
const (
	minSweepLines = 8
	sweepCredit   = 3
)

// Sweeps counts the lines that have each replacement, in commits that one author made in one go.
type Sweeps map[uint32]sweep

type sweep struct{ lines, credited int32 }

func (s Sweeps) add(files []*linediff.Result) {
	for _, file := range files {
		for _, replacement := range file.Replacements {
			counts := s[replacement.Hash]
			counts.lines++
			s[replacement.Hash] = counts
		}
	}
}

// takeCredit reports whether a replacement has yet to earn its lines, and counts one more if so.
func (s Sweeps) takeCredit(hash uint32) bool {
	counts := s[hash]
	if counts.credited == sweepCredit {
		return false
	}
	counts.credited++
	s[hash] = counts
	return true
}

// followSweeps leaves the credit where it was for lines that only sweeps changed.
func (t *Table) followSweeps(file *File) {
	replacements := file.Diff.Replacements
	for len(replacements) > 0 {
		first := replacements[0]
		swept := true
		for len(replacements) > 0 && replacements[0].LineMapping == first.LineMapping {
			swept = swept && t.commit.Sweeps[replacements[0].Hash].lines >= minSweepLines
			replacements = replacements[1:]
		}
		if id := file.Lines[first.New]; swept && id >= file.Added.First {
			t.followSwept(id, file.OldLines[first.Old], first.Hash)
		}
	}
}

func (t *Table) followSwept(id, old ID, hash uint32) {
	line := &t.Lines[id]
	// A line that was moved elsewhere, or whose successor is an earlier line again, did not become this one.
	if t.claimedIn[t.Origins[old]] == t.commitNumber || line.Kind != linediff.Written && line.Kind != linediff.Copied {
		return
	}
	// One line carries the credit of one sweep at most, or a chain of them could grow without end.
	mayEarn := line.Kind == linediff.Written && line.Class.IsCode() && !t.Origin(old).Is(JoinTarget)
	if mayEarn && t.commit.Sweeps.takeCredit(hash) {
		// A teammate keeps the line. An author's own is revised, or sweeping would pad their count.
		if !identity.SameAuthor(t.authors[t.Origin(old).Commit], t.commit.Author) {
			t.join(old, id)
		}
		return
	}
	t.setOrigin(id, old, linediff.Moved)
	t.claim(old)
}
