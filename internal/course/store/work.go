package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/course"
)

// Stage is how far a team has come in a run.
type Stage string

// The stages. A job is queued or running for each team that is ToCount or ToWord.
const (
	ToCount Stage = "count"
	ToWord  Stage = "word"
	Ready   Stage = "ready"
	// Unworded teams were still ToWord when their run was ended.
	Unworded Stage = "unworded"
)

// Work is a team's part in its course's latest run. It is stored as JSON: add fields, never change one.
type Work struct {
	Team  string      `json:"team"`
	Name  string      `json:"name"`
	Place int         `json:"place"`
	Stage Stage       `json:"stage"`
	Part  course.Part `json:"part"`
	// Sources is the TeamSettings.Sources of what was read.
	Sources string `json:"sources"`
	// FreshAt is the Process whose clones of the team are current, if any.
	FreshAt string `json:"fresh_at"`
	// Handouts is what the team was found to have been handed, in the run numbered Compared.
	Handouts filefilter.Handouts `json:"handouts"`
	Compared int                 `json:"compared"`
	// Facts is a digest of what a model would be asked to word. If the model has worded
	// all of that before, WordedFacts is the same and Worded is the digest of the result.
	Facts       string `json:"facts"`
	WordedFacts string `json:"worded_facts"`
	Worded      string `json:"worded"`
}

// Jobs queues jobs, in the transaction that makes them due.
type Jobs interface {
	// Teams queues a job for each team's stage.
	Teams(tx *sql.Tx, due []Work) error
	// Advance queues the job that takes a run on, once no team has a job.
	Advance(tx *sql.Tx) error
}

// HasJob reports whether the team is waiting for a job.
func (w Work) HasJob() bool { return w.Stage == ToCount || w.Stage == ToWord }

// IsWorded reports whether the model's wording of the team's facts is stored.
func (w Work) IsWorded() bool { return w.Worded != "" && w.WordedFacts == w.Facts }

func scanWork(rows *sql.Rows) (work Work, err error) {
	var content []byte
	var stage Stage
	if err := rows.Scan(&stage, &content); err != nil {
		return work, err
	}
	err = json.Unmarshal(content, &work)
	work.Stage = stage
	return work, err
}

const selectWork = `SELECT stage, content FROM team_work WHERE course_id = $1 AND number = $2 `

// Work returns a team's part in a run, or ErrNotFound once a later run has begun.
func (s *Store) Work(ctx context.Context, run Run, team string) (Work, error) {
	return queryOne(ctx, s.db, scanWork, selectWork+`AND team_id = $3`, run.Course, run.Number, team)
}

// Unfetched reports whether the team's repositories could not all be fetched, when that was last tried.
func (s *Store) Unfetched(ctx context.Context, team Team) (bool, error) {
	const query = `SELECT stage, content FROM team_work WHERE course_id = $1 AND team_id = $2`
	all, err := queryAll(ctx, s.db, scanWork, query, team.Course, team.ID)
	return len(all) > 0 && all[0].Part.Unfetched && all[0].Sources == team.Sources(), err
}

// AllWork returns every team's part in a run, in the report's order.
func (s *Store) AllWork(ctx context.Context, run Run) ([]Work, error) {
	all, err := queryAll(ctx, s.db, scanWork, selectWork, run.Course, run.Number)
	slices.SortFunc(all, func(a, b Work) int { return a.Place - b.Place })
	return all, err
}

// EarlierWork returns the teams' parts in the last run that began before this one, by their ids.
func (s *Store) EarlierWork(ctx context.Context, run Run) (map[string]Work, error) {
	const query = `SELECT stage, content FROM team_work WHERE course_id = $1 AND number < $2`
	all, err := queryAll(ctx, s.db, scanWork, query, run.Course, run.Number)
	byTeam := map[string]Work{}
	for _, work := range all {
		byTeam[work.Team] = work
	}
	return byTeam, err
}

// Step is one move of a run, for all of its teams at once.
type Step struct {
	// Run is the run as it was read. If it has moved since, the step is not taken.
	Run  Run
	Work []Work
	// Report, if set, becomes the run's. Its teams have been stored by EndWork.
	Report *course.Report
	Now    time.Time
}

// TakeStep replaces the work of a run in which no team has a job, and queues the jobs
// that are then due. It returns ErrNotFound if another process was first.
func (s *Store) TakeStep(ctx context.Context, step Step, jobs Jobs) error {
	run := step.Run
	due := slices.DeleteFunc(slices.Clone(step.Work), func(w Work) bool { return !w.HasJob() })
	return s.inTx(ctx, func(tx *sql.Tx) error {
		current, err := queryOne(ctx, tx, scanRun, selectRuns+`AND number = $2`, run.Course, run.Number)
		if err != nil {
			return err
		}
		busy, err := countBusy(ctx, tx, run)
		if err != nil {
			return err
		}
		if current.State != run.State || current.TeamsTotal != run.TeamsTotal || busy > 0 {
			return ErrNotFound
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM team_work WHERE course_id = $1`, run.Course); err != nil {
			return err
		}
		for _, work := range step.Work {
			const insert = `INSERT INTO team_work VALUES ($1, $2, $3, $4, $5)`
			err := execOne(ctx, tx, insert, run.Course, work.Team, run.Number, string(work.Stage), encode(work))
			if err != nil {
				return err
			}
		}
		const update = `UPDATE runs SET teams_done = $3, teams_total = $4 WHERE course_id = $1 AND number = $2`
		if err := execOne(ctx, tx, update, run.Course, run.Number, len(step.Work)-len(due), len(step.Work)); err != nil {
			return err
		}
		if step.Report != nil {
			if err := finishRun(ctx, tx, step, len(due) > 0); err != nil {
				return err
			}
		}
		return jobs.Teams(tx, due)
	})
}

func countBusy(ctx context.Context, q querier, run Run) (int, error) {
	const query = `SELECT COUNT(*) FROM team_work WHERE course_id = $1 AND number = $2 AND stage IN ('count', 'word')`
	return queryOne(ctx, q, scanValue[int], query, run.Course, run.Number)
}

// EndWork stores the result of the job for work.Stage, and makes the team Ready. report is nil if the team
// could not be read. Of two jobs for the same work, as after a crash, the second gets ErrNotFound, and
// so does the job of a run that was stopped.
func (s *Store) EndWork(ctx context.Context, run Run, work Work, report *course.TeamReport, jobs Jobs) error {
	// Compress outside the transaction, since it blocks every other.
	var packed packedTeam
	if report != nil {
		packed = pack(report)
	}
	if work.Stage == ToWord && report != nil && !report.ModelFailed() && !work.Part.Unfetched {
		work.WordedFacts, work.Worded = work.Facts, packed.digest
	}
	const updateWork = `UPDATE team_work SET stage = 'ready', content = $5
		WHERE course_id = $1 AND number = $2 AND team_id = $3 AND stage = $4`
	const updateRun = `UPDATE runs SET teams_done = teams_done + 1
		WHERE course_id = $1 AND number = $2 AND (state = 'running' OR wording)`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		err := execOne(ctx, tx, updateWork, run.Course, run.Number, work.Team, string(work.Stage), encode(work))
		if err != nil {
			return err
		}
		if err := execOne(ctx, tx, updateRun, run.Course, run.Number); err != nil {
			return err
		}
		if err := replaceTeamReport(ctx, tx, run, work, packed); err != nil {
			return err
		}
		busy, err := countBusy(ctx, tx, run)
		if err != nil || busy > 0 {
			return err
		}
		return jobs.Advance(tx)
	})
}

// DropWording gives up the wording that a run is still waiting for. The run is then ready for its last step.
func (s *Store) DropWording(ctx context.Context, run Run) error {
	const update = `UPDATE team_work SET stage = 'unworded' WHERE course_id = $1 AND number = $2 AND stage = 'word'`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, update, run.Course, run.Number)
		return err
	})
}

// Counting returns the names of the teams that a run has yet to count.
func (s *Store) Counting(ctx context.Context, run Run) ([]string, error) {
	all, err := queryAll(ctx, s.db, scanWork, selectWork+`AND stage = 'count'`, run.Course, run.Number)
	var names []string
	for _, work := range all {
		names = append(names, work.Name)
	}
	slices.SortFunc(names, course.CompareNames)
	return names, err
}

// Process tells this process from the others that share the database.
func (s *Store) Process() string {
	if s.Shared() {
		return s.process
	}
	return "only"
}

// Queues returns the names of the queues that have jobs waiting.
func (s *Store) Queues(ctx context.Context) ([]string, error) {
	return queryAll(ctx, s.db, scanValue[string], `SELECT DISTINCT queue FROM river_job WHERE state = 'available'`)
}
