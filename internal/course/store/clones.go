package store

import (
	"context"
	"database/sql"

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

// addDeletions tells the other machines, if there can be any, to delete what they keep for a course.
// Only digests are kept, since a clone's name may be a student's.
func (s *Store) addDeletions(ctx context.Context, tx *sql.Tx, courseID string, clones []string) error {
	if !s.Shared() {
		return nil
	}
	const insert = `INSERT INTO deletions VALUES ($1, $2) ON CONFLICT DO NOTHING`
	for _, name := range append(clones, courseID) {
		if _, err := tx.ExecContext(ctx, insert, cache.Key(name), name == courseID); err != nil {
			return err
		}
	}
	return nil
}

// DeletedCourses counts the courses that have been deleted from a shared database.
func (s *Store) DeletedCourses(ctx context.Context) (int, error) {
	return queryOne(ctx, s.db, scanValue[int], `SELECT COUNT(*) FROM deletions WHERE is_course`)
}

// Deletions returns a test for the ids of deleted courses and the names of their clones.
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
