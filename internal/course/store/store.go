// Package store is the server's database, and holds all of its SQL. This file
// has what is particular to SQLite; the rest is plain enough for PostgreSQL.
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
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // the database/sql driver
)

// ErrNotFound is returned for a course, team, run or link that does not exist.
var ErrNotFound = errors.New("not found")

//go:embed migrations/*.sql
var migrations embed.FS

// Store is an open data folder. A write that has returned is on the disk.
type Store struct {
	db, lock *sql.DB
}

// Open opens the data folder, making or upgrading it as need be. Only one
// Store may have a folder open, so jobs left running in it are queued again.
func Open(ctx context.Context, dir string) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, dir); err != nil {
		s.Close()
		return nil, fmt.Errorf("data folder %s: %w", dir, err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, dir string) (err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// The folder holds students' data, and may well lie inside a repository.
	if entries, _ := os.ReadDir(dir); len(entries) == 0 {
		if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600); err != nil {
			return err
		}
	}
	// SQLite's own lock works on every system, and ends with the process.
	s.lock, err = openFile(dir, "lock", "locking_mode(EXCLUSIVE)", "journal_mode(OFF)")
	if err == nil {
		_, err = s.lock.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`)
	}
	if err != nil && strings.Contains(err.Error(), "SQLITE_BUSY") {
		return errors.New("another server is using it; stop that one, or choose another folder with --data")
	}
	if err != nil {
		return err
	}
	s.db, err = openFile(dir, "recount.db",
		"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)")
	if err != nil {
		return err
	}
	if err := s.migrate(ctx); err != nil {
		return fmt.Errorf("recount.db: %w", err)
	}
	// Requeue interrupted jobs. River would do so too, but only after their time limits.
	const requeue = `UPDATE river_job SET state = 'available' WHERE state = 'running'; DELETE FROM river_leader`
	_, err = s.db.ExecContext(ctx, requeue)
	if err != nil {
		return err
	}
	// A crash between a deletion and purgeDeleted leaves deleted rows in the write-ahead log.
	_, err = s.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

// deleteOrphanedJobs deletes the jobs of courses that are gone.
func deleteOrphanedJobs(ctx context.Context, q querier) error {
	_, err := q.ExecContext(ctx, `DELETE FROM river_job
		WHERE kind = 'run' AND json_extract(args, '$.course') NOT IN (SELECT id FROM courses)`)
	return err
}

// purgeDeleted erases the remaining copies of deleted rows. secure_delete blanks the rows
// themselves, but not the copies that page splits and the write-ahead log hold.
func (s *Store) purgeDeleted(ctx context.Context) error {
	// The log is emptied even if the disk has no room for a VACUUM.
	_, vacuumErr := s.db.ExecContext(ctx, `VACUUM`)
	var busy, pages, moved int
	err := s.db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved)
	if err == nil && busy != 0 {
		err = errors.New("another program is reading the database; close it, and restart the server")
	}
	if err := errors.Join(vacuumErr, err); err != nil {
		return fmt.Errorf("the rows are deleted, but copies may linger in the data folder: %w", err)
	}
	return nil
}

func openFile(dir, name string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	// SQLite would make the file readable by all. One that exists is left
	// unopened, since closing it would drop this process's locks on it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	source := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": pragmas, "_txlock": {"immediate"}}.Encode()}
	db, err := sql.Open("sqlite", source.String())
	if err == nil {
		// SQLite has one writer, and River asks for one connection.
		db.SetMaxOpenConns(1)
	}
	return db, err
}

func (s *Store) migrate(ctx context.Context) error {
	if _, err := s.db.ExecContext(ctx, `CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)`); err != nil {
		return err
	}
	var applied int
	if err := s.db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version), 0) FROM migrations`).Scan(&applied); err != nil {
		return err
	}
	files, _ := fs.Glob(migrations, "migrations/*.sql")
	if applied > len(files) {
		return fmt.Errorf("a later recount wrote it (version %d; this one reads up to %d), so upgrade recount",
			applied, len(files))
	}
	for i := applied; i < len(files); i++ {
		statements, _ := migrations.ReadFile(files[i])
		err := s.inTx(ctx, func(tx *sql.Tx) error {
			if _, err := tx.ExecContext(ctx, string(statements)); err != nil {
				return err
			}
			_, err := tx.ExecContext(ctx, `INSERT INTO migrations VALUES ($1)`, i+1)
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", files[i], err)
		}
	}
	migrator, err := rivermigrate.New(s.JobDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// JobDriver gives River the same database, so that a run and its job are
// written in one transaction.
func (s *Store) JobDriver() riverdriver.Driver[*sql.Tx] {
	return riversqlite.New(s.db)
}

// Close releases the data folder.
func (s *Store) Close() error {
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
