package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func TestMirrorFollowsTheRemote(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	origin := gittest.New(t)
	origin.Write("a", "1").Commit("first")
	origin.Git("branch", "old")
	squashed := strings.TrimSpace(origin.Git("commit-tree", "-m", "squashed", "HEAD^{tree}"))
	origin.Git("update-ref", "refs/pull/1/head", squashed)
	origin.Git("update-ref", "refs/merge-requests/1/head", "HEAD")
	dir, remote := filepath.Join(t.TempDir(), "copy.git"), git.Remote{URL: "file://" + origin.Dir, Protocol: "file"}
	state := func(dir string) string {
		return origin.Git("-C", dir, "for-each-ref") + origin.Git("-C", dir, "symbolic-ref", "HEAD")
	}
	mirror := func(step string) {
		t.Helper()
		if err := git.Mirror(t.Context(), remote, dir); err != nil {
			t.Fatalf("%s: %v", step, err)
		}
		if got, want := state(dir), state(origin.Dir); got != want {
			t.Fatalf("%s: the copy has\n%swant\n%s", step, got, want)
		}
	}
	mirror("clone")
	if config, _ := os.ReadFile(filepath.Join(dir, "config")); strings.Contains(string(config), origin.Dir) {
		t.Errorf("the copy keeps the URL:\n%s", config)
	}

	origin.Git("branch", "-D", "old")
	origin.Git("commit", "--amend", "-m", "rewritten")
	origin.Git("tag", "starter")
	origin.Git("branch", "-m", "trunk")
	mirror("a force push, a tag, a deleted branch and a new default")

	origin.Git("update-ref", "refs/pull/2/head", "HEAD")
	mirror("a new pull request")

	if err := os.WriteFile(filepath.Join(dir, "refs/heads/trunk.lock"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	origin.Write("a", "2").Commit("second")
	mirror("the lock file of a killed fetch")

	before := state(dir)
	remote.URL += "-gone"
	if err := git.Mirror(t.Context(), remote, dir); err == nil || state(dir) != before || !git.Mirrored(dir) {
		t.Errorf("a failed fetch must fail and keep the copy; got %v", err)
	}
}

func TestMirrorIsAsDeepAsTheRemote(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	whole := gittest.New(t)
	origin, dir := filepath.Join(t.TempDir(), "origin"), filepath.Join(t.TempDir(), "copy.git")
	commitTwice := func() {
		whole.Commit("first")
		whole.Commit("second")
	}
	mirror := func(step string) {
		t.Helper()
		if err := git.Mirror(t.Context(), git.Remote{URL: "file://" + origin, Protocol: "file"}, dir); err != nil {
			t.Fatalf("%s: %v", step, err)
		}
		if got, want := whole.Git("-C", dir, "rev-list", "HEAD"), whole.Git("-C", origin, "rev-list", "HEAD"); got != want {
			t.Fatalf("%s: the copy has\n%swant\n%s", step, got, want)
		}
	}
	commitTwice()
	whole.Git("clone", "-q", "--bare", "--depth=1", "file://"+whole.Dir, origin)
	mirror("a shallow remote")
	mirror("nothing new")
	whole.Git("-C", origin, "fetch", "-q", "--unshallow")
	mirror("the remote is deepened")
	commitTwice()
	whole.Git("-C", origin, "fetch", "-q", "--depth=1", "origin", "+main:main")
	mirror("the remote is shallow again")
}

func TestMirrorUsesOnlyTheNamedProtocol(t *testing.T) {
	origin := gittest.New(t)
	origin.Commit("first")
	remote := git.Remote{URL: "file://" + origin.Dir, Protocol: "https"}
	err := git.Mirror(t.Context(), remote, filepath.Join(t.TempDir(), "copy.git"))
	if err == nil || !strings.Contains(err.Error(), "not allowed") {
		t.Errorf("got %v, want git to refuse the transport", err)
	}
}
