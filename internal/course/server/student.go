package server

import (
	"errors"
	"net/http"
	"time"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/action"
	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/course/student"
)

// The pages behind a team's link. Each reads only req.team, which the link
// named, and shows only what a student.Team holds.

func forTeamLink(report *course.TeamReport) *student.Team {
	team := student.NewTeam(report)
	team.HideAddresses()
	return team
}

// studentPage shows the team, or the person in the path.
func (s *Server) studentPage(req *request) error {
	report, run, err := s.store.CurrentReport(req.ctx, req.team, 0)
	note, noteErr := s.unfetchedNote(req)
	if err := errors.Join(store.IgnoreNotFound(err), noteErr); err != nil {
		return err
	}
	if report == nil {
		body := note + renderHTML(req, "team-link-nothing", req.team.Name)
		return req.page(pages.Frame{Title: req.team.Name, NoReport: true}, body)
	}
	team := pages.NewTeam(forTeamLink(report), teamLinks("/t/"+req.team.Link, ""))
	home := team.URL
	if team = team.InSprint(req.sprintSlug()); team == nil {
		return errNoSprint
	}
	status := renderHTML(req, "team-link-status", struct {
		AsOf time.Time
		Home string
	}{run.EndedAt, home})
	options := pages.Options{Course: pages.Link{Text: req.course.Name}, Extra: note + status}
	if req.r.PathValue("person") == "" {
		return req.showReport(team.Name, team.Page(options))
	}
	name, found := team.PersonAt(req.r.PathValue("person"))
	if !found {
		return errNotFound
	}
	return req.showReport(name+" · "+team.Name, team.PersonPage(name, options))
}

func (s *Server) studentFile(req *request) error {
	report, _, err := s.store.CurrentReport(req.ctx, req.team, 0)
	if err != nil {
		return err
	}
	file, err := pages.TeamFile(forTeamLink(report), req.course.Name)
	if err != nil {
		return err
	}
	return req.download(course.Slug(report.Name)+".html", file)
}

// refuseAnswer gives an answer back, since teammates share the link that it came through.
func refuseAnswer(*request) error {
	return action.Errorf(http.StatusForbidden, "your answer was not saved, since your whole team has this link; "+
		"ask your instructor for your own link, and send it from there")
}
