package analysis_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
)

// commitAt commits ten functions of somebody's own, at a date with its zone.
func commitAt(t *testing.T, r *gittest.Repo, name, date string) string {
	t.Helper()
	var err error
	if r.Date, err = time.Parse(time.RFC3339, date); err != nil {
		t.Fatal(err)
	}
	return r.As(name, name+"@uni.test").Write(name+".py", contribtest.Functions(name, 0, 10)).Commit("Work")
}

func TestADayIsTheAuthorsDay(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	commitAt(t, r, "early", "2026-03-01T20:00:00-08:00")
	commitAt(t, r, "first", "2026-03-02T14:00:00+09:00")
	sunday := commitAt(t, r, "sunday", "2026-03-15T19:00:00-07:00")
	last := commitAt(t, r, "last", "2026-03-20T17:30:00-07:00")
	commitAt(t, r, "late", "2026-03-21T10:00:00+09:00")
	store := cache.Open(t.TempDir())
	run := func(zone string) contrib.Team {
		window, err := contrib.ParseWindow("2026-03-02", "2026-03-20", zone)
		if err != nil {
			t.Fatal(err)
		}
		return contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: window, Cache: store}).Team
	}

	utc := run("UTC")
	contribtest.Expect(t, "in UTC", commitsByName(utc), "map[early:1 first:1 last:0 late:0 sunday:1]")
	contribtest.Expect(t, "its zone and head", []string{utc.Timezone, utc.Repos[0].Head}, "[UTC "+sunday+"]")

	own := run("")
	contribtest.Expect(t, "in their own zones", commitsByName(own), "map[early:0 first:1 last:1 late:0 sunday:1]")
	contribtest.Expect(t, "the zone and head", []string{own.Timezone, own.Repos[0].Head}, "[ "+last+"]")
	contribtest.Expect(
		t,
		"weeks",
		own.Weeks,
		"[{2026-03-02 [{first 1 50}]} {2026-03-09 [{sunday 1 50}]} {2026-03-16 [{last 1 50}]}]",
	)
	contribtest.Expect(t, "flags", contribtest.PersonNamed(t, own, "last").Flags,
		"[{last_day 50 of 50 lines written were committed in the 24 hours up to 2026-03-20 23:59.}]")

	contribtest.Expect(
		t,
		"in a named zone",
		commitsByName(run("America/Los_Angeles")),
		"map[early:0 first:0 last:1 late:1 sunday:1]",
	)
}

func TestWorkInTimeCountsOnTopOfALaterDateFromTheEast(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	commitAt(t, r, "base", "2026-03-10T10:00:00Z")
	r.Git("checkout", "-q", "-b", "cart")
	commitAt(t, r, "east", "2026-03-21T01:00:00+09:00")
	commitAt(t, r, "west", "2026-03-20T17:30:00-07:00")
	team := contribtest.Count(
		t,
		contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: contrib.Window{Until: "2026-03-20"}},
	).Team
	contribtest.Expect(t, "commits", commitsByName(team), "map[base:1 east:0 west:1]")
	contribtest.Expect(t, "unmerged lines", contribtest.PersonNamed(t, team, "west").UnmergedLines, "50")
}

func TestAServerThatCommitsInUTCMakesNoWorkLate(t *testing.T) {
	t.Parallel()
	for merged, unmergedLines := range map[string]string{"2026-03-21T00:35:00Z": "0", "2026-03-21T07:05:00Z": "50"} {
		for _, how := range [][]string{{"merge", "--no-ff", "-m", "Merge", "cart"}, {"cherry-pick", "cart"}} {
			r := gittest.New(t)
			commitAt(t, r, "base", "2026-03-10T10:00:00Z")
			r.Git("checkout", "-q", "-b", "cart")
			commitAt(t, r, "west", "2026-03-20T17:30:00-07:00")
			r.Git("checkout", "-q", "main")
			r.Date, _ = time.Parse(time.RFC3339, merged)
			r.As("server", "server@uni.test").Git(how...)
			input := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: contrib.Window{Until: "2026-03-20"}}
			west := contribtest.PersonNamed(t, contribtest.Count(t, input).Team, "west")
			contribtest.Expect(t, how[0]+" at "+merged, west.UnmergedLines, unmergedLines)
		}
	}
}

func TestAWeekBeyondTheYear9999ComesLastAndHasNoReport(t *testing.T) {
	r, in := startedByAna(t)
	r.Write("map.py", contribtest.Functions("map", 0, 1)).Commit("Add map")
	date := time.Date(10000, 1, 12, 12, 0, 0, 0, time.UTC)
	r.Git("commit", "-q", "--amend", "--no-edit", fmt.Sprintf("--date=@%d +0000", date.Unix()))
	in.Weekly = true
	result := contribtest.Count(t, in)
	weeks := result.Team.Weeks
	contribtest.Expect(t, "last week", weeks[len(weeks)-1].Start, "10000-01-10")
	contribtest.Expect(t, "weeks without a report", len(weeks)-len(result.Weekly), "1")
	expectNote(t, result, "the week of 10000-01-10 has none")
}
