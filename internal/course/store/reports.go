package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
)

// Report is a run's report, with the id of each team by its name.
type Report struct {
	*course.Report
	TeamIDs map[string]string
	// Sources holds each team's TeamSettings.Sources as the run began. It is not read back.
	Sources map[string]string
}

// FinishRun stores a run's report and marks it done, in one step.
func (s *Store) FinishRun(ctx context.Context, run Run, report Report, now time.Time) error {
	before, err := queryAll(ctx, s.db, scanValue[string], `SELECT digest FROM run_teams WHERE course_id = $1
		AND number = (SELECT MAX(number) FROM runs WHERE course_id = $1 AND state = 'done')`, run.Course)
	if err != nil {
		return err
	}
	unchanged := map[string]bool{}
	for _, digest := range before {
		unchanged[digest] = true
	}
	// Packed first, since the transaction holds up every page.
	type packedTeam struct {
		digest       string
		brief, whole []byte
	}
	packed := make([]packedTeam, len(report.Teams))
	changed := 0
	pack := newPacker()
	for i, team := range report.Teams {
		whole := encode(team)
		if packed[i].digest = cache.Key(whole); !unchanged[packed[i].digest] {
			packed[i].brief = pack(encode(team.Brief()))
			packed[i].whole = pack(whole)
			changed++
		}
	}
	rest := *report.Report
	rest.Teams = nil
	return s.inTx(ctx, func(tx *sql.Tx) error {
		err := change(ctx, tx, `UPDATE runs SET state = 'done', ended_at = $3, teams_done = $4, teams_total = $4, teams_changed = $5,
			complete = $6, report = $7 WHERE course_id = $1 AND number = $2`,
			run.Course, run.Number, now.UnixMilli(), len(report.Teams)+len(report.Failed), changed, report.Complete, pack(encode(rest)))
		for i, team := range packed {
			if err == nil && team.whole != nil {
				_, err = tx.ExecContext(ctx, `INSERT INTO team_reports VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
					run.Course, team.digest, team.brief, team.whole)
			}
			if err == nil {
				err = change(ctx, tx, `INSERT INTO run_teams VALUES ($1, $2, $3, $4, $5, $6)`,
					run.Course, run.Number, report.TeamIDs[report.Teams[i].Name], i, team.digest, report.Sources[report.Teams[i].Name])
			}
		}
		return err
	})
}

const fromRunTeams = ` FROM run_teams JOIN team_reports USING (course_id, digest) WHERE course_id = $1 `

// Report returns the report of a run that is done.
func (s *Store) Report(ctx context.Context, run Run) (Report, error) {
	return s.report(ctx, run, "whole")
}

// BriefReport is Report with each team made Brief.
func (s *Store) BriefReport(ctx context.Context, run Run) (Report, error) {
	return s.report(ctx, run, "brief")
}

func (s *Store) report(ctx context.Context, run Run, column string) (Report, error) {
	report := Report{Report: &course.Report{}, TeamIDs: map[string]string{}}
	rest, err := queryOne(ctx, s.db, scanValue[[]byte], `SELECT report FROM runs WHERE course_id = $1 AND number = $2 AND state = 'done'`, run.Course, run.Number)
	if err == nil {
		err = unpack(rest, report.Report)
	}
	if err != nil {
		return report, err
	}
	teams, err := queryAll(ctx, s.db, scanStoredTeam, `SELECT team_id, number, `+column+fromRunTeams+`AND number = $2 ORDER BY place`, run.Course, run.Number)
	report.Teams = make([]course.TeamReport, len(teams))
	for i := 0; err == nil && i < len(teams); i++ {
		err = unpack(teams[i].packed, &report.Teams[i])
		report.TeamIDs[report.Teams[i].Name] = teams[i].id
	}
	return report, err
}

// TeamReport returns a team's report from the run of that number or, for 0,
// from the latest run that could read the team.
func (s *Store) TeamReport(ctx context.Context, courseID, team string, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, courseID, team, number, "")
}

// CurrentReport is TeamReport among the reports on the repositories that the
// team has now. One on any others may show another team's work.
func (s *Store) CurrentReport(ctx context.Context, team Team, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, team.Course, team.ID, number, team.Sources())
}

func (s *Store) teamReport(ctx context.Context, courseID, team string, number int, sources string) (*course.TeamReport, Run, error) {
	stored, err := queryOne(ctx, s.db, scanStoredTeam, `SELECT team_id, number, whole`+fromRunTeams+`AND team_id = $2 AND number =
		(SELECT MAX(number) FROM run_teams WHERE team_id = $2 AND (number = $3 OR $3 = 0) AND (sources = $4 OR $4 = ''))`, courseID, team, number, sources)
	if err != nil {
		return nil, Run{}, err
	}
	var report course.TeamReport
	if err := unpack(stored.packed, &report); err != nil {
		return nil, Run{}, err
	}
	run, err := s.Run(ctx, courseID, stored.run)
	return &report, run, err
}

type storedTeam struct {
	id     string
	run    int
	packed []byte
}

func scanStoredTeam(rows *sql.Rows) (team storedTeam, err error) {
	err = rows.Scan(&team.id, &team.run, &team.packed)
	return team, err
}

// newPacker returns a function that gzips, reusing the compressor's large tables.
func newPacker() func(string) []byte {
	writer := gzip.NewWriter(nil)
	return func(data string) []byte {
		var out bytes.Buffer
		writer.Reset(&out)
		_, _ = io.WriteString(writer, data) // a buffer takes all
		writer.Close()
		return out.Bytes()
	}
}

func unpack[T any](packed []byte, into *T) error {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	return json.UnmarshalRead(reader, into)
}
