package server

import (
	"errors"
	"html/template"
	"slices"
	"strconv"

	"example.com/recount/internal/course/pages"
	"example.com/recount/internal/course/store"
)

// The instructor's pages that show reports. ?run= picks an earlier one.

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

func (s *Server) reportStatus(req *request, run store.Run) (reportStatus, error) {
	latest, err := s.store.LatestRun(req.ctx, req.course.ID, store.Done)
	progress, progressErr := s.progress(req)
	status := reportStatus{Run: run, Newer: latest.Number > run.Number, Progress: progress}
	return status, errors.Join(store.IgnoreNotFound(err), progressErr)
}

// runQuery returns the query string that keeps links on an earlier report, or "" on the latest.
func (req *request) runQuery(run store.Run) string {
	if req.r.URL.Query().Get("run") == "" {
		return ""
	}
	return "?run=" + strconv.Itoa(run.Number)
}

func teamLinks(path, query string) pages.TeamLinks {
	return pages.TeamLinks{
		Team:   path + query,
		Person: func(slug string) string { return path + "/people/" + slug + query },
		Sprint: func(slug string) pages.TeamLinks { return teamLinks(path, withSprint(query, slug)) },
	}
}

func (s *Server) coursePage(req *request) error {
	wanted := req.r.URL.Query().Get("run")
	run, err := s.run(req, wanted)
	if wanted == "" {
		err = store.IgnoreNotFound(err)
	}
	if err != nil {
		return err
	}
	status, err := s.reportStatus(req, run)
	if err != nil {
		return err
	}
	report, err := s.reportSoFar(req, run)
	if err != nil {
		return err
	}
	if run.Number == 0 && len(report.Teams) == 0 {
		return show(req, req.course.Name, "no-report", status.Progress)
	}
	sprint, err := req.wantedSprint(report.Report)
	if err != nil {
		return err
	}
	return req.showReport(req.course.Name, pages.Course(report.Report, pages.CourseOptions{
		Title: req.course.Name, Extra: renderHTML(req, "report-status", status),
		Sprint:    sprint,
		SprintURL: func(slug string) string { return req.coursePath() + withSprint(req.runQuery(run), slug) },
		Links: func(team string) pages.TeamLinks {
			return teamLinks(req.coursePath()+"/teams/"+report.TeamIDs[team], req.runQuery(run))
		},
	}))
}

// teamPage shows a team, or the person in the path.
func (s *Server) teamPage(req *request) error {
	id := req.r.PathValue("reported")
	number, _ := strconv.Atoi(req.r.URL.Query().Get("run"))
	report, run, err := s.store.TeamReport(req.ctx, req.course.ID, id, number)
	if err != nil {
		return err
	}
	status, err := s.reportStatus(req, run)
	answers, answersErr := s.store.Answers(req.ctx, req.course.ID, id)
	current, teamErr := s.store.Team(req.ctx, req.course.ID, id)
	if err := errors.Join(err, answersErr, store.IgnoreNotFound(teamErr)); err != nil {
		return err
	}
	status.Team = current.ID
	status.Answers = slices.DeleteFunc(answers, func(a store.Answer) bool { return a.Superseded && !a.Open() })
	team := pages.NewInstructorTeam(report, teamLinks(req.coursePath()+"/teams/"+id, req.runQuery(run)))
	if team = team.InSprint(req.sprintSlug()); team == nil {
		return errNoSprint
	}
	if team.SprintName() != "" {
		status.Answers = answersOn(team.SprintName(), status.Answers)
	}
	courseURL := req.coursePath() + withSprint(req.runQuery(run), req.sprintSlug())
	options := pages.Options{Course: pages.Link{Text: req.course.Name, URL: courseURL}}
	if req.r.PathValue("person") == "" {
		options.Extra = renderHTML(req, "team-status", status)
		return req.showReport(report.Name, team.Page(options))
	}
	name, found := team.PersonAt(req.r.PathValue("person"))
	if !found {
		return errNotFound
	}
	status.Answers = slices.DeleteFunc(status.Answers, func(a store.Answer) bool { return a.Person != name })
	options.Extra = renderHTML(req, "person-status", status)
	return req.showReport(name+" · "+report.Name, team.PersonPage(name, options))
}

func (s *Server) runsPage(req *request) error {
	runs, err := s.runs(req)
	progress, progressErr := s.progress(req)
	if err := errors.Join(err, progressErr); err != nil {
		return err
	}
	older := 0
	if len(runs) > 0 && runs[len(runs)-1].Number > 1 {
		older = runs[len(runs)-1].Number
	}
	return show(req, "History · "+req.course.Name, "runs", struct {
		Runs     []store.Run
		Older    int
		Progress template.HTML
	}{runs, older, progress})
}

func (s *Server) answersPage(req *request) error {
	answers, err := s.store.Answers(req.ctx, req.course.ID, "")
	if err != nil {
		return err
	}
	// Objections that wait for a reply come first.
	open := slices.DeleteFunc(slices.Clone(answers), func(a store.Answer) bool { return !a.Open() })
	answers = append(open, slices.DeleteFunc(answers, store.Answer.Open)...)
	return show(req, "Answers · "+req.course.Name, "answers", struct {
		answerList
		Sprints []talliedSprint
	}{answerList{store.NewTally(answers), answers}, tallySprints(req.course.Sprints, answers)})
}
