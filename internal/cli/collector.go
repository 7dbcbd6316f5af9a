package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector sets how often garbage is collected, until stop is called. A fixed rate would cost
// either time or gigabytes. It is seldom while the heap is small, then as often as it takes to stay
// within softLimit, and at an ordinary rate once too much is in use for that.
func paceCollector() (stop func()) {
	const seldom, ordinary, softLimit, leastSpare = 300, 50, 440 << 20, 40 << 20
	usualPercent, usualLimit := debug.SetGCPercent(seldom), debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(usualLimit, softLimit))
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		ticks := time.Tick(50 * time.Millisecond)
		for liveBytes() < softLimit-leastSpare {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
		}
		debug.SetGCPercent(ordinary)
		debug.SetMemoryLimit(usualLimit)
	}()
	return func() {
		cancel()
		<-stopped
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(usualLimit)
	}
}

// liveBytes is what the latest collection found in use.
func liveBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
