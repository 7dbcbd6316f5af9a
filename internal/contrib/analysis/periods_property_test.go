package analysis_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/correction"
)

func TestWeeksMonthsAndSprintsAddUpToTheWhole(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r := newRandomTeam(t, seed)
			// Each step is days apart, so that work is replaced, rebased and merged in a later week than it was written.
			r.pause = 50 * time.Hour
			r.work()
			r.As("ana", addressOf("Ana Lima"))
			r.create()
			end := 5 + r.random.IntN(20)
			sprints := []contrib.Sprint{
				{Name: "One", Until: fmt.Sprintf("2026-03-%02d", end)},
				{Name: "Two", Since: fmt.Sprintf("2026-03-%02d", end+1), Until: "2026-04-01"},
				{Name: "Three", Since: "2026-04-02"},
			}
			store := cache.Open(t.TempDir())
			for _, in := range []contrib.Input{
				{},
				{Window: contrib.Window{Since: "2026-03-11", Until: "2026-03-31", Location: time.FixedZone("", -11*3600)}},
				{Corrections: []correction.Correction{{Commit: pick(r.random, r.commits), Credit: randomAuthors, Reason: "All"}}},
			} {
				in.Repos, in.Cache = []contrib.Source{{Dir: r.Dir}}, store
				alone := contribtest.Count(t, in).Team
				in.Sprints, in.Weekly = sprints, true
				result := contribtest.Count(t, in)
				if len(result.Weekly) < 3 || len(result.Team.Weeks) != len(result.Weekly) {
					t.Fatalf("%d weeks have %d reports", len(result.Team.Weeks), len(result.Weekly))
				}
				for i, person := range result.Team.People {
					contribtest.Expect(t, "the whole", figuresOf(person), fmt.Sprint(figuresOf(alone.People[i])))
					checkSums(t, "weeks", i, person, result.Weekly)
					checkSums(t, "sprints", i, person, result.Sprints)
					checkActivity(t, i, result)
				}
			}
		})
	}
}

func figuresOf(p contrib.Person) []float64 {
	return []float64{
		float64(p.Commits), float64(p.CoAuthoredCommits), float64(p.Merges), float64(p.ActiveDays), float64(p.LinesOwned),
		p.CreditedLines, p.UnmergedLines, p.ReplacedLines, p.DocsLines, p.CommentLines, p.ByKind.Logic,
	}
}

// near allows for figures that were each rounded to two decimals.
func near(a, b float64) bool { return math.Abs(a-b) < 0.1 }

func checkSums(t *testing.T, kind string, i int, whole contrib.Person, periods []contrib.Period) {
	t.Helper()
	sums := make([]float64, len(figuresOf(whole)))
	for _, period := range periods {
		part := period.Team.People[i]
		contribtest.Expect(t, "a period's person", part.Name, whole.Name)
		for j, figure := range figuresOf(part) {
			sums[j] += figure
		}
	}
	if !slices.EqualFunc(sums, figuresOf(whole), near) {
		t.Errorf("%s's %s add up to %v, and the whole is %v", whole.Name, kind, sums, figuresOf(whole))
	}
}

// checkActivity compares the charts' figures with those of each week's report, and of the whole.
func checkActivity(t *testing.T, i int, result contrib.Result) {
	t.Helper()
	check := func(p contrib.Person, periods ...contrib.Week) {
		var sum contrib.Activity
		for _, period := range periods {
			for _, activity := range period.People {
				if activity.Name == p.Name {
					sum.Commits += activity.Commits
					sum.Lines += activity.Lines
				}
			}
		}
		if sum.Commits != p.Commits+p.CoAuthoredCommits || !near(sum.Lines, p.Written()) {
			t.Errorf("from %s, %s is charted with %+v and reported with %v", periods[0].Start, p.Name, sum, figuresOf(p))
		}
	}
	check(result.Team.People[i], result.Team.Months...)
	for j, week := range result.Team.Weeks {
		check(result.Weekly[j].Team.People[i], week)
	}
}
