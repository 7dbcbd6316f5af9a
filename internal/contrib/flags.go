package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/git"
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

func (p *Person) flag(id, format string, args ...any) {
	p.Flags = append(p.Flags, Flag{id, fmt.Sprintf(format, args...)})
	slices.SortStableFunc(p.Flags, func(a, b Flag) int { return cmp.Compare(a.ID, b.ID) })
}

// totals returns the team's work and the number of people who might share it.
func (t *tally) totals() (total LineCounts, size int) {
	for _, p := range t.Team.People {
		total.Add(LineCounts{Credited: p.CreditedLines, Unmerged: p.UnmergedLines, Replaced: p.ReplacedLines})
	}
	return total, len(t.Team.DistinctPeople())
}

func (t *tally) raiseFlags() {
	total, size := t.totals()
	late, deadline := t.lastDayLines()
	bulk := t.bulkAdditions()
	t.eachPerson(func(m *member, p *Person) {
		if !m.takesShare() {
			return
		}
		if !p.active() {
			if m.expected {
				t.flagInactive(p)
			}
			return
		}
		t.flagShare(p, total, size)
		flagOnlyDocs(p)
		t.flagUnmerged(p)
		flagLastDay(p, late[m], deadline)
		flagBulkAddition(p, bulk[m])
	})
}

// flagShare compares a person's share with an even one, in a team of that size.
func (t *tally) flagShare(p *Person, total LineCounts, size int) {
	if size <= 1 || size > maxTeamSize || total.Written() < minTeamLines {
		return
	}
	even := 1 / float64(size)
	share := ratio(p.CreditedLines, total.Credited)
	writtenShare := ratio(p.Written(), total.Written())
	figures := fmt.Sprintf("Has %s of the credited lines and %s of all written lines; an even share is %s.",
		Percent(share), Percent(writtenShare), Percent(even))
	if share < even/3 && writtenShare < even/3 && p.Listing != ListedAsStaff {
		p.flag(FlagLowShare, "%s%s", figures, t.possibleIdentity(p))
	}
	if share >= min(0.8, max(0.5, 2*even)) {
		p.flag(FlagDominantShare, "%s", figures)
	}
}

func flagOnlyDocs(p *Person) {
	prose := p.DocsLines + p.CommentLines
	if prose > 0 && p.Written() < 10 && p.Written()*5 <= prose {
		p.flag(FlagOnlyDocs, "Wrote %s, and %s of code.",
			LineCounts{Docs: p.DocsLines, Comments: p.CommentLines}.Describe(), FormatLines(p.Written(), "line"))
	}
}

func (t *tally) flagUnmerged(p *Person) {
	if p.UnmergedLines > p.Written()/2 && p.UnmergedLines >= min(minUnmergedLines, p.Written()) {
		p.flag(FlagMostlyUnmerged, "%s of %s written %s.",
			text.Number(WholeLines(p.UnmergedLines)), FormatLines(p.Written(), "line"), t.whereUnmerged(p))
	}
}

func flagLastDay(p *Person, lateLines float64, deadline string) {
	if lateLines > 0 && lateLines >= lastDayShare*p.Written() {
		p.flag(FlagLastDay, "%s of %s written were committed in the 24 hours up to %s.",
			text.Number(WholeLines(lateLines)), FormatLines(p.Written(), "line"), deadline)
	}
}

// flagBulkAddition takes the person's outsized commits, the largest first.
func flagBulkAddition(p *Person, commits []*commit) {
	if len(commits) == 0 || float64(commits[0].written) < min(hugeBulkLines, p.Written()/2) {
		return
	}
	c := commits[0]
	shared := ""
	if len(c.writers) > 1 {
		shared = fmt.Sprintf(", shared by %d people,", len(c.writers))
	}
	p.flag(FlagBulkAddition,
		"Commit %s%s adds %s of code at once, which may have been written elsewhere; %s of them are credited.",
		git.Short(c.ID), shared, text.Count(c.written, "line"), text.Number(c.surviving))
}

func (t *tally) flagInactive(p *Person) {
	sentence := "No commits, as author or co-author, on any branch in this period."
	if p.Merges > 0 {
		sentence = fmt.Sprintf("%s, and no other commits in this period.", text.Count(p.Merges, "merge"))
	}
	p.flag(FlagNoActivity, "%s%s", sentence, t.possibleIdentity(p))
}

// possibleIdentity names, in a sentence to append, an identity that may hold more of the person's work.
func (t *tally) possibleIdentity(p *Person) string {
	if i := slices.IndexFunc(t.Team.Unmatched, func(u Unmatched) bool { return u.LikelyMatch == p.Name }); i >= 0 {
		return fmt.Sprintf(" The unmatched identity %s may be theirs.", t.Team.Unmatched[i].Name)
	}
	return ""
}

// whereUnmerged ends a sentence on a person's unmerged lines. Those that were
// merged after the window are on the default branch by now.
func (t *tally) whereUnmerged(p *Person) string {
	largest := p.Branches[0]
	name, part := largest.Name, "most"
	isDefault := name == t.sources.named(largest.Repo).refs.Default.Name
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
			first = window.start(date.Location())
		}
		if window.Until != "" {
			last = window.end(date.Location()).Add(-time.Second)
		}
		if last.Sub(first) >= 3*day && last.Sub(date) < day {
			increase(&lines, p.member, p.Written())
		}
	}
	return lines, last.Format("2006-01-02 15:04")
}

// bulkAdditions returns each member's outsized commits, the largest first.
func (t *tally) bulkAdditions() map[*member][]*commit {
	commits := slices.DeleteFunc(slices.Clone(t.commits), func(c *commit) bool { return c.written == 0 })
	slices.SortStableFunc(commits, func(a, b *commit) int { return cmp.Compare(b.written, a.written) })
	bulk := map[*member][]*commit{}
	for _, c := range commits {
		if c.written >= largeBulkLines || c.written >= bulkLines && c.written >= bulkFactor*commits[len(commits)/2].written {
			for _, m := range c.writers {
				bulk[m] = append(bulk[m], c)
			}
		}
	}
	return bulk
}
