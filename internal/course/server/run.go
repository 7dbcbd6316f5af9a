package server

import (
	"context"
	"errors"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// makeReport runs the course as it is set now, and stores the report.
func (s *Server) makeReport(ctx context.Context, run store.Run, requested []string) error {
	c, err := s.store.Course(ctx, run.Course)
	if err != nil {
		return err
	}
	options := course.Options{Weekly: c.Weekly, Clones: s.clones, Merges: map[string][]contrib.Merge{}}
	if options.Input, err = inputOf(c.CourseSettings); err != nil {
		return err
	}
	options.Input.Cache = s.courseCache(c.ID)
	options.Input.Model = s.config.NewModel(options.Input.Cache)
	if options.Input.Roster, _, err = s.loadRoster(ctx, c.ID); err != nil {
		return err
	}
	teams, err := s.store.Teams(ctx, c.ID)
	if err != nil {
		return err
	}
	// Record the clones before making them, so that a crash leaves none untracked.
	if err := s.store.AddClones(ctx, c.ID, clonesOf(teams)); err != nil {
		return err
	}
	ids := map[string]string{}
	sources := map[string]string{}
	for _, stored := range teams {
		team, err := teamOf(stored.TeamSettings)
		if err != nil {
			return err
		}
		if options.Merges[team.Name], err = s.mergesOf(ctx, stored.ID); err != nil {
			return err
		}
		options.Teams = append(options.Teams, team)
		ids[team.Name] = stored.ID
		sources[team.Name] = stored.Sources()
	}
	if options.Unchanged, err = s.unchangedTeams(ctx, run, requested); err != nil {
		return err
	}
	// Progress is only for show, so a failure to record it costs nothing.
	_ = s.store.SetProgress(ctx, run, 0, len(teams))
	options.Progress = func(p course.Progress) { _ = s.store.SetProgress(ctx, run, p.Done, p.Total) }

	s.config.Log.Info("run started", "course", c.Name, "run", run.Number, "cause", run.Cause)
	report, err := course.Run(ctx, options)
	if err != nil {
		return err
	}
	result := store.Report{Report: report, TeamIDs: ids, Sources: sources}
	if err := s.store.FinishRun(ctx, run, result, s.config.Now()); err != nil {
		return err
	}
	s.config.Log.Info("run done", "course", c.Name, "run", run.Number,
		"teams", len(report.Teams), "failed", len(report.Failed), "complete", report.Complete)
	return nil
}

// unchangedTeams returns the teams that a run for a push or a merge need not fetch.
// A team whose last report was incomplete is fetched, so that it stays marked
// for as long as its fetch fails.
func (s *Server) unchangedTeams(ctx context.Context, run store.Run, requested []string) (map[string]bool, error) {
	if run.Cause.Whole() {
		return nil, nil
	}
	last, err := s.store.LatestRun(ctx, run.Course, store.Done)
	if errors.Is(err, store.ErrNotFound) || err == nil && last.Number != run.Number-1 {
		return nil, nil // a failed run may have lost pushes
	}
	if err != nil {
		return nil, err
	}
	report, err := s.store.BriefReport(ctx, last)
	unchanged := map[string]bool{}
	for _, team := range report.Teams {
		unchanged[team.Name] = team.Complete && !slices.Contains(requested, report.TeamIDs[team.Name])
	}
	return unchanged, err
}
