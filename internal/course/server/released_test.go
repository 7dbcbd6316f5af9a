package server

import (
	"compress/gzip"
	"database/sql"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/recount/internal/course/coursetest"
	"example.com/recount/internal/course/store"
)

// testdata/3227934.db.gz was written by that release, through its API, from made-up teams. It has a roster,
// three runs, two merges into one student, two answers, a revoked link, and a fourth run that is queued.
const (
	releasedCourse = "/courses/s3wtov7qtc"
	releasedOwls   = releasedCourse + "/teams/sakhnl3ayf"
	releasedLink   = "/t/odjzd745wag6ptvcceyjbaa2xn"
)

func writeReleased(dir string) (path string) {
	file := must(os.Open("testdata/3227934.db.gz"))
	defer file.Close()
	path = filepath.Join(dir, "recount.db")
	must(0, os.WriteFile(path, must(io.ReadAll(must(gzip.NewReader(file)))), 0o600))
	return path
}

func TestARunThatTheFirstReleaseLeftHalfDoneBeginsAgain(t *testing.T) {
	s := newSite(t, func(config *Config) {
		config.Database = ""
		db := must(sql.Open("sqlite", writeReleased(config.DataDir)))
		defer db.Close()
		must(db.Exec(`UPDATE runs SET state = 'running', teams_done = 1, teams_total = 2 WHERE number = 4;
			UPDATE river_job SET state = 'running', scheduled_at = '2020-01-01 00:00:00' WHERE state = 'scheduled'`))
	})
	// The teams' host is not allowed here, so both are listed as failed.
	expect(t, "teams", s.await(releasedCourse, 4).TeamsTotal, 2)
}

// On PostgreSQL, the database is copied there first.
func TestADatabaseOfTheFirstReleaseOpensWhole(t *testing.T) {
	s := newSite(t, func(config *Config) {
		writeReleased(config.DataDir)
		if config.Database != "" {
			to := must(store.Connect(t.Context(), config.Database))
			defer to.Close()
			expect(t, "courses copied", must(store.Copy(t.Context(), config.DataDir, to, time.Now())), 1)
			_, err := store.Copy(t.Context(), config.DataDir, to, time.Now())
			expectText(t, err.Error(), "has courses already")
		}
	})
	expect(t, "a new token", s.token, "")
	s.token = "made-up-token-for-the-tests"

	expect(t, "run 1", s.people(releasedCourse, "1", "Owls"), "Ana Lima 8, Bo Chen 8, earlybird 8, nightowl 8")
	expect(t, "run 3", s.people(releasedCourse, "3", "Owls"), "Ana Lima 24, Bo Chen 8")
	expectText(t, s.api(200, "GET", releasedOwls+"/merges", ""), `"nightowl"`, `"earlybird"`)
	answers := decode[answerList](s.api(200, "GET", releasedCourse+"/answers", "")).Answers
	expect(t, "answers", len(answers), 2)
	expect(t, "the first answer", answers[1].Note, "I am nightowl too")
	expectText(t, s.get(http.DefaultClient, releasedLink+"/people/ana-lima").body, "Ana Lima")
	teams := decode[map[string][]linkedTeam](s.api(200, "GET", releasedCourse+"/teams", ""))["teams"]
	expect(t, "the revoked link", teams[0].URL, "")
	browser, _ := s.signIn()
	for _, page := range []string{"", "?run=1", "/runs", "/answers", "/teams", "/settings", "/runs/1/files/report.zip"} {
		expect(t, page, s.get(browser, releasedCourse+page).status, 200)
	}

	repo := coursetest.Team(t, "library", "Ana Lima", "Bo Chen", "nightowl", "earlybird")
	s.api(200, "PATCH", releasedOwls, `{"repos": ["`+s.forge.Add(t, "course/owls", repo)+`"]}`)
	s.runCourse(releasedCourse)
	expect(t, "the merges in a new run", s.people(releasedCourse, "latest", "Owls"), "Ana Lima 44, Bo Chen 16")
	expectText(t, s.api(200, "GET", releasedCourse+"/runs/latest/files/report.json", ""), "Zoë Idle")
	expect(t, "the run that was queued is active", s.runOf(releasedCourse, 4).Active(), false)

	first := decode[map[string][]store.Merge](s.api(200, "GET", releasedOwls+"/merges", ""))["merges"][0]
	s.api(204, "DELETE", releasedOwls+"/merges/"+first.ID, "")
	s.runCourse(releasedCourse)
	expect(t, "the first undone", s.people(releasedCourse, "latest", "Owls"), "Ana Lima 36, Bo Chen 16, nightowl 8")
}
