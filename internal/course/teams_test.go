package course

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/table/tabletest"
)

func describe(teams []Team) string {
	var lines []string
	for _, team := range teams {
		line := fmt.Sprint(team.Name, " ", team.Repos, " ", team.Branch, strings.Join(team.Exclude, "+"))
		if team.Since+team.Until != "" {
			line += team.Since + ".." + team.Until
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "; ")
}

var teamLists = []struct{ name, file, want string }{
	{"rows of one team join, in natural order",
		"team,repo\nTeam 10,https://h.test/c\nteam 2,https://h.test/a\nTEAM 2,https://h.test/b\nteam 2,git@h.test:a.git\n",
		"team 2 [https://h.test/a https://h.test/b]; Team 10 [https://h.test/c]"},
	{
		"as a spreadsheet saves it",
		"\ufeffSpring term\r\n\r\nRepository;Team Name\r\n\"https://h.test/a, https://h.test/b\";São Paulo \r\n;\r\n",
		"São Paulo [https://h.test/a https://h.test/b]",
	},
	{"paths start at the file", "team,repo\nA,my clones/a;/b\nB,\n", "A [lists/my clones/a /b]; B []"},
	{
		"no team column",
		"repo\nhttps://h.test/ana/shop.git\nhttps://h.test/bo/shop\n",
		"bo/shop [https://h.test/bo/shop]; shop [https://h.test/ana/shop.git]",
	},
	{
		"GitHub Classroom",
		"assignment_name,assignment_url,starter_code_url,github_username,student_repository_url,group_name\n" +
			"p,https://h.test/x,https://h.test/s,ana,https://h.test/p-owls,Owls\n" +
			"p,https://h.test/x,https://h.test/s,bo,https://h.test/p-owls,Owls\n",
		"Owls [https://h.test/p-owls]",
	},
	{
		"RepoSense",
		"Repository's Location,Branch,Ignore Glob List\nhttps://h.test/a.git,dev,override:docs/**;*.svg\n",
		"a [https://h.test/a.git] devdocs/**+*.svg",
	},
	{
		"a row without its team",
		"team,repo\nA,https://h.test/a\n,https://h.test/b\n",
		"t.csv, line 3: https://h.test/b has no team",
	},
	{"an option", "team,repo\nA,--mirror\n", `t.csv, line 2: "--mirror" is not a repository's address`},
	{"two branches", "team,repo,branch\nA,a,x\nA,b,y\n", `t.csv, line 3: team "A" has the branches "x" and "y"`},
	{
		"a form with several repositories, a demo, a board and a profile",
		"Timestamp,What is your team called?,Frontend,Link to the backend,Demo,Board,Your GitHub\n" +
			"3/1/2026,Owls,github.com/o/web,https://gitlab.com/o/api,https://youtu.be/a/b," +
			"https://github.com/orgs/o/projects/1,https://github.com/ana\n" +
			"3/1/2026,Bats,https://github.com/b/app,n/a,,,\n",
		"Bats [https://github.com/b/app]; Owls [https://github.com/o/web https://gitlab.com/o/api]",
	},
	{"numbered columns", "team,repo,Repo 2,repo\nA,a,b,c\n", "A [lists/a lists/b lists/c]"},
	{
		"a repository that every team was given",
		"team,repo,base\nA,https://h.test/o/a,https://h.test/o/x\nB,https://h.test/o/b,https://h.test/o/x\n",
		"A [https://h.test/o/a]; B [https://h.test/o/b]",
	},
	{"a site under URL", "team,URL,Code\nA,https://a.test/,https://github.com/o/a\n", "A [https://github.com/o/a]"},
	{"another language", "Komanda;Saugykla\nPelėdos;https://github.com/o/a\n", "Pelėdos [https://github.com/o/a]"},
	{"students are no teams", "Vardas,Saugykla\nAna,git@h.test:o/a\nBo,git@h.test:o/a\n", "a [git@h.test:o/a]"},
	{"no header", "A,https://h.test/a\nB,https://h.test/b\n", `t.csv: line 1: no column is named "repo"`},
	{
		"dates",
		"team,repo,Start date,Deadline\nA,/a,2026-03-02,20 Mar 2026\nB,/b,,\n",
		"A [/a] 2026-03-02..2026-03-20; B [/b]",
	},
	{"an order that one date settles", "team,repo,since,until\nA,/a,3/2/26,3/20/26\n", "A [/a] 2026-03-02..2026-03-20"},
	{
		"RepoSense puts the day first",
		"Repository's Location,Since Date,Until Date\n/a,02/03/2026,04/03/2026 23:59:59\n",
		"a [/a] 2026-03-02..2026-03-04",
	},
	{"an ambiguous date", "team,repo,until\nA,a,03/04/2026\n", `t.csv, line 2: the date "03/04/2026" is ambiguous`},
	{"no date", "team,repo,until\nA,a,31/02/2026\n", `t.csv, line 2: "31/02/2026" is not a date`},
	{"two deadlines", "team,repo,until\nA,a,2026-03-01\nA,b,2026-03-02\n", `t.csv, line 3: team "A" has the dates`},
	{"no rows", "team,repo\n", "t.csv lists no teams"},
}

func TestReadTeams(t *testing.T) {
	for _, c := range teamLists {
		teams, _, err := ReadTeams("t.csv", []byte(c.file), "lists")
		if err != nil && !strings.HasPrefix(err.Error(), c.want) || err == nil && describe(teams) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, describe(teams), err, c.want)
		}
	}
}

func TestEverySheetOfTeamsIsReadOrNamed(t *testing.T) {
	file := tabletest.Workbook(t,
		"Notes\nRemember the demos",
		"Monday\nteam,repo,room\nOwls,/owls,B2",
		"Friday\nSpring\nrepo,team,until\n/bats,Bats,2026-03-20 17:00")
	teams, note, err := ReadTeams("t.xlsx", file, "")
	if want := "Bats [/bats] ..2026-03-20; Owls [/owls]"; err != nil || describe(teams) != want {
		t.Fatalf("got %q, %v; want %q", describe(teams), err, want)
	}
	want := []string{
		`the sheet "Notes", in which no column holds repositories`,
		`what stands above the header: line 1 of the sheet "Friday"`,
		`the column "room" of the sheet "Monday"`,
		`times of day, since the whole day counts: line 3 of the sheet "Friday"`,
	}
	if !slices.Equal(note.Unused, want) || note.Found != "2 teams with 2 repositories" {
		t.Errorf("got %q", note.Lines())
	}
}

func FuzzReadTeams(f *testing.F) {
	for _, c := range teamLists {
		f.Add([]byte(c.file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		teams, _, _ := ReadTeams("t.csv", file, "lists")
		seen := map[string]bool{"": true}
		for _, team := range teams {
			if seen[strings.ToLower(team.Name)] {
				t.Errorf("the name %q is empty or repeated", team.Name)
			}
			seen[strings.ToLower(team.Name)] = true
		}
	})
}

func TestFindTeams(t *testing.T) {
	// The folder is itself in a repository, which must not pass for a team's.
	folder := gittest.New(t).Write("empty/notes.txt", "").Write("readme.txt", "")
	folder.Git("init", "-q", "owls")
	folder.Git("init", "-q", "--bare", "bats.git")
	folder.Git("init", "-q", "foxes/api")
	folder.Git("init", "-q", "foxes/web")
	teams, err := FindTeams(folder.Dir, "")
	got := strings.ReplaceAll(describe(teams), folder.Dir+"/", "")
	if want := "bats [bats.git]; empty []; foxes [foxes/api foxes/web]; owls [owls]"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := FindTeams(folder.Dir+"/owls", ""); err == nil || !strings.Contains(err.Error(), "without --teams") {
		t.Errorf("one clone gave %v", err)
	}
}

func TestSlugsAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,79}$`)
	name := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("aA á./-中"))))
	for seed := range 200 {
		names := rapid.SliceOfDistinct(name, rapid.ID).Example(seed)
		var slugs []string
		for _, slug := range Slugs(names) {
			if !safe.MatchString(slug) || slices.Contains(slugs, slug) {
				t.Fatalf("%q give the slug %q, which is unsafe or repeated", names, slug)
			}
			slugs = append(slugs, slug)
		}
	}
}
