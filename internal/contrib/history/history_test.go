package history

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git/gittest"
)

func read(t *testing.T, r *gittest.Repo, starter ...string) *History {
	t.Helper()
	repo := r.Open()
	refs, err := graph.ReadRefs(repo)
	if err != nil {
		t.Fatal(err)
	}
	refs.Starter = starter
	h, err := Read(t.Context(), repo, refs, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func statements(topic string, from, to int) string {
	var code strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&code, "const %s%d = compute(\"%[1]s\", previousValue + %[2]d)\n", topic, i)
	}
	return code.String()
}

// checkFates compares the lines of code that were new work, as "author fate lines".
func checkFates(t *testing.T, h *History, want string) {
	t.Helper()
	lines := map[string]int{}
	for _, work := range h.Work {
		if writer := h.Commits[work.Commit]; work.Class.IsCode() && work.Fate <= Abandoned && !writer.Starter {
			key := writer.Author.Name + " " + []string{"surviving", "unmerged", "removed", "abandoned"}[work.Fate]
			if work.RemovedBy != NoCommit {
				key += " by " + h.Commits[work.RemovedBy].Author.Name
			}
			lines[key] += int(work.Lines)
		}
	}
	var got []string
	for _, key := range slices.Sorted(maps.Keys(lines)) {
		got = append(got, fmt.Sprint(key, " ", lines[key]))
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got %s\nwant %s", strings.Join(got, ", "), want)
	}
}

func checkAgainstBlame(t *testing.T, r *gittest.Repo, h *History, options ...string) {
	t.Helper()
	for _, file := range h.Files {
		got, want := map[string]int{}, map[string]int{}
		for _, owner := range file.Owners {
			got[h.Commits[owner.Commit].ID] = int(owner.Lines)
		}
		args := slices.Concat([]string{"blame", "-w", "-l", "--root"}, options, []string{"HEAD", "--", file.Path})
		for line := range strings.Lines(r.Git(args...)) {
			want[line[:40]]++
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", file.Path, got, want)
		}
	}
}

func TestOwnershipAgreesWithBlameThroughMergesAndRenames(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	r := gittest.New(t)
	for i := range 4 {
		r.Write(fmt.Sprintf("f%d.js", i), statements(fmt.Sprint("first", i), 0, 40))
	}
	r.Commit("Start")
	branches := []string{"main", "one", "two"}
	r.Git("branch", "one")
	r.Git("branch", "two")
	for step := range 50 {
		r.Git("checkout", "-q", branches[random.IntN(3)])
		files, _ := filepath.Glob(r.Dir + "/*.js")
		file := files[random.IntN(len(files))]
		content, _ := os.ReadFile(file)
		lines := strings.SplitAfter(string(content), "\n")
		at := random.IntN(len(lines) - 3)
		end := at + random.IntN(3)
		inserted := "}\n\n" + statements(fmt.Sprint("step", step), 0, random.IntN(4))
		lines = slices.Replace(lines, at, end, inserted, "  "+lines[at+1])
		name := filepath.Base(file)
		if step == 20 || step == 35 {
			r.Remove(name)
			name = fmt.Sprint("renamed", step, ".js")
		}
		r.Write(name, strings.Join(lines, "")).Commit("Edit")
		if step%3 == 0 {
			r.Git("merge", "-q", "-X", []string{"ours", "theirs"}[step%2], branches[random.IntN(3)])
		}
	}
	r.Git("checkout", "-q", "main")
	r.Git("merge", "-q", "-X", "theirs", "one")
	r.Git("merge", "-q", "-X", "ours", "two")
	checkAgainstBlame(t, r, read(t, r))
}

func TestIgnoredRevisions(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("ana", "a@x").Write("a.js", statements("a", 0, 5)).Commit("A")
	r.As("bo", "b@x").Write("a.js", statements("a", 0, 5)+statements("other", 0, 5)).Commit("B")
	rewritten := strings.ReplaceAll(statements("a", 0, 5)+statements("other", 0, 5), "const", "let")
	id := r.As("cy", "c@x").Write("a.js", rewritten).Commit("Codemod")
	r.Write(".git-blame-ignore-revs", "# the codemod\n"+id+"\n").Commit("Ignore it")
	h := read(t, r)
	checkAgainstBlame(t, r, h, "--ignore-revs-file=.git-blame-ignore-revs")
	checkFates(t, h, "ana surviving 5, bo surviving 5, cy surviving 1")
}

// runAfterBase checks the fates once ana has committed base as a.js, and bo has gone on from there.
func runAfterBase(t *testing.T, name, base string, after func(*gittest.Repo), want string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		r := gittest.New(t)
		r.As("ana", "a@x").Write("a.js", base).Commit("Base")
		after(r.As("bo", "b@x"))
		checkFates(t, read(t, r), want)
	})
}

func TestFates(t *testing.T) {
	base, extra := statements("a", 0, 10), statements("b", 0, 6)
	for name, c := range map[string]struct {
		after func(r *gittest.Repo)
		want  string
	}{
		"replaced": {func(r *gittest.Repo) {
			r.Write("a.js", statements("a", 0, 4)+extra).Commit("x")
		}, "ana removed by bo 6, ana surviving 4, bo surviving 6"},
		"deleted and uploaded again": {func(r *gittest.Repo) {
			r.Remove("a.js").Commit("x")
			r.Write("src/new.js", base).Commit("y")
		}, "ana surviving 10"},
		"reordered": {func(r *gittest.Repo) {
			r.Write("a.js", statements("a", 6, 10)+statements("a", 0, 6)).Commit("x")
		}, "ana surviving 10"},
		"split by a formatter, with one real edit": {func(r *gittest.Repo) {
			formatter := strings.NewReplacer(`("a", `, "(\n  'a',\n  ", "+ 9)", "+ 99,\n);", ")\n", ",\n);\n")
			r.Write("a.js", formatter.Replace(base)).Commit("x")
		}, "ana removed by bo 1, ana surviving 9, bo surviving 4"},
		"joined by a formatter": {func(r *gittest.Repo) {
			r.Write("a.js", strings.NewReplacer("0)\n", "0); ", "2)\n", "2); ").Replace(base)).Commit("x")
		}, "ana surviving 10"},
		"commented out": {func(r *gittest.Repo) {
			r.Write("a.js", statements("a", 0, 7)+"/*\n"+statements("a", 7, 10)+"*/\n").Commit("x")
		}, "ana surviving 7"},
		"a few lines like another file's": {func(r *gittest.Repo) {
			r.Write("b.js", statements("a", 0, 3)+extra).Commit("x")
		}, "ana surviving 10, bo surviving 9"},
		"a block copied into new code": {func(r *gittest.Repo) {
			r.Write("b.js", extra+base).Commit("x")
		}, "ana surviving 10, bo surviving 6"},
		"unminified": {func(r *gittest.Repo) {
			r.Write("lib.js", "// Code generated by a tool. DO NOT EDIT.\n"+extra).Commit("x")
			r.Write("lib.js", extra+"mine()\n").Commit("y")
		}, "ana surviving 10, bo surviving 1"},
		"a version is missing": {func(r *gittest.Repo) {
			r.Write("a.js", base+"one()\n").Commit("x")
			lost := r.Git("rev-parse", "HEAD:a.js")
			r.Write("a.js", base+"one()\ntwo()\n").Commit("y")
			_ = os.Remove(filepath.Join(r.Dir, ".git", "objects", lost[:2], lost[2:40]))
		}, "ana surviving 10"},
		"a squash keeps who removed what": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "topic")
			r.Write("a.js", statements("a", 0, 8)+"if (x) {\n}\n").Commit("x")
			r.Write("a.js", statements("a", 0, 8)+"if (x) {\n"+extra+"}\n").Commit("y")
			r.Git("checkout", "-q", "main")
			r.Git("merge", "--squash", "topic")
			r.As("cy", "c@x").Commit("Squash")
		}, "ana removed by bo 2, ana surviving 8, bo surviving 8"},
		"a merge that discards a side": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "topic")
			r.Write("a.js", base+extra).Commit("x")
			r.Git("checkout", "-q", "main")
			r.As("cy", "c@x").Git("merge", "-q", "--no-ff", "-s", "ours", "topic")
		}, "ana surviving 10, bo removed by cy 6"},
		"a stale branch behind a newer one": {func(r *gittest.Repo) {
			r.Git("checkout", "-q", "-b", "old")
			r.Write("b.js", extra).Commit("x")
			r.Git("checkout", "-q", "-b", "new")
			r.Write("b.js", statements("b", 2, 8)).Commit("y")
		}, "ana surviving 10, bo abandoned by bo 2, bo unmerged 6"},
		"scaffolding, then an edit": {func(r *gittest.Repo) {
			r.Write("web/src/App.jsx", "<p>count is {count}</p>\n"+statements("vite", 0, 34)).
				Write("web/bin/rails", "run\n").
				Write("web/config/puma.rb", "threads 5\n").Commit("x")
			r.Write("web/config/puma.rb", "threads 5\nport 80\n").Commit("y")
		}, "ana surviving 10, bo surviving 4"},
	} {
		runAfterBase(t, name, base, c.after, c.want)
	}
}

func TestStarterCodeFromAnUnrelatedHistory(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("ana", "a@x").Write("a.js", statements("given", 0, 10)+statements("own", 0, 2)).Commit("Copy the template")
	r.Git("checkout", "-q", "--orphan", "template")
	starter := r.As("teacher", "t@x").Write("a.js", statements("given", 0, 10)).Commit("Template")
	checkFates(t, read(t, r, starter), "ana surviving 2")
}

func TestCommittingAgainWithACoAuthorSharesTheFirstCommit(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.Write("a.js", statements("a", 0, 10)).Commit("Alone")
	r.Remove("a.js").Commit("Revert")
	r.Write("a.js", statements("a", 0, 10)).Commit("Together\n\n* co-authored-by: Bo Chen <bo@uni.test>\n\nMore text")
	if got := fmt.Sprint(read(t, r).Commits[0].LaterCoAuthors); got != "[{Bo Chen bo@uni.test}]" {
		t.Error(got)
	}
}
