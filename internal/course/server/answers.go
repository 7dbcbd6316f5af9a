package server

import (
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strconv"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
)

// One answer as staff see it: beside the evidence, with their reply.

func (req *request) answerPath(a store.Answer) string {
	return req.coursePath() + "/teams/" + a.TeamID + "/answers/" + strconv.Itoa(a.Number)
}

func (s *Server) answerInPath(req *request) (store.Answer, error) {
	number, _ := strconv.Atoi(req.r.PathValue("answer")) // no answer has the number 0
	return s.actions.Answer(req.ctx, req.course.ID, req.r.PathValue("reported"), number)
}

// objection is an answer with what the team's latest report says of it.
type objection struct {
	store.Answer
	Evidence dispute.Evidence `json:"evidence"`
	// Code is the lines that it points at, by writer, unless CodeError says why not.
	Code      []ledger.Listing `json:"code"`
	CodeError string           `json:"code_error"`

	// team is zero if it was removed. report and person are nil where there is none.
	team   store.Team
	report *course.TeamReport
	person *contrib.Person
}

// objection gathers the evidence on the answer in the path, which may have outlived its team.
func (s *Server) objection(req *request) (o objection, err error) {
	id := req.r.PathValue("reported")
	if o.Answer, err = s.answerInPath(req); err != nil {
		return o, err
	}
	if o.team, err = s.store.Team(req.ctx, req.course.ID, id); err != nil {
		return o, store.IgnoreNotFound(err)
	}
	if o.report, _, err = s.store.CurrentReport(req.ctx, o.team, 0); err != nil {
		return o, store.IgnoreNotFound(err)
	}
	links, err := s.store.Students(req.ctx, id, func([]store.Student) []dispute.Holder { return nil })
	if err != nil {
		return o, err
	}
	o.person = o.report.Person(o.Person)
	if i := slices.IndexFunc(links, func(link store.Student) bool { return link.ID == o.Student }); i >= 0 {
		o.person = links[i].Holder.In(&o.report.Team)
	}
	o.Evidence = dispute.NewEvidence(&o.report.Team, o.Target, o.person)
	if o.Target == (dispute.Target{}) {
		return o, nil
	}
	o.Code, err = s.actions.Listings(req.ctx, o.team, o.report, o.Target)
	var unreadable *action.Error
	if errors.As(err, &unreadable) {
		o.CodeError, err = unreadable.Sentence(), nil
	}
	return o, err
}

func (s *Server) answerPage(req *request) error {
	o, err := s.objection(req)
	if err != nil {
		return err
	}
	page := struct {
		objection
		Self, TeamPath, PersonURL string
		Limit                     int
		Objector                  *contrib.Person
		Form                      *correctionForm
		Settled                   store.Correction
		Progress, Lines, Ledger   template.HTML
	}{objection: o, Self: req.answerPath(o.Answer), Limit: action.MaxNoteChars, Objector: o.person}
	page.TeamPath = req.coursePath() + "/teams/" + o.TeamID
	corrections, err := s.store.Corrections(req.ctx, o.TeamID)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(corrections, func(c store.Correction) bool { return c.ID == o.Correction }); i >= 0 {
		page.Settled = corrections[i]
	}
	if page.Progress, err = s.progress(req); err != nil {
		return err
	}
	if o.report != nil {
		team := pages.NewInstructorTeam(o.report, teamLinks(page.TeamPath, ""))
		var code []student.Code
		for _, listing := range o.Code {
			code = append(code, student.NewCodeForStaff(listing))
		}
		page.Lines = team.Code(code)
		page.Form = &correctionForm{Action: page.Self + "/correction", Target: o.Target, Report: o.report}
		if o.person != nil {
			page.PersonURL, page.Ledger = team.PersonURL(o.person.Name), team.Ledger(o.person.Name)
		}
	}
	return req.showReport(o.Person+" · Answers", renderHTML(req, "answer", page))
}

func (s *Server) replyInPath(req *request, reply string) (store.Answer, error) {
	answer, err := s.answerInPath(req)
	if err != nil {
		return answer, err
	}
	return s.actions.SetReply(req.ctx, req.staff, answer, reply)
}

func (s *Server) postReply(req *request) error {
	answer, err := s.replyInPath(req, req.field("reply"))
	return req.redirectIfOK(req.answerPath(answer)+"?done=reply", err)
}

func (s *Server) apiAnswer(req *request) error {
	o, err := s.objection(req)
	return reply(req, http.StatusOK, o, err)
}

func (s *Server) apiReply(req *request) error {
	var body struct {
		Reply string `json:"reply"`
	}
	if err := readJSON(req, &body); err != nil {
		return err
	}
	answer, err := s.replyInPath(req, body.Reply)
	return reply(req, http.StatusOK, answer, err)
}
