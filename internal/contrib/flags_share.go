package contrib

import "fmt"

// shares is what a person's work is compared with.
type shares struct {
	total LineCounts
	// size counts the people who might share it, and coders those whose work is mostly in lines.
	size, coders int
	// bulk is the work in bulk additions, and bulkBy the part that each member committed.
	bulk   float64
	bulkBy map[*member]float64
	// comparable is false where shares say nothing about anybody.
	comparable bool
}

func (t *tally) measureShares(bulk map[*member][]bulkAddition) shares {
	s := shares{bulkBy: map[*member]float64{}}
	s.total, s.size = t.totals()
	s.comparable = s.size > 1 && s.size <= maxTeamSize && s.total.Written() >= minTeamLines && !t.Team.SharesInDoubt()
	for _, p := range t.Team.DistinctPeople() {
		if !t.hasMuchOtherWork(p) {
			s.coders++
		}
	}
	for _, m := range t.members {
		for _, addition := range bulk[m] {
			s.bulk += addition.lines
			s.bulkBy[m] += addition.lines
		}
	}
	return s
}

// without leaves a member's own bulk additions out of bulk.
func (s shares) without(m *member) shares {
	s.bulk -= s.bulkBy[m]
	return s
}

func (s shares) describe(p *Person) string {
	return fmt.Sprintf("Has %s of the credited lines and %s of all written lines; an even share is %s.",
		Percent(ratio(p.CreditedLines, s.total.Credited)), Percent(ratio(p.Written(), s.total.Written())),
		Percent(1/float64(s.size)))
}

// flagLowShare does not let a teammate's bulk addition make anybody's share low.
func (t *tally) flagLowShare(p, whole *Person, s shares) {
	low := 1 / float64(s.size) / 3
	isLow := ratio(whole.CreditedLines, s.total.Credited) < low && ratio(whole.Written(), s.total.Written()-s.bulk) < low
	// Beside some code, prose is work like any other. Without code, it is only_docs.
	wroteProse := !isOnlyDocs(whole) && ratio(whole.Written()+whole.DocsLines, s.total.Written()+s.total.Docs) >= low
	if !s.comparable || !isLow || wroteProse || p.Listing == ListedAsStaff {
		return
	}
	also := ""
	if len(p.OtherWork) > 0 {
		also = " Also worked on " + DescribeOtherWork(p.OtherWork) + "."
	}
	p.flag(FlagLowShare, "%s%s%s", s.describe(p), also, t.possibleIdentity(p))
}

func (t *tally) flagDominantShare(p *Person, s shares) {
	coders := s.coders
	if t.hasMuchOtherWork(p) {
		coders++
	}
	if s.comparable && coders > 1 && ratio(p.CreditedLines, s.total.Credited) >= min(0.8, max(0.5, 2/float64(coders))) {
		p.flag(FlagDominantShare, "%s", s.describe(p))
	}
}
