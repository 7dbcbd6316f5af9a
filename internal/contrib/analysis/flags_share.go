package analysis

import (
	"fmt"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/source/classify"
)

// shares is what a person's work is compared with.
type shares struct {
	total contrib.LineCounts
	// size counts the people who might share it, and commits all of theirs.
	size, commits int
	// bulk holds the bulk additions. They may be nobody's work, so a share flag must hold without them too.
	bulk      map[*member]*bulkAddition
	bulkLines float64
	// isTelling is false where shares say nothing about anybody.
	isTelling bool
}

func (t *tally) measureShares(bulk map[*member]*bulkAddition) shares {
	s := shares{bulk: bulk}
	s.total, s.size = t.totals()
	s.isTelling = s.size > 1 && s.size <= maxTeamSize && s.total.Written() >= minTeamLines && !t.Team.SharesInDoubt()
	for _, m := range t.members {
		if m.botKind == "" {
			s.commits += m.Commits
		}
		if bulk[m] != nil {
			s.bulkLines += bulk[m].lines
		}
	}
	return s
}

// worksOutsideLines reports whether lines are the lesser part of a person's work: their scenes, boards or art
// are much of the team's work, or most of their own if they have a quarter of an even number of commits.
func (t *tally) worksOutsideLines(p *contrib.Person, s shares) bool {
	const minCommits = 3
	if t.hasMuchOtherWork(p) || t.leadsDesign(p) {
		return true
	}
	if len(p.OtherWork) == 0 || p.OtherWork[0].IsByProduct() {
		return false
	}
	main := p.OtherWork[0].Commits
	return main >= minCommits && 2*main >= p.Commits && 4*p.Commits*s.size >= s.commits
}

// leadsDesign reports whether a person made a third of the team's commits to scenes, boards or the like.
// Such work takes few commits, however many the others spend on their notes.
func (t *tally) leadsDesign(p *contrib.Person) bool {
	const minCommits = 4
	designCommits := func(p *contrib.Person) (commits int) {
		for _, work := range p.OtherWork {
			if classify.WorkKind(work.Kind).IsDesign() {
				commits = max(commits, work.Commits)
			}
		}
		return commits
	}
	own, all := designCommits(p), 0
	if own < minCommits {
		return false
	}
	for i := range t.Team.People {
		all += designCommits(&t.Team.People[i])
	}
	return 3*own >= all
}

func (s shares) describe(p *contrib.Person) string {
	return fmt.Sprintf("Has %s of the credited lines and %s of all written lines; an even share is %s.",
		contrib.Percent(sums.Ratio(p.CreditedLines, s.total.Credited)),
		contrib.Percent(sums.Ratio(p.Written(), s.total.Written())),
		contrib.Percent(1/float64(s.size)))
}

func (t *tally) flagLowShare(m *member, p, whole *contrib.Person, s shares) {
	low := 1 / float64(s.size) / 3
	written := s.total.Written() - s.bulkLines
	if s.bulk[m] != nil {
		written += s.bulk[m].lines
	}
	isLow := sums.Ratio(whole.CreditedLines, s.total.Credited) < low && sums.Ratio(whole.Written(), written) < low
	// Beside some code, prose is work like any other. Without code it takes much, and only_docs remains.
	const muchProse = 300
	wroteProse := (!isOnlyDocs(whole) || whole.DocsLines >= muchProse) &&
		sums.Ratio(whole.Written()+whole.DocsLines, written+s.total.Docs) >= low
	if !s.isTelling || !isLow || wroteProse || p.Listing == contrib.ListedAsStaff {
		return
	}
	also := ""
	if other := contrib.DescribeOtherWork(p.OtherWork); other != "" && !p.OtherWork[0].IsByProduct() {
		also = " Also worked on " + other + "."
	}
	p.AddFlag(contrib.FlagLowShare, "%s%s%s", s.describe(p), also, t.possibleIdentity(p))
}

// flagDominantShare compares a person only with those whose work is in lines.
func (t *tally) flagDominantShare(m *member, p *contrib.Person, s shares) {
	if !s.isTelling {
		return
	}
	coders := 1
	for _, other := range t.Team.DistinctPeople() {
		if other != p && !t.worksOutsideLines(other, s) {
			coders++
		}
	}
	share := sums.Ratio(p.CreditedLines, s.total.Credited)
	if c := s.bulk[m]; c != nil {
		surviving := float64(c.surviving)
		share = min(share, sums.Ratio(p.CreditedLines-surviving*sums.Ratio(c.own, c.lines), s.total.Credited-surviving))
	}
	if coders > 1 && share >= min(0.8, max(0.5, 2/float64(coders))) {
		p.AddFlag(contrib.FlagDominantShare, "%s", s.describe(p))
	}
}
