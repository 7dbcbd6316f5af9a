package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/git/gittest"
)

func TestAGuestAtATeammatesMachineKeepsTheirOwnRow(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	for i := range 3 {
		r.As("Ana Lima", "lima@home.test").Write(fmt.Sprintf("a%d.py", i), fmt.Sprintf("a = %d\n", i)).Commit("A")
		r.As("kestrel99", "kestrel99@home.test").Write(fmt.Sprintf("k%d.py", i), fmt.Sprintf("k = %d\n", i)).Commit("K")
	}
	r.As("kestrel99", "lima@home.test").Write("guest.py", "guest = 1\n").Commit("Guest")
	in := contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}
	team := contribtest.Count(t, in).Team
	contribtest.Expect(t, "commits", commitsByName(team), "map[Ana Lima:3 kestrel99:4]")
	contribtest.Expect(t, "addresses", contribtest.PersonNamed(t, team, "kestrel99").Emails, "[kestrel99@home.test]")

	in.Roster = contribtest.ReadRoster(t, "name,email\nAna Lima,\n")
	team = contribtest.Count(t, in).Team
	contribtest.Expect(t, "the roster line", team.Unmatched[0].RosterLine, "kestrel99,kestrel99@home.test")
}

func TestADefaultNameIsNotOfferedAsAnAlias(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Tech Student", "ab1@uni.test").Write("a.py", "a = 1\n").Commit("A")
	r.As("Tech Student", "cd2@uni.test").Write("c.py", "c = 1\n").Commit("C")
	team := contribtest.Count(t, contrib.Input{
		Repos:  []contrib.Source{{Dir: r.Dir}},
		Roster: contribtest.ReadRoster(t, "name,email,alias\nAna Lima,ab1@uni.test,\n"),
	}).Team
	contribtest.Expect(t, "commits", commitsByName(team), "map[Ana Lima:1 cd2@uni.test:1]")
	contribtest.Expect(t, "the roster line", team.Unmatched[0].RosterLine, "cd2@uni.test,cd2@uni.test,")
}

func TestNoFlagStandsBetweenAnAccountAndItsLikelyOwner(t *testing.T) {
	t.Parallel()
	for account, isTheirs := range map[string]bool{"CleoXYZ": true, "okfrcleo": true, "kestrel": false} {
		r := gittest.New(t)
		r.As("Cleo Okafor", "c@home.test").Write("a.py", contribtest.Functions("first", 0, 30)).Commit("First")
		r.As(account, "1+"+account+"@users.noreply.github.com").Remove("a.py").Commit("Start again")
		r.Write("b.py", "b = 1\n").Commit("Second")
		team := contribtest.Count(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}}).Team
		flags := fmt.Sprint(team.People[0].Flags, team.People[1].Flags)
		contribtest.Expect(t, account,
			[]bool{len(team.Unmatched) == 1, len(team.Rewrites) == 0, !strings.Contains(flags, "replaced")},
			fmt.Sprint([]bool{isTheirs, isTheirs, isTheirs}))
	}
}
