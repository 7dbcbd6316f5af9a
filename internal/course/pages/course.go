package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
)

const (
	// firstConcerns is how many teams, and then how many people, are shown before "show more".
	firstConcerns = 6
	// trendWeeks is the span of the small activity chart beside each team.
	trendWeeks = 12
)

// CourseOptions place a course page in its document.
type CourseOptions struct {
	Title string
	// Links gives the addresses of a team's pages.
	Links func(team string) TeamLinks
	// Sprint is the name of the sprint to show, or empty. SprintURL gives the course page's
	// address for a sprint's slug, and for the empty one that of the whole report.
	Sprint    string
	SprintURL func(slug string) string
	// Extra goes under the title.
	Extra template.HTML
}

type coursePage struct {
	CourseOptions
	Window                  string
	Tabs                    sprintTabs
	Sprints                 *sprintTable
	Teams                   []teamRow
	Failed                  []course.Failure
	People                  []personRow
	Absent                  []course.Absentee
	HeadCount               int
	Concerns, MoreConcerns  []concernRow
	TeamCount, ConcernCount int
	Commits                 int
	Lines                   float64
	TrendSpan               string
	// Byline says who wrote the summaries.
	Byline string
	// ModelFailure says why the model did not, if it failed.
	ModelFailure string
}

type concernRow struct {
	course.Concern
	TeamURL, PersonURL, Words string
}

type teamRow struct {
	Name, URL string
	Complete  bool
	// Corrected is true if an instructor's correction changed the figures.
	Corrected bool
	// Members is sorted by share, largest first.
	Members           []personRow
	Segments, Idle    []personRow
	Balance           float64
	HasBalance        bool
	Lines             float64
	Commits, Concerns int
	// Trend is an SVG path of bars, and LastWeek the last Monday with a commit.
	Trend, LastWeek string
}

type personRow struct {
	*contrib.Person
	URL, Team, TeamURL string
	// Behind is true for one whose flags suggest that they are falling behind.
	Behind bool
}

// Words are what the person is found by.
func (p personRow) Words() string { return searchWords(p.Person) }

// searchWords lists people's names, ids and addresses, and their names in git. page.js splits them at the bars.
func searchWords(people ...*contrib.Person) string {
	var words []string
	for _, p := range people {
		words = append(append(words, p.Name, p.ID), p.Emails...)
		for _, identity := range p.Identities {
			words = append(words, identity.Name)
		}
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), "|")
}

// FirstName labels the person's part of a bar.
func (p personRow) FirstName() string {
	first, _, _ := strings.Cut(p.Name, " ")
	return first
}

// Course renders the page on all teams. Brief team reports are enough for it.
func Course(report *course.Report, options CourseOptions) template.HTML {
	tabs := courseTabs(report, options)
	if options.Sprint != "" {
		report = report.InSprint(options.Sprint)
		overall := options.Links
		options.Links = func(team string) TeamLinks { return overall(team).inSprint(course.SprintSlug(options.Sprint)) }
	}
	page := coursePage{
		Tabs:          tabs,
		Sprints:       courseSprintTable(report, options),
		CourseOptions: options,
		Failed:        report.Failed,
		TeamCount:     len(report.Teams) + len(report.Failed),
		Absent:        report.Absent,
		HeadCount:     report.HeadCount(),
		Byline:        report.Byline(),
		ModelFailure:  report.ModelFailure(),
	}
	weeks := lastWeeks(report.Teams)
	if len(weeks) > 0 {
		page.TrendSpan = "Commits in each week since " + day(weeks[0])
	}
	people := map[[2]string]personRow{}
	for i := range report.Teams {
		row := newTeamRow(&report.Teams[i], options.Links(report.Teams[i].Name), weeks)
		for _, member := range row.Members {
			people[[2]string{row.Name, member.Name}] = member
		}
		page.Teams = append(page.Teams, row)
		page.People = append(page.People, row.Members...)
		page.Commits += row.Commits
		page.Lines += row.Lines
		page.Window = windowText(options.Sprint, report.Teams[i].Since, report.Teams[i].Until, report.Teams[i].Zone())
	}
	slices.SortStableFunc(page.People, func(a, b personRow) int { return course.CompareNames(a.Name, b.Name) })
	for _, concern := range report.Concerns() {
		row := concernRow{Concern: concern}
		if person, found := people[[2]string{concern.Team, concern.Person}]; found {
			row.PersonURL, row.Words = person.URL, person.Words()
		}
		if concern.Team != "" && concern.Flags[0].ID != course.FlagFailed && concern.Flags[0].ID != course.FlagShared {
			row.TeamURL = options.Links(concern.Team).Team
		}
		page.Concerns = append(page.Concerns, row)
	}
	page.ConcernCount = len(page.Concerns)
	teams := max(0, slices.IndexFunc(page.Concerns, func(row concernRow) bool { return row.Person != "" }))
	if shown := min(teams, firstConcerns) + firstConcerns; page.ConcernCount > shown+2 {
		page.MoreConcerns = page.Concerns[shown:]
		page.Concerns = page.Concerns[:shown]
	}
	return render("course", page)
}

func newTeamRow(team *course.TeamReport, links TeamLinks, weeks []string) teamRow {
	row := teamRow{Name: team.Name, URL: links.Team, Complete: team.FiguresComplete(), Concerns: len(team.Concerns())}
	row.Corrected = len(team.Corrections) > 0
	row.Balance, row.HasBalance = course.Balance(&team.Team)
	slugs := personSlugs(team)
	for _, p := range course.Members(&team.Team) {
		behind := slices.ContainsFunc(p.Flags, func(flag contrib.Flag) bool { return flagTone(flag.ID) != "info" })
		row.Members = append(row.Members, personRow{
			Person: p, URL: links.Person(slugs[p.Name]), Team: team.Name, TeamURL: links.Team, Behind: behind,
		})
		row.Lines += p.CreditedLines
		row.Commits += p.Commits
	}
	for _, member := range row.Members {
		if member.CreditedLines > 0 && len(row.Segments) < maxFeatured {
			row.Segments = append(row.Segments, member)
		} else if member.CreditedLines == 0 && len(row.Members) <= maxFeatured {
			row.Idle = append(row.Idle, member)
		}
	}
	row.Trend, row.LastWeek = trend(team.Weeks, weeks)
	return row
}

// personSlugs gives each of the team's people the slug of the instructor's page on them.
func personSlugs(team *course.TeamReport) map[string]string {
	names := make([]string, len(team.People))
	for i, p := range team.People {
		names[i] = p.Name
	}
	return course.Slugs(names)
}

// lastWeeks returns the Mondays that all teams' small charts share, so that a
// team that has stopped shows a gap at the end.
func lastWeeks(teams []course.TeamReport) []string {
	var first, last string
	for _, team := range teams {
		if len(team.Weeks) > 0 {
			first = min(cmp.Or(first, team.Weeks[0].Start), team.Weeks[0].Start)
			last = max(last, team.Weeks[len(team.Weeks)-1].Start)
		}
	}
	monday, err := time.Parse(time.DateOnly, last)
	if err != nil {
		return nil
	}
	var weeks []string
	for len(weeks) < trendWeeks && monday.Format(time.DateOnly) >= first {
		weeks = append(weeks, monday.Format(time.DateOnly))
		monday = monday.AddDate(0, 0, -7)
	}
	slices.Reverse(weeks)
	return weeks
}

// trend draws a bar for each of the Mondays, in a box of 96 by 22.
func trend(weeks []contrib.Week, mondays []string) (path, lastWeek string) {
	commits := make([]float64, len(mondays))
	most := 0.0
	for _, week := range weeks {
		if len(week.People) > 0 {
			lastWeek = week.Start
		}
		if i := slices.Index(mondays, week.Start); i >= 0 {
			for _, activity := range week.People {
				commits[i] += float64(activity.Commits)
			}
			most = max(most, commits[i])
		}
	}
	step := min(16, 96/max(len(mondays), 1))
	for i, count := range commits {
		height := 1.0
		if count > 0 {
			height = math.Round(3 + 19*count/most)
		}
		path += fmt.Sprintf("M%d 22v-%gh%dv%gz", i*step, height, step-2, height)
	}
	return path, lastWeek
}
