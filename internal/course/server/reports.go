package server

import (
	"errors"
	"html/template"
	"math"
	"net/http"
	"slices"
	"strconv"

	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
)

// The instructor's pages that show reports. ?run= picks an earlier one.

// progress returns the banner on a run that is under way or has just failed, if any.
func (s *Server) progress(x *exchange) (template.HTML, error) {
	runs, err := s.store.Runs(x.ctx, x.course.ID, math.MaxInt32, 2)
	if err != nil || len(runs) == 0 {
		return "", err
	}
	if len(runs) == 2 && runs[1].State == store.Running {
		runs = runs[1:]
	}
	return part(x, "progress", runs[0]), nil
}

// progressPart is polled by a page that shows the banner, until the run that
// it follows has ended.
func (s *Server) progressPart(x *exchange) error {
	run, err := s.run(x, x.r.URL.Query().Get("run"))
	if err != nil {
		return err
	}
	return x.write(http.StatusOK, "text/html; charset=utf-8", []byte(part(x, "progress", run)))
}

// reportStatus says which report a page shows.
type reportStatus struct {
	Run store.Run
	// Newer is true when a later run has made a report.
	Newer    bool
	Progress template.HTML
	// Team and Answers are for a team's page.
	Team    string
	Answers []store.Answer
}

func (s *Server) reportStatus(x *exchange, run store.Run) (reportStatus, error) {
	latest, err := s.store.LatestRun(x.ctx, x.course.ID, store.Done)
	progress, progressErr := s.progress(x)
	return reportStatus{Run: run, Newer: latest.Number > run.Number, Progress: progress}, errors.Join(optional(err), progressErr)
}

// runQuery keeps a reader of an earlier report within it.
func (x *exchange) runQuery(run store.Run) string {
	if x.r.URL.Query().Get("run") == "" {
		return ""
	}
	return "?run=" + strconv.Itoa(run.Number)
}

func teamLinks(path, query string) pages.TeamLinks {
	return pages.TeamLinks{Team: path + query, Person: func(slug string) string { return path + "/people/" + slug + query }}
}

func (s *Server) coursePage(x *exchange) error {
	wanted := x.r.URL.Query().Get("run")
	run, err := s.run(x, wanted)
	if wanted == "" {
		err = optional(err)
	}
	if err != nil {
		return err
	}
	status, err := s.reportStatus(x, run)
	if err != nil {
		return err
	}
	if run.Number == 0 {
		return show(x, x.course.Name, "no-report", status.Progress)
	}
	report, err := s.store.BriefReport(x.ctx, run)
	if err != nil {
		return err
	}
	return x.showReport(x.course.Name, pages.Course(report.Report, pages.CourseOptions{
		Title: x.course.Name, Extra: part(x, "report-status", status),
		Links: func(team string) pages.TeamLinks {
			return teamLinks(x.coursePath()+"/teams/"+report.TeamIDs[team], x.runQuery(run))
		},
	}))
}

// teamPage shows a team, or the person in the path.
func (s *Server) teamPage(x *exchange) error {
	id := x.r.PathValue("reported")
	number, _ := strconv.Atoi(x.r.URL.Query().Get("run"))
	report, run, err := s.store.TeamReport(x.ctx, x.course.ID, id, number)
	if err != nil {
		return err
	}
	status, err := s.reportStatus(x, run)
	answers, answersErr := s.store.Answers(x.ctx, x.course.ID, id)
	current, teamErr := s.store.Team(x.ctx, x.course.ID, id)
	if err := errors.Join(err, answersErr, optional(teamErr)); err != nil {
		return err
	}
	status.Team, status.Answers = current.ID, slices.DeleteFunc(answers, func(a store.Answer) bool { return a.Superseded })
	team := pages.NewInstructorTeam(report, teamLinks(x.coursePath()+"/teams/"+id, x.runQuery(run)))
	options := pages.Options{Course: pages.Link{Text: x.course.Name, URL: x.coursePath() + x.runQuery(run)}}
	if x.r.PathValue("person") == "" {
		options.Extra = part(x, "team-status", status)
		return x.showReport(report.Name, team.Page(options))
	}
	name, found := team.PersonAt(x.r.PathValue("person"))
	if !found {
		return errNoPage
	}
	status.Answers = slices.DeleteFunc(status.Answers, func(a store.Answer) bool { return a.Person != name })
	options.Extra = part(x, "person-status", status)
	return x.showReport(name+" · "+report.Name, team.PersonPage(name, options))
}

func (s *Server) runsPage(x *exchange) error {
	runs, err := s.runs(x)
	progress, progressErr := s.progress(x)
	if err := errors.Join(err, progressErr); err != nil {
		return err
	}
	older := 0
	if len(runs) > 0 && runs[len(runs)-1].Number > 1 {
		older = runs[len(runs)-1].Number
	}
	return show(x, "History · "+x.course.Name, "runs", struct {
		Runs     []store.Run
		Older    int
		Progress template.HTML
	}{runs, older, progress})
}

func (s *Server) answersPage(x *exchange) error {
	answers, err := s.store.Answers(x.ctx, x.course.ID, "")
	if err != nil {
		return err
	}
	return show(x, "Answers · "+x.course.Name, "answers", answerList{store.NewTally(answers), answers})
}
