package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector sets how often garbage is collected, until stop is called. A fixed rate would cost either
// time or gigabytes. It is seldom while the heap is small, and then as often as memoryLimit requires.
func paceCollector() (stop func()) {
	const seldom = 300
	usualPercent, usualLimit := debug.SetGCPercent(seldom), debug.SetMemoryLimit(-1)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		ticks := time.Tick(50 * time.Millisecond)
		for limit := usualLimit; ; {
			metrics.Read(live)
			if wanted := min(usualLimit, memoryLimit(int64(live[0].Value.Uint64()))); wanted != limit {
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

// memoryLimit is what the program aims to stay within, given what the latest collection found
// in use. Once the usual limit is out of reach, it leaves room, so that collections stay rare.
func memoryLimit(live int64) int64 {
	const usual, reachable = 440 << 20, 410 << 20
	if live < reachable {
		return usual
	}
	return live + live/2
}
