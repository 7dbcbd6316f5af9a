package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// MaxTeamAnswers bounds what a leaked link can add to the database.
const MaxTeamAnswers = 1000

// ErrTooManyAnswers is returned once a team has MaxTeamAnswers.
var ErrTooManyAnswers = errors.New("too many answers")

// Verdict is what a student says of a summary.
type Verdict string

// The verdicts. Incomplete counts as an omission, and Wrong as an inaccuracy.
const (
	Right      Verdict = "right"
	Incomplete Verdict = "incomplete"
	Wrong      Verdict = "wrong"
)

// Answer is a student's verdict on one person's summary.
type Answer struct {
	Course string `json:"-"`
	TeamID string `json:"team_id"`
	Team   string `json:"team"`
	Run    int    `json:"run"`
	Person string `json:"person"`
	// Summary is what was answered. Wording is a digest of it and its claims.
	Summary   string    `json:"summary"`
	Wording   string    `json:"-"`
	Verdict   Verdict   `json:"verdict"`
	Note      string    `json:"note"`
	CreatedAt time.Time `json:"created_at"`
	// Superseded is true once the same wording has had a later answer.
	Superseded bool `json:"superseded"`
}

// AddAnswer stores an answer. None is ever overwritten, since teammates share a link.
func (s *Store) AddAnswer(ctx context.Context, a Answer) error {
	return s.inTx(ctx, func(tx *sql.Tx) error {
		count, err := queryOne(ctx, tx, scanValue[int], `SELECT COUNT(*) FROM answers WHERE team_id = $1`, a.TeamID)
		if err != nil {
			return err
		}
		if count >= MaxTeamAnswers {
			return ErrTooManyAnswers
		}
		return execOne(ctx, tx, `INSERT INTO answers VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
			a.Course, a.TeamID, count+1, a.Team, a.Run, a.Person,
			a.Summary, a.Wording, string(a.Verdict), a.Note, a.CreatedAt.UnixMilli())
	})
}

// Answers returns a course's answers, or one team's if team is set, the newest first.
func (s *Store) Answers(ctx context.Context, course, team string) ([]Answer, error) {
	seen := map[[3]string]bool{}
	return queryAll(ctx, s.db, func(rows *sql.Rows) (a Answer, err error) {
		var created int64
		err = rows.Scan(&a.Course, &a.TeamID, &a.Team, &a.Run, &a.Person,
			&a.Summary, &a.Wording, &a.Verdict, &a.Note, &created)
		key := [3]string{a.TeamID, a.Person, a.Wording}
		a.CreatedAt = fromMillis(created)
		a.Superseded = seen[key]
		seen[key] = true
		return a, err
	}, `SELECT course_id, team_id, team, run, person, summary, wording, verdict, note, created_at FROM answers
		WHERE course_id = $1 AND (team_id = $2 OR $2 = '') ORDER BY created_at DESC, team_id, number DESC`, course, team)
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
