package analysis_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/git/gittest"
)

// pad adds commits that change nothing to main, since only a long history gets a checkpoint.
func (r *randomTeam) pad(t *testing.T, commits int) {
	t.Helper()
	var script strings.Builder
	script.WriteString("reset refs/heads/main\nfrom " + r.Git("rev-parse", "main"))
	for range commits {
		r.Date = r.Date.Add(time.Minute)
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter %s <%s> %d +0000\ndata 4\nWait\n",
			r.Name, r.Email, r.Date.Unix())
	}
	cmd := exec.Command("git", "fast-import", "--quiet")
	cmd.Dir, cmd.Stdin = r.Dir, strings.NewReader(script.String())
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.Dir, "GIT_CONFIG_NOSYSTEM=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func entriesOf(store *cache.Store, kind string) []string {
	files, _ := filepath.Glob(filepath.Join(store.Dir(), kind, "*", "*"))
	return files
}

// checkEqualsFresh returns the report, which must be the same with the cache as without.
func checkEqualsFresh(t *testing.T, in contrib.Input, store *cache.Store) contrib.Result {
	t.Helper()
	fresh := contribtest.JSON(t, contribtest.Count(t, in))
	in.Cache = store
	result := contribtest.Count(t, in)
	if contribtest.JSON(t, result) != fresh {
		t.Fatalf("with the cache, the report differs from a fresh one:\n%s\nwant\n%s", contribtest.JSON(t, result), fresh)
	}
	return result
}

func TestResumedReportEqualsFreshOne(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r, store := newRandomTeam(t, seed), cache.Open(t.TempDir())
			in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}
			var open []string
			keepOpen := r.branch(func(name string) { open = append(open, name) })
			r.act([]func(){keepOpen, keepOpen, r.move("node_modules/kit", 0), r.revert})
			r.pad(t, 500)
			correct := func(c correction.Correction) func() {
				c.Reason = "As agreed"
				return func() { in.Corrections = []correction.Correction{c} }
			}
			actions := []func(){
				r.edit, r.rewrite("request", "order"), r.branch(r.merge), r.branch(r.pullRequest),
				func() { r.Git("merge", "-q", "-X", "ours", open[0]) },
				func() { r.Git("branch", "-q", "-D", open[1]) },
				func() { r.Git("commit", "-q", "--amend", "--allow-empty", "-m", "Pushed with force") },
				func() { r.Git("reset", "-q", "--hard", "main~80") },
				func() { r.pad(t, 130) },
				correct(correction.Correction{Commit: r.commits[0], Credit: randomAuthors}),
				correct(correction.Correction{Path: "node_modules", Confirm: true, Include: true}),
			}
			checkEqualsFresh(t, in, store)
			for _, i := range r.random.Perm(len(actions)) {
				r.act(actions[i : i+1])
				checkEqualsFresh(t, in, store)
			}
			// A correction that includes files is another set of options.
			checkpoints := entriesOf(store, "replay")
			if len(checkpoints) == 0 || len(checkpoints) > 2 {
				t.Errorf("the cache holds %d checkpoints", len(checkpoints))
			}
			for _, file := range checkpoints {
				if err := os.Truncate(file, 200); err != nil {
					t.Fatal(err)
				}
			}
			r.edit()
			checkEqualsFresh(t, in, store)
		})
	}
}

func TestHistoryWithMissingBlobIsCachedUntilItIsFetched(t *testing.T) {
	t.Parallel()
	r, store := gittest.New(t), cache.Open(t.TempDir())
	in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}
	r.Write("cart.py", contribtest.Functions("cart", 0, 2)).Commit("Add a cart")
	blob := r.Git("rev-parse", "HEAD:cart.py")
	r.Write("cart.py", contribtest.Functions("cart", 0, 4)).Commit("Extend the cart")
	object := filepath.Join(r.Dir, ".git/objects", blob[:2], strings.TrimSpace(blob[2:]))
	if err := os.Rename(object, object+".away"); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		contribtest.Expect(t, "complete", checkEqualsFresh(t, in, store).Complete, "false")
		contribtest.Expect(t, "cached histories", len(entriesOf(store, "history")), "1")
	}
	if err := os.Rename(object+".away", object); err != nil {
		t.Fatal(err)
	}
	contribtest.Expect(t, "complete once fetched", checkEqualsFresh(t, in, store).Complete, "true")
}
