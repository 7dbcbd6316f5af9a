package course

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// SprintReport is the part of a team's report that was written in a sprint. Fields mean what they do in contrib.Team.
type SprintReport struct {
	// Sprint's dates are cut to those of the report.
	contrib.Sprint
	Summary        string            `json:"summary"`
	SharesReliable *bool             `json:"shares_reliable"`
	Doubts         []contrib.Doubt   `json:"doubts"`
	People         []contrib.Person  `json:"people"`
	Bots           []contrib.Bot     `json:"bots"`
	Features       []contrib.Feature `json:"features"`
	Rewrites       []contrib.Rewrite `json:"rewrites"`
	Weeks          []contrib.Week    `json:"weeks"`
	Months         []contrib.Week    `json:"months"`
}

// sprintReports takes the period that was counted for each sprint.
func sprintReports(sprints []contrib.Sprint, periods []contrib.Period) []SprintReport {
	var reports []SprintReport
	for i, period := range periods {
		sprint, team := sprints[i], period.Team
		if team.Until == "" || team.Since <= team.Until {
			sprint.Since, sprint.Until = team.Since, team.Until
		}
		reports = append(reports, SprintReport{
			Sprint: sprint, Summary: team.Summary, SharesReliable: team.SharesReliable, Doubts: team.Doubts,
			People: team.People, Bots: team.Bots, Features: team.Features, Rewrites: team.Rewrites,
			Weeks: team.Weeks, Months: team.Months,
		})
	}
	return reports
}

// InSprint returns the team's report on the sprint of that name, or nil.
func (t *TeamReport) InSprint(name string) *TeamReport {
	i := slices.IndexFunc(t.Sprints, func(sprint SprintReport) bool { return sprint.Name == name })
	if i < 0 {
		return nil
	}
	s := &t.Sprints[i]
	return &TeamReport{Complete: t.Complete, OnlyUnworded: t.OnlyUnworded, Omissions: t.Omissions, Team: contrib.Team{
		Name: t.Name, Repos: t.Repos, Timezone: t.Timezone, Corrections: t.Corrections, Unmatched: t.Unmatched,
		Since: s.Since, Until: s.Until, Summary: s.Summary, SharesReliable: s.SharesReliable, Doubts: s.Doubts,
		People: s.People, Bots: s.Bots, Features: s.Features, Rewrites: s.Rewrites, Weeks: s.Weeks, Months: s.Months,
	}}
}

// InSprint returns the course's report on the sprint of that name.
func (r *Report) InSprint(name string) *Report {
	part := *r
	part.Teams = nil
	for i := range r.Teams {
		if team := r.Teams[i].InSprint(name); team != nil {
			part.Teams = append(part.Teams, *team)
		}
	}
	return &part
}

// Sprints returns the course's sprints, with the widest dates that any team has for them.
func (r *Report) Sprints() []contrib.Sprint {
	var sprints []contrib.Sprint
	for i := range r.Teams {
		for _, own := range r.Teams[i].Sprints {
			at := slices.IndexFunc(sprints, func(s contrib.Sprint) bool { return s.Name == own.Name })
			if at < 0 {
				sprints = append(sprints, own.Sprint)
			} else {
				sprints[at].Since, sprints[at].Until = min(sprints[at].Since, own.Since), max(sprints[at].Until, own.Until)
			}
		}
	}
	return sprints
}

// SprintSlug names a sprint in addresses. It does not depend on the other sprints, so links outlast their changes.
func SprintSlug(name string) string {
	slug := Slug(name)
	if slug == strings.ToLower(strings.ReplaceAll(name, " ", "-")) && !strings.Contains(name, "-") {
		return slug
	}
	return slug + "--" + digest(name)
}

// CountCommits returns how many commits some people made, each commit once.
func CountCommits(people []contrib.Person) (commits int) {
	for _, p := range people {
		if p.TakesShare() {
			commits += p.Commits
		}
	}
	return commits
}

// CreditOf adds up some people's credited lines.
func CreditOf(people []contrib.Person) (lines float64) {
	for _, p := range people {
		lines += p.CreditedLines
	}
	return lines
}

func sprintsText(team *TeamReport) string {
	var out strings.Builder
	for _, sprint := range team.Sprints {
		fmt.Fprintf(&out, "%s (%s)\n", text.OneLine(sprint.Name), datesText(sprint.Sprint))
		var people []WeekPerson
		for _, p := range Members(&team.InSprint(sprint.Name).Team) {
			people = append(people, weekPerson(p))
		}
		writePeriod(&out, sprint.Summary, people)
	}
	if outside := team.outsideSprints(); outside != "" {
		out.WriteString("Outside the sprints: " + outside + "\n\n")
	}
	return out.String()
}

// outsideSprints words the work that is in no sprint, if there are sprints and there is any.
func (t *TeamReport) outsideSprints() string {
	lines, commits := CreditOf(t.People), CountCommits(t.People)
	for _, sprint := range t.Sprints {
		lines -= CreditOf(sprint.People)
		commits -= CountCommits(sprint.People)
	}
	if len(t.Sprints) == 0 || commits == 0 && lines < 0.5 {
		return ""
	}
	return text.Number(contrib.WholeLines(max(lines, 0))) + " credited, " + text.Count(commits, "commit")
}

// writeSprintLines gives each team a line with its sprints side by side.
func (r *Report) writeSprintLines(out document.Writer) {
	if len(r.Sprints()) == 0 {
		return
	}
	out.Heading(1, document.Plain("Sprints"))
	for i := range r.Teams {
		team := &r.Teams[i]
		var parts []string
		for _, sprint := range team.Sprints {
			part := sprint.Name + ": " + Lines(CreditOf(sprint.People)) + " credited"
			if balance, ok := Balance(&team.InSprint(sprint.Name).Team); ok {
				part += ", balance " + contrib.Percent(balance)
			}
			parts = append(parts, part)
		}
		if outside := team.outsideSprints(); outside != "" {
			parts = append(parts, "outside them: "+outside)
		}
		out.Item(document.Plain(team.Name + ". " + strings.Join(parts, "; ")))
	}
}

func datesText(sprint contrib.Sprint) string {
	switch {
	case sprint.Since == "":
		return "until " + sprint.Until
	case sprint.Until == "":
		return "since " + sprint.Since
	}
	return sprint.Since + " to " + sprint.Until
}
