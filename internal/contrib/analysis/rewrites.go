package analysis

import (
	"fmt"
	"slices"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// findRewrites names each commit that took out a quarter of the team's merged
// work, or half of one teammate's.
func (t *tally) findRewrites() {
	total, size := t.totals()
	people := map[*member]*contrib.Person{}
	t.eachPerson(func(m *member, p *contrib.Person) { people[m] = p })
	for _, c := range t.commits {
		c.forgetOwnReplacements()
		// A doubt names the commit that emptied the branch.
		if c.removed < rewriteLines || c.Commit == c.source.history.Head && t.isUndelivered {
			continue
		}
		affected := t.membersWhoLostHalf(c, total, size)
		if len(affected) == 0 && c.removed < (total.Credited+total.Replaced)/4 {
			continue
		}
		rewrite := t.newRewrite(c, total)
		t.Team.Rewrites = append(t.Team.Rewrites, rewrite)
		for _, m := range c.writers {
			people[m].AddFlag(contrib.FlagRewrite,
				"Commit %s replaced or removed %s of teammates' work; %s of its own are credited.",
				git.Short(c.ID), contrib.FormatLines(c.removed, "line"), text.Count(c.surviving, "line"))
		}
		for _, m := range affected {
			people[m].AddFlag(contrib.FlagWorkReplaced,
				"Commit %s by %s replaced or removed %s of their %s. Those count in the written share only.",
				git.Short(c.ID), rewrite.Author, text.Number(contrib.WholeLines(c.replaced[m])),
				contrib.FormatLines(m.CreditedLines+m.ReplacedLines, "merged line"))
		}
	}
}

// forgetOwnReplacements leaves out what a commit took from a row that is probably its writer's too.
func (c *commit) forgetOwnReplacements() {
	for m, lines := range c.replaced {
		if slices.ContainsFunc(c.writers, m.isProbably) {
			c.removed -= lines
			delete(c.replaced, m)
		}
	}
}

// membersWhoLostHalf returns those of whose merged work a commit took out half or more.
func (t *tally) membersWhoLostHalf(c *commit, total contrib.LineCounts, size int) []*member {
	// In a large project, somebody's only patch being dropped is routine.
	if size > maxTeamSize {
		return nil
	}
	tenthOfEvenShare := total.Written() / float64(max(size, 1)) / 10
	var members []*member
	for _, m := range t.members {
		if c.replaced[m] >= max(rewriteLines, tenthOfEvenShare, (m.CreditedLines+m.ReplacedLines)/2) {
			members = append(members, m)
		}
	}
	return members
}

func (t *tally) newRewrite(c *commit, total contrib.LineCounts) contrib.Rewrite {
	var losses []string
	for _, m := range t.members {
		if lines := c.replaced[m]; lines > 0 {
			losses = append(losses, fmt.Sprintf("%s by %s", text.Number(contrib.WholeLines(lines)), m.Name))
		}
	}
	rewrite := contrib.Rewrite{
		Repo:          c.source.Name,
		Commit:        c.ID,
		Author:        c.author().Name,
		Date:          c.date.Format(time.DateOnly),
		Subject:       c.Subject,
		ReplacedLines: sums.Rounded(c.removed),
		CreditedLines: float64(c.surviving),
	}
	rewrite.Text = fmt.Sprintf("Commit %s by %s on %s replaced or removed %s of teammates' work (%s), "+
		"and accounts for %s of the credited lines.",
		git.Short(c.ID), rewrite.Author, rewrite.Date, contrib.FormatLines(c.removed, "line"), text.ListSome(losses, 6),
		contrib.Percent(sums.Ratio(float64(c.surviving), total.Credited)))
	return rewrite
}
