package contrib

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/gittest"
)

func TestRosterFormats(t *testing.T) {
	for content, want := range map[string]string{
		"Class of 2026\n\nNAME;E-mail;GitHub;Team\nAna Lima;\"a@x.test; B@x.test\";@AnaL;Red\n":                                 "{Ana Lima  Red [a@x.test b@x.test] [anal] [] false}",
		"identifier,github_username,github_id,name,group_name\nAna Lima,al7,12,\n":                                              "{Ana Lima Ana Lima  [] [al7] [] false}",
		"assignment_name,github_username,roster_identifier,student_repository_url,group_name\nA,al7,a@x.test,https://f/r,Red\n": "{al7 a@x.test Red [a@x.test] [al7] [] false}",
		"username,first_name,last_name,email,section,github_id,role\nal7,Ana,Lima,,S1,12,ta\n":                                  "{Ana Lima   [] [al7] [] true}",
		"Repository's Location,Branch,Author's Git Host ID,Author's Emails,Author's Display Name,Author's Git Author Name,Ignore Glob List\n" +
			",,al7,a@x.test,Ana Lima,ana;A L,\n": "{Ana Lima   [a@x.test] [al7] [ana A L] false}",
	} {
		roster, err := ReadRoster("r.csv", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, content, roster.Entries[0], want)
	}
}

func TestBadRosters(t *testing.T) {
	for content, want := range map[string]string{
		"Ana Lima,a@x.test\n":            `r.csv: line 1: no column is named "name"`,
		"team,repo\nRed,x\n":             "no column names people",
		"name,email\n":                   "nobody under the header",
		"name,email\nAna,ana.x.test\n":   `line 2: "ana.x.test" is not an email address`,
		"name,github\nAna,al7\nBo,AL7\n": "lines 2 and 3 give the GitHub account al7 to different people",
	} {
		if _, err := ReadRoster("r.csv", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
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
		run := func() Team {
			roster, err := ReadRoster("r.csv", []byte(content))
			if err != nil {
				t.Fatal(err)
			}
			return analyze(t, Input{Repos: []Source{{Dir: r.Dir}}, Roster: roster}).Team
		}
		before := run()
		expect(t, "people before", len(before.People), "4")
		expect(t, "Ana's flags", strings.Contains(fmt.Sprint(personNamed(t, before, "Ana Lima").Flags), "may be theirs"), "true")
		for _, unmatched := range before.Unmatched {
			expect(t, unmatched.Name, unmatched.LikelyMatch, "Ana Lima")
			content += unmatched.RosterLine + "\n"
		}
		after := run()
		expect(t, content, []any{len(after.People), len(after.Unmatched), after.People[0].CreditedLines}, "[2 0 2]")
	}
}

func FuzzReadRoster(f *testing.F) {
	f.Add([]byte(classRoster))
	f.Fuzz(func(t *testing.T, data []byte) {
		roster, _ := ReadRoster("r.csv", data)
		for _, person := range roster.persons() {
			if person.Name == "" {
				t.Error("somebody has no name")
			}
		}
	})
}
