package git_test

import (
	"testing"
	"time"

	"example.com/recount/internal/git/gittest"
)

func TestSinceCountsWorkFromItsMerge(t *testing.T) {
	r := gittest.New(t)
	r.Write("a", "1").Commit("Start")
	r.Git("checkout", "-qb", "topic")
	old := r.Write("b", "1").Commit("Written long ago")
	r.Git("checkout", "-q", "main")
	base := r.Write("c", "1").Commit("Last week")
	r.Date = r.Date.Add(7 * 24 * time.Hour)
	since := r.Date
	r.Git("merge", "-q", "--no-ff", "--no-commit", "topic")
	r.Commit("Merge topic")

	repo := r.Open()
	span, err := repo.SinceRange(since)
	if err != nil || span.Base != base {
		t.Fatalf("got %+v, %v; want the base %s", span, err, base)
	}
	commits, _, err := repo.Commits(span, 10)
	if err != nil || len(commits) != 2 || commits[0].ID != old {
		t.Errorf("got %+v, %v", commits, err)
	}
}
