package action

import (
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/dispute"
	"example.com/recount/internal/course/store"
)

// inspectTimeout is how long a page waits for a team to be counted.
const inspectTimeout = time.Minute

// inspect counts a team again, with a change to its input, for what reports do not keep: its files by writer,
// or the effect of a correction. The history is cached. It fetches only if the clones here are not as reported.
func (s *Service) inspect(
	ctx context.Context, team store.Team, reported *course.TeamReport, change func(*contrib.Input),
) (*course.TeamReport, course.Part, error) {
	ctx, cancel := context.WithTimeout(ctx, inspectTimeout)
	defer cancel()
	ctx, end := s.runner.Hold(ctx, team.Course)
	defer end()
	p, err := s.newPlan(ctx, team.Course)
	if err != nil {
		return nil, course.Part{}, err
	}
	earlier, err := s.store.EarlierWork(ctx, store.Run{Course: team.Course, Number: math.MaxInt32})
	if err != nil {
		return nil, course.Part{}, err
	}
	task := course.Task{Team: p.Teams[team.ID].Team, Handouts: earlier[team.ID].Handouts, Slots: s.runner.Slots()}
	options := p.Options
	options.Teams, options.Input.Weekly = []course.Team{task.Team}, false
	change(&options.Input)
	report, part, err := course.RunTeam(ctx, options, task)
	if report != nil && s.store.Shared() && !slices.EqualFunc(report.Repos, reported.Repos, sameHead) {
		task.Fetch = true
		report, part, err = course.RunTeam(ctx, options, task)
	}
	if report == nil || err != nil {
		// The reason is not for students, and the course's page gives it after a run.
		s.config.Log.Warn("reading a team's code", "team", team.Name, "reason", part.Failure, "error", err)
		return nil, part, Errorf(http.StatusServiceUnavailable,
			"the team's code cannot be read just now; try again in a minute")
	}
	return report, part, nil
}

func sameHead(a, b contrib.Repo) bool { return a.Head == b.Head }

// Listings returns the lines of a file, or those that are left of a commit, by writer.
func (s *Service) Listings(
	ctx context.Context, team store.Team, reported *course.TeamReport, target dispute.Target,
) ([]ledger.Listing, error) {
	report, _, err := s.inspect(ctx, team, reported, func(in *contrib.Input) {
		if in.Lines = target.Path; target.Commit != "" {
			in.Lines = "."
		}
	})
	if err != nil {
		return nil, err
	}
	return target.Lines(report.Listings), nil
}
