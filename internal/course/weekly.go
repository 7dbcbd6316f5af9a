package course

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// MaxWeeks is the most weeks of one team that get a report of their own.
const MaxWeeks = 53

// WeekReport is the report on one week, as it stood when the week ended.
type WeekReport struct {
	// Since and Until are Monday and Sunday, unless the window cuts the week.
	Since   string `json:"since"`
	Until   string `json:"until"`
	Summary string `json:"summary"`
	// People holds those who were active, by name.
	People []WeekPerson `json:"people"`
}

// WeekPerson is one person's part in a week.
type WeekPerson struct {
	Name              string  `json:"name"`
	Commits           int     `json:"commits"`
	CoAuthoredCommits int     `json:"co_authored_commits"`
	CreditedLines     float64 `json:"credited_lines"`
	UnmergedLines     float64 `json:"unmerged_lines"`
	ReplacedLines     float64 `json:"replaced_lines"`
	DocsLines         float64 `json:"docs_lines"`
	Share             float64 `json:"share"`
	WrittenShare      float64 `json:"written_share"`
	Summary           string  `json:"summary"`
}

// addWeekly analyses each week by itself. Later work seldom changes a past
// week, so next week's run finds the model's words for it in the cache.
func addWeekly(ctx context.Context, in contrib.Input, team *TeamReport) {
	weeks := team.Weeks
	if extra := len(weeks) - MaxWeeks; extra > 0 {
		weeks = weeks[extra:]
		team.Omissions = append(team.Omissions, report.Omission{Subject: "weekly reports", Reason: fmt.Sprintf(
			"only the last %d weeks have one, and %s before them do not; choose others with --since and --until",
			MaxWeeks, text.Count(extra, "week"))})
	}
	whole := in.Window
	in.Roles = contrib.RolesOff
	// The latest go first, in case the model's budget does not reach all.
	for _, week := range slices.Backward(weeks) {
		in.Window = weekWithin(whole, week.Start)
		weekly := WeekReport{Since: in.Window.Since, Until: in.Window.Until, Summary: "No commits."}
		if len(week.People) > 0 {
			subject := "week of " + week.Start
			result, err := analyze(ctx, in)
			if err != nil {
				team.fail(subject, err.Error())
				continue
			}
			for _, omission := range result.Omissions {
				if !result.Complete && !slices.Contains(team.Omissions, omission) {
					team.fail(subject+": "+omission.Subject, omission.Reason)
				}
			}
			weekly.Summary = result.Team.Summary
			weekly.People = weekPeople(result.Team, team.People)
		}
		team.Weekly = append(team.Weekly, weekly)
	}
	slices.Reverse(team.Weekly)
}

// weekWithin returns the days of the week from a Monday that are inside whole.
func weekWithin(whole contrib.Window, monday string) contrib.Window {
	start, _ := time.Parse(time.DateOnly, monday)
	week := whole
	week.Since = max(monday, whole.Since)
	week.Until = start.AddDate(0, 0, 6).Format(time.DateOnly)
	if whole.Until != "" {
		week.Until = min(week.Until, whole.Until)
	}
	return week
}

// nameAmong returns the name that a week's person has in the whole report, which has seen more of their spellings.
func nameAmong(everyone []contrib.Person, p contrib.Person) string {
	for _, other := range everyone {
		for _, id := range other.Identities {
			isSame := func(own contrib.Identity) bool { return own.Name == id.Name && own.Email == id.Email }
			if slices.ContainsFunc(p.Identities, isSame) {
				return other.Name
			}
		}
	}
	return p.Name
}

func weekPeople(team contrib.Team, everyone []contrib.Person) []WeekPerson {
	var people []WeekPerson
	for _, p := range team.People {
		if p.TakesShare() && p.Commits+p.CoAuthoredCommits > 0 {
			people = append(people, WeekPerson{
				Name:              nameAmong(everyone, p),
				Commits:           p.Commits,
				CoAuthoredCommits: p.CoAuthoredCommits,
				CreditedLines:     p.CreditedLines,
				UnmergedLines:     p.UnmergedLines,
				ReplacedLines:     p.ReplacedLines,
				DocsLines:         p.DocsLines,
				Share:             p.Share,
				WrittenShare:      p.WrittenShare,
				Summary:           p.Summary,
			})
		}
	}
	slices.SortStableFunc(people, func(a, b WeekPerson) int {
		return strings.Compare(identity.Fold(a.Name), identity.Fold(b.Name))
	})
	return people
}

func weeklyText(weeks []WeekReport) string {
	var out strings.Builder
	for _, week := range weeks {
		fmt.Fprintf(&out, "Week from %s to %s\n%s\n", week.Since, week.Until, text.OneLine(week.Summary))
		for _, p := range week.People {
			fmt.Fprintf(&out, "  %s: %s credited (%s), %s unmerged, %s\n",
				text.OneLine(p.Name), Lines(p.CreditedLines), Share(p.Share, p.CreditedLines),
				Lines(p.UnmergedLines), text.Count(p.Commits+p.CoAuthoredCommits, "commit"))
			fmt.Fprintf(&out, "    %s\n", text.OneLine(p.Summary))
		}
		out.WriteString("\n")
	}
	return out.String()
}
