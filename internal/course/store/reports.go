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
	// Compress outside the transaction, since it blocks every other request.
	type compressedTeam struct {
		digest       string
		brief, whole []byte
	}
	compressed := make([]compressedTeam, len(report.Teams))
	changed := 0
	compress := newCompressor()
	for i, team := range report.Teams {
		whole := encode(team)
		compressed[i].digest = cache.Key(whole)
		if !unchanged[compressed[i].digest] {
			compressed[i].brief = compress(encode(team.Brief()))
			compressed[i].whole = compress(whole)
			changed++
		}
	}
	rest := *report.Report
	rest.Teams = nil
	total := len(report.Teams) + len(report.Failed)
	const updateRun = `UPDATE runs SET state = 'done', ended_at = $3, teams_done = $4, teams_total = $4,
		teams_changed = $5, complete = $6, report = $7 WHERE course_id = $1 AND number = $2`
	const insertReport = `INSERT INTO team_reports VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
	const insertTeam = `INSERT INTO run_teams VALUES ($1, $2, $3, $4, $5, $6)`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		err := execOne(ctx, tx, updateRun,
			run.Course, run.Number, now.UnixMilli(), total, changed, report.Complete, compress(encode(rest)))
		if err != nil {
			return err
		}
		for i, team := range compressed {
			if team.whole != nil {
				if _, err := tx.ExecContext(ctx, insertReport, run.Course, team.digest, team.brief, team.whole); err != nil {
					return err
				}
			}
			name := report.Teams[i].Name
			err := execOne(ctx, tx, insertTeam,
				run.Course, run.Number, report.TeamIDs[name], i, team.digest, report.Sources[name])
			if err != nil {
				return err
			}
		}
		return nil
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
	const selectReport = `SELECT report FROM runs WHERE course_id = $1 AND number = $2 AND state = 'done'`
	rest, err := queryOne(ctx, s.db, scanValue[[]byte], selectReport, run.Course, run.Number)
	if err == nil {
		err = decompress(rest, report.Report)
	}
	if err != nil {
		return report, err
	}
	query := `SELECT team_id, number, ` + column + fromRunTeams + `AND number = $2 ORDER BY place`
	teams, err := queryAll(ctx, s.db, scanStoredTeam, query, run.Course, run.Number)
	report.Teams = make([]course.TeamReport, len(teams))
	for i := 0; err == nil && i < len(teams); i++ {
		err = decompress(teams[i].compressed, &report.Teams[i])
		report.TeamIDs[report.Teams[i].Name] = teams[i].id
	}
	return report, err
}

// TeamReport returns a team's report from the run of that number or, for 0,
// from the latest run that could read the team.
func (s *Store) TeamReport(ctx context.Context, courseID, team string, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, courseID, team, number, "")
}

// CurrentReport is like TeamReport, but considers only reports on the team's current
// repositories. A report on other repositories may show another team's work.
func (s *Store) CurrentReport(ctx context.Context, team Team, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, team.Course, team.ID, number, team.Sources())
}

func (s *Store) teamReport(
	ctx context.Context, courseID, team string, number int, sources string,
) (*course.TeamReport, Run, error) {
	const query = `SELECT team_id, number, whole` + fromRunTeams + `AND team_id = $2 AND number =
		(SELECT MAX(number) FROM run_teams WHERE team_id = $2 AND (number = $3 OR $3 = 0) AND (sources = $4 OR $4 = ''))`
	stored, err := queryOne(ctx, s.db, scanStoredTeam, query, courseID, team, number, sources)
	if err != nil {
		return nil, Run{}, err
	}
	var report course.TeamReport
	if err := decompress(stored.compressed, &report); err != nil {
		return nil, Run{}, err
	}
	run, err := s.Run(ctx, courseID, stored.run)
	return &report, run, err
}

type storedTeam struct {
	id         string
	run        int
	compressed []byte
}

func scanStoredTeam(rows *sql.Rows) (team storedTeam, err error) {
	err = rows.Scan(&team.id, &team.run, &team.compressed)
	return team, err
}

// newCompressor returns a function that gzips, reusing the compressor's large tables.
func newCompressor() func(string) []byte {
	writer := gzip.NewWriter(nil)
	return func(data string) []byte {
		var out bytes.Buffer
		writer.Reset(&out)
		_, _ = io.WriteString(writer, data) // writing to a buffer cannot fail
		writer.Close()
		return out.Bytes()
	}
}

func decompress[T any](compressed []byte, into *T) error {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	return json.UnmarshalRead(reader, into)
}
