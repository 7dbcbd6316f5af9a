package runner

import (
	"context"
	"sync"
)

// courseWork knows which runs this process is working on, so that their jobs
// can be cancelled. The zero value is ready for use.
type courseWork struct {
	lock sync.Mutex
	jobs map[*runningJob]bool
	// stopped is the course on which no work may begin, or empty.
	stopped string
}

type runKey struct {
	course string
	number int
}

type runningJob struct {
	run    runKey
	cancel context.CancelFunc
	ended  chan struct{}
}

// begin returns the context in which to work on the course, and a function to
// call at the end. The context is cancelled from the start if the course is stopped.
func (w *courseWork) begin(ctx context.Context, run runKey) (_ context.Context, end func()) {
	ctx, cancel := context.WithCancel(ctx)
	job := &runningJob{run: run, cancel: cancel, ended: make(chan struct{})}
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.stopped == run.course {
		cancel()
	}
	if w.jobs == nil {
		w.jobs = map[*runningJob]bool{}
	}
	w.jobs[job] = true
	return ctx, func() {
		cancel()
		w.lock.Lock()
		defer w.lock.Unlock()
		delete(w.jobs, job)
		close(job.ended)
	}
}

// runs returns the runs that have a job here.
func (w *courseWork) runs() map[runKey]bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	runs := map[runKey]bool{}
	for job := range w.jobs {
		runs[job.run] = true
	}
	return runs
}

// cancel cancels a run's jobs, and does not wait for them.
func (w *courseWork) cancel(run runKey) {
	w.lock.Lock()
	defer w.lock.Unlock()
	for job := range w.jobs {
		if job.run == run {
			job.cancel()
		}
	}
}

// stop cancels the work on a course, waits for it to end, and keeps more from
// beginning until resume is called. Only one course may be stopped at a time.
func (w *courseWork) stop(course string) (resume func()) {
	w.lock.Lock()
	w.stopped = course
	var cancelled []*runningJob
	for job := range w.jobs {
		if job.run.course == course {
			job.cancel()
			cancelled = append(cancelled, job)
		}
	}
	w.lock.Unlock()
	for _, job := range cancelled {
		<-job.ended
	}
	return func() {
		w.lock.Lock()
		defer w.lock.Unlock()
		w.stopped = ""
	}
}
