package contrib

import (
	"slices"

	"example.com/recount/internal/contrib/correction"
)

// decision is a correction that matches the team's history.
type decision struct {
	*correction.Match
	// credited holds those whom it names.
	credited []*member
	// lines is the work that it has decided on so far.
	lines int
}

// findCorrections ties the corrections to commits, files and people.
func (t *tally) findCorrections() error {
	if len(t.in.Corrections) == 0 {
		return nil
	}
	var repos []correction.Repo
	for _, s := range t.sources {
		repos = append(repos, correction.Repo{Name: s.name, History: s.history})
	}
	matches, err := correction.Find(t.in.Corrections, t.in.Name, repos)
	if err != nil {
		return err
	}
	var people []correction.Person
	for _, m := range t.members {
		takesShare := m.takesShare() && m.TakesShare()
		people = append(people, correction.Person{Name: m.Name, Spellings: append(m.spellings(), m.ID), TakesShare: takesShare})
	}
	for _, match := range matches {
		named, err := match.People(people)
		if err != nil {
			return err
		}
		d := &decision{Match: match}
		for _, i := range named {
			d.credited = append(d.credited, t.members[i])
		}
		t.decisions = append(t.decisions, d)
		t.MatchedCorrections = append(t.MatchedCorrections, match.Index)
	}
	return nil
}

// decisionOn returns the correction that decides a commit's lines in a file, or nil.
// An empty path stands for the whole commit.
func (t *tally) decisionOn(c *commit, path string) *decision {
	for _, d := range t.decisions {
		if d.Covers(c.source.name, c.Commit, path) {
			return d
		}
	}
	return nil
}

// confirmed reports whether the instructor has decided on a commit's lines in a file, so that they raise no doubt.
func (t *tally) confirmed(c *commit, path string) bool {
	return t.decisionOn(c, path) != nil
}

// writersOf returns those who share the credit for a commit's work in a file.
func (t *tally) writersOf(c *commit, path string) []*member {
	if d := t.decisionOn(c, path); d != nil && !d.Confirm {
		return d.credited
	}
	return c.writers
}

// listCorrections reports, in the order in which they were given, the corrections that decided on some work.
func (t *tally) listCorrections() {
	t.Team.Corrections = []correction.Applied{}
	decisions := slices.SortedFunc(slices.Values(t.decisions), func(a, b *decision) int { return a.Index - b.Index })
	for _, d := range decisions {
		// A commit without lines may still hold other work.
		hasCommit := slices.ContainsFunc(t.commits, func(c *commit) bool { return t.decisionOn(c, "") == d })
		if d.lines > 0 || hasCommit {
			t.Team.Corrections = append(t.Team.Corrections, d.Apply(namesOf(d.credited), d.lines))
		}
		if d.lines == 0 {
			t.Omit(d.Label(), d.Idle())
		}
	}
}

func namesOf(members []*member) []string {
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	return names
}
