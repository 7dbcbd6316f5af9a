package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib/correction"
)

// Corrected is the cause of a run that a correction, or the undoing of one, asked for.
const Corrected Cause = "correction"

// ErrAlreadyCorrected is returned for an answer that has a correction.
var ErrAlreadyCorrected = errors.New("already corrected")

// Correction is a decision on a team's credit. It is stored as JSON: add fields, never change one.
type Correction struct {
	ID string `json:"id"`
	correction.Correction
	// Text is how the report worded it when it was made.
	Text      string    `json:"text"`
	CreatedAt time.Time `json:"created_at"`
	// Answer is the number of the team's answer that it settles, or 0.
	Answer int `json:"answer"`
}

// AddCorrection stores a correction under a new ID. If it settles an answer, reply becomes that answer's.
func (s *Store) AddCorrection(ctx context.Context, team string, c Correction, reply string) (Correction, error) {
	created := c.CreatedAt.UnixMilli()
	c.ID, c.CreatedAt = newID(), fromMillis(created)
	const settle = `UPDATE answers SET correction_id = $3, reply = COALESCE(NULLIF($4, ''), reply), replied_by = $5,
		replied_at = $6 WHERE team_id = $1 AND number = $2 AND correction_id = ''`
	return c, s.inTx(ctx, func(tx *sql.Tx) error {
		err := execOne(ctx, tx, `INSERT INTO corrections VALUES ($1, $2, $3, $4)`, c.ID, team, encode(c), created)
		if err != nil || c.Answer == 0 {
			return err
		}
		if err = execOne(ctx, tx, settle, team, c.Answer, c.ID, reply, c.By, created); errors.Is(err, ErrNotFound) {
			return ErrAlreadyCorrected
		}
		return err
	})
}

// Corrections returns a team's corrections, the oldest first.
func (s *Store) Corrections(ctx context.Context, team string) ([]Correction, error) {
	return queryAll(ctx, s.db, func(rows *sql.Rows) (c Correction, err error) {
		content, err := scanValue[[]byte](rows)
		if err == nil {
			err = json.Unmarshal(content, &c)
		}
		return c, err
	}, `SELECT content FROM corrections WHERE team_id = $1 ORDER BY created_at, id`, team)
}

// DeleteCorrection undoes one of the team's corrections. An answer that it settled is open again.
func (s *Store) DeleteCorrection(ctx context.Context, team, id string) error {
	const reopen = `UPDATE answers SET correction_id = '', reply = '', replied_by = '', replied_at = 0
		WHERE team_id = $1 AND correction_id = $2`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, reopen, team, id); err != nil {
			return err
		}
		return execOne(ctx, tx, `DELETE FROM corrections WHERE team_id = $1 AND id = $2`, team, id)
	})
}
