package pages

import (
	"html/template"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/student"
)

// instructorNotes are what the instructor's pages add to the students'.
type instructorNotes struct {
	// Omissions says why the report is incomplete.
	Omissions template.HTML
	// Unreliable says why the shares are not reliable.
	Unreliable template.HTML
	// Flags goes near the top of the page, and Doubts at its end.
	Flags, Doubts template.HTML
}

// InstructorTeam renders the instructor's pages on one team: those of a Team,
// with everybody under the report's name for them, and with the flags and doubts.
type InstructorTeam struct {
	// report is whole, or its part on the sprint that is shown.
	whole, report *course.TeamReport
	team          *Team
	concerns      []course.Concern
}

// NewInstructorTeam prepares the instructor's pages on a team.
func NewInstructorTeam(report *course.TeamReport, links TeamLinks) *InstructorTeam {
	names := student.Names{}
	for _, person := range report.People {
		names[person.Name] = person.Name
	}
	shown := student.NewTeamWithNames(report, names)
	// Unlike students, the instructor is also told of missing wording.
	shown.Complete = report.Complete
	for _, sprint := range shown.Sprints {
		sprint.Report.Complete = report.Complete
	}
	return &InstructorTeam{whole: report, report: report, team: NewTeam(shown, links), concerns: report.Concerns()}
}

// PersonAt returns the name of the person whose page has that slug.
func (t *InstructorTeam) PersonAt(slug string) (name string, found bool) {
	return t.team.PersonAt(slug)
}

type rewriteRow struct {
	contrib.Rewrite
	Link Link
}

// Page renders the team's page. On paper, the students' handout takes its place.
func (t *InstructorTeam) Page(options Options) template.HTML {
	var flags struct {
		Rewrites []rewriteRow
		Concerns []concernRow
	}
	for _, rewrite := range t.report.Rewrites {
		flags.Rewrites = append(flags.Rewrites, rewriteRow{rewrite, t.team.commitLink(rewrite.Repo, rewrite.Commit)})
	}
	for _, concern := range t.concerns {
		concern.Team = ""
		row := concernRow{Concern: concern, PersonURL: t.team.byName[concern.Person].URL}
		flags.Concerns = append(flags.Concerns, row)
	}
	screen := t.team.page(options, onScreen, instructorNotes{
		Omissions:  render("omissions", t.report.Omissions),
		Unreliable: render("share-doubts", t.report.Doubts),
		Flags:      render("team-flags", flags),
		Doubts:     render("team-doubts", t.report),
	})
	noLinks := TeamLinks{Person: func(string) string { return "" }}
	students := NewTeam(student.NewTeam(t.whole), noLinks)
	if t.team.sprint != nil {
		students = students.InSprint(t.team.sprint.slug)
	}
	handout := students.page(Options{Course: Link{Text: options.Course.Text}}, onPaper, instructorNotes{})
	return render("instructor-team", struct{ Screen, Handout template.HTML }{screen, handout})
}

// PersonPage renders the page of the person of that name, who must be in the team.
func (t *InstructorTeam) PersonPage(name string, options Options) template.HTML {
	var flags []contrib.Flag
	i := slices.IndexFunc(t.concerns, func(c course.Concern) bool { return c.Person == name })
	if i >= 0 {
		flags = t.concerns[i].Flags
	}
	joined := slices.DeleteFunc(slices.Clone(t.report.Person(name).Identities), func(identity contrib.Identity) bool {
		return identity.Reason == ""
	})
	return t.team.personPage(name, options, instructorNotes{
		Omissions:  render("omissions", t.report.Omissions),
		Unreliable: render("share-doubts", t.report.Doubts),
		Flags:      render("person-flags", flags),
		Doubts:     render("person-identities", joined),
	})
}
