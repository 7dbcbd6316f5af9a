package cli

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector collects garbage seldom while the heap is small, and more often
// as it grows, until stop is called. A fixed rate would cost either time or gigabytes.
func paceCollector() (stop func()) {
	const seldom, often, spareBytes = 300, 50, 256 << 20
	usual := debug.SetGCPercent(seldom)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		ticks := time.Tick(100 * time.Millisecond)
		for percent := seldom; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			metrics.Read(live)
			wanted := int(min(seldom, max(often, 100*spareBytes/max(1, live[0].Value.Uint64()))))
			if wanted != percent {
				percent = wanted
				debug.SetGCPercent(percent)
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
		debug.SetGCPercent(usual)
	}
}
