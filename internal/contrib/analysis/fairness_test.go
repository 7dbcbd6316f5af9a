package analysis_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/analysis"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/git/gittest"
)

func startedByAna(t *testing.T) (*gittest.Repo, contrib.Input) {
	t.Helper()
	t.Parallel()
	r := gittest.New(t)
	r.As("Ana Lima", "ana@uni.test").Write("a.py", contribtest.Functions("first", 0, 4)).Commit("Start")
	return r, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir, Name: "shop"}}}
}

func expectNote(t *testing.T, result contrib.Result, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(result.Omissions), part) {
		t.Errorf("no omission says %q: %v", part, result.Omissions)
	}
}

func TestWorkBehindALatePullMergeIsMerged(t *testing.T) {
	for subject, want := range map[string]string{
		"Merge branch 'main' of forge.test:team/shop": "30 0",
		"Merge remote-tracking branch 'origin/main'":  "30 0",
		"Merge pull request #4 from cleo/main":        "0 30",
	} {
		t.Run(subject, func(t *testing.T) {
			r, in := startedByAna(t)
			r.Git("checkout", "-q", "-b", "remote")
			r.As("Cleo Okafor", "cleo@uni.test").
				Write("a.py", contribtest.Functions("first", 0, 4)+contribtest.Functions("pushed", 0, 2)).
				Write("c.py", contribtest.Functions("more", 0, 4)).
				Commit("In time")
			r.Git("checkout", "-q", "main")
			r.As("Bo Chen", "bo@uni.test").Write("a.py", contribtest.Functions("first", 1, 3)).Commit("Not pushed yet")
			r.Date = r.Date.AddDate(0, 0, 5)
			r.Git("merge", "-q", "-m", subject, "remote")
			r.Git("branch", "-D", "remote")
			in.Window = contrib.Window{Until: "2026-03-03"}
			team := contribtest.Count(t, in).Team
			ana := contribtest.PersonNamed(t, team, "Ana")
			cleo := contribtest.PersonNamed(t, team, "Cleo")
			contribtest.Expect(t, "Cleo's credited and unmerged", fmt.Sprint(cleo.CreditedLines, cleo.UnmergedLines), want)
			contribtest.Expect(
				t,
				"Cleo's owned, Ana's credited and replaced",
				fmt.Sprint(cleo.LinesOwned, ana.CreditedLines, ana.ReplacedLines),
				"0 15 5",
			)
		})
	}
}

func TestCodeWrittenInAMergeCounts(t *testing.T) {
	r, in := startedByAna(t)
	for i, who := range []string{"Ana Lima", "Bo Chen", "nightowl"} {
		r.Git("checkout", "-q", "-b", fmt.Sprint("topic", i))
		r.As("Ana Lima", "ana@uni.test").Commit("Nothing")
		r.Git("checkout", "-q", "main")
		r.As(who, strings.ToLower(strings.Fields(who)[0])+"@uni.test").
			Git("merge", "-q", "--no-ff", "--no-commit", fmt.Sprint("topic", i))
		r.Write(fmt.Sprintf("merge%d.py", i), contribtest.Functions(fmt.Sprint("merge", i), 0, 3-i)).Commit("Merge")
	}
	team := contribtest.Count(t, in).Team
	contribtest.Expect(
		t,
		"credited",
		[]float64{
			contribtest.PersonNamed(t, team, "Ana").CreditedLines,
			contribtest.PersonNamed(t, team, "Bo").CreditedLines,
		},
		"[35 10]",
	)
	alias := contribtest.PersonNamed(t, team, "nightowl")
	contribtest.Expect(
		t,
		"a few lines of an alias",
		[]any{alias.CreditedLines, alias.NotCounted[0].Reason, alias.NotCounted[0].Lines},
		"[0 alias 5]",
	)
}

func TestWorkOnGitHubPagesIsActivity(t *testing.T) {
	for file, want := range map[string]string{"about.html": "1 2", "searchindex.js": "1 0"} {
		t.Run(file, func(t *testing.T) {
			r, in := startedByAna(t)
			r.Git("checkout", "-q", "--orphan", "gh-pages")
			r.As("Bo Chen", "bo@uni.test").
				Remove("a.py").
				Write("index.html", "<h1>Shop</h1>\n").
				Write(file, "text\n").
				Commit("Add the site")
			r.Git("checkout", "-q", "main")
			var err error
			if in.Roster, err = roster.Read("class.csv", []byte(contribtest.ClassRoster)); err != nil {
				t.Fatal(err)
			}
			bo := contribtest.PersonNamed(t, contribtest.Count(t, in).Team, "Bo")
			contribtest.Expect(t, "commits and unmerged lines", fmt.Sprint(bo.Commits, bo.UnmergedLines), want)
			contribtest.Expect(t, "flagged as inactive", slices.Contains(bo.FlagIDs(), contrib.FlagNoActivity), "false")
		})
	}
}

func TestLinesBeforeAShallowCutAreNobodys(t *testing.T) {
	r, _ := startedByAna(t)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", "x = 1\n").Commit("One line")
	shallow := filepath.Join(t.TempDir(), "shallow")
	r.Git("clone", "-q", "--depth=1", "file://"+r.Dir, shallow)
	bo := contribtest.PersonNamed(
		t,
		contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: shallow}}}).Team,
		"Bo",
	)
	contribtest.Expect(t, "Bo", []any{bo.LinesOwned, bo.CreditedLines, bo.NotCounted}, "[0 0 []]")
}

func TestAStarterThatIsTheWholeHistory(t *testing.T) {
	r, in := startedByAna(t)
	in.Starter = []string{"main"}
	if _, err := analysis.Analyze(
		t.Context(),
		in,
	); err == nil ||
		!strings.Contains(err.Error(), "--starter main takes in every commit") {
		t.Errorf("got %v", err)
	}
	r.Git("tag", "v0")
	in.Starter = []string{"v0"}
	expectNote(t, contribtest.Count(t, in), "--starter takes in every commit of main")
}

func TestCreditThatRestsOnSomebodysWordIsPointedOut(t *testing.T) {
	r, in := startedByAna(t)
	r.Git("branch", "stale")
	r.Date = r.Date.Add(2 * time.Hour)
	r.Write("b.py", contribtest.Functions("second", 0, 5)).Commit("More")
	r.As("Bo Chen", "bo@uni.test").
		Write(".gitattributes", "a.py linguist-generated\nlater.py linguist-vendored\n").
		Commit("Tidy up")
	r.As("Ana Lima", "ana@uni.test").Write("later.py", contribtest.Functions("later", 0, 1)).Commit("Later")
	r.Git("checkout", "-q", "stale")
	r.Date = r.Date.Add(-4 * time.Hour)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", contribtest.Functions("second", 0, 5)).Commit("Mine")
	result := contribtest.Count(t, in)
	expectNote(t, result, "25 lines that Ana Lima committed to main")
	expectNote(t, result, "a.py, as generated or vendored; somebody else had worked there before")
	expectNote(t, result, "later.py, as generated or vendored; what others wrote there since does not count")
}
