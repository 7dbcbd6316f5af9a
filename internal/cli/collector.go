package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// collectLate is for reading a change. A small one is read before garbage matters. A large one
// keeps its text in memory throughout, and by default garbage could pile up to as much again.
// It sets no limit on memory, since a change that needs more would be collected without pause.
func collectLate() {
	debug.SetGCPercent(400)
	time.AfterFunc(150*time.Millisecond, func() { debug.SetGCPercent(40) })
}

// paceCollector sets how often garbage is collected, until stop is called. A fixed rate would cost either
// time or gigabytes. It is seldom while the heap is small, and then as often as memoryLimit requires.
func paceCollector() (stop func()) {
	const seldom = 300
	usualPercent, usualLimit := debug.SetGCPercent(seldom), debug.SetMemoryLimit(-1)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		ticks := time.Tick(50 * time.Millisecond)
		for limit := usualLimit; ; {
			metrics.Read(samples)
			live, collections := int64(samples[0].Value.Uint64()), samples[1].Value.Uint64()
			if wanted := min(usualLimit, memoryLimit(live, collections)); wanted != limit {
				limit = wanted
				debug.SetMemoryLimit(limit)
			}
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
	}
}

// memoryLimit is what the program aims to stay within, given what the latest collection found in use. Little
// room means frequent collections. A short run can afford those, and a long one, such as a first run, cannot.
func memoryLimit(live int64, collections uint64) int64 {
	const usual, leastRoom, fewCollections = 425 << 20, 20 << 20, 20
	if collections <= fewCollections && live+leastRoom < usual {
		return usual
	}
	return max(usual, 2*live)
}
