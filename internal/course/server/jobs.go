package server

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"example.com/recount/internal/course/store"
)

const (
	// parallelRuns is how many courses are worked on at once.
	parallelRuns = 2
	// maxAttempts limits the retries of a run that crashes the server.
	maxAttempts = 5
	runTimeout  = 24 * time.Hour
	// scheduleTick is how often the courses' schedules are looked at.
	scheduleTick  = 5 * time.Minute
	scheduleQueue = "schedule"
)

// runArgs and scheduleArgs are stored with their jobs: add fields, never change one.
type runArgs struct {
	Course string `json:"course"`
	Number int    `json:"number"`
}

type scheduleArgs struct{}

func (runArgs) Kind() string      { return "run" }
func (scheduleArgs) Kind() string { return "schedule" }

func (s *Server) newJobs() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.workRun))
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[scheduleArgs]) error {
		return s.requestDueRuns(ctx)
	}))
	tick := river.NewPeriodicJob(river.PeriodicInterval(scheduleTick), func() (river.JobArgs, *river.InsertOpts) {
		return scheduleArgs{}, &river.InsertOpts{Queue: scheduleQueue, MaxAttempts: 1}
	}, &river.PeriodicJobOpts{RunOnStart: true})
	return river.NewClient(s.store.JobDriver(), &river.Config{
		Workers:      workers,
		PeriodicJobs: []*river.PeriodicJob{tick},
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: parallelRuns},
			scheduleQueue:      {MaxWorkers: 1},
		},
		JobTimeout:           runTimeout,
		RescueStuckJobsAfter: runTimeout + time.Hour,
		Logger:               slog.New(errorsOnly{s.config.Log.Handler()}),
	})
}

// errorsOnly keeps River's routine messages out of the log.
type errorsOnly struct{ slog.Handler }

func (errorsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelError }

// requestRun queues a run, or joins the one that is queued. One for a push
// waits for more pushes; any other starts as soon as it can.
func (s *Server) requestRun(
	ctx context.Context, course string, cause store.Cause, teams ...string,
) (store.Run, error) {
	runRequest := store.RunRequest{Course: course, Cause: cause, Teams: teams, Now: s.config.Now()}
	return s.store.RequestRun(ctx, runRequest, func(tx *sql.Tx, run store.Run) (int64, error) {
		var options river.InsertOpts
		switch {
		case run.Job != 0 && cause == store.Pushed:
			return run.Job, nil
		case run.Job != 0:
			_, err := s.jobs.JobRetryTx(ctx, tx, run.Job)
			return run.Job, err
		case cause == store.Pushed && s.config.PushDelay > 0:
			options.ScheduledAt = time.Now().Add(s.config.PushDelay)
		}
		inserted, err := s.jobs.InsertTx(ctx, tx, runArgs{Course: course, Number: run.Number}, &options)
		if err != nil {
			return 0, err
		}
		return inserted.Job.ID, nil
	})
}

// requestDueRuns queues the scheduled runs that are due. It uses the stored time of
// each course's last full run, so that a restart neither skips a run nor adds one.
// A course is not scheduled until the instructor has run it once.
func (s *Server) requestDueRuns(ctx context.Context) error {
	courses, err := s.store.Courses(ctx)
	for _, c := range courses {
		last, lastErr := s.store.LatestWholeRun(ctx, c.ID)
		due := last.RequestedAt.Add(time.Duration(c.RefreshHours)*time.Hour - scheduleTick/2)
		if lastErr == nil && c.RefreshHours > 0 && !last.EndedAt.IsZero() && s.config.Now().After(due) {
			_, lastErr = s.requestRun(ctx, c.ID, store.Scheduled)
		}
		if !errors.Is(lastErr, store.ErrNotFound) {
			err = errors.Join(err, lastErr)
		}
	}
	return err
}

// workRun may be called again for a run at any point, after a crash.
func (s *Server) workRun(ctx context.Context, job *river.Job[runArgs]) error {
	ctx, end := s.work.begin(ctx, job.Args.Course)
	defer end()
	run, teams, err := s.store.StartRun(ctx, job.Args.Course, job.Args.Number)
	switch {
	case err != nil:
	case run.State == store.Queued:
		return river.JobSnooze(time.Second) // until the course's earlier run ends
	case run.State != store.Running:
		return nil
	case job.Attempt > maxAttempts:
		const reason = "It was cut short %d times; see the server's log, and its free memory and disk."
		err = s.failRun(ctx, run, fmt.Sprintf(reason, maxAttempts))
	default:
		err = s.makeReport(ctx, run, teams)
	}
	var rejection *httpError
	switch {
	case err == nil, errors.Is(err, store.ErrNotFound): // the course was deleted
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		return river.JobSnooze(0) // a clean shutdown does not count as an attempt
	case errors.As(err, &rejection):
		return s.failRun(ctx, run, rejection.message)
	}
	s.config.Log.Error("run will be tried again", "course", job.Args.Course, "run", job.Args.Number, "error", err)
	return err
}

func (s *Server) failRun(ctx context.Context, run store.Run, reason string) error {
	s.config.Log.Error("run failed", "course", run.Course, "run", run.Number, "error", reason)
	return s.store.FailRun(ctx, run, reason, s.config.Now())
}
