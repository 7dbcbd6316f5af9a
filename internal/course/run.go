package course

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/analysis"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/handout"
	"example.com/recount/internal/contrib/narrate"
	"example.com/recount/internal/report"
)

// parallelFetches keeps a slow network busy without tripping a forge's limits.
const parallelFetches = 8

// Options describe one run.
type Options struct {
	Teams []Team
	// Input holds what all teams share. Its Name and Repos are not used, and
	// its Model gives each team a budget of its own.
	Input contrib.Input
	// Merges holds each team's, by its name.
	Merges map[string][]contrib.Merge
	Clones *Clones
	// Unchanged names teams whose earlier clones need no fetch.
	Unchanged map[string]bool
	// Progress, if set, is called as each team ends, never concurrently.
	Progress func(Progress)
}

// Progress says that a team has ended.
type Progress struct {
	Done, Total int
	Team        string
	// Err is why nothing of the team could be read.
	Err error
}

// Run reports on every team. One that fails is listed in the report, and the
// others finish. The only error is that of ctx.
func Run(ctx context.Context, options Options) (*Report, error) {
	analyses := runtime.GOMAXPROCS(0) + 1
	if options.Input.Model != nil && !options.Input.Model.DryRun() {
		analyses = max(analyses, options.Input.Model.Settings().Concurrency)
	}
	options.Input.Model = options.Input.Model.NewRun()
	ctx, clones := options.Clones.use(ctx)
	defer clones.release()
	run := runner{
		Options:       options,
		clones:        clones,
		fetchSlots:    make(chan struct{}, parallelFetches),
		analysisSlots: make(chan struct{}, analyses),
		corrections:   make([][]correction.Outcome, len(options.Input.Corrections)),
	}
	teams := make([]TeamReport, len(options.Teams))
	failures := make([]error, len(options.Teams))
	inputs := make([]contrib.Input, len(options.Teams))
	holdings := make([]handout.Holdings, len(options.Teams))
	// What one team was handed shows only in the others, so all are read before any is counted.
	err := eachTeam(ctx, len(teams), parallelFetches+analyses, func(i int) {
		inputs[i], holdings[i], failures[i] = run.readHealing(ctx, options.Teams[i], &teams[i])
	})
	if err != nil {
		return nil, err
	}
	handouts := handout.Find(holdings)
	err = eachTeam(ctx, len(teams), analyses, func(i int) {
		if failures[i] == nil {
			inputs[i].Handouts, inputs[i].Opened = handouts[i], holdings[i].Opened
			failures[i] = run.countHealing(ctx, options.Teams[i], inputs[i], &teams[i])
		}
		if ctx.Err() == nil {
			run.ended(options.Teams[i].Name, failures[i])
		}
	})
	if err != nil {
		return nil, err
	}
	result := newReport(options, teams, failures)
	run.noteUnapplied(result)
	return result, nil
}

// eachTeam calls work with each team's index, for up to limit teams at once, until ctx ends.
func eachTeam(ctx context.Context, teams, limit int, work func(i int)) error {
	var group errgroup.Group
	group.SetLimit(limit)
	for i := range teams {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(i)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// newReport takes the report or the error of each of options.Teams.
func newReport(options Options, teams []TeamReport, failures []error) *Report {
	result := &Report{Header: report.NewHeader("contrib"), Model: options.Input.Model.Usage(), Notice: contrib.Notice}
	noteUnknownStarters(options.Input.Starter, teams, failures)
	var omissions []report.Omission
	for i, team := range teams {
		if err := failures[i]; err != nil {
			name := options.Teams[i].label()
			result.Failed = append(result.Failed, Failure{Name: name, Reason: err.Error()})
			omissions = append(omissions, report.Omission{Subject: name, Reason: err.Error()})
		} else {
			result.Teams = append(result.Teams, team)
			omissions = append(omissions, team.omissions(len(teams) > 1)...)
		}
		result.Complete = result.Complete && failures[i] == nil && team.Complete
	}
	if len(teams) != 1 || options.Teams[0].Name != "" {
		result.Absent = absentees(options.Input.Roster, result)
	}
	result.Shared = sharedInRun(options.Teams, teams)
	result.Omit(omissions...)
	return result
}

type runner struct {
	Options
	clones                    *clonesInUse
	fetchSlots, analysisSlots chan struct{}

	lock sync.Mutex
	done int
	// corrections holds the outcomes, in all teams, of each of Input.Corrections.
	corrections [][]correction.Outcome
}

func (r *runner) ended(team string, err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.done++
	if r.Progress != nil {
		r.Progress(Progress{Done: r.done, Total: len(r.Teams), Team: team, Err: err})
	}
}

// catchPanic, when deferred, keeps one odd repository from costing the other teams their reports.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("internal error, please report it: %v", cause)
	}
}

// read fetches a team's repositories and, if there are other teams to compare it with, lists what it holds.
func (r *runner) read(
	ctx context.Context, team Team, result *TeamReport,
) (in contrib.Input, holdings handout.Holdings, err error) {
	defer catchPanic(&err)
	result.Complete = true
	in = r.Input
	in.Name, in.Merges, in.Model = team.Name, r.Merges[team.Name], in.Model.NewRun()
	if team.Name != "" {
		in.Roster = in.Roster.ForTeam(team.Name)
	}
	if team.Branch != "" {
		in.Branches = []string{team.Branch}
	}
	in.Exclude = slices.Concat(in.Exclude, team.Exclude)
	in.Window = team.window(in.Window)
	if in.Repos, err = r.sources(ctx, team, result); err == nil && team.Name != "" {
		err = skipMissingStarters(ctx, &in, result)
	}
	if err != nil || len(r.Teams) == 1 {
		return in, holdings, err
	}
	r.analysisSlots <- struct{}{}
	defer func() { <-r.analysisSlots }()
	holdings, err = handout.Read(ctx, in)
	return in, holdings, err
}

// count fills in a team's report.
func (r *runner) count(ctx context.Context, in contrib.Input, result *TeamReport) (err error) {
	defer catchPanic(&err)
	found, err := analysis.Analyze(ctx, in)
	if err != nil {
		return err
	}
	counted := result.Complete && found.Complete
	if err := narrate.Run(ctx, in, &found); err != nil {
		return err
	}
	r.noteCorrections(found.Corrections)
	result.Team = found.Team
	result.Complete, result.OnlyUnworded = counted && found.Complete, counted && !found.Complete
	result.Omissions = append(result.Omissions, found.Omissions...)
	result.Weekly = weekReports(found.Weekly)
	result.Sprints = sprintReports(in.Sprints, found.Sprints)
	return nil
}

// sources fetches the team's repositories, and records in result those that
// are missing or stale. It fails only if none can be read.
func (r *runner) sources(ctx context.Context, team Team, result *TeamReport) ([]contrib.Source, error) {
	if len(team.Repos) == 0 {
		return nil, errors.New("it has no repository; add one")
	}
	dirs := make([]string, len(team.Repos))
	failures := make([]error, len(team.Repos))
	var fetches sync.WaitGroup
	for i, address := range team.Repos {
		// git would read an enclosing repository, and report on the wrong team.
		if team.Name != "" && !address.Remote() && !isRepository(address.path) && r.Clones.policy == nil {
			failures[i] = fmt.Errorf("%s is not the folder of a clone; check the path", address)
			continue
		}
		r.fetchSlots <- struct{}{}
		fetches.Go(func() {
			defer func() { <-r.fetchSlots }()
			dirs[i], failures[i] = r.clones.locate(ctx, address, !r.Unchanged[team.Name])
		})
	}
	fetches.Wait()

	var sources []contrib.Source
	var reasons []string
	for i, address := range team.Repos {
		if dirs[i] == "" {
			reasons = append(reasons, failures[i].Error())
			result.fail(address.Name(), "left out, so the shares and flags miss all work in it: "+failures[i].Error())
			continue
		}
		if failures[i] != nil {
			result.fail(address.Name(), "read as it was at its last fetch, so newer work is missing: "+failures[i].Error())
		}
		source := contrib.Source{Dir: dirs[i]}
		if address.Remote() {
			source.Name = address.Name()
			source.URL = address.WebURL()
		}
		sources = append(sources, source)
	}
	if len(sources) == 0 {
		return nil, errors.New(strings.Join(reasons, "; "))
	}
	return sources, nil
}
