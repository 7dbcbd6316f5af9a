package git

import (
	"testing"
	"time"
)

// ShortenSilenceLimit lasts until the test ends.
func ShortenSilenceLimit(t *testing.T, limit time.Duration) {
	t.Helper()
	usual := silenceLimit
	silenceLimit = limit
	t.Cleanup(func() { silenceLimit = usual })
}

var WithoutProgress = withoutProgress
