package pages

import (
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

// wholeTab names the report on all the days, beside those on sprints.
const wholeTab = "Overall"

// sprintPages are a team's pages on one sprint.
type sprintPages struct {
	student.Sprint
	slug  string
	pages *Team
}

// addSprints prepares the pages on each sprint, where people keep the colours that they have overall.
func (t *Team) addSprints(links TeamLinks) {
	for _, sprint := range t.Sprints {
		slug := course.SprintSlug(sprint.Name)
		pages := NewTeam(sprint.Report, links.inSprint(slug))
		pages.whole = t
		pages.sprint = &sprintPages{sprint, slug, pages}
		for name, m := range pages.byName {
			if overall := t.byName[name]; overall != nil {
				m.Colour = overall.Colour
			}
		}
		t.sprints = append(t.sprints, pages.sprint)
	}
}

func (l TeamLinks) inSprint(slug string) TeamLinks {
	if l.Sprint == nil {
		return l
	}
	return l.Sprint(slug)
}

// InSprint returns the pages on the sprint with that slug, or nil. The empty slug is the whole report's.
func (t *Team) InSprint(slug string) *Team {
	if slug == "" {
		return t
	}
	if i := slices.IndexFunc(t.sprints, func(s *sprintPages) bool { return s.slug == slug }); i >= 0 {
		return t.sprints[i].pages
	}
	return nil
}

// SprintName is empty for the pages on the whole report.
func (t *Team) SprintName() string {
	if t.sprint == nil {
		return ""
	}
	return t.sprint.Name
}

// InSprint is like Team.InSprint.
func (t *InstructorTeam) InSprint(slug string) *InstructorTeam {
	team := t.team.InSprint(slug)
	switch team {
	case nil:
		return nil
	case t.team:
		return t
	}
	report := t.whole.InSprint(team.SprintName())
	return &InstructorTeam{whole: t.whole, report: report, team: team, concerns: report.Concerns()}
}

// SprintName is like Team.SprintName.
func (t *InstructorTeam) SprintName() string { return t.team.SprintName() }

// sprintTabs lead to the same page in each sprint.
type sprintTabs struct {
	Links []Link
	// Text is that of the sprint which is shown.
	Text string
}

// tabs takes the address of the page in question among some pages.
func (t *Team) tabs(url func(*Team) string) (tabs sprintTabs) {
	whole := t
	if t.sprint != nil {
		whole, tabs.Text = t.whole, t.sprint.Text
	}
	if len(whole.sprints) == 0 || t.URL == "" {
		return tabs
	}
	tabs.Links = []Link{{Text: wholeTab, URL: url(whole), Current: t == whole}}
	for _, sprint := range whole.sprints {
		tabs.Links = append(tabs.Links, Link{Text: sprint.Name, URL: url(sprint.pages), Current: t == sprint.pages})
	}
	return tabs
}

// sprintTable shows sprints side by side. A last column holds any work outside them, so that each row adds up.
type sprintTable struct {
	Columns []sprintColumn
	Rows    []sprintRow
}

type sprintColumn struct {
	Link
	Dates string
}

type sprintRow struct {
	Link
	Colour, Words string
	Cells         []sprintCell
	// outside is what the cells leave of the row's whole.
	outside effort
}

type sprintCell struct {
	Column, URL string
	effort
	// Figure is a share or a balance, and Part the length of its bar. Figure may be empty.
	Figure  string
	Part    float64
	Summary string
}

// effort is what adds up over sprints.
type effort struct {
	Lines   float64
	Commits int
}

// Any allows for figures that were rounded.
func (e effort) Any() bool { return e.Commits > 0 || e.Lines >= 0.25 }

func (e effort) String() string {
	return contrib.FormatLines(e.Lines, "line") + " · " + text.Count(e.Commits, "commit")
}

func (r *sprintRow) add(cell sprintCell) {
	r.Cells = append(r.Cells, cell)
	r.outside.Lines -= cell.Lines
	r.outside.Commits -= cell.Commits
}

func (t *sprintTable) addOutside() {
	const name = "Outside the sprints"
	if !slices.ContainsFunc(t.Rows, func(row sprintRow) bool { return row.outside.Any() }) {
		return
	}
	t.Columns = append(t.Columns, sprintColumn{Link: Link{Text: name}})
	for i := range t.Rows {
		row := &t.Rows[i]
		row.add(sprintCell{Column: name, effort: effort{max(row.outside.Lines, 0), row.outside.Commits}})
	}
}

func (m *member) effort() effort { return effort{m.CreditedLines, m.Commits + m.CoAuthoredCommits} }

// sprintTable compares some members' shares. It is nil if there are no sprints.
func (t *Team) sprintTable(members []*member) *sprintTable {
	if len(t.sprints) == 0 {
		return nil
	}
	table := &sprintTable{}
	for _, sprint := range t.sprints {
		link := Link{Text: sprint.Name, URL: sprint.pages.URL}
		table.Columns = append(table.Columns, sprintColumn{link, datesText(sprint.Report.Since, sprint.Report.Until)})
	}
	for _, m := range members {
		row := sprintRow{Link: Link{Text: m.Name, URL: m.URL}, Colour: m.Colour, outside: m.effort()}
		for _, sprint := range t.sprints {
			cell := sprintCell{Column: sprint.Name}
			if own := sprint.pages.byName[m.Name]; own != nil {
				cell.URL, cell.effort, cell.Summary = own.URL, own.effort(), own.Summary
				cell.Figure, cell.Part = course.Share(own.Share, own.CreditedLines), own.Share
			}
			row.add(cell)
		}
		table.Rows = append(table.Rows, row)
	}
	table.addOutside()
	return table
}

func teamEffort(team *course.TeamReport) effort {
	return effort{course.CreditOf(team.People), course.CountCommits(team.People)}
}

// courseSprintTable compares teams' balance. It is nil if there are no sprints.
func courseSprintTable(report *course.Report, options CourseOptions) *sprintTable {
	sprints := report.Sprints()
	if len(sprints) == 0 {
		return nil
	}
	table := &sprintTable{}
	for _, sprint := range sprints {
		link := Link{Text: sprint.Name, URL: options.SprintURL(course.SprintSlug(sprint.Name))}
		table.Columns = append(table.Columns, sprintColumn{link, datesText(sprint.Since, sprint.Until)})
	}
	for i := range report.Teams {
		team := &report.Teams[i]
		links := options.Links(team.Name)
		row := sprintRow{Link: Link{Text: team.Name, URL: links.Team}, outside: teamEffort(team)}
		row.Words = searchWords(course.Members(&team.Team)...)
		for _, sprint := range sprints {
			cell := sprintCell{Column: sprint.Name}
			if part := team.InSprint(sprint.Name); part != nil {
				cell.URL, cell.effort = links.inSprint(course.SprintSlug(sprint.Name)).Team, teamEffort(part)
				if balance, ok := course.Balance(&part.Team); ok {
					cell.Figure, cell.Part = contrib.Percent(balance), balance
				}
			}
			row.add(cell)
		}
		table.Rows = append(table.Rows, row)
	}
	table.addOutside()
	return table
}

func courseTabs(report *course.Report, options CourseOptions) (tabs sprintTabs) {
	for _, sprint := range report.Sprints() {
		current := sprint.Name == options.Sprint
		url := options.SprintURL(course.SprintSlug(sprint.Name))
		tabs.Links = append(tabs.Links, Link{Text: sprint.Name, URL: url, Current: current})
		if current {
			tabs.Text = sprint.Text
		}
	}
	if len(tabs.Links) > 0 {
		whole := Link{Text: wholeTab, URL: options.SprintURL(""), Current: options.Sprint == ""}
		tabs.Links = slices.Insert(tabs.Links, 0, whole)
	}
	return tabs
}
