package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/course/store/storetest"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, dir string) *Store {
	s := must(Open(t.Context(), dir))
	t.Cleanup(func() { s.Close() })
	return s
}

// openEither opens an empty store on the database that is being tested.
func openEither(t *testing.T) *Store {
	if url := storetest.URL(t); url != "" {
		return connect(t, url)
	}
	return open(t, t.TempDir())
}

func connect(t *testing.T, url string) *Store {
	s := must(Connect(t.Context(), url))
	t.Cleanup(func() { s.Close() })
	return s
}

func TestOneServerAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data #1?")
	first := open(t, dir)
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("a second Open gave %v", err)
	}
	made := must(first.CreateCourse(t.Context(), CourseSettings{Name: "Spring"}, noon))
	first.Close()
	if got := must(open(t, dir).Course(t.Context(), made.ID)); got.Name != "Spring" {
		t.Errorf("after reopening, the course is %+v", got)
	}
	if info := must(os.Stat(filepath.Join(dir, "recount.db"))); info.Mode().Perm() != 0o600 {
		t.Errorf("the database has the mode %v", info.Mode())
	}
}

func TestUnusableDatabasesAreRefusedAndLeftAlone(t *testing.T) {
	later := t.TempDir()
	damaged := t.TempDir()
	s := open(t, later)
	must(s.db.Exec(`INSERT INTO migrations VALUES (999)`))
	s.Close()
	content := strings.Repeat("not a database\n", 100)
	must(0, os.WriteFile(filepath.Join(damaged, "recount.db"), []byte(content), 0o600))
	for dir, want := range map[string]string{later: "upgrade recount", damaged: "recount.db: file is not a database"} {
		if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if string(must(os.ReadFile(filepath.Join(damaged, "recount.db")))) != content {
		t.Error("the damaged file was changed")
	}
}

func TestReleasedMigrationsAreNotEdited(t *testing.T) {
	for name, want := range map[string]string{
		"001_start.sql":          "6b3db2a7ec57",
		"002_report_sources.sql": "96aaece9975c",
		"003_course_clones.sql":  "a440d10baba3",
	} {
		statements := strings.Join(strings.Fields(string(must(migrations.ReadFile("migrations/"+name)))), " ")
		if got := cache.Key(statements)[:12]; got != want {
			t.Errorf("%s has changed (%s); databases in use have run it, so add a migration instead", name, got)
		}
	}
}

// A member that is renamed or removed would silently vanish from every stored report.
func TestTheFirstReleasesReportsStillRead(t *testing.T) {
	var report course.Report
	saved := must(os.ReadFile("testdata/report-1.json"))
	if err := json.Unmarshal(saved, &report, json.RejectUnknownMembers(true)); err != nil {
		t.Fatal(err)
	}
	if got := report.Teams[0].Weekly[0].People[0]; got.Name != "Ana Lima" || got.CreditedLines != 2 {
		t.Errorf("got %+v", got)
	}
}

type noJobs struct{}

func (noJobs) Teams(*sql.Tx, []Work) error { return nil }
func (noJobs) Advance(*sql.Tx) error       { return nil }

func TestRunsQueueOneAtATimeAndShareReports(t *testing.T) {
	s := openEither(t)
	ctx := t.Context()
	id := must(s.CreateCourse(ctx, CourseSettings{}, noon)).ID
	request := func(cause Cause, teams ...string) Run {
		request := RunRequest{Course: id, Cause: cause, Teams: teams, Now: noon}
		return must(s.RequestRun(ctx, request, func(*sql.Tx, Run) (int64, error) { return 1, nil }))
	}
	finish := func(run Run, summary string) {
		work := []Work{{Team: "a", Stage: ToCount}, {Team: "b", Stage: ToCount, Place: 1}}
		must(0, s.TakeStep(ctx, Step{Run: run, Work: work}, noJobs{}))
		for i, team := range []contrib.Team{{Name: "A", Summary: summary}, {Name: "B"}} {
			must(0, s.EndWork(ctx, run, work[i], &course.TeamReport{Team: team}, noJobs{}))
			if err := s.EndWork(ctx, run, work[i], nil, noJobs{}); !errors.Is(err, ErrNotFound) {
				t.Errorf("a second job for the same work gave %v", err)
			}
		}
		last := Step{Run: must(s.Run(ctx, id, run.Number)), Work: must(s.AllWork(ctx, run)), Report: &course.Report{}}
		must(0, s.TakeStep(ctx, last, noJobs{}))
	}
	request(Pushed, "a")
	request(Pushed, "a", "b")
	first, teams, _ := s.StartRun(ctx, id, 1)
	if first.State != Running || len(teams) != 2 {
		t.Fatalf("the first run is %+v, for %v", first, teams)
	}
	request(Pushed, "a")
	if second := request(Manual); second.Number != 2 || second.Cause != Manual {
		t.Errorf("requests during a run made %+v", second)
	}
	if second, _, _ := s.StartRun(ctx, id, 2); second.State != Queued {
		t.Errorf("the second run is %s while the first runs", second.State)
	}
	finish(first, "early")
	second, _, _ := s.StartRun(ctx, id, 2)
	finish(second, "late")

	early, _, _ := s.TeamReport(ctx, id, "a", 1)
	late, run, _ := s.TeamReport(ctx, id, "a", 0)
	stored := func() int { return must(queryOne(ctx, s.db, scanValue[int], `SELECT COUNT(*) FROM team_reports`)) }
	if early.Summary != "early" || late.Summary != "late" || run.TeamsChanged != 1 || stored() != 3 {
		t.Errorf("got %q and %q, with %d changed and %d stored", early.Summary, late.Summary, run.TeamsChanged, stored())
	}
	if must(0, s.DeleteCourse(ctx, id)); stored() != 0 {
		t.Error("reports outlive their course")
	}
}

func TestTallyCountsEachSummaryOnce(t *testing.T) {
	s := openEither(t)
	ctx := t.Context()
	id := must(s.CreateCourse(ctx, CourseSettings{}, noon)).ID
	for _, a := range []Answer{
		{Person: "Ana", Wording: "1", Verdict: Wrong}, {Person: "Ana", Wording: "1", Verdict: Incomplete},
		{Person: "Ana", Wording: "2", Verdict: Right}, {Person: "Bo", Wording: "1", Verdict: Wrong},
	} {
		a.Course = id
		a.TeamID = "a"
		a.CreatedAt = noon
		must(s.AddAnswer(ctx, a))
	}
	answers := must(s.Answers(ctx, id, ""))
	wantTally := Tally{Answered: 3, Right: 1, Omissions: 1, Inaccuracies: 1}
	if got := NewTally(answers); len(answers) != 4 || got != wantTally {
		t.Errorf("%d answers give %+v", len(answers), got)
	}

	if !s.Shared() {
		must(s.db.Exec(`PRAGMA synchronous = OFF`))
	}
	for range MaxStudentAnswers - len(answers) {
		must(s.AddAnswer(ctx, answers[0]))
	}
	if _, err := s.AddAnswer(ctx, answers[0]); !errors.Is(err, ErrTooManyAnswers) {
		t.Errorf("past the limit: %v", err)
	}
}
