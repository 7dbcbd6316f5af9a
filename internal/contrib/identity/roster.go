package identity

import (
	"slices"
	"strings"
)

// RosterRow is what a roster says about one person.
type RosterRow struct {
	Name                    string
	Emails, Logins, Aliases []string
	// CampusLogins are a school's accounts, where Logins are a forge's.
	CampusLogins []string
	// AccountNumbers are GitHub's, which a noreply address keeps when its login changes.
	AccountNumbers []string
}

const matchedByName = "the roster has this name"

// rowsByKey gives the indexes of the rows that list a folded key.
type rowsByKey map[string][]int

func (r rowsByKey) add(row int, keys ...string) {
	for _, key := range keys {
		folded := Fold(key)
		if folded != "" && !slices.Contains(r[folded], row) {
			r[folded] = append(r[folded], row)
		}
	}
}

// Roster finds the rows of a roster by what they list. The teams of a course share one.
type Roster struct {
	rows                         []RosterRow
	emails, logins, campusLogins rowsByKey
	aliases, names, nameWords    rowsByKey
	numbers, campusEmails        rowsByKey
}

// rosterIndex is a Roster, with the persons that one team has found on it.
type rosterIndex struct {
	Roster
	people map[int]*Person
}

// NewRoster indexes rows. The zero Roster has none.
func NewRoster(rows []RosterRow) Roster {
	index := Roster{
		rows:   rows,
		emails: rowsByKey{}, logins: rowsByKey{}, campusLogins: rowsByKey{},
		aliases: rowsByKey{}, names: rowsByKey{}, nameWords: rowsByKey{},
		numbers: rowsByKey{}, campusEmails: rowsByKey{},
	}
	for i, row := range rows {
		index.emails.add(i, row.Emails...)
		index.logins.add(i, row.Logins...)
		index.campusLogins.add(i, row.CampusLogins...)
		for _, number := range row.AccountNumbers {
			index.numbers.add(i, number+"@"+githubNoreply)
		}
		for _, email := range row.Emails {
			index.campusEmails.add(i, campusLogin(email))
		}
		index.aliases.add(i, row.Aliases...)
		index.names.add(i, NameKey(row.Name))
		index.nameWords.add(i, Words(row.Name)...)
	}
	return index
}

// person returns the one Person of a row.
func (r *rosterIndex) person(row int) *Person {
	if r.people[row] == nil {
		r.people[row] = &Person{Name: r.rows[row].Name, Row: row, listedEmails: r.rows[row].Emails}
	}
	return r.people[row]
}

// match returns the one row that an identity belongs to and why, or NoRow.
func (r *rosterIndex) match(id *Identity) (row int, reason string) {
	if len(r.rows) == 0 {
		return NoRow, ""
	}
	signatures := []Signature{id.Signature, id.canonical}
	for _, who := range signatures {
		if rows := r.rowsWithEmail(who); len(rows) == 1 {
			return rows[0], "the roster has this email"
		}
		login, number := Login(who.Email)
		if rows := r.numbers[number]; len(rows) == 1 {
			return rows[0], "the roster has this GitHub account's number"
		}
		if rows := r.logins[login]; len(rows) == 1 {
			return rows[0], "the roster has this GitHub account"
		}
	}
	for _, who := range signatures {
		if row, reason := r.matchName(Fold(who.Name)); row != NoRow {
			return row, reason
		}
		if row, reason := r.matchMailbox(Fold(who.Email)); row != NoRow {
			return row, reason
		}
	}
	return NoRow, ""
}

// rowsWithEmail returns the rows that list an address. Under an address that
// several people may use, the name has to fit too.
func (r *rosterIndex) rowsWithEmail(who Signature) []int {
	rows := r.emails[Fold(who.Email)]
	if len(rows) == 1 && (!isPlaceholderEmail(who.Email) || r.rows[rows[0]].mayBeCalled(who.Name)) {
		return rows
	}
	name := Fold(who.Name)
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		return !slices.Contains(r.aliases[name], row) && !slices.Contains(r.names[NameKey(name)], row)
	})
}

// mayBeCalled reports whether a git name is plausible for a row that lists none.
func (row RosterRow) mayBeCalled(name string) bool {
	if len(row.Aliases) > 0 {
		return false
	}
	words := Words(row.Name)
	return IsPlaceholderName(name) || len(words) > 0 && strings.HasPrefix(Fold(name), words[0])
}

func (r *rosterIndex) matchName(name string) (row int, reason string) {
	// isUnique refuses a name that is also part of somebody else's.
	isUnique := func(rows []int) bool {
		return len(rows) == 1 && !slices.ContainsFunc(r.nameWords[name], func(other int) bool { return other != rows[0] })
	}
	switch {
	case len(r.aliases[name]) == 1:
		return r.aliases[name][0], "the roster has this git name"
	case IsPlaceholderName(name):
		return NoRow, ""
	case isUnique(r.logins[name]):
		return r.logins[name][0], "the name is the roster's GitHub account"
	case isUnique(r.names[NameKey(name)]):
		return r.names[NameKey(name)][0], matchedByName
	}
	return NoRow, ""
}

// matchMailbox looks for the part of an address before the @ among the roster's logins.
func (r *rosterIndex) matchMailbox(email string) (row int, reason string) {
	local, domain, _ := strings.Cut(email, "@")
	if rows := r.campusLogins[local]; len(rows) == 1 && isAcademic(domain) {
		return rows[0], "the email starts with the roster's campus login"
	}
	if rows := r.campusEmails[campusLogin(email)]; len(rows) == 1 && len(r.nameWords[local]) == 0 {
		return rows[0], "the roster has this login at the same school"
	}
	// Students often use their university's login on GitHub too.
	distinctive := len(r.nameWords[local]) == 0 && strings.ContainsAny(local, "0123456789-")
	if rows := r.logins[local]; len(rows) == 1 && distinctive {
		return rows[0], "the email starts with the roster's GitHub account"
	}
	return NoRow, ""
}

// isAcademic recognises domains such as example.edu, example.edu.br and example.ac.uk.
func isAcademic(domain string) bool {
	labels := strings.Split(domain, ".")
	last := labels[max(0, len(labels)-2):]
	return slices.Contains(last, "edu") || last[0] == "ac"
}
