// Package store is the server's database, SQLite or PostgreSQL, and holds all of its SQL.
//
// Every migration and query runs on both. What differs is in sqlite.go and postgres.go.
//
//   - A migration is the next numbered file in migrations. Columns are TEXT, INTEGER, BIGINT, BOOLEAN
//     or BYTEA. Ids come from newID or from counting: no AUTOINCREMENT or SERIAL. ALTER TABLE only adds
//     a column at a time. Copy finds new tables by itself.
//   - Parameters are $1, $2..., and each must be used. Pass a string for TEXT, []byte for BYTEA and a
//     bool for BOOLEAN. PostgreSQL takes a parameter's type from its first use, so put that beside a
//     column: (number = $2 OR $2 = 0), not the other way round. Write TRUE and FALSE, not 1 and 0.
//   - Rows have no order without ORDER BY, and the two sort text differently, so sort names in Go.
//   - Whatever reads and then writes goes in inTx, which runs one transaction at a time across all
//     processes. A failed statement spoils its transaction, so use ON CONFLICT instead of trying.
//
// Tests use PostgreSQL when RECOUNT_TEST_DATABASE holds a URL; see package storetest.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivermigrate"
)

// ErrNotFound is returned for a course, team, run or link that does not exist.
var ErrNotFound = errors.New("not found")

// IgnoreNotFound is for work on a row that may have been deleted meanwhile.
func IgnoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

//go:embed migrations/*.sql
var migrations embed.FS

// Store is an open database. A write that has returned is on the disk.
type Store struct {
	db        *sql.DB
	jobDriver riverdriver.Driver[*sql.Tx]
	location  string
	// lock keeps other servers out of a data folder.
	lock *sql.DB
	// listener and process are set on PostgreSQL only.
	listener *pgxpool.Pool
	process  string
}

// Location names the data folder or the database, without its password.
func (s *Store) Location() string { return s.location }

// Shared reports whether other processes may use the database, as on PostgreSQL.
func (s *Store) Shared() bool { return s.process != "" }

// migrate upgrades our tables and River's. No other process may be doing the same.
func (s *Store) migrate(ctx context.Context) error {
	const create = `CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)`
	if _, err := s.db.ExecContext(ctx, create); err != nil {
		return err
	}
	applied, err := queryOne(ctx, s.db, scanValue[int], `SELECT COALESCE(MAX(version), 0) FROM migrations`)
	if err != nil {
		return err
	}
	files, _ := fs.Glob(migrations, "migrations/*.sql")
	if applied > len(files) {
		return fmt.Errorf("a later recount wrote it (version %d; this one reads up to %d), so upgrade recount",
			applied, len(files))
	}
	for i := applied; i < len(files); i++ {
		content, _ := migrations.ReadFile(files[i])
		statements := string(content)
		if s.Shared() {
			// SQLite's INTEGER has 64 bits.
			statements = strings.ReplaceAll(statements, " INTEGER", " BIGINT")
		}
		err := s.inTx(ctx, func(tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, statements); err != nil {
				return err
			}
			return execOne(ctx, tx, `INSERT INTO migrations VALUES ($1)`, i+1)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", files[i], err)
		}
	}
	migrator, err := rivermigrate.New(s.jobDriver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// JobDriver gives River the same database, so that a run and its job are
// written in one transaction.
func (s *Store) JobDriver() riverdriver.Driver[*sql.Tx] {
	return s.jobDriver
}

// Close releases the database.
func (s *Store) Close() error {
	if s.listener != nil {
		s.listener.Close()
	}
	var err error
	for _, db := range []*sql.DB{s.db, s.lock} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	return err
}

// NewSecret returns 130 random bits as text that is safe in a URL.
func NewSecret() string {
	return strings.ToLower(rand.Text())
}

// newID is random, so that a removed row's id is never another's.
func newID() string {
	return NewSecret()[:10]
}
