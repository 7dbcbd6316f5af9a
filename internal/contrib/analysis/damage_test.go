package analysis_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/analysis"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
)

// Each of git's files is damaged in turn, under a cache that has read the older commits.
func TestDamageNeverGivesAWrongReportThatIsComplete(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").
		Write("a.py", contribtest.Functions("ana", 0, 10)).
		Write("gen/g.py", contribtest.Functions("gen", 0, 5))
	r.Write(".mailmap", "Ana Lima <ana@uni.test> <owl@home.test>\n").Write(".gitattributes", "gen/** linguist-generated\n")
	r.Commit("A")
	earlier := t.TempDir()
	in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Cache: cache.Open(earlier)}
	contribtest.Count(t, in)
	r.As("Bo Chen", "bo@uni.test").Remove("a.py").Write("b.py", contribtest.Functions("ana", 0, 11)).Commit("Rename")
	r.Git("checkout", "-q", "-b", "cart")
	r.As("owl", "owl@home.test").Write("c.py", contribtest.Functions("owl", 0, 4)).Commit("C")
	r.Git("checkout", "-q", "main")
	want := contribtest.JSON(t, contribtest.Count(t, contrib.Input{Repos: in.Repos}))

	objects, _ := filepath.Glob(filepath.Join(r.Dir, ".git/objects/??/*"))
	branches, _ := filepath.Glob(filepath.Join(r.Dir, ".git/refs/heads/*"))
	noticed := 0
	for _, file := range append(objects, branches...) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(earlier)); err != nil {
			t.Fatal(err)
		}
		in.Cache = cache.Open(dir)
		repair := damage(t, file)
		result, err := analysis.Analyze(t.Context(), in)
		if err != nil || !result.Complete {
			noticed++
		} else if contribtest.JSON(t, result) != want {
			t.Errorf("with %s damaged, a wrong report is complete", file)
		}
		if err != nil && strings.Contains(err.Error(), "no commits yet") {
			t.Errorf("with %s damaged: %v", file, err)
		}
		repair()
		if contribtest.JSON(t, contribtest.Count(t, in)) != want {
			t.Errorf("damage to %s outlived its repair", file)
		}
	}
	if noticed < 10 {
		t.Errorf("only %d of %d files mattered", noticed, len(objects)+len(branches))
	}
}

// damage empties a file, as a crash or a full disk does.
func damage(t *testing.T, file string) (repair func()) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	write := func(content []byte) {
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(nil)
	return func() { write(content) }
}

func TestTruncatedPackIsNotAnAbsentMailmap(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").Write(".mailmap", "Ana Lima <ana@uni.test> <owl@home.test>\n").Commit("A")
	r.As("owl", "owl@home.test").Write("c.py", contribtest.Functions("owl", 0, 4)).Commit("C")
	r.Git("repack", "-adq")
	in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Cache: cache.Open(t.TempDir())}
	contribtest.Count(t, in)
	packs, _ := filepath.Glob(filepath.Join(r.Dir, ".git/objects/pack/*.pack"))
	repair := damage(t, packs[0])
	in.Window.Since = "2026-01-01"
	if result, err := analysis.Analyze(t.Context(), in); err == nil {
		t.Errorf("got a report on %v", commitsByName(result.Team))
	}
	repair()
	contribtest.Expect(t, "after the repair", commitsByName(contribtest.Count(t, in).Team), "map[Ana Lima:2]")
}
