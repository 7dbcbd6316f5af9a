package runner

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"example.com/recount/internal/course/store"
)

// watchTick is how soon a process learns what another has done.
const watchTick = time.Second

// watcher keeps this process in step with the database.
type watcher struct {
	*Runner
	// queues holds those that this process takes jobs from.
	queues map[string]bool
	// deleted counts the deleted courses whose files are gone from this machine.
	deleted int
}

func (r *Runner) watch(ctx context.Context) {
	w := watcher{Runner: r, queues: map[string]bool{river.QueueDefault: true, scheduleQueue: true}}
	ticker := time.NewTicker(watchTick)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		err := errors.Join(w.cancelEnded(ctx), r.store.RescueJobs(ctx), w.joinQueues(ctx), w.followOthers(ctx))
		if err != nil && !failing && ctx.Err() == nil {
			r.config.Log.Error("watching the database", "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-r.wake:
		case <-ctx.Done():
		}
	}
}

func (r *Runner) wakeWatch() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// cancelEnded cancels the jobs, and forgets the plans, of runs that were stopped, deleted or have ended.
func (w *watcher) cancelEnded(ctx context.Context) error {
	for key := range w.plans.Range {
		key := key.(runKey)
		run, err := w.store.Run(ctx, key.course, key.number)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if !run.Active() {
			w.work.cancel(key)
			w.plans.Delete(key)
		}
	}
	return nil
}

// joinQueues starts taking jobs from the queues that runs have made.
func (w *watcher) joinQueues(ctx context.Context) error {
	names, err := w.store.Queues(ctx)
	for _, name := range names {
		if w.queues[name] {
			continue
		}
		// A queue stays for the next run. It hears of new jobs, and polls only for those that were rescued.
		config := river.QueueConfig{MaxWorkers: ParallelTeams, FetchPollInterval: 2 * time.Second}
		if err := w.jobs.Queues().Add(name, config); err != nil {
			return err
		}
		w.queues[name] = true
	}
	return err
}

// followOthers takes up what the other processes have changed or deleted.
func (w *watcher) followOthers(ctx context.Context) error {
	if !w.store.Shared() {
		return nil
	}
	if err := w.config.Follow(ctx); err != nil {
		return err
	}
	deleted, err := w.store.DeletedCourses(ctx)
	if err != nil || deleted == w.deleted {
		return err
	}
	if err := w.followDeletions(ctx); err != nil {
		return err
	}
	w.deleted = deleted
	return nil
}
