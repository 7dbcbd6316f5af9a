package git_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func TestAmbiguousNamesAreRefused(t *testing.T) {
	r := gittest.New(t)
	first := r.Write("file", "1").Commit("first")
	second := r.Write("file", "2").Commit("second")
	r.Git("update-ref", "refs/remotes/origin/main", first)
	r.Git("tag", "origin/main", second)
	r.Git("tag", "main", second)
	r.Git("tag", first[:8], second)
	r.Git("tag", "refs/remotes/origin/HEAD", second)
	repo := r.Open()
	for _, rev := range []string{"origin/main", "origin/main~0", first[:8]} {
		if _, err := repo.Resolve(rev); err == nil || !strings.Contains(err.Error(), "is ambiguous") {
			t.Errorf("%s: got %v", rev, err)
		}
	}
	for rev, want := range map[string]string{"refs/remotes/origin/main": first, "main": second, first: first} {
		if got, err := repo.Resolve(rev); got != want {
			t.Errorf("%s: got %s, %v", rev, got, err)
		}
	}
	if name, id, err := repo.DefaultBranch(); name != "origin/main" || id != first {
		t.Errorf("the default branch is %s at %s, %v", name, id, err)
	}
}

func TestAShallowCloneWithNoDefaultBranchHasNoDefaultRange(t *testing.T) {
	origin := gittest.New(t)
	origin.Write("file", "1").Commit("first")
	origin.Git("branch", "topic")
	origin.Write("file", "2").Commit("second")
	clone := gittest.New(t)
	clone.Git("fetch", "-q", "--depth=1", "file://"+origin.Dir, "topic:topic")
	clone.Git("checkout", "-q", "topic")
	if _, err := clone.Open().Range(git.RangeSpec{}); err == nil || !strings.Contains(err.Error(), "no default branch") {
		t.Errorf("got %v", err)
	}
}
