package analysis

import (
	"slices"
	"time"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/sums"
)

// commit is a commit with the people who share its credit.
type commit struct {
	*graph.Commit
	source *source
	// authors holds its author, followed by its co-authors. Commits share these lists, so nothing may change one.
	authors, writers []*member
	// date is when it was written, in the zone that decides its day.
	date time.Time
	// counts is false outside the window, and for a commit of an earlier repository too.
	counts bool
	// repeat is true for the rebased, rewritten or cherry-picked copy of another commit.
	repeat bool
	// written is the code that it added, whatever became of it, and surviving the part that is left.
	written, surviving int
	// replaced is the code that it took from each teammate.
	replaced map[*member]float64
	// removed is the sum of replaced.
	removed float64
	// undecided is what it earns all its writers, and that no correction has decided on.
	undecided struct{ written, credited, byAuthor float64 }
}

func (c *commit) author() *member {
	return c.authors[0]
}

// commit returns nil for history.NoCommit.
func (s *source) commit(index history.CommitIndex) *commit {
	if index == history.NoCommit {
		return nil
	}
	return &s.commits[index]
}

// listCommits ties each commit to its authors. It runs as soon as the members are known.
func (t *tally) listCommits() {
	for _, s := range t.sources {
		s.commits = make([]commit, len(s.history.Commits))
		for i, raw := range s.history.Commits {
			authors := t.appendMembers(t.bySignature[raw.Author].alone(), raw.CoAuthors)
			s.commits[i] = commit{Commit: raw, source: s, authors: authors, date: t.in.Window.Local(raw.AuthorDate())}
		}
	}
}

// alone returns a list of only this member, which nothing may change.
func (m *member) alone() []*member {
	if m.self[0] == nil {
		m.self[0] = m
	}
	return m.self[:]
}

// appendMembers adds those with the signatures who are not in members yet. It never writes into members.
func (t *tally) appendMembers(members []*member, signatures []identity.Signature) []*member {
	members = slices.Clip(members)
	for _, signature := range signatures {
		if m := t.bySignature[signature]; !slices.Contains(members, m) {
			members = append(members, m)
		}
	}
	return members
}

// without returns the members who are not left out. It never writes into members.
func without(members []*member, isLeftOut func(*member) bool) []*member {
	if !slices.ContainsFunc(members, isLeftOut) {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), isLeftOut)
}

// countCommits decides which commits count, and for whom. It forgets any earlier count.
func (t *tally) countCommits() {
	// earlier holds the ids of the repositories so far.
	earlier := map[string]bool{}
	for n, s := range t.sources {
		for i := range s.commits {
			c := &s.commits[i]
			*c = commit{Commit: c.Commit, source: s, authors: c.authors, date: c.date}
			c.counts = t.in.Window.Contains(c.date) && !earlier[c.ID]
			if n < len(t.sources)-1 {
				earlier[c.ID] = true
			}
			c.writers = without(t.appendMembers(c.authors, c.LaterCoAuthors), func(m *member) bool { return !m.takesShare() })
			if d := t.decisionOn(c, ""); d != nil && len(d.credited) > 0 {
				c.writers = d.credited
			}
			if !c.counts || c.Starter {
				continue
			}
			c.repeat = c.CopyOf != nil
			t.commits = append(t.commits, c)
			if !c.repeat {
				c.count()
			}
		}
	}
}

func (c *commit) count() {
	author := c.author()
	if c.IsMerge() {
		author.Merges++
		tip := &c.source.commits[c.MergedIn().Index]
		if tip.author() != author && c.Merged && tip.Branch != "" && c.Branch == "" {
			author.mergesForOthers++
		}
		return
	}
	author.Commits++
	for _, m := range c.authors {
		sums.Put(&m.days, dayOf(c.date), true)
		if m != author {
			m.CoAuthoredCommits++
		}
	}
}
