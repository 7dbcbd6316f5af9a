package store

import (
	"context"
	"errors"
	"time"
)

// ClaimSubmission records that a form is being handled, and returns false if it is or has been already.
// It forgets the submissions that have expired.
func (s *Store) ClaimSubmission(ctx context.Context, digest string, now, expires time.Time) (bool, error) {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM submissions WHERE expires_at <= $1`, now.UnixMilli()); err != nil {
		return false, err
	}
	const claim = `INSERT INTO submissions VALUES ($1, NULL, $2) ON CONFLICT DO NOTHING`
	err := execOne(ctx, s.db, claim, digest, expires.UnixMilli())
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Submission returns the response to a form, which is empty while the form is being handled, or ErrNotFound.
func (s *Store) Submission(ctx context.Context, digest string, now time.Time) ([]byte, error) {
	const query = `SELECT response FROM submissions WHERE digest = $1 AND expires_at > $2`
	return queryOne(ctx, s.db, scanValue[[]byte], query, digest, now.UnixMilli())
}

// EndSubmission stores the response to a form.
func (s *Store) EndSubmission(ctx context.Context, digest string, response []byte) error {
	_, err := s.db.ExecContext(ctx, `UPDATE submissions SET response = $2 WHERE digest = $1`, digest, response)
	return err
}

// DropSubmission lets a form that had no effect be sent again.
func (s *Store) DropSubmission(ctx context.Context, digest string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM submissions WHERE digest = $1`, digest)
	return err
}
