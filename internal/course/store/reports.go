package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"io"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
)

// Report is a run's report, with the id of each team by its name.
type Report struct {
	*course.Report
	TeamIDs map[string]string
}

// packedTeam is a team's report as it is stored.
type packedTeam struct {
	digest       string
	brief, whole []byte
}

func pack(team *course.TeamReport) packedTeam {
	whole := encode(team)
	return packedTeam{digest: cache.Key(whole), brief: compress(encode(team.Brief())), whole: compress(whole)}
}

// Digest identifies a team's report.
func Digest(team *course.TeamReport) string { return cache.Key(encode(team)) }

// replaceTeamReport makes packed, which may be empty, the run's report on a team.
func replaceTeamReport(ctx context.Context, tx *sql.Tx, run Run, work Work, packed packedTeam) error {
	const remove = `DELETE FROM run_teams WHERE course_id = $1 AND number = $2 AND team_id = $3`
	if _, err := tx.ExecContext(ctx, remove, run.Course, run.Number, work.Team); err != nil || packed.digest == "" {
		return err
	}
	digest := work.Worded
	if !work.IsWorded() || work.Stage == ToWord {
		digest = packed.digest
		const insert = `INSERT INTO team_reports VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
		if _, err := tx.ExecContext(ctx, insert, run.Course, digest, packed.brief, packed.whole); err != nil {
			return err
		}
	}
	return execOne(ctx, tx, `INSERT INTO run_teams (course_id, number, team_id, place, digest, sources, provisional)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		run.Course, run.Number, work.Team, work.Place, digest, work.Sources, work.Compared == 0)
}

// finishRun stores a run's report and marks it done, or done but for its wording.
func finishRun(ctx context.Context, tx *sql.Tx, step Step, wording bool) error {
	rest := *step.Report
	rest.Teams = nil
	run := step.Run
	const publish = `UPDATE run_teams SET provisional = FALSE WHERE course_id = $1 AND number = $2 AND provisional`
	if _, err := tx.ExecContext(ctx, publish, run.Course, run.Number); err != nil {
		return err
	}
	return execOne(ctx, tx, `UPDATE runs SET state = 'done', ended_at = $3, complete = $4, report = $5, wording = $6,
		teams_changed = (SELECT COUNT(*) FROM run_teams WHERE course_id = $1 AND number = $2 AND digest NOT IN
			(SELECT digest FROM run_teams WHERE course_id = $1 AND number =
				(SELECT MAX(number) FROM runs WHERE course_id = $1 AND number < $2 AND state = 'done')))
		WHERE course_id = $1 AND number = $2`,
		run.Course, run.Number, step.Now.UnixMilli(), rest.Complete, compress(encode(rest)), wording)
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
	err = s.addTeams(ctx, &report, run, column)
	return report, err
}

// BriefTeams returns a report that has only the teams which a run has counted so far, made Brief.
func (s *Store) BriefTeams(ctx context.Context, run Run) (Report, error) {
	report := Report{Report: &course.Report{}, TeamIDs: map[string]string{}}
	err := s.addTeams(ctx, &report, run, "brief")
	return report, err
}

func (s *Store) addTeams(ctx context.Context, report *Report, run Run, column string) error {
	query := `SELECT team_id, number, ` + column + fromRunTeams + `AND number = $2 ORDER BY place`
	teams, err := queryAll(ctx, s.db, scanStoredTeam, query, run.Course, run.Number)
	report.Teams = make([]course.TeamReport, len(teams))
	for i := 0; err == nil && i < len(teams); i++ {
		err = decompress(teams[i].compressed, &report.Teams[i])
		report.TeamIDs[report.Teams[i].Name] = teams[i].id
	}
	return err
}

// TeamReport returns a team's report from the run of that number or, for 0,
// from the latest run that could read the team.
func (s *Store) TeamReport(ctx context.Context, courseID, team string, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, courseID, team, number, "")
}

// CurrentReport is like TeamReport, but considers only reports on the team's current
// repositories. A report on other repositories may show another team's work.
// It leaves out provisional reports too, since it is what students are shown.
func (s *Store) CurrentReport(ctx context.Context, team Team, number int) (*course.TeamReport, Run, error) {
	return s.teamReport(ctx, team.Course, team.ID, number, team.Sources())
}

func (s *Store) teamReport(
	ctx context.Context, courseID, team string, number int, sources string,
) (*course.TeamReport, Run, error) {
	const query = `SELECT team_id, number, whole` + fromRunTeams + `AND team_id = $2 AND number =
		(SELECT MAX(number) FROM run_teams WHERE team_id = $2 AND (number = $3 OR $3 = 0)
			AND (sources = $4 AND NOT provisional OR $4 = ''))`
	stored, err := queryOne(ctx, s.db, scanStoredTeam, query, courseID, team, number, sources)
	if err != nil {
		return nil, Run{}, err
	}
	var report course.TeamReport
	if err := decompress(stored.compressed, &report); err != nil {
		return nil, Run{}, err
	}
	run, err := s.Run(ctx, courseID, stored.run)
	if run.EndedAt.IsZero() { // pages date a team's report by it
		run.EndedAt = run.RequestedAt
	}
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

func compress(data string) []byte {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = io.WriteString(writer, data) // writing to a buffer cannot fail
	writer.Close()
	return out.Bytes()
}

func decompress[T any](compressed []byte, into *T) error {
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	return json.UnmarshalRead(reader, into)
}
