package analysis

import (
	"fmt"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/git"
)

// A default branch is not where the project is, if the team wrote this many lines and it holds under this part of them.
const (
	undeliveredLines = 500
	deliveredPart    = 0.1
)

// doubtDelivery raises a doubt where a repository's default branch was emptied, or the team worked on another.
// Credit then says nothing of anybody, and neither do the flags on unmerged and replaced work.
func (t *tally) doubtDelivery(s *source) {
	head, branch := s.history.Head, s.Refs.Default.Name
	if head == nil {
		return
	}
	var sum contrib.LineCounts
	for _, p := range t.pieces {
		if p.commit.source == s {
			sum.Add(p.LineCounts)
		}
	}
	other, lines := t.busiestBranch(s)
	isElsewhere := lines >= undeliveredLines && other != branch
	var sentence string
	switch {
	case len(s.history.Files) == 0 && sum.Replaced > 0:
		sentence = fmt.Sprintf("%s has no files after commit %s, so nothing is credited. To count it as it stood "+
			"before, pass --branch %[2]s~1.", branch, git.Short(head.ID))
	case isElsewhere && sum.Credited < deliveredPart*(sum.Credited+sum.Unmerged):
		sentence = fmt.Sprintf("%s holds only %s of the team's code, so the shares cannot be relied on.",
			branch, contrib.Percent(sum.Credited/(sum.Credited+sum.Unmerged)))
	default:
		return
	}
	if isElsewhere {
		sentence += fmt.Sprintf(" Branch %s has %s; if it is what the team delivered, pass --branch %[1]s.",
			other, contrib.FormatLines(lines, "unmerged line"))
	}
	t.Team.Doubts = append(t.Team.Doubts, contrib.Doubt{Text: sentence, Repo: s.Name, Commit: head.ID})
	t.isUndelivered = true
}

// busiestBranch returns the branch with the most unmerged lines, and their number.
func (t *tally) busiestBranch(s *source) (name string, lines float64) {
	byName := map[string]float64{}
	for _, p := range t.Team.People {
		for _, branch := range p.Branches {
			if branch.Repo == s.Name {
				byName[branch.Name] += branch.UnmergedLines
			}
		}
	}
	if len(byName) == 0 {
		return "", 0
	}
	name = sums.LargestFirst(byName)[0]
	return name, byName[name]
}
