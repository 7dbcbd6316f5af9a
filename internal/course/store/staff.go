package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/course"
)

// ErrNameTaken is returned if another token in force has the name, since decisions are recorded by name.
var ErrNameTaken = errors.New("the name is taken")

// Staff is somebody with a token of their own.
type Staff struct {
	ID string `json:"id"`
	StaffSettings
	CreatedAt time.Time `json:"created_at"`
	Revoked   bool      `json:"revoked"`
}

// InstructorName is what the instructor's decisions are recorded under.
const InstructorName = "Instructor"

// IsInstructor reports whether s is zero, which stands for the instructor.
func (s Staff) IsInstructor() bool { return s.ID == "" }

// Actor is the name under which their decisions are recorded.
func (s Staff) Actor() string { return cmp.Or(s.Name, InstructorName) }

// MayOpen reports whether their token opens a course.
func (s Staff) MayOpen(courseID string) bool {
	return s.IsInstructor() || slices.Contains(s.Courses, courseID)
}

// StaffSettings are what the instructor chooses.
type StaffSettings struct {
	Name string `json:"name"`
	// Courses holds the ids of those that the token opens.
	Courses []string `json:"courses"`
}

func queryStaff(ctx context.Context, q querier, where string, args ...any) ([]Staff, error) {
	all, err := queryAll(ctx, q, func(rows *sql.Rows) (staff Staff, err error) {
		var created int64
		err = rows.Scan(&staff.ID, &staff.Name, &created, &staff.Revoked)
		staff.CreatedAt = fromMillis(created)
		return staff, err
	}, `SELECT id, name, created_at, digest IS NULL FROM staff `+where, args...)
	const courses = `SELECT course_id FROM staff_courses WHERE staff_id = $1 ORDER BY course_id`
	for i := 0; err == nil && i < len(all); i++ {
		all[i].Courses, err = queryAll(ctx, q, scanValue[string], courses, all[i].ID)
	}
	return all, err
}

func (s *Store) oneStaff(ctx context.Context, where, value string) (Staff, error) {
	all, err := queryStaff(ctx, s.db, where, value)
	if err != nil {
		return Staff{}, err
	}
	if len(all) == 0 {
		return Staff{}, ErrNotFound
	}
	return all[0], nil
}

// AllStaff returns everybody who has or had a token, by name.
func (s *Store) AllStaff(ctx context.Context) ([]Staff, error) {
	all, err := queryStaff(ctx, s.db, `ORDER BY created_at, id`)
	slices.SortStableFunc(all, func(a, b Staff) int { return course.CompareNames(a.Name, b.Name) })
	return all, err
}

// Staff returns the holder of a token that is in force.
func (s *Store) Staff(ctx context.Context, id string) (Staff, error) {
	return s.oneStaff(ctx, `WHERE id = $1 AND digest IS NOT NULL`, id)
}

// StaffByToken returns the holder of the token with that digest.
func (s *Store) StaffByToken(ctx context.Context, digest string) (Staff, error) {
	return s.oneStaff(ctx, `WHERE digest = $1`, digest)
}

// AddStaff stores a token's digest with its holder.
func (s *Store) AddStaff(ctx context.Context, settings StaffSettings, digest string, now time.Time) (Staff, error) {
	staff := Staff{ID: newID(), StaffSettings: settings, CreatedAt: fromMillis(now.UnixMilli())}
	return staff, s.inTx(ctx, func(tx *sql.Tx) error {
		const insert = `INSERT INTO staff VALUES ($1, $2, $3, $4)`
		if err := execOne(ctx, tx, insert, staff.ID, staff.Name, digest, now.UnixMilli()); err != nil {
			return err
		}
		return setStaff(ctx, tx, staff)
	})
}

// UpdateStaff replaces the settings of a token that is in force.
func (s *Store) UpdateStaff(ctx context.Context, staff Staff) error {
	return s.inTx(ctx, func(tx *sql.Tx) error { return setStaff(ctx, tx, staff) })
}

func setStaff(ctx context.Context, tx *sql.Tx, staff Staff) error {
	const otherNames = `SELECT name FROM staff WHERE id != $1 AND digest IS NOT NULL`
	names, err := queryAll(ctx, tx, scanValue[string], otherNames, staff.ID)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, staff.Name) }) {
		return ErrNameTaken
	}
	const rename = `UPDATE staff SET name = $2 WHERE id = $1 AND digest IS NOT NULL`
	if err := execOne(ctx, tx, rename, staff.ID, staff.Name); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `DELETE FROM staff_courses WHERE staff_id = $1`, staff.ID)
	for i := 0; err == nil && i < len(staff.Courses); i++ {
		err = execOne(ctx, tx, `INSERT INTO staff_courses VALUES ($1, $2)`, staff.ID, staff.Courses[i])
	}
	return err
}

// RevokeStaff ends a token, and with it its sessions.
func (s *Store) RevokeStaff(ctx context.Context, id string) error {
	return execOne(ctx, s.db, `UPDATE staff SET digest = NULL WHERE id = $1`, id)
}
