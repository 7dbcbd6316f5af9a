package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"example.com/recount/internal/course/dispute"
)

// MaxStudentAnswers bounds what a leaked link can add to the database.
const MaxStudentAnswers = 200

// ErrTooManyAnswers is returned once a link has sent MaxStudentAnswers.
var ErrTooManyAnswers = errors.New("too many answers")

// Verdict is what a student says of a summary.
type Verdict string

// The verdicts. Incomplete counts as an omission, and Wrong as an inaccuracy.
const (
	Right      Verdict = "right"
	Incomplete Verdict = "incomplete"
	Wrong      Verdict = "wrong"
)

// Answer is a student's verdict on their page, with what became of it.
type Answer struct {
	Course string `json:"-"`
	TeamID string `json:"team_id"`
	// Number counts from 1 within the team.
	Number int    `json:"number"`
	Team   string `json:"team"`
	Run    int    `json:"run"`
	// Sprint is empty for an answer on the whole period.
	Sprint string `json:"sprint"`
	Person string `json:"person"`
	// Student is the id of the link that sent it. It is empty if a team's link did, which anybody in the team had.
	Student string `json:"student_id"`
	// Summary is what was answered. Wording is a digest of it and its claims.
	Summary string  `json:"summary"`
	Wording string  `json:"-"`
	Verdict Verdict `json:"verdict"`
	Note    string  `json:"note"`
	dispute.Target
	CreatedAt time.Time `json:"created_at"`
	// Superseded is true once the same wording, in the same sprint, has had a later answer.
	Superseded bool `json:"superseded"`

	Reply     string    `json:"reply"`
	RepliedBy string    `json:"replied_by"`
	RepliedAt time.Time `json:"replied_at,omitzero"`
	// Correction is the id of the one that settled it, or empty.
	Correction string `json:"correction_id"`
}

// Open reports whether the answer is an objection whose student is waiting for a reply.
func (a Answer) Open() bool {
	return a.Verdict != Right && a.Student != "" && a.RepliedAt.IsZero()
}

// AddAnswer stores an answer, and returns its number. None is ever overwritten.
func (s *Store) AddAnswer(ctx context.Context, a Answer) (number int, err error) {
	const countSent = `SELECT COUNT(*) FROM answers WHERE team_id = $1 AND student_id = $2`
	const insert = `INSERT INTO answers (course_id, team_id, number, team, run, person, summary, wording, verdict, note,
			created_at, student_id, sprint, repo, commit_id, path)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)`
	err = s.inTx(ctx, func(tx *sql.Tx) error {
		sent, err := queryOne(ctx, tx, scanValue[int], countSent, a.TeamID, a.Student)
		if err != nil {
			return err
		}
		if sent >= MaxStudentAnswers {
			return ErrTooManyAnswers
		}
		number, err = queryOne(ctx, tx, scanValue[int], `SELECT COUNT(*) + 1 FROM answers WHERE team_id = $1`, a.TeamID)
		if err != nil {
			return err
		}
		return execOne(ctx, tx, insert, a.Course, a.TeamID, number, a.Team, a.Run, a.Person, a.Summary, a.Wording,
			string(a.Verdict), a.Note, a.CreatedAt.UnixMilli(), a.Student, a.Sprint, a.Repo, a.Commit, a.Path)
	})
	return number, err
}

// Answers returns a course's answers, or one team's if team is set, the newest first.
func (s *Store) Answers(ctx context.Context, course, team string) ([]Answer, error) {
	seen := map[[4]string]bool{}
	return queryAll(ctx, s.db, func(rows *sql.Rows) (a Answer, err error) {
		var created, replied int64
		err = rows.Scan(&a.Course, &a.TeamID, &a.Number, &a.Team, &a.Run, &a.Person, &a.Summary, &a.Wording,
			&a.Verdict, &a.Note, &created, &a.Student, &a.Sprint, &a.Repo, &a.Commit, &a.Path,
			&a.Reply, &a.RepliedBy, &replied, &a.Correction)
		key := [4]string{a.TeamID, a.Person, a.Sprint, a.Wording}
		a.CreatedAt, a.RepliedAt = fromMillis(created), fromMillis(replied)
		a.Superseded = seen[key]
		seen[key] = true
		return a, err
	}, `SELECT course_id, team_id, number, team, run, person, summary, wording, verdict, note, created_at,
			student_id, sprint, repo, commit_id, path, reply, replied_by, replied_at, correction_id FROM answers
		WHERE course_id = $1 AND (team_id = $2 OR $2 = '') ORDER BY created_at DESC, team_id, number DESC`, course, team)
}

// SetReply stores an answer's Reply, RepliedBy and RepliedAt.
func (s *Store) SetReply(ctx context.Context, a Answer) error {
	const update = `UPDATE answers SET reply = $3, replied_by = $4, replied_at = $5 WHERE team_id = $1 AND number = $2`
	return execOne(ctx, s.db, update, a.TeamID, a.Number, a.Reply, a.RepliedBy, a.RepliedAt.UnixMilli())
}

// Tally counts the summaries that were answered, each by its latest answer.
type Tally struct {
	Answered     int `json:"answered"`
	Right        int `json:"right"`
	Omissions    int `json:"omissions"`
	Inaccuracies int `json:"inaccuracies"`
}

// NewTally counts answers.
func NewTally(answers []Answer) Tally {
	verdicts := map[Verdict]int{}
	for _, answer := range answers {
		if !answer.Superseded {
			verdicts[answer.Verdict]++
		}
	}
	return Tally{
		Answered: verdicts[Right] + verdicts[Incomplete] + verdicts[Wrong],
		Right:    verdicts[Right], Omissions: verdicts[Incomplete], Inaccuracies: verdicts[Wrong],
	}
}
