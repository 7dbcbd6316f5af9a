package git_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func changedPaths(t *testing.T, repo *git.Repo, spec git.RangeSpec) string {
	t.Helper()
	span, err := repo.Range(spec)
	if err != nil {
		t.Fatal(err)
	}
	changes, err := repo.Changes(span.Base, span.Head)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, change := range changes {
		paths = append(paths, max(change.Old.Path, change.New.Path))
	}
	return strings.Join(paths, " ")
}

func TestRanges(t *testing.T) {
	r := gittest.New(t)
	first := r.Write("base", "1").Write(".gitignore", "ignored\n").Commit("base")
	r.Write("on-main", "1").Commit("main")
	r.Git("checkout", "-q", "-b", "topic", first)
	r.Write("on-topic", "1").Commit("topic")
	r.Write("staged", "1").Git("add", "staged")
	r.Write("untracked", "1").Write("ignored", "1").Git("init", "-q", "nested")
	objects := r.Git("count-objects")
	status := r.Git("status", "--short")
	repo := r.Open()
	for spec, want := range map[git.RangeSpec]string{
		{Range: "main..topic"}:  "on-main on-topic",
		{Range: "main...topic"}: "on-topic",
		{Range: "main"}:         "on-topic",
		{Commit: "main"}:        "on-main",
		{Commit: first}:         ".gitignore base",
		{Staged: true}:          "staged",
		{}:                      "on-topic staged untracked",
	} {
		if got := changedPaths(t, repo, spec); got != want {
			t.Errorf("%+v: got %q, want %q", spec, got, want)
		}
	}
	if r.Git("count-objects") != objects || r.Git("status", "--short") != status {
		t.Error("reading changed the repository")
	}
}

func TestRangeBeforeTheFirstCommitAndInSHA256(t *testing.T) {
	r := gittest.New(t)
	r.Remove(".git").Git("init", "-q", "--object-format=sha256")
	r.Write("new", "1")
	if got := changedPaths(t, r.Open(), git.RangeSpec{}); got != "new" {
		t.Errorf("got %q", got)
	}
}

func TestSettingsRunNothingAndDistortNothing(t *testing.T) {
	r := gittest.New(t)
	r.Write("a.txt", "one\n").Write(".gitattributes", "* filter=spy diff=spy\n").Commit("first")
	ran := filepath.Join(t.TempDir(), "ran")
	for _, key := range []string{"filter.spy.clean", "diff.spy.textconv", "diff.external", "core.fsmonitor"} {
		r.Git("config", key, "touch "+ran)
	}
	settings := map[string]string{
		"filter.spy.required": "true", "diff.noprefix": "true", "color.ui": "always", "diff.orderFile": "missing",
	}
	for key, value := range settings {
		r.Git("config", key, value)
	}
	repo := r.Write("a.txt", "two\n").Open()
	span, err := repo.Range(git.RangeSpec{})
	if err != nil {
		t.Fatal(err)
	}
	var patch []byte
	err = repo.Patch(span.Base, span.Head, func(r io.Reader) (err error) {
		patch, err = io.ReadAll(r)
		return err
	})
	if err != nil || !strings.HasSuffix(string(patch), "+++ b/a.txt\n@@ -1 +1 @@\n-one\n+two\n") {
		t.Errorf("%v: %q", err, patch)
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("a configured program was run")
	}
}

func TestBadRangesNameTheRemedy(t *testing.T) {
	origin := gittest.New(t)
	first := origin.Write("a", "1").Commit("first")
	origin.Write("a", "2").Commit("second")
	origin.Git("checkout", "-q", "-b", "topic", first)
	origin.Write("b", "1").Commit("topic")
	clone := gittest.New(t)
	clone.Remove(".git").Git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+origin.Dir, ".")
	repo := clone.Open()
	for spec, want := range map[git.RangeSpec]string{
		{Range: "origin/main"}:  "git fetch --unshallow",
		{Commit: "HEAD"}:        "lacks the parent",
		{Range: "--output=out"}: "not in the repository",
		{Commit: "HEAD@{99}"}:   "not in the repository",
	} {
		if _, err := repo.Range(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", spec, err, want)
		}
	}
}

func TestObjects(t *testing.T) {
	r := gittest.New(t)
	head := r.Write("dir/with space.txt", "content").Write("large", strings.Repeat("x", 5<<20)).Commit("first")
	repo := r.Open()
	failures := map[string]error{
		head + ":large": git.ErrTooLarge, head + ":no such 1": git.ErrMissing, head + ":dir": git.ErrMissing,
	}
	for name, want := range failures {
		if _, err := repo.Blob(name, 100); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
		if got, err := repo.Blob(head+":dir/with space.txt", 100); string(got) != "content" {
			t.Errorf("after %s: got %q, %v", name, got, err)
		}
	}
	listed, _ := repo.Tree(head, "dir")
	if folder, err := repo.Folder(head, "dir"); err != nil || len(folder) != 1 || !slices.Equal(folder, listed) {
		t.Errorf("Folder gave %v, %v; Tree gave %v", folder, err, listed)
	}
	tree, err := repo.OverlayTree(head, map[string][]byte{"large": nil, "new/file": []byte("laid over")})
	if err != nil {
		t.Fatal(err)
	}
	entries, _ := repo.Tree(tree)
	if got, _ := repo.Blob(tree+":new/file", 0); string(got) != "laid over" || len(entries) != 2 {
		t.Errorf("overlay holds %v and %q", entries, got)
	}
}
