package runner

import (
	"context"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/handout"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// A run moves in steps. Each queues a job for some of its teams, and the last of those to end queues the next step:
//
//  1. Every team is fetched and counted, on the guess that it was handed the same code as in the run before.
//  2. The teams are compared, and those for which the guess was wrong are counted again.
//  3. The course's report is made from the facts, and the model words each team whose facts are new.
//  4. The course's report is made again.
//
// Any job may be run twice, after a crash. The store lets only one of the two have an effect.

func (r *Runner) workRun(ctx context.Context, job *river.Job[runArgs]) error {
	ctx, end := r.work.begin(ctx, runKey{job.Args.Course, job.Args.Number})
	defer end()
	run, requested, err := r.store.StartRun(ctx, job.Args.Course, job.Args.Number)
	switch {
	case err != nil, !run.Active():
	case run.State == store.Queued:
		return river.JobSnooze(time.Second) // until the course's earlier run has its report
	case job.Attempt > maxAttempts && run.State == store.Running:
		err = Refusal(cutShort)
	case run.TeamsTotal == 0:
		err = r.beginRun(ctx, run, requested)
	default:
		err = r.advanceRun(ctx, run)
	}
	r.wakeWatch()
	return r.jobResult(ctx, run, err)
}

func (r *Runner) beginRun(ctx context.Context, run store.Run, requested []string) error {
	last, err := r.store.LatestRun(ctx, run.Course, store.Done)
	if err == nil && last.State == store.Wording {
		// This run does not wait for the model, and takes over what is left to word.
		err = r.endWording(ctx, last)
	}
	if err := store.IgnoreNotFound(err); err != nil {
		return err
	}
	p, err := r.planOf(ctx, run)
	if err != nil {
		return err
	}
	earlier, err := r.store.EarlierWork(ctx, run)
	if err != nil {
		return err
	}
	// A run that made no report may have lost pushes.
	fetchAll := run.Cause.Whole() || last.Number != run.Number-1
	step := store.Step{Run: run, Now: r.config.Now()}
	for place, id := range p.IDs {
		work := earlier[id]
		work.Team, work.Name, work.Place, work.Stage = id, p.Teams[id].Name, place, store.ToCount
		work.Part = course.Part{Unfetched: work.Part.Unfetched}
		if fetchAll || slices.Contains(requested, id) {
			work.FreshAt = ""
		}
		step.Work = append(step.Work, work)
	}
	if len(step.Work) == 0 {
		step.Report = course.Assemble(p.Options, nil, nil)
	}
	r.config.Log.Info("run started", "course", p.Name, "run", run.Number, "cause", run.Cause)
	return r.store.TakeStep(ctx, step, runJobs{ctx, r, run, p})
}

// advanceRun takes a run's next step, unless a team still has a job.
func (r *Runner) advanceRun(ctx context.Context, run store.Run) error {
	all, err := r.store.AllWork(ctx, run)
	if err != nil || slices.ContainsFunc(all, store.Work.HasJob) {
		return err
	}
	p, err := r.planOf(ctx, run)
	if err != nil {
		return err
	}
	if run.State == store.Running {
		compareTeams(run, all)
	}
	step := store.Step{Run: run, Work: all, Now: r.config.Now()}
	if slices.ContainsFunc(all, store.Work.HasJob) {
		return r.store.TakeStep(ctx, step, runJobs{ctx, r, run, p})
	}
	for i, work := range all {
		if run.State == store.Running && p.Options.Input.Model != nil && work.Part.Failure == "" && !work.IsWorded() {
			all[i].Stage = store.ToWord
		}
	}
	if step.Report, err = r.assemble(ctx, run, p, all); err != nil {
		return err
	}
	if err := r.store.TakeStep(ctx, step, runJobs{ctx, r, run, p}); err != nil {
		return err
	}
	event := "run done"
	if slices.ContainsFunc(all, store.Work.HasJob) {
		event = "run counted"
	}
	r.config.Log.Info(event, "course", p.Name, "run", run.Number,
		"teams", len(step.Report.Teams), "failed", len(step.Report.Failed), "complete", step.Report.Complete)
	return nil
}

// compareTeams finds what each team was handed, once in a run, and marks those that must be counted again.
func compareTeams(run store.Run, all []store.Work) {
	holdings := make([]handout.Holdings, len(all))
	for i, work := range all {
		if work.Compared == run.Number {
			return
		}
		holdings[i] = work.Part.Holdings
	}
	for i, handouts := range handout.Find(holdings) {
		work := &all[i]
		if work.Part.Failure != "" {
			continue
		}
		if !slices.Equal(handouts, work.Handouts) {
			work.Stage = store.ToCount
		}
		work.Handouts, work.Compared = handouts, run.Number
	}
}

// assemble makes the course's report from what the teams' jobs have stored.
func (r *Runner) assemble(ctx context.Context, run store.Run, p *Plan, all []store.Work) (*course.Report, error) {
	counted, err := r.store.BriefTeams(ctx, run)
	if err != nil {
		return nil, err
	}
	byID := map[string]course.TeamReport{}
	for _, team := range counted.Teams {
		byID[counted.TeamIDs[team.Name]] = team
	}
	options := p.Options
	options.Teams = make([]course.Team, len(all))
	teams := make([]course.TeamReport, len(all))
	parts := make([]course.Part, len(all))
	stages := map[store.Stage]int{}
	for i, work := range all {
		options.Teams[i] = p.Teams[work.Team].Team
		options.Teams[i].Name = work.Name
		teams[i], parts[i] = byID[work.Team], work.Part
		stages[work.Stage]++
	}
	report := course.Assemble(options, teams, parts)
	report.NoteUnworded(stages[store.ToWord], "the model has yet to answer")
	report.NoteUnworded(stages[store.Unworded], "the run was ended before the model had answered")
	return report, nil
}

// Stop stops a run, in whichever processes it has jobs, and returns it as it then is. What it has counted stays.
func (r *Runner) Stop(ctx context.Context, run store.Run) (store.Run, error) {
	err := r.store.StopRun(ctx, run, r.config.Now())
	if err == nil {
		run, err = r.store.Run(ctx, run.Course, run.Number)
	}
	if err == nil && run.State == store.Wording {
		err = r.endWording(ctx, run)
	}
	if err != nil {
		return run, err
	}
	r.wakeWatch()
	return r.store.Run(ctx, run.Course, run.Number)
}

// endWording ends a run that is waiting for the model. The teams that are left keep the facts.
func (r *Runner) endWording(ctx context.Context, run store.Run) error {
	if err := r.store.DropWording(ctx, run); err != nil {
		return err
	}
	return store.IgnoreNotFound(r.advanceRun(ctx, run))
}

func (r *Runner) workTeam(ctx context.Context, job *river.Job[teamArgs]) error {
	ctx, end := r.work.begin(ctx, runKey{job.Args.Course, job.Args.Number})
	defer end()
	run, err := r.store.Run(ctx, job.Args.Course, job.Args.Number)
	if err == nil && run.Active() {
		err = r.reportOnTeam(ctx, run, job)
	}
	return r.jobResult(ctx, run, err)
}

// reportOnTeam counts a team, or words it. Wording begins with counting, which the cache makes
// quick, since the model needs more evidence than a report holds and may be asked from another machine.
func (r *Runner) reportOnTeam(ctx context.Context, run store.Run, job *river.Job[teamArgs]) error {
	work, err := r.store.Work(ctx, run, job.Args.Team)
	if err != nil || work.Stage != job.Args.Stage {
		return err
	}
	p, err := r.planOf(ctx, run)
	if err != nil {
		return err
	}
	team, planned := p.Teams[work.Team]
	if team.Sources != work.Sources {
		work.FreshAt, work.Compared, work.Handouts = "", 0, nil
	}
	var report *course.TeamReport
	var part course.Part
	switch {
	case !planned:
		part.Failure = "it was removed during the run"
	case job.Attempt > maxAttempts:
		part.Failure = cutShort
	default:
		report, part, err = course.RunTeam(ctx, p.Options, course.Task{
			Team: team.Team, Fetch: work.FreshAt != r.store.Process(), Handouts: work.Handouts,
			Word: work.Stage == store.ToWord, Slots: r.countSlots,
		})
	}
	if err != nil {
		return err
	}
	if work.Stage == store.ToWord && report == nil {
		if report, _, err = r.store.TeamReport(ctx, run.Course, work.Team, run.Number); err != nil {
			return err
		}
		report.NoteUnworded(part.Failure)
		return r.store.EndWork(ctx, run, work, report, runJobs{ctx, r, run, p})
	}
	work.Part, work.Sources = part, team.Sources
	if work.Stage == store.ToCount {
		// An incomplete team is fetched each time, so that it stays marked for as long as its fetch fails.
		work.FreshAt = ""
		if report != nil && report.Complete {
			work.FreshAt = r.store.Process()
		}
		work.Facts = cache.Key(store.Digest(report), p.Wording)
	} else if part.Usage == nil {
		work.Facts = "" // this process has no model, so the next run must not take the team for worded
	}
	return r.store.EndWork(ctx, run, work, report, runJobs{ctx, r, run, p})
}
