package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

// upheldReason is the reason for a correction that settles an answer and gives none. The whole team reads
// the reason, so it is never taken from the student's note or from the reply.
const upheldReason = "An objection was checked against the history, and upheld."

// decision is a correction as a form or the API gives it.
type decision struct {
	dispute.Target
	// Credit is empty for nobody, and nil if it was not given.
	Credit  []string `json:"credit"`
	Confirm bool     `json:"confirm"`
	Include bool     `json:"include"`
	Reason  string   `json:"reason"`
	// Answer is the number of the team's answer that it settles, or 0. Reply goes to that student.
	Answer int    `json:"answer"`
	Reply  string `json:"reply"`
}

// correctionForm fills in the form for any correction.
type correctionForm struct {
	Action string
	dispute.Target
	Report *course.TeamReport
}

// correct stores a correction of req.team, and refreshes the report.
func (s *Server) correct(req *request, d decision) (made store.Correction, err error) {
	report, _, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if errors.Is(err, store.ErrNotFound) {
		return made, badRequest("the team has no report yet; run the course first")
	}
	if err == nil {
		err = s.completeFromAnswer(req, &d)
	}
	if err != nil {
		return made, err
	}
	if d.Credit == nil && !d.Confirm && !d.Include {
		return made, badRequest("say who gets the credit, or confirm the work, or make its files count")
	}
	made = store.Correction{Answer: d.Answer, CreatedAt: s.config.Now(), Correction: correction.Correction{
		Repo: d.Repo, Commit: strings.ToLower(d.Commit), Path: d.Path, Confirm: d.Confirm || d.Credit == nil,
		Include: d.Include, Reason: text.Printable(d.Reason), By: req.actor(), Team: req.team.Name,
	}}
	for _, name := range d.Credit {
		made.Credit = append(made.Credit, dispute.Spelling(&report.Team, name))
	}
	if err := made.Check(); err != nil {
		return made, badRequest("%v", err)
	}
	applied, err := s.tryCorrection(req, report, made.Correction)
	if err != nil {
		return made, err
	}
	made.Commit, made.Text = applied.Commit, applied.Text
	made, err = s.store.AddCorrection(req.ctx, req.team.ID, made, d.Reply)
	if err == nil {
		_, err = s.runner.Request(req.ctx, req.course.ID, store.Corrected, req.team.ID)
	}
	if errors.Is(err, store.ErrAlreadyCorrected) {
		err = errAlreadyCorrected
	}
	return made, err
}

var errAlreadyCorrected = httpErrorf(http.StatusConflict, "this answer has a correction already; undo that one first")

// completeFromAnswer gives a decision that settles an answer that answer's target, unless it has its own.
func (s *Server) completeFromAnswer(req *request, d *decision) error {
	if d.Answer == 0 && d.Reply != "" {
		return badRequest("a reply needs the number of the answer that it is to")
	}
	if d.Answer == 0 {
		return nil
	}
	answer, err := s.answer(req, req.team.ID, strconv.Itoa(d.Answer))
	switch {
	case errors.Is(err, errNotFound):
		return badRequest("the team has no answer %d", d.Answer)
	case err != nil:
		return err
	case answer.Correction != "":
		return errAlreadyCorrected
	case d.Commit == "" && d.Path == "":
		d.Target = answer.Target
	}
	d.Reason = cmp.Or(d.Reason, upheldReason)
	d.Reply, err = cleanReply(d.Reply)
	return err
}

// tryCorrection counts the team with a correction, and refuses one that would move nothing.
func (s *Server) tryCorrection(
	req *request, reported *course.TeamReport, c correction.Correction,
) (applied correction.Applied, err error) {
	var index int
	report, part, err := s.inspect(req.ctx, req.team, reported, func(in *contrib.Input) {
		index = len(in.Corrections)
		in.Corrections = append(in.Corrections, c)
	})
	if err != nil {
		return applied, err
	}
	i := slices.IndexFunc(part.Corrections, func(outcome correction.Outcome) bool { return outcome.Index == index })
	switch {
	case i < 0:
		reason := strings.TrimSuffix(c.Unmatched(), ", or remove the correction")
		return applied, badRequest("nothing was corrected: %s", reason)
	case part.Corrections[i].Problem != "":
		return applied, badRequest("nothing was corrected: %s", part.Corrections[i].Problem)
	case len(report.Corrections) > 0:
		applied = report.Corrections[len(report.Corrections)-1]
	}
	if applied.Lines == 0 || applied.Path != c.Path || !strings.HasPrefix(applied.Commit, c.Commit) ||
		c.Commit == "" && applied.Commit != "" {
		return applied, badRequest("nothing was corrected: %s", c.Idle())
	}
	return applied, nil
}

func (s *Server) undoCorrection(req *request) error {
	err := s.store.DeleteCorrection(req.ctx, req.team.ID, req.r.PathValue("correction"))
	if err == nil {
		_, err = s.runner.Request(req.ctx, req.course.ID, store.Corrected, req.team.ID)
	}
	return err
}

// correctionsOf returns a team's corrections as a run takes them.
func (s *Server) correctionsOf(ctx context.Context, team store.Team) (all []correction.Correction, err error) {
	stored, err := s.store.Corrections(ctx, team.ID)
	for _, c := range stored {
		c.Team = team.Name // it may have been renamed
		all = append(all, c.Correction)
	}
	return all, err
}

// decision reads a correction's form. The button of a remedy gives its part in the query.
func (req *request) decision() decision {
	form := req.r.Form
	d := decision{
		Target: dispute.Target{Repo: req.field("repo"), Commit: req.field("commit"), Path: req.field("path")},
		Credit: form["credit"], Confirm: form.Get("kind") == "confirm", Include: form.Get("include") == "true",
		Reason: req.field("reason"), Reply: req.field("reply"),
	}
	if form.Get("kind") == "nobody" && d.Credit == nil {
		d.Credit = []string{}
	}
	return d
}

func (s *Server) postCorrection(req *request) error {
	_, err := s.correct(req, req.decision())
	return req.redirectIfOK(req.teamPath()+"/edit?done=correction", err)
}

// postSettlement makes the correction that the answer in the path asks for.
func (s *Server) postSettlement(req *request) error {
	answer, err := s.answer(req, req.r.PathValue("reported"), req.r.PathValue("answer"))
	if err == nil {
		req.team, err = s.store.Team(req.ctx, req.course.ID, answer.TeamID)
	}
	if err == nil {
		d := req.decision()
		d.Answer = answer.Number
		_, err = s.correct(req, d)
	}
	return req.redirectIfOK(req.answerPath(answer)+"?done=correction", err)
}

func (s *Server) postUndoCorrection(req *request) error {
	return req.redirectIfOK(req.teamPath()+"/edit?done=undone", s.undoCorrection(req))
}

func (s *Server) apiCorrections(req *request) error {
	corrections, err := s.store.Corrections(req.ctx, req.team.ID)
	return reply(req, http.StatusOK, map[string][]store.Correction{"corrections": corrections}, err)
}

func (s *Server) apiCorrect(req *request) error {
	var d decision
	if err := readJSON(req, &d); err != nil {
		return err
	}
	made, err := s.correct(req, d)
	return reply(req, http.StatusCreated, made, err)
}

func (s *Server) apiUndoCorrection(req *request) error { return noContent(req, s.undoCorrection(req)) }
