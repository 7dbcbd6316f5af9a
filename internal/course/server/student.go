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

// The pages behind a team's link. Each reads only req.team, which the link
// named, and shows only what a student.Team holds.

const maxNoteChars = 4000

// studentPage shows the team, or the person in the path with the form to answer.
func (s *Server) studentPage(req *request) error {
	report, run, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if errors.Is(err, store.ErrNotFound) {
		return show(req, req.team.Name, "own-nothing", req.team.Name)
	}
	if err != nil {
		return err
	}
	team := req.studentPages(report)
	if req.r.PathValue("person") == "" {
		status := renderHTML(req, "own-status", struct {
			AsOf time.Time
			Home string
		}{run.EndedAt, team.URL})
		return req.showReport(team.Name, team.Page(pages.Options{Extra: status}))
	}
	name, person, err := req.studentPerson(team, report)
	if err != nil {
		return err
	}
	answers, err := s.store.Answers(req.ctx, req.course.ID, req.team.ID)
	if err != nil {
		return err
	}
	// Teammates share the link, so they see only that there is an answer.
	current := summaryDigest(person)
	answered := slices.ContainsFunc(answers, func(a store.Answer) bool {
		return a.Person == person.Name && a.Wording == current
	})
	answerForm := renderHTML(req, "answer-form", struct {
		Name           string
		Run, Limit     int
		Answered, Sent bool
	}{name, run.Number, maxNoteChars, answered, req.r.URL.Query().Has("sent")})
	return req.showReport(name+" · "+team.Name, team.PersonPage(name, pages.Options{Extra: answerForm}))
}

func (req *request) studentPages(report *course.TeamReport) *pages.Team {
	return pages.NewTeam(student.NewTeam(report), teamLinks("/t/"+req.team.Link, ""))
}

// studentPerson finds the person in the path: the name that students see, and the
// report's entry, by which answers are filed.
func (req *request) studentPerson(team *pages.Team, report *course.TeamReport) (string, *contrib.Person, error) {
	wanted, found := team.PersonAt(req.r.PathValue("person"))
	for reported, shown := range student.NamesOf(report) {
		if found && shown == wanted {
			return shown, report.Person(reported), nil
		}
	}
	return "", nil, errNotFound
}

func (s *Server) studentFile(req *request) error {
	report, _, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if err != nil {
		return err
	}
	file, err := pages.TeamFile(student.NewTeam(report))
	if err != nil {
		return err
	}
	return req.download(course.Slug(report.Name)+".html", file)
}

// postAnswer records the verdict against the report that the student read,
// which a run may have replaced since.
func (s *Server) postAnswer(req *request) error {
	verdict := store.Verdict(req.field("verdict"))
	note := text.Printable(req.field("note"))
	if verdict != store.Right && verdict != store.Incomplete && verdict != store.Wrong {
		return badRequest("choose right, incomplete or wrong")
	}
	if utf8.RuneCountInString(note) > maxNoteChars {
		return badRequest("a note may have up to %s; shorten it", text.Count(maxNoteChars, "character"))
	}
	number, _ := strconv.Atoi(req.field("run"))
	report, run, err := s.store.CurrentReport(req.ctx, req.team, number)
	if err != nil {
		return err
	}
	_, person, err := req.studentPerson(req.studentPages(report), report)
	if err != nil {
		return err
	}
	err = s.store.AddAnswer(req.ctx, store.Answer{
		Course: req.course.ID, TeamID: req.team.ID, Team: req.team.Name, Run: run.Number, Person: person.Name,
		Summary: person.Summary, Wording: summaryDigest(person), Verdict: verdict, Note: note, CreatedAt: s.config.Now(),
	})
	if errors.Is(err, store.ErrTooManyAnswers) {
		return httpErrorf(http.StatusTooManyRequests, "this team has sent the limit of %s; write to your instructor instead",
			text.Count(store.MaxTeamAnswers, "answer"))
	}
	return req.redirectIfOK("/t/"+req.team.Link+"/people/"+req.r.PathValue("person")+"?sent", err)
}

// summaryDigest identifies what a student read, so that a summary which many runs
// repeat is tallied once.
func summaryDigest(person *contrib.Person) string {
	parts := []string{person.Summary}
	for _, claim := range person.Claims {
		parts = append(parts, claim.Text)
	}
	return cache.Key(parts...)
}
