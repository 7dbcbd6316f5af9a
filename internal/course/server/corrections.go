package server

import (
	"net/http"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
)

// correctionForm fills in the form for any correction.
type correctionForm struct {
	Action string
	dispute.Target
	Report *course.TeamReport
}

// decision reads a correction's form. The button of a remedy gives its part in the query.
func (req *request) decision() action.Decision {
	form := req.r.Form
	d := action.Decision{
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
	_, err := s.actions.Correct(req.ctx, req.staff, req.team, req.decision())
	return req.redirectIfOK(req.teamPath()+"/edit?done=correction", err)
}

// postSettlement makes the correction that the answer in the path asks for.
func (s *Server) postSettlement(req *request) error {
	answer, err := s.answerInPath(req)
	if err == nil {
		req.team, err = s.store.Team(req.ctx, req.course.ID, answer.TeamID)
	}
	if err == nil {
		d := req.decision()
		d.Answer = answer.Number
		_, err = s.actions.Correct(req.ctx, req.staff, req.team, d)
	}
	return req.redirectIfOK(req.answerPath(answer)+"?done=correction", err)
}

func (s *Server) undoInPath(req *request) error {
	return s.actions.UndoCorrection(req.ctx, req.team, req.r.PathValue("correction"))
}

func (s *Server) postUndoCorrection(req *request) error {
	return req.redirectIfOK(req.teamPath()+"/edit?done=undone", s.undoInPath(req))
}

func (s *Server) apiCorrections(req *request) error {
	corrections, err := s.store.Corrections(req.ctx, req.team.ID)
	return reply(req, http.StatusOK, map[string][]store.Correction{"corrections": corrections}, err)
}

func (s *Server) apiCorrect(req *request) error {
	var d action.Decision
	if err := readJSON(req, &d); err != nil {
		return err
	}
	made, err := s.actions.Correct(req.ctx, req.staff, req.team, d)
	return reply(req, http.StatusCreated, made, err)
}

func (s *Server) apiUndoCorrection(req *request) error { return noContent(req, s.undoInPath(req)) }
