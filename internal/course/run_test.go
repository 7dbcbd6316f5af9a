package course

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/course/coursetest"
)

func run(t *testing.T, options Options, list string) *Report {
	t.Helper()
	var err error
	if options.Teams, _, err = ReadTeams("teams.csv", []byte("team,repo\n"+list), ""); err != nil {
		t.Fatal(err)
	}
	if options.Clones == nil {
		options.Clones = NewClones(t.TempDir(), nil)
	}
	report, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func credits(team TeamReport) string {
	var parts []string
	for _, p := range team.People {
		parts = append(parts, fmt.Sprint(p.Name, " ", p.CreditedLines))
	}
	return strings.Join(parts, ", ")
}

func TestOneFailureLeavesTheOthersWhole(t *testing.T) {
	forge := coursetest.NewForge(t)
	api := coursetest.Team(t, "api", "Ana Lima", "Bo Chen")
	web := coursetest.Team(t, "web", "Bo Chen")
	apiURL, gone := forge.Add(t, "course/api", api), "https://"+forge.Host+"/course/gone"
	var ended []int
	report := run(t, Options{Progress: func(p Progress) { ended = append(ended, p.Done) }}, fmt.Sprintf(
		"both,%s;%s\nhalf,%s;%s\nlost,%s\nsubfolder,%s/app\n", apiURL, web.Dir, apiURL, gone, gone, web.Dir))

	if report.Complete || len(report.Teams) != 2 || len(report.Failed) != 2 || fmt.Sprint(ended) != "[1 2 3 4]" {
		t.Fatalf("got %d teams, the failures %v and the progress %v", len(report.Teams), report.Failed, ended)
	}
	both, half := report.Teams[0], report.Teams[1]
	if !both.Complete || credits(both) != "Ana Lima 32, Bo Chen 48" || both.Repos[0].URL != apiURL {
		t.Errorf("both: %s, from %v", credits(both), both.Repos)
	}
	if half.Complete || credits(half) != "Ana Lima 32, Bo Chen 16" ||
		!strings.Contains(fmt.Sprint(half.Omissions), "left out") {
		t.Errorf("half: %s, with %v", credits(half), half.Omissions)
	}
	if !strings.Contains(report.Failed[0].Reason, gone) ||
		!strings.Contains(report.Failed[1].Reason, "not the folder of a clone") {
		t.Errorf("the failures are %v", report.Failed)
	}
}

func TestFetchesWhatIsNewAndSaysWhenItCannot(t *testing.T) {
	forge := coursetest.NewForge(t)
	repo := coursetest.Team(t, "shop", "Ana Lima")
	list := "A," + forge.Add(t, "course/shop", repo)
	options := Options{Clones: NewClones(t.TempDir(), nil)}
	run(t, options, list)
	coursetest.Work(repo, "Bo Chen", "cart", 5)
	if team := run(t, options, list).Teams[0]; !team.Complete || credits(team) != "Ana Lima 32, Bo Chen 10" {
		t.Errorf("after a push: %s", credits(team))
	}
	forge.Remove(t, "course/shop")
	team := run(t, options, list).Teams[0]
	if team.Complete || credits(team) != "Ana Lima 32, Bo Chen 10" ||
		!strings.Contains(fmt.Sprint(team.Omissions), "last fetch") {
		t.Errorf("with the forge down: %s, %v", credits(team), team.Omissions)
	}
}

func TestCredentials(t *testing.T) {
	forge := coursetest.NewForge(t)
	url := forge.Add(t, "private/shop", coursetest.Team(t, "shop", "Ana Lima"))
	if failed := run(
		t,
		Options{},
		"A,"+url,
	).Failed; len(failed) != 1 ||
		!strings.Contains(failed[0].Reason, "credential helper") {
		t.Errorf("without credentials: %v", failed)
	}

	dir, withPassword := t.TempDir(), strings.Replace(url, "//", "//ana:"+coursetest.Password+"@", 1)
	report := run(t, Options{Clones: NewClones(dir, nil)}, "A,"+withPassword+"\nB,"+withPassword+"-gone")
	kept := fmt.Sprint(report)
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		kept += path + string(content)
		return nil
	})
	if len(report.Teams) != 1 || strings.Contains(kept, coursetest.Password) {
		t.Errorf("a password in the URL must work, and be neither shown nor kept: %v", report.Failed)
	}

	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "credential.helper")
	t.Setenv("GIT_CONFIG_VALUE_0", "!f() { echo username=ana; echo password="+coursetest.Password+"; }; f")
	if report := run(t, Options{}, "A,"+url); !report.Complete {
		t.Errorf("with the user's credential helper: %v", report.Omissions)
	}
}

func TestSSHGoesThroughTheUsersOwnCommand(t *testing.T) {
	repo := coursetest.Team(t, "shop", "Ana Lima")
	// In place of ssh, this drops the host and runs git's command here.
	t.Setenv("GIT_SSH_COMMAND", `f() { sh -c "git ${2#git-}"; }; f`)
	t.Setenv("GIT_SSH_VARIANT", "simple")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	report := run(
		t,
		Options{Clones: NewClones(t.TempDir(), &Policy{Hosts: []string{"forge.test"}})},
		"A,git@forge.test:"+repo.Dir,
	)
	if !report.Complete || report.Teams[0].Repos[0].URL != "https://forge.test"+repo.Dir {
		t.Errorf("got %+v", report)
	}
}

func TestOnlyTheUsersOwnAddressesMayRedirect(t *testing.T) {
	forge := coursetest.NewForge(t)
	forge.Add(t, "course/shop", coursetest.Team(t, "shop", "Ana Lima"))
	list := "A,https://" + forge.Host + "/moved/shop"
	failed := run(t, Options{Clones: NewClones(t.TempDir(), &Policy{Hosts: []string{forge.Host}})}, list).Failed
	if len(failed) != 1 || !strings.Contains(failed[0].Reason, "it has moved") || forge.Visits("course/shop") != 0 {
		t.Errorf("under a policy: %v", failed)
	}
	if report := run(t, Options{}, list); !report.Complete {
		t.Errorf("without one: %v", report.Omissions)
	}
}

func TestWeekly(t *testing.T) {
	repo := coursetest.Team(t, "shop", "Ana Lima")
	repo.Date = repo.Date.AddDate(0, 0, 14)
	coursetest.Work(repo.Remove("app"), "Bo Chen", "cart", 5)
	window, _ := contrib.ParseWindow("", "2026-03-18", "")
	var got []string
	weekly := run(t, Options{Input: contrib.Input{Window: window, Weekly: true}}, "A,"+repo.Dir)
	for _, week := range weekly.Teams[0].Weekly {
		line := week.Since + " " + week.Until
		for _, p := range week.People {
			line += fmt.Sprint(" ", p.Name, " ", p.CreditedLines, "+", p.ReplacedLines, " ", p.Summary != "")
		}
		got = append(got, line)
	}
	// Ana's week holds her lines as the whole report does: as replaced, since Bo removed her file later.
	want := "[2026-03-02 2026-03-08 Ana Lima 0+32 true 2026-03-09 2026-03-15 2026-03-16 2026-03-18 Bo Chen 10+0 true]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestConcernsPutTheMostPressingFirst(t *testing.T) {
	class, err := roster.Read(
		"roster.csv",
		[]byte("name,team,role\nAna Lima,A\nBo Chen,A\nCy Idle,A\nDee Astray,Z\nEd Unread,B\nFay Helper,,ta\n"),
	)
	if err != nil {
		t.Fatal(err)
	}
	repo := coursetest.Team(t, "shop", "Ana Lima", "Bo Chen", "Gus Stranger")
	var got []string
	for _, concern := range run(t, Options{Input: contrib.Input{Roster: class}}, "A,"+repo.Dir+"\nB,\n").Concerns() {
		if id := concern.Flags[0].ID; Urgency(id) <= Urgency(FlagAbsent) || concern.Person == "Gus Stranger" {
			got = append(got, concern.Team+"/"+concern.Person+" "+concern.Flags[len(concern.Flags)-1].ID)
		}
	}
	if want := "[B/ failed A/Cy Idle no_activity /Dee Astray absent A/Gus Stranger unlisted]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryoneIsAccountedForOnce(t *testing.T) {
	class, err := roster.Read(
		"roster.csv",
		[]byte("name,team\nAna Lima,A\nBo Chen,A\nCy Novak,B\nDee Loose,\nEd Unread,C\n"),
	)
	if err != nil {
		t.Fatal(err)
	}
	a := coursetest.Team(t, "shop", "Ana Lima", "bchen", "Cy Novak", "Dee Loose")
	b := coursetest.Team(t, "blog", "Cy Novak", "Dee Loose")
	report := run(t, Options{Input: contrib.Input{Roster: class}}, "A,"+a.Dir+"\nB,"+b.Dir+"\nC,"+t.TempDir())
	said := strings.Join(report.concernLines(), "\n")
	files, err := report.Outputs()
	if err != nil || report.HeadCount() != 5 || strings.Contains(said, "no row") ||
		!strings.Contains(said, "is on the roster under another team") ||
		!strings.Contains(said, "no figures for Ed Unread") ||
		!strings.Contains(string(files["people.csv"]), "\nC,Ed Unread,,,absent,,") {
		t.Errorf("%v, %d people:\n%s\n%s", err, report.HeadCount(), said, files["people.csv"])
	}
	if _, err := csv.NewReader(bytes.NewReader(files["people.csv"])).ReadAll(); err != nil {
		t.Error(err)
	}
}

func TestSharedRepositories(t *testing.T) {
	a := coursetest.Team(t, "shop", "Ana Lima")
	b := coursetest.Team(t, "shop", "Bo Chen")
	c := coursetest.Team(t, "blog", "Cy Novak")
	a.Git("remote", "add", "origin", "git@forge.test:course/shop.git")
	b.Git("remote", "add", "origin", "https://forge.test/course/shop")
	shared := run(t, Options{}, fmt.Sprintf("A,%s\nB,%s\nC,%s\nD,%[3]s/\n", a.Dir, b.Dir, c.Dir)).Shared
	if want := "[{" + c.Dir + " [C D]} {https://forge.test/course/shop [A B]}]"; fmt.Sprint(shared) != want {
		t.Errorf("got %v, want %v", shared, want)
	}
}

func TestTheOutputFolderIsNoTeam(t *testing.T) {
	folder := coursetest.Team(t, "shop", "Ana Lima").
		Write("out/notes.txt", "").
		Write("old/report.json", "").
		Write("old/people.csv", "")
	folder.Git("init", "-q", "owls")
	if teams, err := FindTeams(
		folder.Dir,
		filepath.Join(folder.Dir, "out", "week2"),
	); err != nil || len(teams) != 2 ||
		teams[0].Name+teams[1].Name != "appowls" {
		t.Errorf("got %v, %v", teams, err)
	}
}

func TestBalance(t *testing.T) {
	for _, c := range []struct {
		lines []float64
		want  float64
		ok    bool
	}{
		{[]float64{5, 5, 5}, 1, true},
		{[]float64{9, 0, 0}, 0, true},
		{[]float64{75, 25}, 0.5, true},
		{[]float64{9}, 0, false},
		{[]float64{0, 0}, 0, false},
	} {
		team := contrib.Team{People: []contrib.Person{{Standing: contrib.Alias}}}
		for _, lines := range c.lines {
			team.People = append(team.People, contrib.Person{Standing: contrib.Member, CreditedLines: lines})
		}
		if got, ok := Balance(&team); ok != c.ok || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%v: got %v, %t; want %v, %t", c.lines, got, ok, c.want, c.ok)
		}
	}
}
