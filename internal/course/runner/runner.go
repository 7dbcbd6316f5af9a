// Package runner does the server's runs, as jobs that any process on the same database may take,
// and looks after this machine's clones and cached results. Package server tests it through the API.
package runner

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store"
)

// Config is what a Runner works with.
type Config struct {
	Policy    *course.Policy
	ClonesDir string
	Cache     *cache.Store
	// PushDelay is how long a run waits after a push, for more pushes to join it.
	PushDelay time.Duration
	// Plan reads a course as it is set now. If it returns a Refusal, the run fails and is not tried again.
	Plan func(ctx context.Context, courseID string) (*Plan, error)
	// Follow is called every second on a shared database, to take up what other processes have changed.
	Follow func(context.Context) error
	Log    *slog.Logger
	Now    func() time.Time
}

// Refusal is a reason, for the instructor, why a run cannot be made.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Plan is a course as it was set when this process first worked on a run. The run's jobs here share it,
// and so share the model's limit on concurrency.
type Plan struct {
	Name    string
	Options course.Options
	// IDs is parallel to Options.Teams, and Teams holds them by id.
	IDs   []string
	Teams map[string]Team
	// Wording is a digest of all that shapes the model's wording, besides the facts.
	Wording string
}

// Team is one of a Plan's.
type Team struct {
	course.Team
	// Sources is its store.TeamSettings.Sources.
	Sources string
}

// Runner is one process's part in the runs.
type Runner struct {
	config Config
	store  *store.Store
	clones *course.Clones
	jobs   *river.Client[*sql.Tx]

	work     courseWork
	deleting sync.Mutex
	// plans holds a *Plan for each runKey that is being worked on.
	plans sync.Map
	// countSlots bounds the teams that are counted at once, in all courses.
	countSlots chan struct{}
	// wake has watch look at the database now.
	wake chan struct{}
}

// New returns a Runner that can queue runs. It works on none until Work is called.
func New(db *store.Store, config Config) (r *Runner, err error) {
	r = &Runner{
		config: config, store: db, clones: course.NewClones(config.ClonesDir, config.Policy),
		countSlots: make(chan struct{}, runtime.GOMAXPROCS(0)+1), wake: make(chan struct{}, 1),
	}
	r.jobs, err = r.newJobs()
	return r, err
}

// Clones are this machine's.
func (r *Runner) Clones() *course.Clones { return r.clones }

// Slots is for the course.Task of a team that is counted outside a run.
func (r *Runner) Slots() chan struct{} { return r.countSlots }

// Hold returns the context in which to use a course's clones and cache outside a run,
// and a function to call at the end. Deleting the course cancels it, and waits for that call.
func (r *Runner) Hold(ctx context.Context, courseID string) (_ context.Context, end func()) {
	return r.work.begin(ctx, runKey{course: courseID})
}

// Idle reports whether this process is working on no course.
func (r *Runner) Idle() bool { return len(r.work.runs()) == 0 }

// Work works on runs until ctx ends. A job that is cut short goes on in another process, or at the next start.
func (r *Runner) Work(ctx context.Context) error {
	if err := r.jobs.Start(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("starting the job queue: %w", err)
	}
	r.watch(ctx)
	stopCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	return r.jobs.StopAndCancel(stopCtx)
}

func (r *Runner) planOf(ctx context.Context, run store.Run) (*Plan, error) {
	key := runKey{run.Course, run.Number}
	if known, ok := r.plans.Load(key); ok {
		return known.(*Plan), nil
	}
	made, err := r.config.Plan(ctx, run.Course)
	if err != nil {
		return nil, err
	}
	known, _ := r.plans.LoadOrStore(key, made)
	return known.(*Plan), nil
}
