package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// TokenDigest returns the digest of the instructor's token, or "" before there is one.
func (s *Store) TokenDigest(ctx context.Context) (string, error) {
	digest, err := queryOne(ctx, s.db, scanValue[string], `SELECT digest FROM secrets WHERE name = 'token'`)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return digest, err
}

// SetTokenDigest replaces the instructor's token, and ends every session.
func (s *Store) SetTokenDigest(ctx context.Context, digest string) error {
	return s.inTx(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM sessions`); err != nil {
			return err
		}
		const upsert = `INSERT INTO secrets VALUES ('token', $1) ON CONFLICT (name) DO UPDATE SET digest = $1`
		return execOne(ctx, tx, upsert, digest)
	})
}

// StartSession records a browser's session, and forgets those that have expired. staff is "" for the instructor.
func (s *Store) StartSession(ctx context.Context, digest, staff string, now, expires time.Time) error {
	if _, err := s.db.ExecContext(ctx, `DELETE FROM sessions WHERE expires_at <= $1`, now.UnixMilli()); err != nil {
		return err
	}
	return execOne(ctx, s.db, `INSERT INTO sessions VALUES ($1, $2, $3)`, digest, expires.UnixMilli(), staff)
}

// Session returns the staff id of a session that has not expired, or ErrNotFound.
func (s *Store) Session(ctx context.Context, digest string, now time.Time) (staff string, err error) {
	const query = `SELECT staff_id FROM sessions WHERE digest = $1 AND expires_at > $2`
	return queryOne(ctx, s.db, scanValue[string], query, digest, now.UnixMilli())
}

// EndSession signs a browser out.
func (s *Store) EndSession(ctx context.Context, digest string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM sessions WHERE digest = $1`, digest)
	return err
}
