package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib"
)

// Merge says that two people of a team's report are one. It is stored as JSON: add fields, never change one.
type Merge struct {
	ID   string `json:"id"`
	Team string `json:"-"`
	// Person is now counted as Into, whose roster id is IntoID.
	Person     string   `json:"person"`
	Into       string   `json:"into"`
	IntoID     string   `json:"into_id"`
	IntoEmails []string `json:"into_emails"`
	// RosterOnly says that Into was not in the history.
	RosterOnly bool `json:"roster_only"`
	// Identities are what git knows the two by, with those that earlier merges gave them.
	// The first IntoIdentities of them are Into's.
	Identities     []contrib.Signature `json:"identities"`
	IntoIdentities int                 `json:"into_identities"`
	// By is who made it. It is empty for a merge from before there were staff.
	By        string    `json:"by"`
	CreatedAt time.Time `json:"created_at"`
}

// AddMerge stores a merge under a new ID.
func (s *Store) AddMerge(ctx context.Context, merge Merge, now time.Time) (Merge, error) {
	merge.ID, merge.CreatedAt = newID(), fromMillis(now.UnixMilli())
	const insert = `INSERT INTO merges VALUES ($1, $2, $3, $4)`
	return merge, execOne(ctx, s.db, insert, merge.ID, merge.Team, encode(merge), now.UnixMilli())
}

// Merges returns a team's merges, the oldest first.
func (s *Store) Merges(ctx context.Context, team string) ([]Merge, error) {
	return queryMerges(ctx, s.db, team)
}

func queryMerges(ctx context.Context, q querier, team string) ([]Merge, error) {
	return queryAll(ctx, q, func(rows *sql.Rows) (Merge, error) {
		merge := Merge{Team: team}
		var content []byte
		var created int64
		err := rows.Scan(&content, &created)
		if err == nil {
			err = json.Unmarshal(content, &merge)
		}
		merge.CreatedAt = fromMillis(created)
		if merge.IntoIdentities == 0 && !merge.RosterOnly {
			merge.IntoIdentities = merge.countIntoIdentities()
		}
		return merge, err
	}, `SELECT content, created_at FROM merges WHERE team_id = $1 ORDER BY created_at, id`, team)
}

// countIntoIdentities tells the two people apart by their addresses, in a merge that was stored without the count.
func (m Merge) countIntoIdentities() int {
	count := min(1, len(m.Identities))
	for i := 1; i < len(m.Identities)-1; i++ {
		if slices.ContainsFunc(m.IntoEmails, isEmailOf(m.Identities[i])) {
			count = i + 1
		}
	}
	return count
}

func isEmailOf(who contrib.Signature) func(string) bool {
	return func(email string) bool { return strings.EqualFold(email, who.Email) }
}

// DeleteMerge undoes one of the team's merges, and takes out of the later ones what they have from it.
func (s *Store) DeleteMerge(ctx context.Context, team, id string) error {
	return s.inTx(ctx, func(tx *sql.Tx) error {
		merges, err := queryMerges(ctx, tx, team)
		if err != nil {
			return err
		}
		undone := slices.IndexFunc(merges, func(m Merge) bool { return m.ID == id })
		if undone < 0 {
			return ErrNotFound
		}
		for _, later := range merges[undone+1:] {
			const update = `UPDATE merges SET content = $2 WHERE id = $1`
			if err := execOne(ctx, tx, update, later.ID, encode(later.without(merges[undone]))); err != nil {
				return err
			}
		}
		return execOne(ctx, tx, `DELETE FROM merges WHERE id = $1`, id)
	})
}

func (m Merge) sides() (into, from []contrib.Signature) {
	return slices.Clone(m.Identities[:m.IntoIdentities]), slices.Clone(m.Identities[m.IntoIdentities:])
}

// without returns the merge as it would have been made had an earlier one not been.
func (m Merge) without(earlier Merge) Merge {
	kept, moved := earlier.sides()
	wasKept := func(who contrib.Signature) bool { return slices.Contains(kept, who) }
	wasMoved := func(who contrib.Signature) bool { return slices.Contains(moved, who) }
	into, from := m.sides()
	// A side that has only the moved identities names that person on purpose.
	if slices.ContainsFunc(from, wasKept) {
		from = slices.DeleteFunc(from, wasMoved)
	}
	if slices.ContainsFunc(into, wasKept) || len(kept) == 0 && m.Into != earlier.Person {
		into = slices.DeleteFunc(into, wasMoved)
	}
	if len(into) < m.IntoIdentities {
		for _, who := range moved {
			if !slices.ContainsFunc(earlier.IntoEmails, isEmailOf(who)) {
				m.IntoEmails = slices.DeleteFunc(slices.Clone(m.IntoEmails), isEmailOf(who))
			}
		}
	}
	m.Identities, m.IntoIdentities, m.RosterOnly = slices.Concat(into, from), len(into), len(into) == 0
	return m
}
