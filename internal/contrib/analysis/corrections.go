package analysis

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/sums"
)

// decision is a correction that applies to the team.
type decision struct {
	*correction.Match
	// credited holds those whom it names.
	credited []*member
	// lines is the work that it has decided on so far.
	lines int
}

// correctionsKey leaves out other teams' corrections, so that a new one costs only its own team a recount.
func correctionsKey(in contrib.Input) string {
	var key strings.Builder
	for i, c := range in.Corrections {
		if c.IsFor(in.Name) {
			fmt.Fprintf(&key, "%d %#v\n", i, c)
		}
	}
	return key.String()
}

// findCorrections ties the corrections to commits, files and people.
func (t *tally) findCorrections() {
	if len(t.in.Corrections) == 0 {
		t.corrections = &correction.Set{}
		return
	}
	team := correction.Team{Name: t.in.Name}
	for _, s := range t.sources {
		team.Repos = append(team.Repos, correction.Repo{Name: s.Name, History: s.history})
	}
	for _, m := range t.members {
		team.People = append(team.People, correction.Person{
			Name:       m.Name,
			Spellings:  append(m.spellings(), m.ID),
			TakesShare: m.takesShare() && m.TakesShare(),
		})
	}
	t.corrections = correction.Find(t.in.Corrections, team)
	for _, match := range t.corrections.Matches {
		d := &decision{Match: match}
		for _, i := range match.People {
			d.credited = append(d.credited, t.members[i])
		}
		sums.Put(&t.decisions, match, d)
	}
	t.Corrections = t.corrections.Outcomes
	for _, outcome := range t.corrections.Outcomes {
		if outcome.Problem != "" && !outcome.Foreign {
			t.Fail(t.in.Corrections[outcome.Index].Label(), "it was not applied: "+outcome.Problem)
		}
	}
}

// decisionOn returns the correction that decides a commit's lines in a file, or nil.
// An empty path stands for the whole commit.
func (t *tally) decisionOn(c *commit, path string) *decision {
	if len(t.decisions) == 0 {
		return nil
	}
	return t.decisions[t.corrections.On(c.source.Name, c.Commit, path)]
}

// confirmed reports whether the instructor has decided on a commit's lines in a file, so that they raise no doubt.
func (t *tally) confirmed(c *commit, f *file) bool {
	return t.decisionOn(c, f.Path) != nil
}

// writersOf returns those who share the credit for a commit's work in a file.
func (t *tally) writersOf(c *commit, f *file) []*member {
	if d := t.decisionOn(c, f.Path); d != nil && !d.Confirm {
		return d.credited
	}
	return c.writers
}

// listCorrections reports the corrections that decided on some work, and names the others.
func (t *tally) listCorrections() {
	// A file without lines, such as a scene, is work too.
	hasFiles := map[*decision]bool{}
	for _, s := range t.sources {
		for _, skipped := range s.history.Skipped {
			if c := &s.commits[skipped.Commit.Index]; c.counts {
				hasFiles[t.decisionOn(c, s.history.Paths[skipped.Path])] = true
			}
		}
	}
	t.Team.Corrections = []correction.Applied{}
	for _, match := range t.corrections.Matches {
		d := t.decisions[match]
		if d.lines > 0 || hasFiles[d] {
			t.Team.Corrections = append(t.Team.Corrections, d.Apply(namesOf(d.credited), d.lines))
		}
		if d.lines == 0 {
			t.Omit(d.Label(), d.Idle())
		}
	}
}

// namesOf returns a list that nothing may change if it has only one name.
func namesOf(members []*member) []string {
	if len(members) == 1 {
		return members[0].name[:]
	}
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	return names
}
