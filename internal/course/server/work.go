package server

import (
	"context"
	"sync"
)

// courseWork knows which runs are being worked on, so that a course's can be
// stopped before it is deleted. The zero value is ready for use.
type courseWork struct {
	lock sync.Mutex
	jobs map[*runningJob]bool
	// stopped is the course on which no work may begin, or empty.
	stopped string
}

type runningJob struct {
	course string
	cancel context.CancelFunc
	ended  chan struct{}
}

// begin returns the context in which to work on the course, and a function to
// call at the end. The context is cancelled from the start if the course is stopped.
func (w *courseWork) begin(ctx context.Context, course string) (_ context.Context, end func()) {
	ctx, cancel := context.WithCancel(ctx)
	job := &runningJob{course: course, cancel: cancel, ended: make(chan struct{})}
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.stopped == course {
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

// stop cancels the work on a course, waits for it to end, and keeps more from
// beginning until resume is called. Only one course may be stopped at a time.
func (w *courseWork) stop(course string) (resume func()) {
	w.lock.Lock()
	w.stopped = course
	var cancelled []*runningJob
	for job := range w.jobs {
		if job.course == course {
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
