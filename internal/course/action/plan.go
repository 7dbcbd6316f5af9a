package action

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/runner"
)

// planForRun is newPlan for the runner, which fails a run for settings that can no longer be used.
func (s *Service) planForRun(ctx context.Context, courseID string) (*runner.Plan, error) {
	p, err := s.newPlan(ctx, courseID)
	var rejection *Error
	if errors.As(err, &rejection) {
		return nil, runner.Refusal(rejection.Message)
	}
	return p, err
}

// newPlan reads a course as it is set now.
func (s *Service) newPlan(ctx context.Context, courseID string) (*runner.Plan, error) {
	c, err := s.store.Course(ctx, courseID)
	if err != nil {
		return nil, err
	}
	options := course.Options{Clones: s.runner.Clones(), Merges: map[string][]contrib.Merge{}}
	if options.Input, err = inputOf(c.CourseSettings); err != nil {
		return nil, err
	}
	options.Input.Cache = s.runner.CourseCache(c.ID)
	options.Input.Model = s.config.NewModel(options.Input.Cache)
	if options.Input.Roster, _, err = s.Roster(ctx, c.ID); err != nil {
		return nil, err
	}
	teams, err := s.store.Teams(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	// Record the clones before making them, so that a crash leaves none untracked.
	if err := s.store.AddClones(ctx, c.ID, runner.ClonesOf(teams)); err != nil {
		return nil, err
	}
	p := &runner.Plan{Name: c.Name, Teams: map[string]runner.Team{}}
	for _, stored := range teams {
		team, err := TeamOf(stored.TeamSettings)
		if err != nil {
			return nil, err
		}
		if options.Merges[team.Name], err = s.mergesOf(ctx, stored.ID); err != nil {
			return nil, err
		}
		corrections, err := s.correctionsOf(ctx, stored)
		if err != nil {
			return nil, err
		}
		options.Input.Corrections = append(options.Input.Corrections, corrections...)
		options.Teams = append(options.Teams, team)
		p.IDs = append(p.IDs, stored.ID)
		p.Teams[stored.ID] = runner.Team{Team: team, Sources: stored.Sources()}
	}
	p.Options = options
	if options.Input.Model == nil {
		return p, nil
	}
	model := options.Input.Model.Settings()
	settings, err := json.Marshal(c.CourseSettings, json.Deterministic(true))
	p.Wording = cache.Key(string(settings), model.Provider, model.Model, model.FastModel, fmt.Sprint(model.Verify))
	return p, err
}
