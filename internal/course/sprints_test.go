package course

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course/coursetest"
)

func TestReadSprints(t *testing.T) {
	const header = "name,since,until,text\n"
	for _, c := range [][2]string{
		{
			header + "B,2026-03-16,2026-03-29,\nA,2026-03-02,2026-03-15,\"Log in,\r\nand out\"",
			"[{A 2026-03-02 2026-03-15 Log in,\nand out} {B 2026-03-16 2026-03-29 }]",
		},
		{"Spring\n\nSprint;Start date;End date;Goal\n1;02/03/2026;15/03/2026;Cart", "[{1 2026-03-02 2026-03-15 Cart}]"},
		{"milestone,deadline\nA,2026-03-15 23:59\nB,2026-03-29", "[{A  2026-03-15 } {B 2026-03-16 2026-03-29 }]"},
		{"name,start\nA,2026-03-02\nB,2026-03-16", "[{A 2026-03-02 2026-03-15 } {B 2026-03-16  }]"},
		{header + "A,02/03/2026,04/03/2026,", `s.csv, line 2: the date "02/03/2026" is ambiguous`},
		{header + "A,2026-03-02,2026-03-16,\nB,2026-03-16,2026-03-29", `the sprints "A" and "B" both hold 2026-03-16`},
		{header + "A,2026-03-02,2026-03-03,\na,2026-03-16,2026-03-29", `two sprints are named "a"`},
		{header + "A,2026-03-09,2026-03-03,", `line 2: sprint "A" starts on 2026-03-09, after it ends`},
		{header + ",2026-03-02,2026-03-03,", "line 2: a sprint has no name"},
		{header + "A,,,Soon", `sprint "A" has no dates`},
		{header, "s.csv has no sprints"},
		{"name,text\nA,Cart", `s.csv, line 1: no column is named "until"`},
	} {
		file, want := c[0], c[1]
		sprints, _, err := ReadSprints("s.csv", []byte(file))
		got := fmt.Sprint(sprints)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", file, got, want)
		}
	}
}

func FuzzReadSprints(f *testing.F) {
	f.Add([]byte("name,since,until,text\nA,,2026-03-15,Cart\nB,16/03/2026,,\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if sprints, _, err := ReadSprints("s.csv", data); err == nil && contrib.CheckSprints(sprints) != nil {
			t.Errorf("%v were let through", sprints)
		}
	})
}

func TestEachSprintHasItsReport(t *testing.T) {
	repo := coursetest.Team(t, "shop", "Ana Lima")
	// The week from Monday 28 September ends in October.
	repo.Date = time.Date(2026, time.October, 3, 12, 0, 0, 0, time.UTC)
	coursetest.Work(repo, "Bo Chen", "cart", 5)
	sprints := []contrib.Sprint{
		{Name: "Autumn", Since: "2026-10-01", Until: "2026-10-14", Text: "A cart"},
		{Name: "Winter", Since: "2026-12-01"},
	}
	report := run(t, Options{Input: contrib.Input{Sprints: sprints}}, "A,"+repo.Dir)
	team := &report.Teams[0]
	if last := team.Months[len(team.Months)-1]; fmt.Sprint(last) != "{2026-10-01 [{Bo Chen 1 10}]}" {
		t.Errorf("the last month is %v", last)
	}
	autumn := team.InSprint("Autumn")
	if ana, bo := autumn.Person("Ana Lima"), autumn.Person("Bo Chen"); ana.Commits != 0 || bo.Share != 1 {
		t.Errorf("Ana has %d commits, and Bo a share of %v", ana.Commits, bo.Share)
	}
	if got := team.outsideSprints(); got != "32 credited, 1 commit" {
		t.Errorf("outside the sprints: %q", got)
	}
	if concerns := report.InSprint("Winter").Concerns(); len(concerns) != 1 || concerns[0].Flags[0].ID != FlagIdleTeam {
		t.Errorf("a sprint without commits gives %v", concerns)
	}
	files, err := report.Outputs()
	if err != nil {
		t.Fatal(err)
	}
	table := string(files[SprintTable])
	const row = "A,Autumn,2026-10-01,2026-10-14,Bo Chen,,1,0,1,10,"
	if !strings.HasPrefix(table, "\ufeffteam,") || !strings.Contains(table, row) {
		t.Errorf("the table is %q", table)
	}
}

func TestConcernsPutTheWorstFirst(t *testing.T) {
	low := []contrib.Flag{{ID: contrib.FlagLowShare}}
	active := []contrib.Week{{}}
	report := Report{Failed: []Failure{{Name: "Unread"}}, Teams: []TeamReport{
		{Complete: true, Team: contrib.Team{Name: "Busy", Weeks: active, Months: active, People: []contrib.Person{
			{Name: "Ana", WrittenShare: 0.08, Flags: append(low, contrib.Flag{ID: contrib.FlagLastDay})},
			{Name: "Bo", WrittenShare: 0.01, Flags: low},
			{Name: "Cy", Flags: []contrib.Flag{{ID: contrib.FlagNoActivity}}},
		}}},
		{Complete: true, Team: contrib.Team{Name: "Idle", Months: []contrib.Week{}}},
	}}
	var got []string
	for _, concern := range report.Concerns() {
		got = append(got, concern.Team+concern.Person)
	}
	if want := "[Idle Unread BusyCy BusyBo BusyAna]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
