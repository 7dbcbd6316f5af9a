package server

import (
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
)

// The pages behind a student's own link. They show what a student.Team holds on
// that student, the team's files by writer, and the answers that this link sent.

func (req *request) ownPath() string { return "/s/" + req.student.Link }

// ownAnswer is what a student may see of their answer.
type ownAnswer struct {
	Number  int           `json:"number"`
	Sprint  string        `json:"sprint"`
	Verdict store.Verdict `json:"verdict"`
	Note    string        `json:"note"`
	dispute.Target
	CreatedAt time.Time `json:"created_at"`
	Reply     string    `json:"reply"`
	RepliedBy string    `json:"replied_by"`
	RepliedAt time.Time `json:"replied_at,omitzero"`
	Corrected bool      `json:"corrected"`
}

func newOwnAnswer(a store.Answer) ownAnswer {
	return ownAnswer{
		Number: a.Number, Sprint: a.Sprint, Verdict: a.Verdict, Note: a.Note, Target: a.Target, CreatedAt: a.CreatedAt,
		Reply: a.Reply, RepliedBy: a.RepliedBy, RepliedAt: a.RepliedAt, Corrected: a.Correction != "",
	}
}

func (s *Server) ownAnswers(req *request) (own []ownAnswer, err error) {
	answers, err := s.store.Answers(req.ctx, req.course.ID, req.team.ID)
	for _, answer := range answers {
		if answer.Student == req.student.ID {
			own = append(own, newOwnAnswer(answer))
		}
	}
	return own, err
}

// ownForm fills in the form to answer.
type ownForm struct {
	Run, Limit             int
	Wording, About, Sprint string
}

func (s *Server) ownPage(req *request) error {
	report, run, err := s.store.CurrentReport(req.ctx, req.team, 0)
	answers, answersErr := s.ownAnswers(req)
	note, noteErr := s.unfetchedNote(req)
	if err := errors.Join(store.IgnoreNotFound(err), answersErr, noteErr); err != nil {
		return err
	}
	top := note + renderHTML(req, "own-answers", struct {
		Answers []ownAnswer
		AsOf    time.Time
	}{answers, run.EndedAt})
	form := ownForm{Run: run.Number, Limit: action.MaxNoteChars, About: req.r.URL.Query().Get("about")}
	var person *contrib.Person
	if report != nil {
		person = req.student.Holder.In(&report.Team)
	}
	if person == nil || student.NamesOf(report)[person.Name] == "" {
		return show(req, req.team.Name, "own-missing", struct {
			Team      string
			Reported  bool
			Top, Form template.HTML
		}{req.team.Name, report != nil, top, renderHTML(req, "answer-form", form)})
	}
	name := student.NamesOf(report)[person.Name]
	team := req.ownPages(report)
	if sprint := team.InSprint(req.sprintSlug()); sprint != nil {
		team = sprint
	} else if req.rejection == nil { // a refused answer comes back on the overall page
		return errNoSprint
	}
	form.Sprint = team.SprintName()
	form.Wording = action.SummaryDigest(action.PersonIn(report, form.Sprint, person.Name))
	return req.showReport(name+" · "+report.Name, team.OwnPage(name, pages.OwnOptions{
		Meta: req.course.Name + " · as of " + req.when(run.EndedAt), Top: top, Form: renderHTML(req, "answer-form", form),
	}))
}

func (req *request) ownPages(report *course.TeamReport) *pages.Team {
	return pages.NewTeam(student.NewTeam(report), teamLinks(req.ownPath(), ""))
}

// ownCodePage shows one of the team's files by writer.
func (s *Server) ownCodePage(req *request) error {
	report, _, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if err != nil {
		return err
	}
	query := req.r.URL.Query()
	file := dispute.Target{Repo: query.Get("repo"), Path: query.Get("path")}
	isIt := func(f contrib.File) bool { return f.Repo == file.Repo && f.Path == file.Path }
	if !slices.ContainsFunc(report.Files, isIt) || req.student.Holder.In(&report.Team) == nil {
		return action.Errorf(http.StatusNotFound,
			"your team's latest report has no such file; go back and load your page again")
	}
	listings, err := s.actions.Listings(req.ctx, req.team, report, file)
	if err != nil {
		return err
	}
	var code template.HTML
	if len(listings) > 0 {
		code = req.ownPages(report).Code(student.NewCode(report, listings[0]))
	}
	return req.showReport(file.Path, renderHTML(req, "own-code", struct {
		Home, Path, About string
		Code              template.HTML
	}{req.ownPath(), file.Path, file.Repo + "/" + file.Path, code}))
}

func (s *Server) postAnswer(req *request) error {
	run, _ := strconv.Atoi(req.field("run"))
	_, err := s.actions.AddAnswer(req.ctx, req.team, req.student, action.SentAnswer{
		Verdict: store.Verdict(req.field("verdict")), Note: req.field("note"), About: req.field("about"),
		Sprint: req.field("sprint"), Run: run, Wording: req.field("wording"),
	})
	// Without a fragment of its own, the redirect would inherit the form's.
	return req.redirectIfOK(req.ownPath()+withSprint("?done=answer", req.sprintSlug())+"#top", err)
}

func (s *Server) apiOwnAnswers(req *request) error {
	answers, err := s.ownAnswers(req)
	return reply(req, http.StatusOK, map[string][]ownAnswer{"answers": answers}, err)
}

func (s *Server) apiAddOwnAnswer(req *request) error {
	var sent action.SentAnswer
	if err := readJSON(req, &sent); err != nil {
		return err
	}
	answer, err := s.actions.AddAnswer(req.ctx, req.team, req.student, sent)
	return reply(req, http.StatusCreated, newOwnAnswer(answer), err)
}
