package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

// rows gives each person's name, standing and flags.
func rows(t *testing.T, r *gittest.Repo, in contrib.Input) string {
	t.Helper()
	in.Repos = []contrib.Source{{Dir: r.Dir}}
	var lines []string
	for _, p := range contribtest.Count(t, in).Team.People {
		lines = append(lines, fmt.Sprint(p.Name, " ", p.Standing, " ", p.FlagIDs()))
	}
	return strings.Join(lines, "; ")
}

// writeAs commits some functions of five lines each, in a file of their own.
func writeAs(r *gittest.Repo, name, file string, functions int, message string) {
	email := strings.ToLower(strings.ReplaceAll(name, " ", "")) + "@uni.test"
	r.As(name, email).Write(file+".py", contribtest.Functions(file, 0, functions)).Commit(message)
}

func TestLikelySecondIdentityIsNotFlaggedAndExcusesTheFirst(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	writeAs(r, "Bo Chen", "till", 30, "Till")
	writeAs(r, "Di Eng", "shop", 30, "Shop")
	writeAs(r, "Ana Lima", "cart", 1, "Cart")
	writeAs(r, "Ana Lima", "list", 1, "List")
	writeAs(r, "alima", "login", 28, "Login")
	r.As("root", "root@localhost").Write("run.py", "run = 1\n").Commit("Run")
	contribtest.Expect(t, "rows", rows(t, r, contrib.Input{}),
		"alima member []; Ana Lima member []; Bo Chen member []; Di Eng member []; root member []")
}

func TestWhoseStartOfAHistoryIsATemplate(t *testing.T) {
	t.Parallel()
	const team = "Ana Lima member []; Bo Chen member []; "
	for _, c := range []struct {
		subject string
		days    int
		returns bool
		want    string
	}{
		{subject: "First", days: 400, want: team + "Ty Ray starter []"},
		{subject: "Add the starter code", days: 8, want: team + "Ty Ray starter []"},
		{subject: "Add the starter code", days: 1, want: team + "Ty Ray member []"},
		{subject: "First", days: 30, want: team + "Ty Ray member []"},
		{subject: "First", days: 400, returns: true, want: team + "Ty Ray member []"},
	} {
		r := gittest.New(t)
		writeAs(r, "Ty Ray", "base", 10, c.subject)
		r.Date = r.Date.AddDate(0, 0, c.days)
		writeAs(r, "Ana Lima", "cart", 10, "Cart")
		writeAs(r, "Bo Chen", "till", 10, "Till")
		if c.returns {
			writeAs(r, "Ty Ray", "more", 1, "More")
		}
		got := strings.ReplaceAll(rows(t, r, contrib.Input{}), contrib.FlagLastDay, "")
		contribtest.Expect(t, fmt.Sprint(c), got, c.want)
	}
}

func TestPeopleWithNothingInTimeAreListed(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	before := contrib.Window{Until: r.Date.AddDate(0, 0, -2).Format(time.DateOnly)}
	writeAs(r, "Ana Lima", "cart", 2, "Cart")
	between := contrib.Window{Until: r.Date.Format(time.DateOnly)}
	r.Date = r.Date.AddDate(0, 0, 5)
	writeAs(r, "Bo Chen", "till", 2, "Till")
	contribtest.Expect(t, "one late", rows(t, r, contrib.Input{Window: between}),
		"Ana Lima member []; Bo Chen member [no_activity]")
	contribtest.Expect(t, "all late", rows(t, r, contrib.Input{Window: before}),
		"Ana Lima member [no_activity]; Bo Chen member [no_activity]")
}

func TestBulkFlagGoesToWhoeverCommittedCodeThatStillCounts(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for i, name := range []string{"Ana Lima", "Bo Chen", "Di Eng", "Ana Lima", "Bo Chen", "Di Eng"} {
		writeAs(r, name, "part"+string(rune('a'+i)), 15, "Part")
	}
	writeAs(r, "Di Eng", "trial", 250, "Try something")
	r.Git("rm", "-q", "trial.py")
	r.Commit("Drop it")
	writeAs(r, "Ana Lima", "schema", 110, "Schema\n\nCo-authored-by: Bo Chen <bochen@uni.test>")
	contribtest.Expect(t, "rows", rows(t, r, contrib.Input{}),
		"Ana Lima member [bulk_addition]; Bo Chen member []; Di Eng member []")
}

func TestNoShareIsLowBesideOtherWorkOrADoubt(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	writeAs(r, "Ana Lima", "cart", 20, "Cart")
	writeAs(r, "Bo Chen", "till", 20, "Till")
	writeAs(r, "Di Eng", "menu", 1, "Menu")
	contribtest.Expect(t, "code alone", rows(t, r, contrib.Input{}),
		"Ana Lima member []; Bo Chen member []; Di Eng member [low_share]")
	for i := range 4 {
		r.Write(fmt.Sprintf("Assets/Level%d.unity", i), fmt.Sprintf("GameObject:\n  m_Name: Door%d\n", i)).Commit("Level")
	}
	contribtest.Expect(t, "with scenes", rows(t, r, contrib.Input{}),
		"Ana Lima member []; Bo Chen member []; Di Eng member []")
	writeAs(r, "Ana Lima", "engine", 1500, "Engine")
	contribtest.Expect(t, "in doubt", rows(t, r, contrib.Input{}),
		"Ana Lima member [bulk_addition]; Bo Chen member []; Di Eng member []")
}

// busyTeam has Ana and Bo write alike, in a dozen commits.
func busyTeam(r *gittest.Repo, functions int) {
	for i := range 6 {
		writeAs(r, "Ana Lima", "cart"+string(rune('a'+i)), functions, "Cart")
		writeAs(r, "Bo Chen", "till"+string(rune('a'+i)), functions, "Till")
	}
}

func TestWhoOnlyStartedTheRepositoryIsNoMember(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, file, want string }{
		{"cs101staff", "base.py", "cs101staff starter []"},
		{"Di Stafford", "base.py", "Di Stafford member []"},
		{"Di Eng", "README.md", "Di Eng starter []"},
	} {
		r := gittest.New(t)
		r.As(c.name, "x@uni.test").Write(c.file, contribtest.Functions("base", 0, 12)).Commit("Initial commit")
		busyTeam(r, 2)
		contribtest.Expect(t, c.name, rows(t, r, contrib.Input{}), "Ana Lima member []; Bo Chen member []; "+c.want)
	}
}

func TestWhoIsNotJudgedByLines(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	busyTeam(r, 4)
	r.As("zorro", "7+zorro@users.noreply.github.com").Write("logo.png", "\x00").Commit("Add files via upload")
	r.As("Ed Fox", "8+edfox@users.noreply.github.com").Write("icon.png", "\x00\x01").Commit("Add files via upload")
	r.As("Di Eng", "di@uni.test")
	for i := range 4 {
		r.Write("main.kicad_pcb", fmt.Sprint("(pad ", i, ")")).Commit("Route")
	}
	for i := range 50 {
		r.As("Bo Chen", "bochen@uni.test").Write("notes.md", fmt.Sprint("Day ", i)).Commit("Notes")
	}
	contribtest.Expect(t, "rows", strings.ReplaceAll(rows(t, r, contrib.Input{}), contrib.FlagDominantShare, ""),
		"Ana Lima member []; Bo Chen member []; Di Eng member []; Ed Fox member [low_share]; zorro member []")
}

func TestAProjectThatIsNotOnTheDefaultBranchIsADoubtAndNoFlag(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	writeAs(r, "Ana Lima", "start", 1, "Start")
	r.Git("checkout", "-q", "-b", "develop")
	busyTeam(r, 10)
	r.Git("checkout", "-q", "main")
	expect := func(advice string) {
		t.Helper()
		team := contribtest.Count(t, inputOf(r)).Team
		if !team.SharesInDoubt() || !strings.Contains(team.Doubts[0].Text, advice) {
			t.Errorf("got the doubts %v, want one with %q", team.Doubts, advice)
		}
		contribtest.Expect(t, "rows", rows(t, r, contrib.Input{}), "Ana Lima member []; Bo Chen member []")
	}
	expect("pass --branch develop.")
	r.Git("merge", "-q", "develop")
	r.Git("rm", "-q", "-r", ".")
	expect("pass --branch " + git.Short(r.Commit("Clear")) + "~1.")
}

func TestASquashJoinsItsWriterToWhoeverOpenedTheRequest(t *testing.T) {
	t.Parallel()
	const apart = 3
	for _, c := range []struct {
		writers []string
		trailer bool
		people  int
	}{
		{[]string{"nita"}, false, 2},
		{[]string{"nita", "nita"}, true, 2},
		{[]string{"nita"}, true, apart},
		{[]string{"Di Eng"}, false, apart},
		{[]string{"nita", "zorro"}, false, apart + 1},
	} {
		r := gittest.New(t)
		writeAs(r, "Bo Chen", "start", 2, "Start")
		for i, writer := range c.writers {
			branch := "topic" + string(rune('a'+i))
			r.Git("checkout", "-q", "-b", branch)
			writeAs(r, writer, branch, 2, "Work")
			r.Git("update-ref", fmt.Sprintf("refs/pull/%d/head", i+1), "HEAD")
			r.Git("checkout", "-q", "main")
			r.Git("branch", "-q", "-D", branch)
			message := fmt.Sprintf("Topic (#%d)", i+1)
			if c.trailer {
				message += "\n\nCo-authored-by: nita <nita@uni.test>"
			}
			writeAs(r, "Ana Lima", branch, 2, message)
		}
		contribtest.Expect(t, fmt.Sprint(c), len(contribtest.Count(t, inputOf(r)).Team.People), fmt.Sprint(c.people))
	}
}
