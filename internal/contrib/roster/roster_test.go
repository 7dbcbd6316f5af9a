package roster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/contrib/contribtest"
	"example.com/recount/internal/contrib/roster"
)

func TestRosterFormats(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{
			"Class of 2026\n\nNAME;E-mail;GitHub;Team\nAna Lima;\"a@x.test; B@x.test\";@AnaL;Red\n",
			"{Ana Lima  Red [a@x.test b@x.test] [anal] [] [] false}",
		},
		{
			"identifier,github_username,github_id,name,group_name\nAna Lima,al7,12,\n",
			"{Ana Lima Ana Lima  [] [al7] [] [] false}",
		},
		{
			"assignment_name,github_username,roster_identifier,student_repository_url,group_name\n" +
				"A,al7,a@x.test,https://f/r,Red\n",
			"{al7 a@x.test Red [a@x.test] [al7] [] [] false}",
		},
		{
			"username,first_name,last_name,email,section,github_id,role\nal7,Ana,Lima,,S1,12,ta\n",
			"{Ana Lima   [] [al7] [] [] true}",
		},
		{
			"Repository's Location,Branch,Author's Git Host ID,Author's Emails," +
				"Author's Display Name,Author's Git Author Name,Ignore Glob List\n" +
				",,al7,a@x.test,Ana Lima,ana;A L,\n",
			"{Ana Lima   [a@x.test] [al7] [] [ana A L] false}",
		},
	} {
		class, err := roster.Read("r.csv", []byte(c.content))
		if err != nil {
			t.Fatal(err)
		}
		e := class.Entries[0]
		got := fmt.Sprintf("{%s %s %s %v %v %v %v %t}",
			e.Name, e.ID, e.Team, e.Emails, e.Logins, e.CampusLogins, e.Aliases, e.Staff)
		contribtest.Expect(t, c.content, got, c.want)
	}
}

func TestUsernameIsAForgeAccountOnlyInClassroom50(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"Last Name,First Name,Username,Student ID,Last Access\nLima,Ana,al7,1,\n", "[[] [al7]]"},
		{"First name,Last name,Username,Email address\nAna,Lima,al7,a@x.test\n", "[[] [al7]]"},
		{"username,firstname,lastname,email\nal7,Ana,Lima,a@x.test\n", "[[] [al7]]"},
		{"Student,ID,SIS User ID,SIS Login ID\n\"Lima, Ana\",1,2,al7\n", "[[] [al7]]"},
		{"Name,Login\nAna Lima,al7\n", "[[] [al7]]"},
		{"Name,Username,GitHub\nAna Lima,al7,ana9\n", "[[ana9] [al7]]"},
		{"first_name,last_name,username,email\nAna,Lima,al7,al7@x.test\n", "[[] [al7]]"},
		{"username,first_name,last_name,email\nal7,Ana,Lima,a@x.test\n", "[[] [al7]]"},
		{"last_name,first_name,username\nLima,Ana,al7\n", "[[] [al7]]"},
		{"username,first_name,last_name,email,section\nal7,Ana,Lima,a@x.test,S1\n", "[[al7] []]"},
		{"username\nal7\n", "[[al7] []]"},
		{"username,first_name,last_name\nal7,Ana,Lima\n", "[[al7] []]"},
		{"Username,First_Name,Last_Name,GitHub_ID,Notes\nal7,Ana,Lima,12,moved in\n", "[[al7] []]"},
	} {
		entry := contribtest.ReadRoster(t, c.content).Entries[0]
		contribtest.Expect(t, c.content, [][]string{entry.Logins, entry.CampusLogins}, c.want)
	}
}

func TestWhichRowsArePeople(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{
			"Student,ID,SIS User ID,SIS Login ID,Section,Quiz\n,,,,,Manual Posting\n    Points Possible,,,,,10\n" +
				"\"Lima, Ana\",7,1,ana@uni.test,S1,9\n\"Student, Test\",9,,3fa9c0,S1,\n",
			"Lima, Ana [ana@uni.test]",
		},
		{
			"name,email\nMax Count,\nTotal,1\nClass average,\n1 student,\nGenerated on 2 March,\nNote: late adds,\n",
			"Max Count []",
		},
		{"team,name\nRed,Ana\nRed,Student 7\nTotal,2\n", "Ana Red []; Student 7 Red []"},
		{"identifier,github_username,name\n1001,,\nTotal,,\n", "1001 []"},
		{"name,team\nAna,Red\nBo,\nCy,Blue\nDi,\n", "Ana Red []; Bo Red []; Cy Blue []; Di Blue []"},
		{"name,team\nAna,Red\nBo,\nCy,Red\nDi,\n", "Ana Red []; Bo []; Cy Red []; Di []"},
		{"name,email\nAna Lima,a1@uni.test\nAna Lima,a2@uni.test\n", "Ana Lima [a1@uni.test]; Ana Lima [a2@uni.test]"},
		{"name,github\nAna Lima,al1\nAna Lima,al2\n", "Ana Lima []; Ana Lima []"},
		{
			"name,email\nAna,a1@uni.test\nAna,a2@uni.test\nAna,a2@uni.test;a3@uni.test\n",
			"Ana [a1@uni.test]; Ana [a2@uni.test a3@uni.test]",
		},
		{"name,email\nAna Lima,a@uni.test\n\"Lima, Ana\",a@home.test\n", "Ana Lima [a@uni.test a@home.test] by name"},
		{"name,email\nAna,\nAna,a1@home.test\nAna,a2@home.test\n", "Ana [a1@home.test a2@home.test]"},
		{"name\nJoão Pedro\nPedro João\n", "João Pedro []; Pedro João []"},
	} {
		var got []string
		for _, person := range contribtest.ReadRoster(t, c.content).Persons() {
			line := fmt.Sprint(strings.TrimSpace(person.Name+" "+person.Team), " ", slices.Compact(person.Emails))
			if person.JoinedByName {
				line += " by name"
			}
			got = append(got, line)
		}
		contribtest.Expect(t, c.content, strings.Join(got, "; "), c.want)
	}
}

func TestBadRosters(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"Ana Lima,a@x.test\n", `r.csv: line 1: no column is named "name"`},
		{"team,repo\nRed,x\n", "no column names people"},
		{"name,email\n", "nobody under the header"},
		{"name,email\nAna,ana.x.test\n", `line 2: "ana.x.test" is not an email address`},
		{"name,github\nAna,al7\nBo,AL7\n", "line 2 and line 3 give the GitHub account al7 to different people"},
	} {
		if _, err := roster.Read("r.csv", []byte(c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v", c.content, err)
		}
	}
}

func FuzzReadRoster(f *testing.F) {
	f.Add([]byte(contribtest.ClassRoster))
	f.Fuzz(func(t *testing.T, data []byte) {
		class, _ := roster.Read("r.csv", data)
		for _, person := range class.Persons() {
			if person.Name == "" {
				t.Error("somebody has no name")
			}
		}
	})
}
