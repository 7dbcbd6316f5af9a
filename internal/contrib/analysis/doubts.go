package analysis

import (
	"fmt"
	"path"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// A commit decides the shares if this many of its lines are credited, they are this part of
// the team's, and somebody's share would be this much lower without them.
const (
	doubtLines = 750
	doubtPart  = 0.4
	doubtShift = 0.2
)

// addition is the credit that one commit earns, and that no correction has decided on.
type addition struct {
	lines    float64
	byMember map[*member]float64
	byFile   map[*file]float64
}

// sumUndecided sets that field of each commit.
func (t *tally) sumUndecided() {
	for _, p := range t.pieces {
		if sum := &p.commit.undecided; !t.confirmed(p.commit, p.file) {
			sum.written += p.Written()
			sum.credited += p.Credited
			if p.member == p.commit.author() {
				sum.byAuthor += p.Written()
			}
		}
	}
}

// findDoubts sets Team.Doubts and Team.SharesReliable. It runs after addPeople, and before any flag is raised.
func (t *tally) findDoubts() {
	t.sumUndecided()
	var total float64
	credit := map[*member]float64{}
	additions := map[*commit]*addition{}
	for _, p := range t.pieces {
		if p.Credited == 0 {
			continue
		}
		total += p.Credited
		credit[p.member] += p.Credited
		if p.commit.undecided.credited < doubtLines || t.confirmed(p.commit, p.file) {
			continue
		}
		if additions[p.commit] == nil {
			additions[p.commit] = &addition{lines: p.commit.undecided.credited}
		}
		added := additions[p.commit]
		sums.Increase(&added.byMember, p.member, p.Credited)
		sums.Increase(&added.byFile, p.file, p.Credited)
	}
	t.Team.Doubts, t.isUndelivered = []contrib.Doubt{}, false
	for _, s := range t.sources {
		t.doubtDelivery(s)
	}
	// That several rows are all one person is only a guess, which must not hide a doubt.
	hasTeammates := len(t.Team.DistinctPeople()) > 1 || len(t.Team.People) > 2
	for _, c := range t.commits {
		if added := additions[c]; hasTeammates && added != nil && added.decides(credit, total) {
			t.Team.Doubts = append(t.Team.Doubts, added.doubt(c, total))
		}
	}
	t.Team.SharesReliable = new(len(t.Team.Doubts) == 0)
}

// decides takes each member's credit, and the team's.
func (a *addition) decides(credit map[*member]float64, total float64) bool {
	if a.lines < doubtPart*total {
		return false
	}
	for m, lines := range a.byMember {
		if credit[m]/total-sums.Ratio(credit[m]-lines, total-a.lines) >= doubtShift {
			return true
		}
	}
	return false
}

func (a *addition) doubt(c *commit, total float64) contrib.Doubt {
	id, place := git.Short(c.ID), a.place()
	where := "in " + text.Count(len(a.byFile), "file")
	if place != "" {
		where = "mostly in " + place
	}
	return contrib.Doubt{
		Text: fmt.Sprintf("Commit %s adds %s at once, %s: %s of the team's. Nothing shows whether they were written "+
			"for this project, so the shares cannot be relied on. Ask the team, then settle it in a --corrections file: "+
			"{commit: %[1]s, credit: [], reason: ...} if they were given, or {commit: %[1]s, confirm: true, reason: ...} "+
			"if they are their own.", id, contrib.FormatLines(a.lines, "credited line"), where, contrib.Percent(a.lines/total)),
		Repo:   c.source.Name,
		Commit: c.ID,
		Path:   place,
	}
}

// place returns the innermost file or folder that holds most of the lines, or "".
func (a *addition) place() string {
	const most = 2.0 / 3
	byPlace := map[string]float64{}
	for _, file := range sums.KeysByValue(a.byFile, compareFiles) {
		for place := file.Path; place != "." && place != "/"; place = path.Dir(place) {
			byPlace[place] += a.byFile[file]
		}
	}
	innermost := ""
	for place, lines := range byPlace {
		if lines > most*a.lines && strings.HasPrefix(place, innermost) {
			innermost = place
		}
	}
	return innermost
}
