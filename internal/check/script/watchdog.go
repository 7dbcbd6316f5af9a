package script

import (
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
)

const (
	watchInterval = 10 * time.Millisecond
	// grace is how long a cancelled script has to return with its traceback.
	grace = 250 * time.Millisecond
	// runtimeBytes is room for the threads' stacks and the runtime's own tables.
	runtimeBytes = 320 << 20
)

// watchdog enforces the running script's limits on time and memory.
type watchdog struct {
	// abandon ends the process.
	abandon func(reason string)

	// calls counts the calls that have started. Reading the clock for each would take as long as a simple rule.
	calls atomic.Int64

	lock sync.Mutex
	// thread is nil between jobs.
	thread *starlark.Thread
	limits Limits
	// allowance is the memory that the inputs may take.
	allowance      int64
	highestCeiling int64
	paused         bool
	// callStart is when calls was first seen to be seenCalls.
	jobStart, callStart time.Time
	seenCalls           int64
	reason              string
	trippedAt           time.Time
}

func newWatchdog(abandon func(reason string)) *watchdog {
	w := &watchdog{abandon: abandon}
	// The soft memory limit bounds the heap, so collecting can be rare.
	debug.SetGCPercent(200)
	go func() {
		for range time.Tick(watchInterval) {
			w.inspect()
		}
	}()
	return w
}

func (w *watchdog) inspect() {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	used := int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())

	w.lock.Lock()
	w.noteCall()
	ceiling := w.limits.Memory + w.allowance
	switch {
	case w.thread == nil || w.paused:
	case used > ceiling:
		w.cancel(w.limits.overMemory())
	case time.Since(w.callStart) > w.limits.CallTime:
		w.cancel(fmt.Sprintf("over the time limit of %s for one asset", w.limits.CallTime))
	case time.Since(w.jobStart) > w.limits.JobTime:
		w.cancel(fmt.Sprintf("over the time limit of %s for all assets; "+
			"look assets up with ctx.using instead of walking them", w.limits.JobTime))
	}
	reason := w.reason
	stuck := w.thread != nil && reason != "" && (time.Since(w.trippedAt) > grace || used > 2*ceiling)
	w.lock.Unlock()
	if stuck {
		w.abandon(reason)
	}
}

func (w *watchdog) cancel(reason string) {
	if w.reason == "" {
		w.reason = reason
		w.trippedAt = time.Now()
		w.thread.Cancel(reason)
	}
}

// trip cancels the script for a limit that it reached by itself.
func (w *watchdog) trip(reason string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.cancel(reason)
}

// tripped returns the limit that the job has reached, or "".
func (w *watchdog) tripped() string {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.reason
}

func (w *watchdog) begin(thread *starlark.Thread, limits Limits) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.thread = thread
	w.jobStart = time.Now()
	w.callStart = time.Now()
	if w.limits != limits {
		w.limits = limits
		w.setCeiling()
	}
}

func (w *watchdog) end() {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.thread = nil
	w.reason = ""
}

// noteCall restarts the clock of a call if another has started.
func (w *watchdog) noteCall() {
	if calls := w.calls.Load(); calls != w.seenCalls {
		w.seenCalls = calls
		w.callStart = time.Now()
	}
}

// pause stops the clocks while the Runner reads what a script asked for.
func (w *watchdog) pause() (resume func()) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.paused = true
	w.noteCall()
	start := time.Now()
	return func() {
		w.lock.Lock()
		defer w.lock.Unlock()
		waited := time.Since(start)
		w.paused = false
		w.jobStart = w.jobStart.Add(waited)
		w.callStart = w.callStart.Add(waited)
	}
}

// allow changes the memory that the inputs may take.
func (w *watchdog) allow(bytes int64) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.allowance += bytes
	if bytes != 0 && w.limits.Memory > 0 {
		w.setCeiling()
	}
}

// setCeiling sets the limits of the runtime and the kernel. The runtime's is
// lower, so that garbage is collected before it can count against a script.
func (w *watchdog) setCeiling() {
	ceiling := w.limits.Memory + w.allowance
	debug.SetMemoryLimit(ceiling * 3 / 4)
	// Go never unmaps its heap, so the kernel's limit only rises.
	if ceiling > w.highestCeiling {
		w.highestCeiling = ceiling
		capMemory(ceiling*5/4 + runtimeBytes)
	}
}
