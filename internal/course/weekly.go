package course

import (
	"fmt"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

// WeekReport is the part of a team's report that was written in one week.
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

func weekReports(periods []contrib.Period) []WeekReport {
	var weeks []WeekReport
	for _, period := range periods {
		team := period.Team
		week := WeekReport{Since: team.Since, Until: team.Until, Summary: "No commits."}
		for i := range team.People {
			p := &team.People[i]
			if p.TakesShare() && (p.Commits+p.CoAuthoredCommits > 0 || p.Written()+p.DocsLines > 0) {
				week.Summary = team.Summary
				week.People = append(week.People, weekPerson(p))
			}
		}
		weeks = append(weeks, week)
	}
	return weeks
}

func weekPerson(p *contrib.Person) WeekPerson {
	return WeekPerson{
		Name:              p.Name,
		Commits:           p.Commits,
		CoAuthoredCommits: p.CoAuthoredCommits,
		CreditedLines:     p.CreditedLines,
		UnmergedLines:     p.UnmergedLines,
		ReplacedLines:     p.ReplacedLines,
		DocsLines:         p.DocsLines,
		Share:             p.Share,
		WrittenShare:      p.WrittenShare,
		Summary:           p.Summary,
	}
}

func weeklyText(weeks []WeekReport) string {
	var out strings.Builder
	for _, week := range weeks {
		fmt.Fprintf(&out, "Week from %s to %s\n", week.Since, week.Until)
		writePeriod(&out, week.Summary, week.People)
	}
	return out.String()
}

func writePeriod(out *strings.Builder, summary string, people []WeekPerson) {
	out.WriteString(text.OneLine(summary) + "\n")
	for _, p := range people {
		fmt.Fprintf(out, "  %s: %s credited (%s), %s unmerged, %s\n",
			text.OneLine(p.Name), Lines(p.CreditedLines), Share(p.Share, p.CreditedLines),
			Lines(p.UnmergedLines), text.Count(p.Commits+p.CoAuthoredCommits, "commit"))
		fmt.Fprintf(out, "    %s\n", text.OneLine(p.Summary))
	}
	out.WriteString("\n")
}
