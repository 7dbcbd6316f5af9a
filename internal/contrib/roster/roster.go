// Package roster reads a class list from a CSV or xlsx file, tells which of its
// rows are the same person, and writes rows that can be pasted back into it.
package roster

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// Roster lists the people who are expected.
type Roster struct {
	// Entries holds the rows; a person may have several.
	Entries []Entry
	// TeamsFilledDown says that blank team cells were read as the team above.
	TeamsFilledDown bool
	// Note says what was read of the file, and what was not.
	Note table.Note
	// SharedEmails holds the addresses that stand on different people's rows.
	SharedEmails []SharedEmail

	// team is the only team that is expected, if narrowed is set.
	team     string
	narrowed bool
	layout   layout

	// The rest follows from the rows. It is kept because every team of a course asks.
	persons []Entry
	index   identity.Roster
	// digest is a hash of the rows and layout.
	digest string
	masker func() *pseudonym.Masker
}

// Persons returns the entries with each person's rows joined. They must not be changed. It is nil if r is.
func (r *Roster) Persons() []Entry {
	if r == nil {
		return nil
	}
	return r.persons
}

// Index finds authors among Persons. It is empty if r is nil.
func (r *Roster) Index() identity.Roster {
	if r == nil {
		return identity.Roster{}
	}
	return r.index
}

func newIndex(persons []Entry) identity.Roster {
	rows := make([]identity.RosterRow, len(persons))
	for i, person := range persons {
		rows[i] = identity.RosterRow{
			Name:           person.Name,
			Emails:         person.Emails,
			Aliases:        person.Aliases,
			Logins:         person.Logins,
			CampusLogins:   person.CampusLogins,
			AccountNumbers: person.AccountNumbers,
		}
	}
	return identity.NewRoster(rows)
}

// Team returns the team that ForTeam chose, and whether one was chosen.
func (r *Roster) Team() (team string, chosen bool) {
	return r.team, r.narrowed
}

// Masker hides everybody on the roster. It is nil if r is.
func (r *Roster) Masker() *pseudonym.Masker {
	if r == nil {
		return nil
	}
	return r.masker()
}

func newMasker(entries []Entry, ids []string) *pseudonym.Masker {
	var spellings, logins []string
	for _, entry := range entries {
		spellings = append(spellings, entry.Name)
		spellings = append(spellings, slices.Concat(entry.Emails, entry.Logins, entry.Aliases)...)
		logins = append(logins, entry.CampusLogins...)
	}
	return pseudonym.ForRoster(spellings, append(logins, ids...))
}

// Entry is one row of a roster.
type Entry struct {
	Name, ID, Team string
	Emails         []string
	// Logins are accounts on a forge. CampusLogins are the school's, which say nothing about those.
	Logins, CampusLogins []string
	// AccountNumbers are GitHub's, which outlast a change of login.
	AccountNumbers []string
	// Aliases are names that the person commits under.
	Aliases []string
	// Staff are not expected to commit.
	Staff bool

	// JoinedByName says that it holds rows which share nothing but the name.
	JoinedByName bool

	// place is where the row is, for messages. unnamed says that Name stands in for one that the row lacks.
	place   string
	unnamed bool
	// repeatedEmails stand on several of the person's rows.
	repeatedEmails []string
}

// layout is what it takes to write a row that fits the user's file.
type layout struct {
	// Columns holds, for each column of the file, our name for it or "".
	Columns   []string
	Separator rune
}

// ForTeam returns the roster with only that team's rows expected. The other
// rows still tell who is who. It is nil if r is.
func (r *Roster) ForTeam(team string) *Roster {
	if r == nil {
		return nil
	}
	narrowed := *r
	narrowed.team = team
	narrowed.narrowed = true
	return &narrowed
}

// CacheKey changes whenever the roster would change a report. It is empty if r is nil.
func (r *Roster) CacheKey() string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf("%s %q %t", r.digest, r.team, r.narrowed)
}

// Line writes a row that gives identities to a person, in the file's own
// columns where they can hold it. r may be nil.
func (r *Roster) Line(person Entry, identities []*identity.Identity) string {
	// Repeating an address and an account of theirs tells the row from a namesake's.
	emails := slices.Clone(person.Emails[:min(1, len(person.Emails))])
	logins := slices.Clone(person.Logins[:min(1, len(person.Logins))])
	var aliases []string
	for _, id := range identities {
		login, _ := identity.Login(id.Email)
		emails = append(emails, id.Email)
		logins = append(logins, login)
		aliases = append(aliases, id.Name)
	}
	cells := map[string]string{
		"name":     person.Name,
		"id":       person.ID,
		"team":     person.Team,
		"email":    joinDistinct(emails),
		"github":   joinDistinct(logins),
		"alias":    joinDistinct(aliases),
		"username": joinDistinct(person.CampusLogins),
	}
	file := layout{Columns: []string{"name", "email"}, Separator: ','}
	if r != nil && len(r.layout.Columns) > 0 {
		file = r.layout
	}
	if !slices.Contains(file.Columns, "name") {
		cells["first"] = person.Name
	}
	if !slices.Contains(file.Columns, "email") {
		// Classroom's files have no email column, so the account's column takes addresses too.
		cells["github"] = joinDistinct(slices.Concat(person.Logins, emails))
		if !slices.Contains(file.Columns, "github") {
			cells["username"] = joinDistinct(slices.Concat(person.CampusLogins, emails))
		}
	}
	row := make([]string, len(file.Columns))
	for i, column := range file.Columns {
		row[i] = text.Cell(cells[column])
	}
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = file.Separator
	_ = writer.WriteAll([][]string{row})
	return strings.TrimSuffix(out.String(), "\n")
}

// joinDistinct puts values into one cell, without blanks or repeats.
func joinDistinct(values []string) string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, value := range values {
		if !seen[value] {
			seen[value] = true
			kept = append(kept, value)
		}
	}
	return strings.Join(kept, ";")
}
