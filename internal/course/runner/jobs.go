package runner

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

const (
	// parallelSteps is how many runs are taken on at once. A step waits for no host and no model.
	parallelSteps = 4
	// ParallelTeams is how many jobs a process takes from each queue of teams.
	ParallelTeams = 8
	// maxAttempts limits the retries of a job that crashes the server.
	maxAttempts = 5
	jobTimeout  = 24 * time.Hour
	// scheduleTick is how often the courses' schedules are looked at.
	scheduleTick  = 5 * time.Minute
	scheduleQueue = "schedule"
)

// The arguments are stored with their jobs: add fields, never change one.
type runArgs struct {
	Course string `json:"course"`
	Number int    `json:"number"`
}

type teamArgs struct {
	Course string      `json:"course"`
	Number int         `json:"number"`
	Team   string      `json:"team"`
	Stage  store.Stage `json:"stage"`
}

type scheduleArgs struct{}

func (runArgs) Kind() string      { return "run" }
func (teamArgs) Kind() string     { return "team" }
func (scheduleArgs) Kind() string { return "schedule" }

func (r *Runner) newJobs() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(r.workRun))
	river.AddWorker(workers, river.WorkFunc(r.workTeam))
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[scheduleArgs]) error {
		return r.RequestDue(ctx)
	}))
	tick := river.NewPeriodicJob(river.PeriodicInterval(scheduleTick), func() (river.JobArgs, *river.InsertOpts) {
		return scheduleArgs{}, &river.InsertOpts{Queue: scheduleQueue, MaxAttempts: 1}
	}, &river.PeriodicJobOpts{RunOnStart: true})
	return river.NewClient(r.store.JobDriver(), &river.Config{
		ID:           r.store.Process(),
		Workers:      workers,
		PeriodicJobs: []*river.PeriodicJob{tick},
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: parallelSteps},
			scheduleQueue:      {MaxWorkers: 1},
		},
		JobTimeout:           jobTimeout,
		RescueStuckJobsAfter: jobTimeout + time.Hour,
		Logger:               slog.New(errorsOnly{r.config.Log.Handler()}),
	})
}

// errorsOnly keeps River's routine messages out of the log.
type errorsOnly struct{ slog.Handler }

func (errorsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }

// Request queues a run, or joins the one that is queued. One for a push
// waits for more pushes; any other starts as soon as it can.
func (r *Runner) Request(
	ctx context.Context, courseID string, cause store.Cause, teams ...string,
) (store.Run, error) {
	runRequest := store.RunRequest{Course: courseID, Cause: cause, Teams: teams, Now: r.config.Now()}
	return r.store.RequestRun(ctx, runRequest, func(tx *sql.Tx, run store.Run) (int64, error) {
		var options river.InsertOpts
		switch {
		case run.Job != 0 && cause == store.Pushed:
			return run.Job, nil
		case run.Job != 0:
			_, err := r.jobs.JobRetryTx(ctx, tx, run.Job)
			return run.Job, err
		case cause == store.Pushed && r.config.PushDelay > 0:
			options.ScheduledAt = time.Now().Add(r.config.PushDelay)
		}
		inserted, err := r.jobs.InsertTx(ctx, tx, runArgs{Course: courseID, Number: run.Number}, &options)
		if err != nil {
			return 0, err
		}
		return inserted.Job.ID, nil
	})
}

// RequestDue queues the scheduled runs that are due. It uses the stored time of
// each course's last full run, so that a restart neither skips a run nor adds one.
// A course is not scheduled until the instructor has run it once.
func (r *Runner) RequestDue(ctx context.Context) error {
	courses, err := r.store.Courses(ctx)
	for _, c := range courses {
		last, lastErr := r.store.LatestWholeRun(ctx, c.ID)
		due := last.RequestedAt.Add(time.Duration(c.RefreshHours)*time.Hour - scheduleTick/2)
		if lastErr == nil && c.RefreshHours > 0 && !last.EndedAt.IsZero() && r.config.Now().After(due) {
			_, lastErr = r.Request(ctx, c.ID, store.Scheduled)
		}
		if !errors.Is(lastErr, store.ErrNotFound) {
			err = errors.Join(err, lastErr)
		}
	}
	return err
}

// runJobs queues the jobs of one run.
type runJobs struct {
	ctx    context.Context
	runner *Runner
	run    store.Run
	plan   *Plan
}

func (j runJobs) Advance(tx *sql.Tx) error {
	_, err := j.runner.jobs.InsertTx(j.ctx, tx, runArgs{Course: j.run.Course, Number: j.run.Number}, nil)
	return err
}

func (j runJobs) Teams(tx *sql.Tx, due []store.Work) error {
	// SQLite limits the parameters of a statement.
	for batch := range slices.Chunk(due, 500) {
		jobs := make([]river.InsertManyParams, len(batch))
		for i, work := range batch {
			args := teamArgs{Course: j.run.Course, Number: j.run.Number, Team: work.Team, Stage: work.Stage}
			queue := queueOf(args, j.plan.Teams[work.Team].Team)
			jobs[i] = river.InsertManyParams{Args: args, InsertOpts: &river.InsertOpts{Queue: queue}}
		}
		if _, err := j.runner.jobs.InsertManyTx(j.ctx, tx, jobs); err != nil {
			return err
		}
	}
	return nil
}

// queueOf gives a queue to each course, stage and set of git hosts. However many jobs
// hang on a host or on the model, they fill only queues whose other jobs would hang too.
func queueOf(args teamArgs, team course.Team) string {
	var hosts []string
	for _, address := range team.Repos {
		hosts = append(hosts, address.Host())
	}
	slices.Sort(hosts)
	return string(args.Stage) + "-" + cache.Key(append(slices.Compact(hosts), args.Course)...)[:16]
}

// jobResult tells River what to do about a job that ended with err.
func (r *Runner) jobResult(ctx context.Context, run store.Run, err error) error {
	var refusal Refusal
	if errors.As(err, &refusal) {
		r.config.Log.Error("run failed", "course", run.Course, "run", run.Number, "error", refusal.Error())
		err = r.store.FailRun(ctx, run, refusal.Error(), r.config.Now())
	}
	switch {
	case err == nil, errors.Is(err, store.ErrNotFound): // the work was done by another, stopped or deleted
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return river.JobSnooze(0) // a clean shutdown does not count as an attempt
	}
	r.config.Log.Error("job will be tried again", "course", run.Course, "run", run.Number, "error", err)
	return err
}

// cutShort is the reason given for a job that has had all its attempts.
const cutShort = "it was cut short again and again; see the server's log, and its free memory and disk"
