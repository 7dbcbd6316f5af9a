package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib"
)

// Course is a set of teams that are reported on together.
type Course struct {
	ID string `json:"id"`
	CourseSettings
	WebhookSecret string    `json:"webhook_secret"`
	CreatedAt     time.Time `json:"created_at"`
}

// CourseSettings are what the instructor chooses. Most are the flags of
// contrib by the same name. They are stored as JSON: add fields, never change one.
type CourseSettings struct {
	Name     string   `json:"name"`
	Project  string   `json:"project"`
	Sprint   string   `json:"sprint"`
	Template string   `json:"template"`
	Since    string   `json:"since"`
	Until    string   `json:"until"`
	Timezone string   `json:"timezone"`
	Language string   `json:"language"`
	Roles    string   `json:"roles"`
	Starter  []string `json:"starter"`
	Include  []string `json:"include"`
	Exclude  []string `json:"exclude"`
	Weekly   bool     `json:"weekly"`
	// Sprints is in the order of their dates.
	Sprints []contrib.Sprint `json:"sprints"`
	// RefreshHours is the time between scheduled runs; 0 is never.
	RefreshHours int `json:"refresh_hours"`
}

const selectCourses = `SELECT id, settings, webhook_secret, created_at FROM courses `

func scanCourse(rows *sql.Rows) (course Course, err error) {
	var settings []byte
	var created int64
	if err := rows.Scan(&course.ID, &settings, &course.WebhookSecret, &created); err != nil {
		return course, err
	}
	course.CreatedAt = fromMillis(created)
	err = json.Unmarshal(settings, &course.CourseSettings)
	return course, err
}

// CreateCourse adds a course with no teams.
func (s *Store) CreateCourse(ctx context.Context, settings CourseSettings, now time.Time) (Course, error) {
	created := now.UnixMilli()
	course := Course{ID: newID(), CourseSettings: settings, WebhookSecret: NewSecret(), CreatedAt: fromMillis(created)}
	const insert = `INSERT INTO courses VALUES ($1, $2, $3, $4)`
	return course, execOne(ctx, s.db, insert, course.ID, encode(settings), course.WebhookSecret, created)
}

// Courses returns all courses, the newest first.
func (s *Store) Courses(ctx context.Context) ([]Course, error) {
	return queryAll(ctx, s.db, scanCourse, selectCourses+`ORDER BY created_at DESC, id`)
}

// Course returns one course.
func (s *Store) Course(ctx context.Context, id string) (Course, error) {
	return queryOne(ctx, s.db, scanCourse, selectCourses+`WHERE id = $1`, id)
}

// UpdateCourse replaces a course's settings.
func (s *Store) UpdateCourse(ctx context.Context, id string, settings CourseSettings) error {
	return execOne(ctx, s.db, `UPDATE courses SET settings = $2 WHERE id = $1`, id, encode(settings))
}

// RenewWebhookSecret replaces the course's webhook secret, and returns the new one.
func (s *Store) RenewWebhookSecret(ctx context.Context, id string) (string, error) {
	secret := NewSecret()
	return secret, execOne(ctx, s.db, `UPDATE courses SET webhook_secret = $2 WHERE id = $1`, id, secret)
}

// DeleteCourse removes a course with its teams, roster, reports, answers and
// jobs, and leaves nothing of them in SQLite's files. Other machines
// will delete their cached results for it, and the clones of these names.
func (s *Store) DeleteCourse(ctx context.Context, id string, clones ...string) error {
	err := s.inTx(ctx, func(tx *sql.Tx) error {
		if err := execOne(ctx, tx, `DELETE FROM courses WHERE id = $1`, id); err != nil {
			return err
		}
		if err := s.addDeletions(ctx, tx, id, clones); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM river_job WHERE args ->> 'course' = $1`, id)
		return err
	})
	if err != nil || s.Shared() {
		return err
	}
	return s.purgeFiles(ctx)
}

// Roster is the file that the instructor uploaded.
type Roster struct {
	Name    string
	Content []byte
}

// Roster returns the course's roster, or ErrNotFound.
func (s *Store) Roster(ctx context.Context, course string) (Roster, error) {
	return queryOne(ctx, s.db, func(rows *sql.Rows) (roster Roster, err error) {
		err = rows.Scan(&roster.Name, &roster.Content)
		return roster, err
	}, `SELECT name, content FROM rosters WHERE course_id = $1`, course)
}

// SetRoster adds or replaces the course's roster.
func (s *Store) SetRoster(ctx context.Context, course string, roster Roster) error {
	const upsert = `INSERT INTO rosters VALUES ($1, $2, $3)
		ON CONFLICT (course_id) DO UPDATE SET name = $2, content = $3`
	return execOne(ctx, s.db, upsert, course, roster.Name, roster.Content)
}

// DeleteRoster removes the course's roster.
func (s *Store) DeleteRoster(ctx context.Context, course string) error {
	return execOne(ctx, s.db, `DELETE FROM rosters WHERE course_id = $1`, course)
}
