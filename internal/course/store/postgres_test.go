package store

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"example.com/recount/internal/course/store/storetest"
)

func TestProcessesStartAndWriteTogether(t *testing.T) {
	url := storetest.NeedURL(t)
	stores := make([]*Store, 3)
	var group sync.WaitGroup
	for i := range stores {
		group.Go(func() { stores[i] = connect(t, url) })
	}
	group.Wait()
	id := must(stores[0].CreateCourse(t.Context(), CourseSettings{}, noon)).ID
	for i := range 30 {
		group.Go(func() {
			answer := Answer{Course: id, TeamID: "a", Note: fmt.Sprint(i, "\x00\xff"), CreatedAt: noon}
			if _, err := stores[i%len(stores)].AddAnswer(t.Context(), answer); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if answers := must(stores[0].Answers(t.Context(), id, "")); len(answers) != 30 {
		t.Errorf("%d answers are stored", len(answers))
	}
}

func TestOnlyTheJobsOfAProcessThatIsGoneAreRescued(t *testing.T) {
	s := connect(t, storetest.NeedURL(t))
	const insert = `INSERT INTO river_job (kind, args, max_attempts, state, attempted_by)
		VALUES ($1, '{}', 5, 'running', ARRAY['earlier', $2])`
	must(s.db.Exec(insert, "alive", s.Process()))
	must(s.db.Exec(insert, "gone", "recount-gone"))
	must(0, s.RescueJobs(t.Context()))
	rescued := must(queryAll(t.Context(), s.db, scanValue[string], `SELECT kind FROM river_job WHERE state = 'available'`))
	if !slices.Equal(rescued, []string{"gone"}) {
		t.Errorf("rescued %v", rescued)
	}
}

func TestCopyFindsEveryTable(t *testing.T) {
	to := connect(t, storetest.NeedURL(t))
	dir := t.TempDir()
	from := open(t, dir)
	for _, s := range []*Store{from, to} {
		must(s.db.Exec(`CREATE TABLE z_parents (id TEXT PRIMARY KEY);
			CREATE TABLE a_children (parent TEXT REFERENCES z_parents, yes BOOLEAN, empty BYTEA NOT NULL, absent TEXT)`))
	}
	must(from.db.Exec(`INSERT INTO z_parents VALUES ('007'); INSERT INTO a_children VALUES ('007', TRUE, x'', NULL)`))
	from.Close()
	must(Copy(t.Context(), dir, to, noon))
	got := must(queryOne(t.Context(), to.db, scanValue[string], `SELECT a_children::text FROM a_children`))
	if want := `(007,t,"\\x",)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParseURL(f *testing.F) {
	f.Add("a/b@c")
	f.Add("%zz")
	f.Add("12/a")
	f.Add("a@b")
	f.Fuzz(func(t *testing.T, password string) {
		config, err := parseURL("postgres://bot:" + password + "@db.test/recount")
		if err == nil && (config.ConnConfig.Host != "db.test" || config.ConnConfig.Database != "recount") {
			t.Errorf("part of the password %q is taken for a host or a name, which are printed", password)
		}
	})
}
