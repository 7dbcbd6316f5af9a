package git

import (
	"testing"
	"time"

	"example.com/recount/internal/git/pack"
)

// ShortenSilenceLimit lasts until the test ends.
func ShortenSilenceLimit(t *testing.T, limit time.Duration) {
	t.Helper()
	usual := silenceLimit
	silenceLimit = limit
	t.Cleanup(func() { silenceLimit = usual })
}

// AskOnlyGit keeps r from reading objects by itself.
func AskOnlyGit(t *testing.T, r *Repo) {
	t.Helper()
	r.packs.Close()
	r.packs = pack.NewStore(t.TempDir(), len(r.EmptyTree())/2)
}

var WithoutProgress = withoutProgress
