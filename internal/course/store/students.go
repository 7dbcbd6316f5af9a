package store

import (
	"context"
	"database/sql"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course/dispute"
)

// Student is a link that was made for one person of a team.
type Student struct {
	ID, Team string
	Holder   dispute.Holder
	// Link is the secret in the address of their page; "" once revoked.
	Link string
}

const selectStudents = `SELECT id, team_id, holder, COALESCE(link, '') FROM students `

func scanStudent(rows *sql.Rows) (student Student, err error) {
	var holder []byte
	if err := rows.Scan(&student.ID, &student.Team, &holder, &student.Link); err != nil {
		return student, err
	}
	err = json.Unmarshal(holder, &student.Holder)
	return student, err
}

// StudentByLink returns the student whose link this is, and their team.
func (s *Store) StudentByLink(ctx context.Context, link string) (Student, Team, error) {
	student, err := queryOne(ctx, s.db, scanStudent, selectStudents+`WHERE link = $1`, link)
	if err != nil {
		return student, Team{}, err
	}
	team, err := queryOne(ctx, s.db, scanTeam, selectTeams+`WHERE id = $1`, student.Team)
	return student, team, err
}

// Students returns a team's students, after making a link for each of those whom missing returns.
// missing is given the students so far, who cannot change meanwhile, and must not use the Store.
func (s *Store) Students(
	ctx context.Context, team string, missing func([]Student) []dispute.Holder,
) (students []Student, err error) {
	const insert = `INSERT INTO students VALUES ($1, $2, $3, $4)`
	err = s.inTx(ctx, func(tx *sql.Tx) error {
		students, err = queryAll(ctx, tx, scanStudent, selectStudents+`WHERE team_id = $1 ORDER BY id`, team)
		if err != nil {
			return err
		}
		for _, holder := range missing(students) {
			student := Student{ID: newID(), Team: team, Holder: holder, Link: NewSecret()}
			if err := execOne(ctx, tx, insert, student.ID, team, encode(holder), student.Link); err != nil {
				return err
			}
			students = append(students, student)
		}
		return nil
	})
	return students, err
}

// SetStudentLink replaces one student's link, which "" revokes, and revokes those of others with it.
func (s *Store) SetStudentLink(ctx context.Context, id, link string, others []string) error {
	const update = `UPDATE students SET link = NULLIF($2, '') WHERE id = $1`
	return s.inTx(ctx, func(tx *sql.Tx) error {
		err := execOne(ctx, tx, update, id, link)
		for i := 0; err == nil && i < len(others); i++ {
			err = execOne(ctx, tx, update, others[i], "")
		}
		return err
	})
}
