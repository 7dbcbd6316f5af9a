package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Cause says why a run was asked for.
type Cause string

// The causes. The first two fetch every team; the others only the teams named.
const (
	Manual    Cause = "manual"
	Scheduled Cause = "schedule"
	Pushed    Cause = "push"
	Merged    Cause = "merge"
)

// Whole reports whether a run of this cause fetches every team.
func (c Cause) Whole() bool { return c == Manual || c == Scheduled }

// State is how far a run has come.
type State string

// The states. A run is done even if teams failed in it; it fails if it made no report.
const (
	Queued  State = "queued"
	Running State = "running"
	// Wording runs have their report, with the facts. They are stored as done, and LatestRun takes them for that.
	Wording State = "wording"
	Done    State = "done"
	Stopped State = "stopped"
	Failed  State = "failed"
)

// Run is one refresh of a course's report.
type Run struct {
	Course string `json:"-"`
	// Number counts from 1 within the course.
	Number      int       `json:"number"`
	Cause       Cause     `json:"cause"`
	State       State     `json:"state"`
	RequestedAt time.Time `json:"requested_at"`
	EndedAt     time.Time `json:"ended_at,omitzero"`
	TeamsDone   int       `json:"teams_done"`
	TeamsTotal  int       `json:"teams_total"`
	// TeamsChanged counts the teams whose report differs from the run before.
	TeamsChanged int    `json:"teams_changed"`
	Complete     bool   `json:"complete"`
	Error        string `json:"error"`
	Job          int64  `json:"-"`
}

// Active reports whether the run has yet to end.
func (r Run) Active() bool { return r.State == Queued || r.State == Running || r.State == Wording }

// HasReport reports whether the run has made the course's report.
func (r Run) HasReport() bool { return r.State == Wording || r.State == Done }

const selectRuns = `SELECT course_id, number, cause, state, job_id, requested_at, ended_at,
	teams_done, teams_total, teams_changed, complete, error, wording FROM runs WHERE course_id = $1 `

func scanRun(rows *sql.Rows) (run Run, err error) {
	var requested, ended int64
	var wording bool
	err = rows.Scan(&run.Course, &run.Number, &run.Cause, &run.State, &run.Job, &requested, &ended,
		&run.TeamsDone, &run.TeamsTotal, &run.TeamsChanged, &run.Complete, &run.Error, &wording)
	if wording {
		run.State = Wording
	}
	run.RequestedAt = fromMillis(requested)
	run.EndedAt = fromMillis(ended)
	return run, err
}

// RunRequest asks for a run.
type RunRequest struct {
	Course string
	Cause  Cause
	// Teams holds the ids of the teams to fetch, unless the cause is for all.
	Teams []string
	Now   time.Time
}

// EnqueueFunc returns the id of a run's job, and creates the job if the run's Job is 0.
type EnqueueFunc func(*sql.Tx, Run) (int64, error)

// RequestRun queues a run, or adds the request to the run that is already queued,
// so that a burst of requests makes one run. It calls enqueue in the same transaction.
func (s *Store) RequestRun(ctx context.Context, request RunRequest, enqueue EnqueueFunc) (run Run, err error) {
	const nextNumber = `SELECT COALESCE(MAX(number), 0) + 1 FROM runs WHERE course_id = $1`
	const upsertRun = `INSERT INTO runs (course_id, number, cause, state, job_id, requested_at)
		VALUES ($1, $2, $3, 'queued', $4, $5) ON CONFLICT (course_id, number) DO UPDATE SET cause = $3`
	const insertTeam = `INSERT INTO run_requests VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	requested := request.Now.UnixMilli()
	err = s.inTx(ctx, func(tx *sql.Tx) error {
		run, err = queryOne(ctx, tx, scanRun, selectRuns+`AND state = 'queued'`, request.Course)
		if errors.Is(err, ErrNotFound) {
			run = Run{Course: request.Course, Cause: request.Cause, State: Queued, RequestedAt: fromMillis(requested)}
			run.Number, err = queryOne(ctx, tx, scanValue[int], nextNumber, run.Course)
		}
		if err != nil {
			return err
		}
		if request.Cause.Whole() && !run.Cause.Whole() {
			run.Cause = request.Cause
		}
		if run.Job, err = enqueue(tx, run); err != nil {
			return err
		}
		err = execOne(ctx, tx, upsertRun, run.Course, run.Number, string(run.Cause), run.Job, requested)
		for i := 0; err == nil && i < len(request.Teams); i++ {
			_, err = tx.ExecContext(ctx, insertTeam, run.Course, run.Number, request.Teams[i])
		}
		return err
	})
	return run, err
}

// StartRun marks a queued run as running, unless the course has one running
// already, and returns the run as it then stands with the teams it is for.
func (s *Store) StartRun(ctx context.Context, course string, number int) (run Run, teams []string, err error) {
	const start = `UPDATE runs SET state = 'running' WHERE course_id = $1 AND number = $2 AND state = 'queued'
		AND NOT EXISTS (SELECT 1 FROM runs WHERE course_id = $1 AND state = 'running')`
	const requestedTeams = `SELECT team_id FROM run_requests WHERE course_id = $1 AND number = $2`
	err = s.inTx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, start, course, number)
		if err == nil {
			run, err = queryOne(ctx, tx, scanRun, selectRuns+`AND number = $2`, course, number)
		}
		if err == nil {
			teams, err = queryAll(ctx, tx, scanValue[string], requestedTeams, course, number)
		}
		return err
	})
	return run, teams, err
}

// StopRun ends a run that has no report yet, and leaves any other as it is.
func (s *Store) StopRun(ctx context.Context, run Run, now time.Time) error {
	const update = `UPDATE runs SET state = 'stopped', ended_at = $3
		WHERE course_id = $1 AND number = $2 AND state IN ('queued', 'running')`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, update, run.Course, run.Number, now.UnixMilli())
		return err
	})
}

// FailRun ends a run that made no report.
func (s *Store) FailRun(ctx context.Context, run Run, reason string, now time.Time) error {
	const update = `UPDATE runs SET state = 'failed', error = $3, ended_at = $4
		WHERE course_id = $1 AND number = $2 AND state = 'running'`
	return execOne(ctx, s.db, update, run.Course, run.Number, reason, now.UnixMilli())
}

// Run returns one of the course's runs.
func (s *Store) Run(ctx context.Context, course string, number int) (Run, error) {
	return queryOne(ctx, s.db, scanRun, selectRuns+`AND number = $2`, course, number)
}

// Runs returns up to limit runs with numbers below before, the newest first.
func (s *Store) Runs(ctx context.Context, course string, before, limit int) ([]Run, error) {
	return queryAll(ctx, s.db, scanRun, selectRuns+`AND number < $2 ORDER BY number DESC LIMIT $3`, course, before, limit)
}

// LatestRun returns the course's newest run in a state.
func (s *Store) LatestRun(ctx context.Context, course string, state State) (Run, error) {
	return queryOne(ctx, s.db, scanRun, selectRuns+`AND state = $2 ORDER BY number DESC LIMIT 1`, course, string(state))
}

// LatestWholeRun returns the newest run, in any state, that is for every team.
func (s *Store) LatestWholeRun(ctx context.Context, course string) (Run, error) {
	const query = selectRuns + `AND cause IN ('manual', 'schedule') ORDER BY number DESC LIMIT 1`
	return queryOne(ctx, s.db, scanRun, query, course)
}
