package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/course"
)

// Team is one team of a course.
type Team struct {
	ID     string `json:"id"`
	Course string `json:"-"`
	TeamSettings
	// Link is the secret in the address of the team's own pages; "" once revoked.
	Link string `json:"-"`
}

// TeamSettings are stored as JSON: add fields, never change one.
type TeamSettings struct {
	Name    string   `json:"name"`
	Repos   []string `json:"repos"`
	Branch  string   `json:"branch"`
	Exclude []string `json:"exclude"`
	// Since and Until, if set, stand in for the course's.
	Since string `json:"since"`
	Until string `json:"until"`
}

// Sources is a digest of the team's repositories, in whatever order and spelling.
func (t TeamSettings) Sources() string {
	keys := slices.Clone(t.Repos)
	for i, given := range keys {
		if address, err := course.ParseAddress(given); err == nil {
			keys[i] = address.Key()
		}
	}
	slices.Sort(keys)
	return cache.Key(keys...)
}

const selectTeams = `SELECT id, course_id, settings, COALESCE(link, '') FROM teams `

func scanTeam(rows *sql.Rows) (team Team, err error) {
	var settings []byte
	if err := rows.Scan(&team.ID, &team.Course, &settings, &team.Link); err != nil {
		return team, err
	}
	err = json.Unmarshal(settings, &team.TeamSettings)
	return team, err
}

// Teams returns the course's teams by name.
func (s *Store) Teams(ctx context.Context, courseID string) ([]Team, error) {
	teams, err := queryAll(ctx, s.db, scanTeam, selectTeams+`WHERE course_id = $1`, courseID)
	slices.SortFunc(teams, func(a, b Team) int { return course.CompareNames(a.Name, b.Name) })
	return teams, err
}

// Team returns one of the course's teams.
func (s *Store) Team(ctx context.Context, course, id string) (Team, error) {
	return queryOne(ctx, s.db, scanTeam, selectTeams+`WHERE course_id = $1 AND id = $2`, course, id)
}

// TeamByLink returns the team whose link this is.
func (s *Store) TeamByLink(ctx context.Context, link string) (Team, error) {
	return queryOne(ctx, s.db, scanTeam, selectTeams+`WHERE link = $1`, link)
}

// SaveTeams stores all the teams that edit returns, or none. edit is given the
// course's teams, which cannot change meanwhile, and must not use the Store. A
// team without an ID is new, and gets an ID and a link.
func (s *Store) SaveTeams(
	ctx context.Context, course string, edit func(existing []Team) ([]Team, error),
) (saved []Team, err error) {
	const insert = `INSERT INTO teams VALUES ($1, $2, $3, $4)`
	const update = `UPDATE teams SET settings = $3 WHERE course_id = $1 AND id = $2`
	err = s.inTx(ctx, func(tx *sql.Tx) error {
		existing, err := queryAll(ctx, tx, scanTeam, selectTeams+`WHERE course_id = $1`, course)
		if err == nil {
			saved, err = edit(existing)
		}
		for i := 0; err == nil && i < len(saved); i++ {
			team := &saved[i]
			if team.ID == "" {
				team.ID = newID()
				team.Course = course
				team.Link = NewSecret()
				err = execOne(ctx, tx, insert, team.ID, course, encode(team.TeamSettings), team.Link)
			} else {
				err = execOne(ctx, tx, update, course, team.ID, encode(team.TeamSettings))
			}
		}
		return err
	})
	return saved, err
}

// DeleteTeam removes a team and ends its link. Its earlier reports and its answers stay.
func (s *Store) DeleteTeam(ctx context.Context, id string) error {
	return execOne(ctx, s.db, `DELETE FROM teams WHERE id = $1`, id)
}

// SetLink replaces the team's link; "" revokes it.
func (s *Store) SetLink(ctx context.Context, id, link string) error {
	return execOne(ctx, s.db, `UPDATE teams SET link = NULLIF($2, '') WHERE id = $1`, id, link)
}
