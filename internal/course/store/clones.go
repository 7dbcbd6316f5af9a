package store

import (
	"context"
	"database/sql"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
)

// AddClones records that the course uses the clones of these names.
func (s *Store) AddClones(ctx context.Context, courseID string, names []string) error {
	const insert = `INSERT INTO course_clones VALUES ($1, $2) ON CONFLICT DO NOTHING`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		for _, name := range names {
			if _, err := tx.ExecContext(ctx, insert, courseID, name); err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `DELETE FROM deletions WHERE digest = $1`, cache.Key(name)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Clones returns the name of every clone that was recorded for the course.
func (s *Store) Clones(ctx context.Context, courseID string) ([]string, error) {
	return queryAll(ctx, s.db, scanValue[string], `SELECT name FROM course_clones WHERE course_id = $1`, courseID)
}

// AddDeletions tells the other machines, if there can be any, to delete their folders of these names.
// Only digests are kept, since a clone's name may be a student's.
func (s *Store) AddDeletions(ctx context.Context, names []string, now time.Time) error {
	if !s.Shared() {
		return nil
	}
	const upsert = `INSERT INTO deletions VALUES ($1, $2) ON CONFLICT (digest) DO UPDATE SET deleted_at = $2`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		for _, name := range names {
			if err := execOne(ctx, tx, upsert, cache.Key(name), now.UnixMilli()); err != nil {
				return err
			}
		}
		return nil
	})
}

// DeletionsMark changes whenever AddDeletions has added some.
func (s *Store) DeletionsMark(ctx context.Context) (string, error) {
	return queryOne(ctx, s.db, scanValue[string], `SELECT COUNT(*) || ' ' || COALESCE(MAX(deleted_at), 0) FROM deletions`)
}

// Deletions returns a test for the names that were given to AddDeletions.
func (s *Store) Deletions(ctx context.Context) (func(name string) bool, error) {
	digests, err := queryAll(ctx, s.db, scanValue[string], `SELECT digest FROM deletions`)
	deleted := map[string]bool{}
	for _, digest := range digests {
		deleted[digest] = true
	}
	return func(name string) bool { return deleted[cache.Key(name)] }, err
}

// Untracked reports whether the course was run by the first release, which
// kept no record of its clones and cached results.
func (s *Store) Untracked(ctx context.Context, courseID string) (bool, error) {
	const query = `SELECT COUNT(*) FROM untracked_courses WHERE course_id = $1`
	count, err := queryOne(ctx, s.db, scanValue[int], query, courseID)
	return count > 0, err
}

// ReportedRepos returns the web page of every repository in any of the course's reports.
func (s *Store) ReportedRepos(ctx context.Context, courseID string) (map[string]bool, error) {
	pages := map[string]bool{}
	_, err := queryAll(ctx, s.db, func(rows *sql.Rows) (struct{}, error) {
		var team course.TeamReport
		compressed, err := scanValue[[]byte](rows)
		if err == nil {
			err = decompress(compressed, &team)
		}
		for _, repo := range team.Repos {
			pages[repo.URL] = true
		}
		return struct{}{}, err
	}, `SELECT brief FROM team_reports WHERE course_id = $1`, courseID)
	return pages, err
}
