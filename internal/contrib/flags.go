package contrib

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// The thresholds of flags, the same for every team. docs/contrib-flags.md states them.
const (
	// Shares mean little until a team has written this much.
	leastTeamLines = 50
	// Among more people than this, as in an open-source project, nobody expects even shares.
	largestTeam    = 30
	bulkLines      = 500
	largeBulkLines = 1000
	hugeBulkLines  = 2000
	// bulkFactor is how many times the team's median commit a bulk addition is.
	bulkFactor    = 5
	leastUnmerged = 20
	rewriteLines  = 50
	lastDayShare  = 0.9
	day           = 24 * time.Hour
)

func (p *Person) flag(id, format string, args ...any) {
	p.Flags = append(p.Flags, Flag{id, fmt.Sprintf(format, args...)})
	slices.SortStableFunc(p.Flags, func(a, b Flag) int { return cmp.Compare(a.ID, b.ID) })
}

func (p *Person) written() float64 {
	return p.CreditedLines + p.UnmergedLines + p.ReplacedLines
}

func (p *Person) active() bool {
	return p.Commits+p.CoAuthoredCommits > 0 || p.written() > 0
}

// totals returns the team's work and the number of people who might share it.
func (t *tally) totals() (total amounts, size int) {
	for _, p := range t.Team.People {
		total.add(amounts{Credited: p.CreditedLines, Unmerged: p.UnmergedLines, Replaced: p.ReplacedLines})
	}
	return total, len(t.Team.Heads())
}

func (t *tally) raiseFlags() {
	total, size := t.totals()
	even := ratio(1, float64(size))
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
		share, writtenShare := ratio(p.CreditedLines, total.Credited), ratio(p.written(), total.written())
		if size > 1 && size <= largestTeam && total.written() >= leastTeamLines {
			if share < even/3 && writtenShare < even/3 && (m.entry == nil || !m.entry.Staff) {
				p.flag(FlagLowShare, "Has %s of the credited lines and %s of all written lines; an even share is %s.%s",
					percent(share), percent(writtenShare), percent(even), t.possibleIdentity(p))
			}
			if share >= min(0.8, max(0.5, 2*even)) {
				p.flag(FlagDominantShare, "Has %s of the credited lines and %s of all written lines; an even share is %s.", percent(share), percent(writtenShare), percent(even))
			}
		}
		if prose := p.DocsLines + p.CommentLines; prose > 0 && p.written() < 10 && p.written()*5 <= prose {
			p.flag(FlagOnlyDocs, "Wrote %s, and %s of code.", amounts{Docs: p.DocsLines, Comments: p.CommentLines}.describe(), lineCount(p.written(), "line"))
		}
		if p.UnmergedLines > p.written()/2 && p.UnmergedLines >= min(leastUnmerged, p.written()) {
			p.flag(FlagMostlyUnmerged, "%s of %s written %s.", text.Number(whole(p.UnmergedLines)), lineCount(p.written(), "line"), t.whereUnmerged(p))
		}
		if late[m] > 0 && late[m] >= lastDayShare*p.written() {
			p.flag(FlagLastDay, "%s of %s written were committed in the 24 hours up to %s.", text.Number(whole(late[m])), lineCount(p.written(), "line"), deadline)
		}
		for _, c := range bulk[m] {
			if float64(c.written) >= min(hugeBulkLines, p.written()/2) {
				shared := ""
				if len(c.writers) > 1 {
					shared = fmt.Sprintf(", shared by %d people,", len(c.writers))
				}
				p.flag(FlagBulkAddition, "Commit %s%s adds %s of code at once, which may have been written elsewhere; %s of them are credited.",
					git.Short(c.ID), shared, text.Count(c.written, "line"), text.Number(c.surviving))
				break
			}
		}
	})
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
	switch until := t.Team.Until; {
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
	first, last := slices.MinFunc(dates, time.Time.Compare), slices.MaxFunc(dates, time.Time.Compare)
	for _, p := range t.pieces {
		date := p.commit.date
		if window.Since != "" {
			first = window.start(date.Location())
		}
		if window.Until != "" {
			last = window.end(date.Location()).Add(-time.Second)
		}
		if last.Sub(first) >= 3*day && last.Sub(date) < day {
			increase(&lines, p.member, p.written())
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

// findRewrites names each commit that took out a quarter of the team's merged
// work, or half of one teammate's.
func (t *tally) findRewrites() {
	total, size := t.totals()
	entries := map[*member]*Person{}
	t.eachPerson(func(m *member, p *Person) { entries[m] = p })
	for _, c := range t.commits {
		if c.removed < rewriteLines {
			continue
		}
		replaced := c.removed
		var losers []*member
		var parts []string
		for _, m := range t.members {
			lines := c.replaced[m]
			// In a large project, somebody's only patch being dropped is routine.
			if lines >= rewriteLines && lines >= (m.CreditedLines+m.ReplacedLines)/2 && lines >= total.written()/float64(max(size, 1))/10 && size <= largestTeam {
				losers = append(losers, m)
			}
			if lines > 0 {
				parts = append(parts, fmt.Sprintf("%s by %s", text.Number(whole(lines)), m.Name))
			}
		}
		if len(losers) == 0 && replaced < (total.Credited+total.Replaced)/4 {
			continue
		}
		author := t.bySignature[c.Author]
		rewrite := Rewrite{
			Repo: c.source.name, Commit: c.ID, Author: author.Name, Date: c.date.Format(time.DateOnly), Subject: c.Subject,
			ReplacedLines: rounded(replaced), CreditedLines: float64(c.surviving),
		}
		rewrite.Text = fmt.Sprintf("Commit %s by %s on %s replaced or removed %s of teammates' work (%s), and accounts for %s of the credited lines.",
			git.Short(c.ID), author.Name, rewrite.Date, lineCount(replaced, "line"), text.ListSome(parts, 6), percent(ratio(float64(c.surviving), total.Credited)))
		t.Team.Rewrites = append(t.Team.Rewrites, rewrite)
		for _, m := range c.writers {
			entries[m].flag(FlagRewrite, "Commit %s replaced or removed %s of teammates' work; %s of its own are credited.",
				git.Short(c.ID), lineCount(replaced, "line"), text.Count(c.surviving, "line"))
		}
		for _, m := range losers {
			entries[m].flag(FlagWorkReplaced, "Commit %s by %s replaced or removed %s of their %s. Those count in the written share only.",
				git.Short(c.ID), author.Name, text.Number(whole(c.replaced[m])), lineCount(m.CreditedLines+m.ReplacedLines, "merged line"))
		}
	}
}
