package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/git/gittest"
)

func TestCampusLoginMatchesOnlyACampusAddress(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("owl", "alima@cs.example.edu").Write("a.py", "a = 1\n").Commit("A")
	r.As("Bo Chen", "77+bchen7@users.noreply.github.com").Write("b.py", "b = 1\n").Commit("B")
	r.As("bchen7", "77+bchen7@users.noreply.github.com").Write("c.py", "c = 1\n").Commit("C")
	r.As("kestrel", "k@home.test").Write("d.py", "d = 1\n").Commit("D")
	content := "Last Name,First Name,Username,Student ID\nLima,Ana,alima,1\nChen,Bo,bchen12,2\nCheng,Bea,bchen7,3\n"
	team := contribtest.Count(
		t,
		contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: contribtest.ReadRoster(t, content)},
	).Team
	contribtest.Expect(t, "commits", commitsByName(team), "map[Ana Lima:1 Bea Cheng:0 Bo Chen:2 kestrel:1]")

	content += team.Unmatched[0].RosterLine + "\n"
	team = contribtest.Count(
		t,
		contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: contribtest.ReadRoster(t, content)},
	).Team
	contribtest.Expect(t, "unmatched after pasting the roster line", team.Unmatched, "[]")
}

func commitsByName(team contrib.Team) map[string]int {
	commits := map[string]int{}
	for _, person := range team.People {
		commits[person.Name] = person.Commits
	}
	return commits
}

func TestUnmatchedIdentitiesDoNotEnlargeTheTeam(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", contribtest.Functions("bo", 0, 30)).Commit("B")
	r.As("Pedro João", "pj@home.test").Write("a.py", contribtest.Functions("pedro", 0, 3)).Commit("A")
	r.As("nightowl", "owl@home.test").Write("c.py", contribtest.Functions("owl", 0, 3)).Commit("C")
	team := contribtest.Count(
		t,
		contrib.Input{
			Repos:  []contrib.Source{{Dir: r.Dir}},
			Roster: contribtest.ReadRoster(t, "name\nBo Chen\nJoão Pedro\nCleo Okafor\n"),
		},
	).Team
	contribtest.Expect(
		t,
		"Bo",
		contribtest.PersonNamed(t, team, "Bo").Flags[0].Text,
		"Has 83% of the credited lines and 83% of all written lines; an even share is 33%.",
	)
	contribtest.Expect(t, "the suggestion", team.Unmatched[1].LikelyMatch, "João Pedro")
}

func TestWorkMergedAfterTheWindowIsNotSaidToBeOnAnotherBranch(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", contribtest.Functions("bo", 0, 3)).Commit("B")
	r.Git("checkout", "-q", "-b", "cart")
	r.As("Ana Lima", "ana@uni.test").Write("a.py", contribtest.Functions("ana", 0, 8)).Commit("A")
	r.Git("checkout", "-q", "main")
	until := r.Date.Format(time.DateOnly)
	r.Date = r.Date.AddDate(0, 0, 5)
	r.Git("merge", "--no-ff", "--no-commit", "cart")
	r.Commit("Merge cart")
	team := contribtest.Count(
		t,
		contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: contrib.Window{Until: until}},
	).Team
	contribtest.Expect(
		t,
		"Ana",
		contribtest.PersonNamed(t, team, "Ana").Flags,
		"[{mostly_unmerged 40 of 40 lines written were not merged by "+until+"; most reached main later.}]",
	)
}

func TestPastingTheRosterLineJoinsTheIdentity(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("bochen7", "bo@uni.test").Write("b.py", "b = 1\n").Commit("B")
	r.As("anal", "home@ana.test").Write("a.py", "a = 1\n").Commit("A")
	r.As("Ana", "root@localhost").Write("c.py", "c = 1\n").Commit("C")
	for _, content := range []string{
		"id;Name;Email;GitHub;Team\n1;Ana Lima;ana@uni.test;;Red\n2;Bo Chen;;bochen7;Red\n3;Cleo Okafor;;;Blue\n",
		"identifier,github_username,github_id,name\n1,lima-a,5,Ana Lima\n2,bochen7,6,Bo Chen\n",
	} {
		run := func() contrib.Team {
			class, err := roster.Read("r.csv", []byte(content))
			if err != nil {
				t.Fatal(err)
			}
			return contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: class}).Team
		}
		before := run()
		contribtest.Expect(t, "people before", len(before.People), "4")
		contribtest.Expect(
			t,
			"Ana's flags",
			strings.Contains(fmt.Sprint(contribtest.PersonNamed(t, before, "Ana Lima").Flags), "may be theirs"),
			"true",
		)
		for _, unmatched := range before.Unmatched {
			contribtest.Expect(t, unmatched.Name, unmatched.LikelyMatch, "Ana Lima")
			content += unmatched.RosterLine + "\n"
		}
		after := run()
		contribtest.Expect(
			t,
			content,
			[]any{len(after.People), len(after.Unmatched), after.People[0].CreditedLines},
			"[2 0 2]",
		)
	}
}
