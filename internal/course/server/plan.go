package server

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// plan is a course as it was set when this process first worked on a run. The run's jobs here share it,
// and so share the model's limit on concurrency.
type plan struct {
	name    string
	options course.Options
	// ids is parallel to options.Teams, and teams holds them by id.
	ids   []string
	teams map[string]plannedTeam
	// wording is a digest of all that shapes the model's wording, besides the facts.
	wording string
}

type plannedTeam struct {
	course.Team
	sources string
}

func (s *Server) planOf(ctx context.Context, run store.Run) (*plan, error) {
	key := runKey{run.Course, run.Number}
	if known, ok := s.plans.Load(key); ok {
		return known.(*plan), nil
	}
	made, err := s.newPlan(ctx, run.Course)
	if err != nil {
		return nil, err
	}
	known, _ := s.plans.LoadOrStore(key, made)
	return known.(*plan), nil
}

func (s *Server) newPlan(ctx context.Context, courseID string) (*plan, error) {
	c, err := s.store.Course(ctx, courseID)
	if err != nil {
		return nil, err
	}
	options := course.Options{Clones: s.clones, Merges: map[string][]contrib.Merge{}}
	if options.Input, err = inputOf(c.CourseSettings); err != nil {
		return nil, err
	}
	options.Input.Cache = s.courseCache(c.ID)
	options.Input.Model = s.config.NewModel(options.Input.Cache)
	if options.Input.Roster, _, err = s.loadRoster(ctx, c.ID); err != nil {
		return nil, err
	}
	teams, err := s.store.Teams(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	// Record the clones before making them, so that a crash leaves none untracked.
	if err := s.store.AddClones(ctx, c.ID, clonesOf(teams)); err != nil {
		return nil, err
	}
	p := &plan{name: c.Name, teams: map[string]plannedTeam{}}
	for _, stored := range teams {
		team, err := teamOf(stored.TeamSettings)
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
		p.ids = append(p.ids, stored.ID)
		p.teams[stored.ID] = plannedTeam{team, stored.Sources()}
	}
	p.options = options
	if options.Input.Model == nil {
		return p, nil
	}
	model := options.Input.Model.Settings()
	settings, err := json.Marshal(c.CourseSettings, json.Deterministic(true))
	p.wording = cache.Key(string(settings), model.Provider, model.Model, model.FastModel, fmt.Sprint(model.Verify))
	return p, err
}
