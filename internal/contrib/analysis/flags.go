package analysis

import (
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// The thresholds of flags, the same for every team. docs/contrib.md states them.
const (
	// Shares mean little until a team has written this much.
	minTeamLines = 50
	// Among more people than this, as in an open-source project, nobody expects even shares.
	maxTeamSize    = 30
	bulkLines      = 500
	largeBulkLines = 1000
	hugeBulkLines  = 2000
	// bulkFactor is how many times the team's median commit a bulk addition is.
	bulkFactor       = 5
	minUnmergedLines = 20
	rewriteLines     = 50
	lastDayShare     = 0.9
	day              = 24 * time.Hour
)

// totals returns the team's work and the number of people who might share it.
func (t *tally) totals() (total contrib.LineCounts, size int) {
	for _, p := range t.Team.People {
		total.Add(contrib.LineCounts{
			Credited: p.CreditedLines, Unmerged: p.UnmergedLines, Replaced: p.ReplacedLines, Docs: p.DocsLines,
		})
	}
	return total, len(t.Team.DistinctPeople())
}

func (t *tally) raiseFlags() {
	late, deadline := t.lastDayLines()
	bulk := t.bulkAdditions()
	shares := t.measureShares(bulk)
	worksOutsideLines := func(m *member) bool { return t.worksOutsideLines(&m.Person, shares) }
	t.eachPerson(func(m *member, p *contrib.Person) {
		if !p.TakesShare() || m.likely != nil || m.isAnonymous() {
			// findRewrites may have raised some.
			p.Flags = nil
			return
		}
		whole := t.withLikelyIdentities(m)
		if !p.IsActive() {
			// Somebody on the roster needs a row mended. Any other idle row is only an old identity.
			if m.expected && (m.entry != nil || !whole.IsActive()) {
				t.flagInactive(m, p)
			}
			return
		}
		if t.mayBeWebAccount(m) {
			t.Omit(p.Name, "this account has a few commits and no lines, and may belong to a teammate who otherwise "+
				"commits under another address, so it is not flagged; a roster settles it")
			return
		}
		flagBulkAddition(p, bulk[m])
		t.flagDominantShare(m, p, shares)
		// The other flags go by lines, which are the lesser part of some people's work.
		if worksOutsideLines(m) || slices.ContainsFunc(m.seconds, worksOutsideLines) {
			return
		}
		t.flagLowShare(m, p, whole, shares)
		if isOnlyDocs(whole) {
			flagOnlyDocs(p)
		}
		if whole.UnmergedLines > whole.Written()/2 && !t.isUndelivered {
			t.flagUnmerged(p)
		}
		flagLastDay(p, late[m], whole.Written(), deadline)
	})
}

// mayBeWebAccount reports whether a member looks like what a teammate did on the forge's site: a nameless account
// that did next to nothing, in a team where somebody has no known account. A roster leaves no need to guess.
func (t *tally) mayBeWebAccount(m *member) bool {
	const maxCommits = 5
	lacksAccount := func(other *member) bool {
		return other.botKind == "" && other.Commits > maxCommits && !slices.ContainsFunc(other.Emails, isAccount)
	}
	isIdle := m.Commits <= maxCommits && m.Written()+m.DocsLines < 10 && len(m.seconds) == 0
	return t.in.Roster == nil && isIdle && m.isBareAccount() && len(t.members) <= maxTeamSize &&
		slices.ContainsFunc(t.members, lacksAccount)
}

// withLikelyIdentities returns a member's figures as they would be with the identities that are probably
// theirs. A flag must hold both ways.
func (t *tally) withLikelyIdentities(m *member) *contrib.Person {
	whole := m.Person
	for _, second := range m.seconds {
		p := t.withLikelyIdentities(second)
		whole.Commits += p.Commits + p.CoAuthoredCommits
		whole.CreditedLines += p.CreditedLines
		whole.UnmergedLines += p.UnmergedLines
		whole.ReplacedLines += p.ReplacedLines
		whole.DocsLines += p.DocsLines
	}
	return &whole
}

func isOnlyDocs(p *contrib.Person) bool {
	prose := p.DocsLines + p.CommentLines
	return prose > 0 && p.Written() < 10 && p.Written()*5 <= prose
}

func flagOnlyDocs(p *contrib.Person) {
	if isOnlyDocs(p) {
		p.AddFlag(contrib.FlagOnlyDocs, "Wrote %s, and %s of code.",
			contrib.LineCounts{Docs: p.DocsLines, Comments: p.CommentLines}.Describe(), contrib.FormatLines(p.Written(), "line"))
	}
}

func (t *tally) flagUnmerged(p *contrib.Person) {
	if p.UnmergedLines > p.Written()/2 && p.UnmergedLines >= min(minUnmergedLines, p.Written()) {
		p.AddFlag(contrib.FlagMostlyUnmerged, "%s of %s written %s.",
			text.Number(contrib.WholeLines(p.UnmergedLines)), contrib.FormatLines(p.Written(), "line"), t.whereUnmerged(p))
	}
}

func flagLastDay(p *contrib.Person, lateLines, written float64, deadline string) {
	if lateLines > 0 && lateLines >= lastDayShare*written {
		p.AddFlag(contrib.FlagLastDay, "%s of %s written were committed in the 24 hours up to %s.",
			text.Number(contrib.WholeLines(lateLines)), contrib.FormatLines(p.Written(), "line"), deadline)
	}
}

func (t *tally) flagInactive(m *member, p *contrib.Person) {
	sentence := "No commits, as author or co-author, on any branch in this period."
	if p.Merges > 0 {
		sentence = fmt.Sprintf("%s, and no other commits in this period.", text.Count(p.Merges, "merge"))
	}
	if m.lateCommits > 0 {
		sentence += fmt.Sprintf(" Made %s after it.", text.Count(m.lateCommits, "commit"))
	}
	p.AddFlag(contrib.FlagNoActivity, "%s%s", sentence, t.possibleIdentity(p))
}

// possibleIdentity names, in a sentence to append, an identity that may hold more of the person's work.
func (t *tally) possibleIdentity(p *contrib.Person) string {
	if i := slices.IndexFunc(t.Team.Unmatched, func(u contrib.Unmatched) bool { return u.LikelyMatch == p.Name }); i >= 0 {
		return fmt.Sprintf(" The unmatched identity %s may be theirs.", t.Team.Unmatched[i].Name)
	}
	return ""
}

// whereUnmerged ends a sentence on a person's unmerged lines. Those that were
// merged after the window are on the default branch by now.
func (t *tally) whereUnmerged(p *contrib.Person) string {
	largest := p.Branches[0]
	name, part := largest.Name, "most"
	isDefault := name == t.sources.named(largest.Repo).Refs.Default.Name
	if len(t.sources) > 1 {
		name += " of " + largest.Repo
	}
	if largest.UnmergedLines <= p.UnmergedLines/2 {
		part = "the largest part"
	}
	until := t.Team.Until
	switch {
	case until != "" && isDefault:
		return fmt.Sprintf("were not merged by %s; %s reached %s later", until, part, name)
	case until != "":
		return fmt.Sprintf("were not merged by %s, %s on %s", until, part, name)
	case isDefault:
		return fmt.Sprintf("are not merged, %s on a copy of %s that has diverged", part, name)
	}
	return fmt.Sprintf("are only on other branches, %s on %s", part, name)
}

// lastDayLines returns what each member wrote in the last 24 hours of the
// window, or of the team's work. It is empty for work of under three days.
func (t *tally) lastDayLines() (lines map[*member]float64, deadline string) {
	var dates []time.Time
	for _, c := range t.commits {
		if len(c.writers) > 0 && !c.IsMerge() {
			dates = append(dates, c.date)
		}
	}
	if len(dates) == 0 {
		return nil, ""
	}
	window := t.in.Window
	first := slices.MinFunc(dates, time.Time.Compare)
	last := slices.MaxFunc(dates, time.Time.Compare)
	for _, p := range t.pieces {
		date := p.commit.date
		if window.Since != "" {
			first = window.Start(date.Location())
		}
		if window.Until != "" {
			last = window.End(date.Location()).Add(-time.Second)
		}
		if last.Sub(first) >= 3*day && last.Sub(date) < day {
			sums.Increase(&lines, p.member, p.Written())
		}
	}
	return lines, last.Format("2006-01-02 15:04")
}
