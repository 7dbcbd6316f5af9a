package server

import (
	"fmt"
	"html/template"
	"math"
	"math/bits"
	"net/http"
	"slices"

	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
	"example.com/recount/internal/text"
)

// What the instructor sees of a run that has not made its report, and how it is stopped.

type runProgress struct {
	store.Run
	// Waiting names the teams that are not counted yet.
	Waiting string
	// First is true if the course has no report yet.
	First bool
}

// Shown changes when a page that follows the run has enough news to be loaded again: as
// the number of counted teams doubles, and when the facts are final.
func (p runProgress) Shown() string {
	if p.State == store.Wording {
		return string(p.State)
	}
	return fmt.Sprint(bits.Len(uint(p.TeamsDone)))
}

// currentRun returns the run that the course's pages speak of: the one under way, or else the last. It may be zero.
func (s *Server) currentRun(req *request) (store.Run, error) {
	runs, err := s.store.Runs(req.ctx, req.course.ID, math.MaxInt32, 2)
	if len(runs) == 0 {
		return store.Run{}, err
	}
	if len(runs) == 2 && runs[1].State == store.Running {
		return runs[1], err
	}
	return runs[0], err
}

// progress returns the banner on a run that is under way, or has just failed or been stopped, if any.
func (s *Server) progress(req *request) (template.HTML, error) {
	run, err := s.currentRun(req)
	if err != nil || run.Number == 0 || run.State == store.Done {
		return "", err
	}
	progress, err := s.progressOf(req, run)
	return renderHTML(req, "progress", progress), err
}

func (s *Server) progressOf(req *request, run store.Run) (runProgress, error) {
	waiting, err := s.store.Counting(req.ctx, run)
	if err != nil {
		return runProgress{}, err
	}
	latest, err := s.store.LatestRun(req.ctx, run.Course, store.Done)
	return runProgress{Run: run, Waiting: text.ListSome(waiting, 3), First: latest.Number == 0}, store.IgnoreNotFound(err)
}

// progressFragment is polled by a page that shows the banner. An answer without one has the page loaded again.
func (s *Server) progressFragment(req *request) error {
	query := req.r.URL.Query()
	run, err := s.run(req, query.Get("run"))
	if err != nil {
		return err
	}
	progress, err := s.progressOf(req, run)
	if err != nil {
		return err
	}
	var banner template.HTML
	if !query.Has("shown") || query.Get("shown") == progress.Shown() {
		banner = renderHTML(req, "progress", progress)
	}
	return req.write(http.StatusOK, "text/html; charset=utf-8", []byte(banner))
}

// reportSoFar returns the brief report of a run, which may be zero. Unless the page asks for
// that run by its number, the teams that a later run has counted take the place of their earlier selves.
func (s *Server) reportSoFar(req *request, run store.Run) (report store.Report, err error) {
	report = store.Report{Report: &course.Report{}, TeamIDs: map[string]string{}}
	if run.Number != 0 {
		if report, err = s.store.BriefReport(req.ctx, run); err != nil || req.r.URL.Query().Get("run") != "" {
			return report, err
		}
	}
	current, err := s.currentRun(req)
	if err != nil || current.Number <= run.Number {
		return report, err
	}
	counted, err := s.store.BriefTeams(req.ctx, current)
	if err != nil || len(counted.Teams) == 0 {
		return report, err
	}
	replaced := map[string]bool{}
	for _, id := range counted.TeamIDs {
		replaced[id] = true
	}
	report.Teams = slices.DeleteFunc(report.Teams, func(team course.TeamReport) bool {
		return replaced[report.TeamIDs[team.Name]] || counted.TeamIDs[team.Name] != ""
	})
	report.Failed = slices.DeleteFunc(report.Failed, func(f course.Failure) bool { return counted.TeamIDs[f.Name] != "" })
	report.Absent = slices.DeleteFunc(report.Absent, func(a course.Absentee) bool {
		return a.TeamFailed && counted.TeamIDs[a.Team] != ""
	})
	report.Teams = append(report.Teams, counted.Teams...)
	slices.SortFunc(report.Teams, func(a, b course.TeamReport) int { return course.CompareNames(a.Name, b.Name) })
	for name, id := range counted.TeamIDs {
		report.TeamIDs[name] = id
	}
	return report, nil
}

// unfetchedNote tells students if their repositories could not be fetched. It
// does not give git's reason, which may name the server's accounts and paths.
func (s *Server) unfetchedNote(req *request) (template.HTML, error) {
	unfetched, err := s.store.Unfetched(req.ctx, req.team)
	if err != nil || !unfetched {
		return "", err
	}
	return renderHTML(req, "unfetched", ""), nil
}

func (s *Server) postStop(req *request) error {
	run, err := s.stopRun(req)
	if err == nil && run.State == store.Done { // only the wording was left, so no banner says that it was stopped
		return req.redirect(req.coursePath() + "?done=stopped")
	}
	return req.redirectIfOK(req.coursePath(), err)
}

func (s *Server) apiStop(req *request) error {
	run, err := s.stopRun(req)
	return reply(req, http.StatusOK, run, err)
}

func (s *Server) stopRun(req *request) (store.Run, error) {
	run, err := s.run(req, req.r.PathValue("run"))
	if err != nil {
		return run, err
	}
	return s.runner.Stop(req.ctx, run)
}
