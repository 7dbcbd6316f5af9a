package server

import (
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
	"example.com/recount/internal/text"
)

// One answer as staff see it: beside the evidence, with their reply.

func (req *request) answerPath(a store.Answer) string {
	return req.coursePath() + "/teams/" + a.TeamID + "/answers/" + strconv.Itoa(a.Number)
}

// answer returns one of a team's answers, by its number.
func (s *Server) answer(req *request, team, number string) (store.Answer, error) {
	answers, err := s.store.Answers(req.ctx, req.course.ID, team)
	if err != nil {
		return store.Answer{}, err
	}
	i := slices.IndexFunc(answers, func(a store.Answer) bool { return strconv.Itoa(a.Number) == number })
	if i < 0 {
		return store.Answer{}, errNotFound
	}
	return answers[i], nil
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
	if o.Answer, err = s.answer(req, id, req.r.PathValue("answer")); err != nil {
		return o, err
	}
	if o.team, err = s.store.Team(req.ctx, req.course.ID, id); err != nil {
		return o, ignoreNotFound(err)
	}
	if o.report, _, err = s.store.CurrentReport(req.ctx, o.team, 0); err != nil {
		return o, ignoreNotFound(err)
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
	o.Code, err = s.listings(req, o.team, o.report, o.Target)
	var unreadable *httpError
	if errors.As(err, &unreadable) {
		o.CodeError, err = unreadable.sentence(), nil
	}
	return o, err
}

// listings returns the lines of a file, or those that are left of a commit, by writer.
func (s *Server) listings(
	req *request, team store.Team, reported *course.TeamReport, target dispute.Target,
) ([]ledger.Listing, error) {
	report, _, err := s.inspect(req.ctx, team, reported, func(in *contrib.Input) {
		if in.Lines = target.Path; target.Commit != "" {
			in.Lines = "."
		}
	})
	if err != nil {
		return nil, err
	}
	return target.Lines(report.Listings), nil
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
	}{objection: o, Self: req.answerPath(o.Answer), Limit: maxNoteChars, Objector: o.person}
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

func cleanReply(reply string) (string, error) {
	if reply = text.Printable(reply); utf8.RuneCountInString(reply) > maxNoteChars {
		return "", badRequest("a reply may have up to %s; shorten it", text.Count(maxNoteChars, "character"))
	}
	return reply, nil
}

// setReply adds or replaces the reply to the answer in the path.
func (s *Server) setReply(req *request, reply string) (store.Answer, error) {
	answer, err := s.answer(req, req.r.PathValue("reported"), req.r.PathValue("answer"))
	if err == nil {
		answer.Reply, err = cleanReply(reply)
	}
	switch {
	case err != nil:
		return answer, err
	case answer.Student == "":
		return answer, badRequest("this answer came through the team's link, so no student would see a reply")
	case text.OneLine(answer.Reply) == "":
		return answer, badRequest("write a reply for the student")
	}
	answer.RepliedBy, answer.RepliedAt = req.actor(), s.config.Now().UTC().Truncate(time.Millisecond)
	return answer, s.store.SetReply(req.ctx, answer)
}

func (s *Server) postReply(req *request) error {
	answer, err := s.setReply(req, req.field("reply"))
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
	answer, err := s.setReply(req, body.Reply)
	return reply(req, http.StatusOK, answer, err)
}
