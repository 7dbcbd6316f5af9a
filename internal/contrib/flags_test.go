package contrib_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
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
