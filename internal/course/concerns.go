package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

// Concern is a person or a team for the instructor to look at.
type Concern struct {
	// Team is empty for an Absentee, and Person for a concern about whole teams.
	Team, Person string
	// Flags has the most pressing first.
	Flags []contrib.Flag
	// severity orders concerns whose first flag is the same, the highest first.
	severity float64
}

// The ids of the flags that only a course has.
const (
	FlagIdleTeam   = "team_inactive"
	FlagFailed     = "failed"
	FlagIncomplete = "incomplete"
	FlagDoubt      = "shares_unreliable"
	FlagShared     = "shared_repository"
	FlagAbsent     = "absent"
	FlagUnlisted   = "unlisted"
	FlagMore       = "more"
)

// maxTeamConcerns keeps one very large team from burying the others.
const maxTeamConcerns = 8

// Urgency ranks a flag; 0 is the most pressing. A team that did nothing comes first, then
// what makes figures unreliable, then people who may be falling behind, then how work was done.
func Urgency(flag string) int {
	order := []string{
		FlagIdleTeam, FlagFailed, FlagShared, FlagIncomplete, FlagDoubt,
		contrib.FlagNoActivity, FlagAbsent, contrib.FlagLowShare, contrib.FlagOnlyDocs,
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
	concerns, covered := r.commonFailures()
	unread := map[string][]string{}
	for _, absentee := range r.Absent {
		if absentee.TeamFailed {
			unread[absentee.Team] = append(unread[absentee.Team], absentee.Name)
		} else {
			concerns = append(concerns, Concern{Person: absentee.Name, Flags: []contrib.Flag{absentee.Flag()}})
		}
	}
	for _, failure := range r.Failed {
		if covered[failure.Name] {
			continue
		}
		reason := strings.TrimSuffix(failure.Reason, ".") + "."
		if people := unread[failure.Name]; len(people) > 0 {
			reason += " There are no figures for " + text.ListSome(people, 12) + "."
		}
		concerns = append(concerns, teamConcern(failure.Name, FlagFailed, reason))
	}
	for _, shared := range r.Shared {
		concerns = append(concerns, teamConcern(shared.names(), FlagShared, "They "+shared.consequence()))
	}
	unknownStarter := r.hasUnknownStarter()
	for i := range r.Teams {
		team := &r.Teams[i]
		if (unknownStarter || !team.FiguresComplete()) && !covered[team.Name] {
			concerns = append(concerns, teamConcern(team.Name, FlagIncomplete, incompleteText(team)))
		}
		for _, doubt := range team.Doubts {
			concerns = append(concerns, teamConcern(team.Name, FlagDoubt, doubt.Text))
		}
		if team.isIdle() {
			concerns = append(concerns, teamConcern(team.Name, FlagIdleTeam, idleText(team)))
			continue
		}
		people := team.Concerns()
		if more := len(people) - maxTeamConcerns; more > 1 {
			note := text.Number(more) + " more of its people are flagged; its own report lists them."
			people = append(people[:maxTeamConcerns], teamConcern(team.Name, FlagMore, note))
		}
		concerns = append(concerns, people...)
	}
	return sortConcerns(concerns)
}

func teamConcern(team, flag, sentence string) Concern {
	return Concern{Team: team, Flags: []contrib.Flag{{ID: flag, Text: sentence}}}
}

// Concerns lists the team's people who need attention, the most pressing first.
func (t *TeamReport) Concerns() []Concern {
	likely := map[string]string{}
	for _, unmatched := range t.Unmatched {
		likely[unmatched.Name] = unmatched.LikelyMatch
	}
	members := len(Members(&t.Team))
	var concerns []Concern
	for _, p := range t.People {
		flags := slices.Clone(p.Flags)
		switch {
		case p.TakesShare() && likely[p.Name] != "":
			flags = append(flags, contrib.Flag{ID: FlagUnlisted, Text: fmt.Sprintf(
				"May be the same person as %s. Until the two are joined, their work is counted apart.", likely[p.Name])})
		case p.Standing == contrib.Unlisted:
			flags = append(flags, contrib.Flag{ID: FlagUnlisted, Text: unlistedText(&p)})
		}
		if len(flags) > 0 {
			slices.SortStableFunc(flags, func(a, b contrib.Flag) int { return cmp.Compare(Urgency(a.ID), Urgency(b.ID)) })
			concerns = append(concerns, Concern{t.Name, p.Name, flags, severity(&p, flags[0].ID, members)})
		}
	}
	return sortConcerns(concerns)
}

// severity measures what a flag is about. Shares are taken against an even one, so that teams of all sizes compare.
func severity(p *contrib.Person, flag string, members int) float64 {
	switch flag {
	case contrib.FlagLowShare, contrib.FlagOnlyDocs:
		// Shares are rounded, so the lines decide between equal ones.
		return -p.WrittenShare*float64(members) - p.Written()/1e9
	case contrib.FlagMostlyUnmerged:
		return p.UnmergedLines
	case contrib.FlagWorkReplaced:
		return p.ReplacedLines
	case FlagUnlisted, contrib.FlagLastDay:
		return p.Written()
	}
	return p.Share * float64(members)
}

// isIdle reports whether nobody committed. A saved report without months keeps the overview that it was written with.
func (t *TeamReport) isIdle() bool {
	return t.Months != nil && len(t.Weeks) == 0
}

func idleText(team *TeamReport) string {
	var names []string
	for _, p := range Members(&team.Team) {
		names = append(names, p.Name)
	}
	if len(names) == 0 {
		return "Nobody has committed in this period, on any branch."
	}
	return "Nobody has committed in this period, on any branch: " + text.ListSome(names, 12) + "."
}

func sortConcerns(concerns []Concern) []Concern {
	slices.SortStableFunc(concerns, func(a, b Concern) int {
		return cmp.Or(cmp.Compare(Urgency(a.Flags[0].ID), Urgency(b.Flags[0].ID)), cmp.Compare(b.severity, a.severity))
	})
	return concerns
}

func unlistedText(p *contrib.Person) string {
	did := "Made " + text.Count(p.Commits, "commit")
	if p.Commits == 0 && p.CoAuthoredCommits > 0 {
		did = "Co-authored " + text.Count(p.CoAuthoredCommits, "commit")
	}
	switch p.Listing {
	case contrib.ListedInOtherTeam:
		return did + " here, and is on the roster under another team."
	case contrib.ListedAsStaff:
		return did + " here, and is on the roster as staff."
	}
	return did + " and matches no row of the roster."
}

// Flag says why there are no figures for the person.
func (a Absentee) Flag() contrib.Flag {
	switch {
	case a.TeamFailed:
		return contrib.Flag{ID: FlagFailed, Text: "Their team's repositories could not be read."}
	case a.Team == "":
		return contrib.Flag{ID: FlagAbsent, Text: "On the roster without a team, and in no history that was read."}
	}
	return contrib.Flag{ID: FlagAbsent, Text: fmt.Sprintf("In no history that was read. "+
		"The roster gives the team %q, which the course does not have.", a.Team)}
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
