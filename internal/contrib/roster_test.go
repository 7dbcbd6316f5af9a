package contrib

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/git/gittest"
)

func TestRosterFormats(t *testing.T) {
	for content, want := range map[string]string{
		"Class of 2026\n\nNAME;E-mail;GitHub;Team\nAna Lima;\"a@x.test; B@x.test\";@AnaL;Red\n":                                 "{Ana Lima  Red [a@x.test b@x.test] [anal] [] [] false false}",
		"identifier,github_username,github_id,name,group_name\nAna Lima,al7,12,\n":                                              "{Ana Lima Ana Lima  [] [al7] [] [] false false}",
		"assignment_name,github_username,roster_identifier,student_repository_url,group_name\nA,al7,a@x.test,https://f/r,Red\n": "{al7 a@x.test Red [a@x.test] [al7] [] [] false false}",
		"username,first_name,last_name,email,section,github_id,role\nal7,Ana,Lima,,S1,12,ta\n":                                  "{Ana Lima   [] [al7] [] [] true false}",
		"Repository's Location,Branch,Author's Git Host ID,Author's Emails,Author's Display Name,Author's Git Author Name,Ignore Glob List\n" +
			",,al7,a@x.test,Ana Lima,ana;A L,\n": "{Ana Lima   [a@x.test] [al7] [] [ana A L] false false}",
	} {
		roster, err := ReadRoster("r.csv", []byte(content))
		if err != nil {
			t.Fatal(err)
		}
		expect(t, content, roster.Entries[0], want)
	}
}

func TestUsernameIsAForgeAccountOnlyInClassroom50(t *testing.T) {
	for content, want := range map[string]string{
		"Last Name,First Name,Username,Student ID,Last Access\nLima,Ana,al7,1,\n": "[[] [al7]]",
		"First name,Last name,Username,Email address\nAna,Lima,al7,a@x.test\n":    "[[] [al7]]",
		"username,firstname,lastname,email\nal7,Ana,Lima,a@x.test\n":              "[[] [al7]]",
		"Student,ID,SIS User ID,SIS Login ID\n\"Lima, Ana\",1,2,al7\n":            "[[] [al7]]",
		"Name,Login\nAna Lima,al7\n":                                              "[[] [al7]]",
		"Name,Username,GitHub\nAna Lima,al7,ana9\n":                               "[[ana9] [al7]]",
		"username\nal7\n": "[[al7] []]",
		"username,first_name,last_name\nal7,Ana,Lima\n":                             "[[al7] []]",
		"Username,First_Name,Last_Name,GitHub_ID,Notes\nal7,Ana,Lima,12,moved in\n": "[[al7] []]",
	} {
		entry := readRoster(t, content).Entries[0]
		expect(t, content, [][]string{entry.Logins, entry.CampusLogins}, want)
	}
}

func TestCampusLoginMatchesOnlyACampusAddress(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("owl", "alima@cs.example.edu").Write("a.py", "a = 1\n").Commit("A")
	r.As("Bo Chen", "77+bchen7@users.noreply.github.com").Write("b.py", "b = 1\n").Commit("B")
	r.As("bchen7", "77+bchen7@users.noreply.github.com").Write("c.py", "c = 1\n").Commit("C")
	r.As("kestrel", "k@home.test").Write("d.py", "d = 1\n").Commit("D")
	content := "Last Name,First Name,Username,Student ID\nLima,Ana,alima,1\nChen,Bo,bchen12,2\nCheng,Bea,bchen7,3\n"
	team := analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: readRoster(t, content)}).Team
	expect(t, "commits", commitsByName(team), "map[Ana Lima:1 Bea Cheng:0 Bo Chen:2 kestrel:1]")

	content += team.Unmatched[0].RosterLine + "\n"
	team = analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: readRoster(t, content)}).Team
	expect(t, "unmatched after pasting the roster line", team.Unmatched, "[]")
}

func commitsByName(team contrib.Team) map[string]int {
	commits := map[string]int{}
	for _, person := range team.People {
		commits[person.Name] = person.Commits
	}
	return commits
}

func readRoster(t *testing.T, content string) *Roster {
	t.Helper()
	roster, err := ReadRoster("r.csv", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return roster
}

func TestWhichRowsArePeople(t *testing.T) {
	for content, want := range map[string]string{
		"Student,ID,SIS User ID,SIS Login ID,Section,Quiz\n,,,,,Manual Posting\n    Points Possible,,,,,10\n" +
			"\"Lima, Ana\",7,1,ana@uni.test,S1,9\n\"Student, Test\",9,,3fa9c0,S1,\n": "Lima, Ana [ana@uni.test]",
		"name,email\nMax Count,\nTotal,1\nClass average,\n1 student,\nGenerated on 2 March,\nNote: late adds,\n": "Max Count []",
		"team,name\nRed,Ana\nRed,Student 7\nTotal,2\n":                                                           "Ana Red []; Student 7 Red []",
		"identifier,github_username,name\n1001,,\nTotal,,\n":                                                     "1001 []",
		"name,team\nAna,Red\nBo,\nCy,Blue\nDi,\n":                                                                "Ana Red []; Bo Red []; Cy Blue []; Di Blue []",
		"name,team\nAna,Red\nBo,\nCy,Red\nDi,\n":                                                                 "Ana Red []; Bo []; Cy Red []; Di []",
		"name,email\nAna Lima,a1@uni.test\nAna Lima,a2@uni.test\n":                                               "Ana Lima [a1@uni.test]; Ana Lima [a2@uni.test]",
		"name,github\nAna Lima,al1\nAna Lima,al2\n":                                                              "Ana Lima []; Ana Lima []",
		"name,email\nAna,a1@uni.test\nAna,a2@uni.test\nAna,a2@uni.test;a3@uni.test\n":                            "Ana [a1@uni.test]; Ana [a2@uni.test a3@uni.test]",
		"name,email\nAna Lima,a@uni.test\n\"Lima, Ana\",a@home.test\n":                                           "Ana Lima [a@uni.test a@home.test] by name",
		"name,email\nAna,\nAna,a1@home.test\nAna,a2@home.test\n":                                                 "Ana [a1@home.test a2@home.test]",
		"name\nJoão Pedro\nPedro João\n":                                                                         "João Pedro []; Pedro João []",
	} {
		var got []string
		for _, person := range readRoster(t, content).Persons() {
			line := fmt.Sprint(strings.TrimSpace(person.Name+" "+person.Team), " ", distinct(person.Emails))
			if person.joinedByName {
				line += " by name"
			}
			got = append(got, line)
		}
		expect(t, content, strings.Join(got, "; "), want)
	}
}

func TestUnmatchedIdentitiesDoNotEnlargeTheTeam(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", functions("bo", 0, 30)).Commit("B")
	r.As("Pedro João", "pj@home.test").Write("a.py", functions("pedro", 0, 3)).Commit("A")
	r.As("nightowl", "owl@home.test").Write("c.py", functions("owl", 0, 3)).Commit("C")
	team := analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: readRoster(t, "name\nBo Chen\nJoão Pedro\nCleo Okafor\n")}).Team
	expect(t, "Bo", personNamed(t, team, "Bo").Flags[0].Text, "Has 83% of the credited lines and 83% of all written lines; an even share is 33%.")
	expect(t, "the suggestion", team.Unmatched[1].LikelyMatch, "João Pedro")
}

func TestWorkMergedAfterTheWindowIsNotSaidToBeOnAnotherBranch(t *testing.T) {
	t.Parallel()
	r := gittest.New(t)
	r.As("Bo Chen", "bo@uni.test").Write("b.py", functions("bo", 0, 3)).Commit("B")
	r.Git("checkout", "-q", "-b", "cart")
	r.As("Ana Lima", "ana@uni.test").Write("a.py", functions("ana", 0, 8)).Commit("A")
	r.Git("checkout", "-q", "main")
	until := r.Date.Format(time.DateOnly)
	r.Date = r.Date.AddDate(0, 0, 5)
	r.Git("merge", "--no-ff", "--no-commit", "cart")
	r.Commit("Merge cart")
	team := analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Window: contrib.Window{Until: until}}).Team
	expect(t, "Ana", personNamed(t, team, "Ana").Flags, "[{mostly_unmerged 40 of 40 lines written were not merged by "+until+"; most reached main later.}]")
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
		run := func() contrib.Team {
			roster, err := ReadRoster("r.csv", []byte(content))
			if err != nil {
				t.Fatal(err)
			}
			return analyze(t, contrib.Input{Repos: []contrib.Source{{Dir: r.Dir}}, Roster: roster}).Team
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
		for _, person := range roster.Persons() {
			if person.Name == "" {
				t.Error("somebody has no name")
			}
		}
	})
}
