package server

import (
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

// The pages behind a team's link. Each reads only x.team, which the link
// named, and shows only what a student.Team holds.

const maxNoteChars = 4000

// ownPage shows the team, or the person in the path with the form to answer.
func (s *Server) ownPage(x *exchange) error {
	report, run, err := s.store.CurrentReport(x.ctx, x.team, 0)
	if errors.Is(err, store.ErrNotFound) {
		return show(x, x.team.Name, "own-nothing", x.team.Name)
	}
	if err != nil {
		return err
	}
	team := x.ownPages(report)
	if x.r.PathValue("person") == "" {
		return x.showReport(team.Name, team.Page(pages.Options{Extra: part(x, "own-status", struct {
			AsOf time.Time
			Home string
		}{run.EndedAt, team.URL})}))
	}
	name, person, err := x.ownPerson(team, report)
	if err != nil {
		return err
	}
	answers, err := s.store.Answers(x.ctx, x.course.ID, x.team.ID)
	if err != nil {
		return err
	}
	// Teammates share the link, so they see only that there is an answer.
	current := wording(person)
	answered := slices.ContainsFunc(answers, func(a store.Answer) bool {
		return a.Person == person.Name && a.Wording == current
	})
	return x.showReport(name+" · "+team.Name, team.PersonPage(name, pages.Options{Extra: part(x, "answer-form", struct {
		Name           string
		Run, Limit     int
		Answered, Sent bool
	}{name, run.Number, maxNoteChars, answered, x.r.URL.Query().Has("sent")})}))
}

func (x *exchange) ownPages(report *course.TeamReport) *pages.Team {
	return pages.NewTeam(student.NewTeam(report), teamLinks("/t/"+x.team.Link, ""))
}

// ownPerson finds the person in the path: the name that students see, and the
// report's entry, by which answers are filed.
func (x *exchange) ownPerson(team *pages.Team, report *course.TeamReport) (string, *contrib.Person, error) {
	wanted, found := team.PersonAt(x.r.PathValue("person"))
	for reported, shown := range student.NamesOf(report) {
		if found && shown == wanted {
			return shown, report.Person(reported), nil
		}
	}
	return "", nil, errNoPage
}

func (s *Server) ownFile(x *exchange) error {
	report, _, err := s.store.CurrentReport(x.ctx, x.team, 0)
	if err != nil {
		return err
	}
	file, err := pages.TeamFile(student.NewTeam(report))
	if err != nil {
		return err
	}
	return x.download(course.Slug(report.Name)+".html", file)
}

// postAnswer records the verdict against the report that the student read,
// which a run may have replaced since.
func (s *Server) postAnswer(x *exchange) error {
	verdict := store.Verdict(x.field("verdict"))
	note := text.Printable(x.field("note"))
	if verdict != store.Right && verdict != store.Incomplete && verdict != store.Wrong {
		return invalid("choose right, incomplete or wrong")
	}
	if utf8.RuneCountInString(note) > maxNoteChars {
		return invalid("a note may have up to %s; shorten it", text.Count(maxNoteChars, "character"))
	}
	number, _ := strconv.Atoi(x.field("run"))
	report, run, err := s.store.CurrentReport(x.ctx, x.team, number)
	if err != nil {
		return err
	}
	_, person, err := x.ownPerson(x.ownPages(report), report)
	if err != nil {
		return err
	}
	err = s.store.AddAnswer(x.ctx, store.Answer{
		Course: x.course.ID, TeamID: x.team.ID, Team: x.team.Name, Run: run.Number, Person: person.Name,
		Summary: person.Summary, Wording: wording(person), Verdict: verdict, Note: note, CreatedAt: s.config.Now(),
	})
	if errors.Is(err, store.ErrTooManyAnswers) {
		return refusal(http.StatusTooManyRequests, "this team has sent the limit of %s; write to your instructor instead", text.Count(store.MaxTeamAnswers, "answer"))
	}
	return x.then("/t/"+x.team.Link+"/people/"+x.r.PathValue("person")+"?sent", err)
}

// wording identifies what a student read, so that a summary which many runs
// repeat is tallied once.
func wording(person *contrib.Person) string {
	parts := []string{person.Summary}
	for _, claim := range person.Claims {
		parts = append(parts, claim.Text)
	}
	return cache.Key(parts...)
}
