package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

// TakesShare reports whether the person is among those whom the team's work is
// divided between. Aliases and the authors of starter code are not.
func TakesShare(p *contrib.Person) bool {
	return p.Standing != contrib.Alias && p.Standing != contrib.StarterAuthor
}

// Members returns those who take a share, the largest first.
func Members(team *contrib.Team) []*contrib.Person {
	var members []*contrib.Person
	for i := range team.People {
		if TakesShare(&team.People[i]) {
			members = append(members, &team.People[i])
		}
	}
	slices.SortStableFunc(members, func(a, b *contrib.Person) int {
		return cmp.Or(cmp.Compare(b.CreditedLines, a.CreditedLines), cmp.Compare(b.WrittenShare, a.WrittenShare))
	})
	return members
}

// Balance says how evenly a team's credited lines are spread: 1 for equal
// shares, 0 when one person has them all. It falls in proportion to the lines
// that would have to change hands to make the shares equal. ok is false for a
// team of one, or with no credited lines.
func Balance(team *contrib.Team) (balance float64, ok bool) {
	members, total := Members(team), 0.0
	for _, p := range members {
		total += p.CreditedLines
	}
	if len(members) < 2 || total == 0 {
		return 0, false
	}
	equal, surplus := 1/float64(len(members)), 0.0
	for _, p := range members {
		surplus += math.Max(0, p.CreditedLines/total-equal)
	}
	return math.Max(0, 1-surplus/(1-equal)), true
}

// Concern is a person or a team for the instructor to look at.
type Concern struct {
	// Team is empty for an Absentee, and Person for a concern about a whole team.
	Team, Person string
	// Flags has the most pressing first.
	Flags []contrib.Flag
}

// The ids of the flags that only a course has.
const (
	FlagFailed     = "failed"
	FlagIncomplete = "incomplete"
	FlagAbsent     = "absent"
	FlagUnlisted   = "unlisted"
	FlagMore       = "more"
)

// maxTeamConcerns keeps one very large team from burying the others.
const maxTeamConcerns = 8

// Urgency ranks a flag; 0 is the most pressing. What makes figures unreliable
// comes first, then people who may be falling behind, then how work was done.
func Urgency(flag string) int {
	order := []string{
		FlagFailed, FlagIncomplete, contrib.FlagNoActivity, FlagAbsent, contrib.FlagLowShare, contrib.FlagOnlyDocs,
		contrib.FlagMostlyUnmerged, contrib.FlagWorkReplaced, contrib.FlagBulkAddition, contrib.FlagRewrite,
		contrib.FlagDominantShare, contrib.FlagLastDay, FlagUnlisted,
	}
	if i := slices.Index(order, flag); i >= 0 {
		return i
	}
	return len(order)
}

// Concerns lists who needs attention in a course, the most pressing first.
func (r *Report) Concerns() []Concern {
	var concerns []Concern
	for _, failure := range r.Failed {
		concerns = append(concerns, Concern{Team: failure.Name, Flags: []contrib.Flag{{ID: FlagFailed, Text: failure.Reason}}})
	}
	for _, absentee := range r.Absent {
		concerns = append(concerns, Concern{Person: absentee.Name, Flags: []contrib.Flag{{ID: FlagAbsent, Text: absentee.text()}}})
	}
	for i := range r.Teams {
		team := &r.Teams[i]
		if !team.Complete {
			concerns = append(concerns, Concern{Team: team.Name, Flags: []contrib.Flag{{ID: FlagIncomplete, Text: incompleteText(team)}}})
		}
		people := team.Concerns()
		if more := len(people) - maxTeamConcerns; more > 1 {
			people = append(people[:maxTeamConcerns], Concern{Team: team.Name, Flags: []contrib.Flag{{
				ID: FlagMore, Text: text.Number(more) + " more of its people are flagged; its own report lists them."}}})
		}
		concerns = append(concerns, people...)
	}
	return sortConcerns(concerns)
}

// Concerns lists the team's people who need attention, the most pressing first.
func (t *TeamReport) Concerns() []Concern {
	likely := map[string]string{}
	for _, unmatched := range t.Unmatched {
		likely[unmatched.Name] = unmatched.LikelyMatch
	}
	var concerns []Concern
	for _, p := range t.People {
		flags := slices.Clone(p.Flags)
		switch {
		case TakesShare(&p) && likely[p.Name] != "":
			flags = append(flags, contrib.Flag{ID: FlagUnlisted, Text: fmt.Sprintf(
				"May be the same person as %s. Until the two are joined, their work is counted apart.", likely[p.Name])})
		case p.Standing == contrib.Unlisted:
			flags = append(flags, contrib.Flag{ID: FlagUnlisted, Text: fmt.Sprintf(
				"Made %s and matches no row of the roster.", text.Count(p.Commits, "commit"))})
		}
		if len(flags) > 0 {
			slices.SortStableFunc(flags, func(a, b contrib.Flag) int { return cmp.Compare(Urgency(a.ID), Urgency(b.ID)) })
			concerns = append(concerns, Concern{Team: t.Name, Person: p.Name, Flags: flags})
		}
	}
	return sortConcerns(concerns)
}

func sortConcerns(concerns []Concern) []Concern {
	slices.SortStableFunc(concerns, func(a, b Concern) int {
		return cmp.Or(cmp.Compare(Urgency(a.Flags[0].ID), Urgency(b.Flags[0].ID)), cmp.Compare(len(b.Flags), len(a.Flags)))
	})
	return concerns
}

func (a Absentee) text() string {
	if a.Team == "" {
		return "On the roster without a team, and in no team's history."
	}
	return fmt.Sprintf("In no team's history. The roster gives the team %q, which the course does not have.", a.Team)
}

func incompleteText(team *TeamReport) string {
	if len(team.Omissions) == 0 {
		return "Part of this team's report could not be made."
	}
	first := team.Omissions[0].Subject + ": " + team.Omissions[0].Reason
	if more := len(team.Omissions) - 1; more > 0 {
		return fmt.Sprintf("%s (and %s more)", first, text.Number(more))
	}
	return first
}
