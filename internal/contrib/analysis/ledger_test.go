package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/correction"
	"example.com/recount/internal/contrib/ledger"
)

func fateNamed(t *testing.T, p contrib.Person, id string) ledger.Fate {
	t.Helper()
	for _, fate := range p.Ledger.Fates {
		if fate.Fate == id {
			return fate
		}
	}
	t.Fatalf("%s has no %s lines: %+v", p.Name, id, p.Ledger.Fates)
	return ledger.Fate{}
}

func TestALedgerSaysWhoHoldsTheCredit(t *testing.T) {
	t.Parallel()
	_, in := contribtest.KnownTeam(t)
	team := contribtest.Count(t, in).Team
	for _, c := range []struct{ name, fate, want string }{
		{"Ana", "shared", "40 [{Ana Lima 20} {Bo Chen 20}] []"},
		{"Ana", "repeated", "30 [{Gus Petrov 30}] []"},
		{"Cleo", "unmerged", "40 [{Cleo Okafor 40}] []"},
		{"Cleo", "repeated", "40 [{Cleo Okafor 40}] []"},
		{"Dev", "moved", "20 [{Ana Lima 20}] []"},
		{"Dev", "copied", "40 [{Ana Lima 20} {Bo Chen 20}] []"},
		{"Dev", "lock", "900 [] []"},
		{"Gus", "replaced", "100 [{Gus Petrov 100}] [{Hana Sato 100}]"},
	} {
		fate := fateNamed(t, contribtest.PersonNamed(t, team, c.name), c.fate)
		contribtest.Expect(t, c.name+" "+c.fate, fmt.Sprint(fate.Lines, fate.Holders, fate.RemovedBy), c.want)
	}
	credit := contribtest.PersonNamed(t, team, "Bo").Ledger.Credit[1]
	contribtest.Expect(t, "Bo's part of the cart", credit.Source+": "+credit.Commits[0].Describe(),
		"co-authored: 20 of 40 lines, split between Ana Lima and Bo Chen")
}

func TestLinesShowsAFileByWriter(t *testing.T) {
	r, in := startedByAna(t)
	r.As("Bo Chen", "bo@uni.test").Remove("a.py").
		Write("app/b.py", "# Notes\n"+contribtest.Functions("first", 0, 4)+"password = 'hunter2-Xk29dLq8'\n").
		Write("app/package-lock.json", "{}\n").Commit("Move")
	for _, path := range []string{"app/b.py", "b.py", `shop\app\b.py`, "app", "app/*.py", "."} {
		in.Lines = path
		listing := contribtest.Count(t, in).Team.Listings[0]
		var got []string
		for _, i := range []int{0, 1, 6, 25} {
			line := listing.Lines[i]
			got = append(got, fmt.Sprint(line.Number, line.Writers, line.Fate))
		}
		contribtest.Expect(t, path, got, "[1 [Bo Chen]comments 2 [Ana Lima]credited 7 [Ana Lima]blank 26 [Bo Chen]credited]")
		if text := listing.Lines[25].Text; !strings.HasPrefix(text, "password") || strings.Contains(text, "hunter2") {
			t.Errorf("the secret is not masked in %q", text)
		}
	}
	in.Lines = "package-lock.json"
	contribtest.Expect(t, "an excluded file", contribtest.Count(t, in).Team.Listings[0].Excluded, "lock")
}

func TestLinesCreditsALineInOnePlace(t *testing.T) {
	r, in := startedByAna(t)
	r.Git("branch", "topic")
	r.Git("mv", "a.py", "b.py")
	r.Commit("Rename")
	r.Git("checkout", "-q", "topic")
	r.Git("mv", "a.py", "c.py")
	r.Commit("Rename too")
	r.Git("checkout", "-q", "main")
	r.Git("merge", "-q", "--no-commit", "-s", "ours", "topic")
	r.Write("c.py", contribtest.Functions("first", 0, 4)).Commit("Keep both")
	in.Lines = "."
	fates := map[string]int{}
	for _, listing := range contribtest.Count(t, in).Team.Listings {
		for _, line := range listing.Lines {
			fates[line.Fate]++
		}
	}
	contribtest.Expect(t, "fates", fates, "map[blank:8 copied:20 credited:20]")
}

func TestCorrections(t *testing.T) {
	r, in := startedByAna(t)
	r.As("Bo Chen", "bo@uni.test").Write("old/b.py", contribtest.Functions("second", 0, 2)).
		Write("pages/[id].py", contribtest.Functions("page", 0, 1)).
		Write("node_modules/own.py", contribtest.Functions("own", 0, 3))
	both := r.Commit("Two files")
	r.Remove("old").Write("new/b.py", contribtest.Functions("second", 0, 2)).Commit("Move")
	r.Git("checkout", "-q", "-b", "topic", "HEAD~1")
	original := r.Write("c.py", contribtest.Functions("third", 0, 6)).Commit("Rebased later")
	r.Git("checkout", "-q", "main")
	r.Git("cherry-pick", original)
	rebased := strings.TrimSpace(r.Git("rev-parse", "HEAD"))

	type list = []correction.Correction
	ana := []string{"ANA@uni.test"}
	for name, c := range map[string]struct {
		corrections list
		// want is Ana's and Bo's credit, and then the lines of each correction that the report shows.
		want, note string
	}{
		"none":               {nil, "20 45 []", ""},
		"a commit":           {list{{Commit: both[:7], Credit: ana}}, "35 30 [15]", ""},
		"a pair":             {list{{Commit: both, Credit: []string{"Ana Lima", "Bo <bo@uni.test>"}}}, "27.5 37.5 [15]", ""},
		"the original":       {list{{Commit: original, Credit: ana}}, "50 15 [30]", ""},
		"the rebased copy":   {list{{Commit: rebased, Credit: ana}}, "50 15 [30]", ""},
		"a path, for nobody": {list{{Path: "new/**"}}, "20 35 [10]", ""},
		"an earlier name":    {list{{Commit: both, Path: "old/b.py", Credit: ana}}, "30 35 [10]", ""},
		"brackets":           {list{{Path: "pages/[id].py", Credit: ana}}, "25 40 [5]", ""},
		"a path wins":        {list{{Path: "pages", Confirm: true}, {Commit: both}}, "20 35 [5 10]", ""},
		"the later wins":     {list{{Path: "c.py"}, {Path: "c.py", Credit: ana}}, "50 15 [30]", "it moves no lines"},
		"an excluded file":   {list{{Path: "own.py", Confirm: true}}, "20 45 [0]", "include: true makes"},
		"an included file":   {list{{Path: "own.py", Confirm: true, Include: true}}, "20 60 [15]", ""},
		"another team's":     {list{{Team: "other", Path: "own.py", Confirm: true, Include: true}}, "20 45 []", ""},
		"another repository": {list{{Repo: "other", Path: "c.py"}}, "20 45 []", ""},
		"a stranger":         {list{{Team: "shop", Path: "c.py", Credit: []string{"cy"}}}, "20 45 []", "nobody in this team"},
	} {
		in.Corrections = c.corrections
		for i := range in.Corrections {
			in.Corrections[i].Reason = "Agreed"
		}
		result := contribtest.Count(t, in)
		var lines []int
		for _, applied := range result.Team.Corrections {
			lines = append(lines, applied.Lines)
		}
		people := result.Team.People
		contribtest.Expect(t, name, fmt.Sprint(people[0].CreditedLines, people[1].CreditedLines, lines), c.want)
		expectNote(t, result, c.note)
	}
}
