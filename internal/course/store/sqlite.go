package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // the database/sql driver
)

const databaseFile = "recount.db"

// Open opens the data folder, making or upgrading it as need be. Only one
// Store may have a folder open, so jobs left running in it are queued again.
func Open(ctx context.Context, dir string) (*Store, error) {
	// The message would show the URL's password.
	if strings.Contains(dir, "://") {
		return nil, errors.New("--data takes a folder; give a database's URL with --database")
	}
	s := &Store{location: dir}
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
	s.db, err = openFile(dir, databaseFile,
		"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)")
	if err != nil {
		return err
	}
	s.jobDriver = riversqlite.New(s.db)
	if err := s.migrate(ctx); err != nil {
		return fmt.Errorf("recount.db: %w", err)
	}
	// Requeue interrupted jobs. River would do so too, but only after their time limits.
	const requeue = `UPDATE river_job SET state = 'available' WHERE state = 'running'; DELETE FROM river_leader`
	_, err = s.db.ExecContext(ctx, requeue)
	if err != nil {
		return err
	}
	// A crash between a deletion and purgeFiles leaves deleted rows in the write-ahead log.
	_, err = s.db.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return err
}

// purgeFiles erases the remaining copies of deleted rows. secure_delete blanks the rows
// themselves, but not the copies that page splits and the write-ahead log hold.
func (s *Store) purgeFiles(ctx context.Context) error {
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
