package contrib

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
)

// Roster lists the people who are expected.
type Roster struct {
	// Entries holds the rows; a person may have several.
	Entries []RosterEntry

	// team is the only team that is expected, if narrowed is set.
	team     string
	narrowed bool
	layout   rosterLayout
	// filled says that blank team cells were read as the team above.
	filled bool
	// digest stands for the rows and layout. It is kept because every team of a course asks.
	digest string
	// pseudonyms hides everybody on the roster. All teams of a course share it.
	pseudonyms func() *pseudonyms
}

// RosterEntry is one row of a roster.
type RosterEntry struct {
	Name, ID, Team string
	Emails         []string
	// Logins are accounts on a forge. CampusLogins are the school's, which say nothing about those.
	Logins, CampusLogins []string
	// Aliases are names that the person commits under.
	Aliases []string
	// Staff are not expected to commit.
	Staff bool

	// joinedByName says that it holds rows which share nothing but the name.
	joinedByName bool
}

// rosterLayout is what it takes to write a row that fits the user's file.
type rosterLayout struct {
	// Columns holds, for each column of the file, our name for it or "".
	Columns   []string
	Separator rune
}

func rosterColumns() []table.Column {
	return []table.Column{
		{Name: "name", Aliases: []string{"full name", "student name", "display name", "Author's Display Name", "student", "nome", "nome completo", "aluno", "nombre"}},
		{Name: "first", Aliases: []string{"first name", "given name"}},
		{Name: "last", Aliases: []string{"last name", "surname", "family name", "sobrenome", "apellido"}},
		{Name: "email", Aliases: []string{"emails", "email address", "email addresses", "mail", "Author's Emails", "correo"}},
		{Name: "github", Aliases: []string{"github username", "github login", "github user", "github handle", "Author's Git Host ID", "Author's GitHub ID"}},
		{Name: "alias", Aliases: []string{"aliases", "git name", "Author's Git Author Name"}},
		{Name: "id", Aliases: []string{"identifier", "roster identifier", "student id", "id number", "matricula"}},
		{Name: "team", Aliases: []string{"group name", "group", "team name", "equipe", "grupo"}},
		{Name: "username", Aliases: []string{"login"}},
		{Name: "github id"},
		{Name: "account", Aliases: []string{"SIS Login ID", "login id"}},
		{Name: "role"},
		{Name: "location", Aliases: []string{"Repository's Location"}},
	}
}

// ReadRoster reads a CSV or xlsx roster: ours, GitHub Classroom's roster or
// grades, or RepoSense's author-config.csv. name is the file's, for messages.
func ReadRoster(name string, data []byte) (*Roster, error) {
	columns := rosterColumns()
	file, err := table.Read(name, data, columns...)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc([]string{"name", "first", "last", "email", "github", "username"}, file.Has) {
		return nil, fmt.Errorf("%s: no column names people; a roster has a column called name, and any of email, github, id and team", name)
	}
	roster := &Roster{layout: rosterLayout{make([]string, len(file.Header)), file.Separator}}
	for _, column := range columns {
		if file.Has(column.Name) {
			roster.layout.Columns[file.Index(column.Name)] = column.Name
		}
	}
	forgeColumn := "github"
	if !file.Has("github") && isClassroom50(file) {
		forgeColumn = "username"
		roster.layout.Columns[file.Index("username")] = "github"
	}
	var idColumns []int
	for i, header := range file.Header {
		if identifiesPeople(header) || i == file.Index("id") {
			idColumns = append(idColumns, i)
		}
	}
	var ids []string
	firstSeen := map[string]table.Row{}
	for _, row := range file.Rows {
		entry, err := rosterEntry(row, forgeColumn)
		if isNobody(entry, row.Get("name")) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", name, row.Line, err)
		}
		for _, i := range idColumns {
			ids = append(ids, text.OneLine(row.Cell(i)))
		}
		if entry.Name == "" {
			continue
		}
		for _, login := range entry.Logins {
			if other, seen := firstSeen[login]; seen && row.Get("name") != "" && other.Get("name") != "" && !sameName(row.Get("name"), other.Get("name")) {
				return nil, fmt.Errorf("%s: lines %d and %d give the GitHub account %s to different people; correct one of them", name, other.Line, row.Line, login)
			}
			firstSeen[login] = row
		}
		roster.Entries = append(roster.Entries, entry)
	}
	if len(roster.Entries) == 0 {
		return nil, fmt.Errorf("%s: there is nobody under the header; add a row for each person", name)
	}
	roster.filled = fillTeams(roster.Entries)
	roster.digest = cache.Key(fmt.Sprintf("%#v", *roster), fmt.Sprintf("%q", ids))
	roster.pseudonyms = sync.OnceValue(func() *pseudonyms { return rosterPseudonyms(roster.Entries, ids) })
	return roster, nil
}

// isClassroom50 recognises the one roster whose username is a GitHub account.
// In Blackboard, Canvas, Moodle and the like, it is the campus login.
func isClassroom50(file *table.Table) bool {
	own := []string{"username", "first_name", "last_name", "email", "section", "github_id", "role", ""}
	foreign := slices.ContainsFunc(file.Header, func(header string) bool { return !slices.Contains(own, header) })
	return file.Has("username") && (file.Has("github id") || !foreign)
}

func rosterEntry(row table.Row, forgeColumn string) (RosterEntry, error) {
	cell := func(column string) string {
		value := text.OneLine(row.Get(column))
		if slices.Contains([]string{"-", "–", "—", "n/a", "#n/a", "null", "none", "?", "tbd"}, strings.ToLower(value)) {
			return ""
		}
		// A cell that was guarded against being run as a formula keeps its apostrophe.
		return strings.TrimPrefix(value, "'")
	}
	values := func(column string) []string {
		return strings.FieldsFunc(strings.ToLower(norm.NFKC.String(cell(column))), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";,<>|", r) })
	}
	entry := RosterEntry{Name: cell("name"), ID: cell("id"), Team: cell("team")}
	entry.Staff = slices.Contains([]string{"ta", "teacher", "instructor", "staff", "professor"}, strings.ToLower(cell("role")))
	if cell("first") != "" && entry.Name == "" || cell("last") != "" && !strings.Contains(entry.Name, cell("last")) {
		entry.Name = strings.TrimSpace(cmp.Or(entry.Name, cell("first")) + " " + cell("last"))
	}
	for _, value := range values("email") {
		if strings.Contains(value, "@") {
			entry.Emails = append(entry.Emails, strings.TrimPrefix(value, "mailto:"))
		}
	}
	if len(entry.Emails) == 0 && cell("email") != "" {
		return entry, fmt.Errorf("%q is not an email address; correct it or leave the cell empty", text.Shorten(cell("email"), 60))
	}
	if strings.Contains(entry.ID, "@") {
		entry.Emails = append(entry.Emails, strings.ToLower(entry.ID))
	}
	campus := values("account")
	if forgeColumn != "username" {
		campus = append(campus, values("username")...)
	}
	for _, value := range campus {
		if strings.Contains(value, "@") {
			entry.Emails = append(entry.Emails, value)
		} else {
			entry.CampusLogins = append(entry.CampusLogins, strings.TrimPrefix(value, "#"))
		}
	}
	for _, value := range values(forgeColumn) {
		if value = strings.Trim(value, "@/"); strings.Contains(value, "@") {
			entry.Emails = append(entry.Emails, value)
		} else if value != "" {
			entry.Logins = append(entry.Logins, value[strings.LastIndexByte(value, '/')+1:])
		}
	}
	for alias := range strings.SplitSeq(cell("alias"), ";") {
		if alias = strings.TrimSpace(alias); alias != "" {
			entry.Aliases = append(entry.Aliases, alias)
		}
	}
	// Classroom knows a name only if the student's profile shows one; the
	// identifier is whatever the teacher typed.
	if strings.Contains(entry.ID, " ") && entry.Name != "" {
		entry.Aliases = append(entry.Aliases, entry.ID)
	}
	if names := slices.Concat(entry.Aliases, entry.Logins, entry.Emails, entry.CampusLogins); entry.Name == "" {
		if strings.Contains(entry.ID, " ") || len(names) == 0 {
			names = []string{entry.ID}
		}
		entry.Name = names[0]
	}
	return entry, nil
}

// ForTeam returns the roster with only that team's rows expected. The other
// rows still tell who is who. It is nil if r is.
func (r *Roster) ForTeam(team string) *Roster {
	if r == nil {
		return nil
	}
	narrowed := *r
	narrowed.team, narrowed.narrowed = team, true
	return &narrowed
}

// key stands for all that a report takes from the roster.
func (r *Roster) key() string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf("%s %q %t", r.digest, r.team, r.narrowed)
}

// line writes a row that gives an identity to a person, in the file's own
// columns where they can hold it.
func (r *Roster) line(person RosterEntry, identities []*history.Identity) string {
	// Repeating an address and an account of theirs tells the row from a namesake's.
	emails, logins := slices.Clone(person.Emails[:min(1, len(person.Emails))]), slices.Clone(person.Logins[:min(1, len(person.Logins))])
	var names []string
	for _, id := range identities {
		login, _ := history.Login(id.Email)
		emails, logins, names = append(emails, id.Email), append(logins, login), append(names, id.Name)
	}
	join := func(values []string) string {
		return strings.Join(slices.DeleteFunc(distinct(values), func(s string) bool { return s == "" }), ";")
	}
	cells := map[string]string{"name": person.Name, "id": person.ID, "team": person.Team, "email": join(emails), "github": join(logins), "alias": join(names)}
	layout := rosterLayout{[]string{"name", "email"}, ','}
	if r != nil && len(r.layout.Columns) > 0 {
		layout = r.layout
	}
	if !slices.Contains(layout.Columns, "name") {
		cells["first"] = person.Name
	}
	// Classroom's files have no email column, so the account's column takes addresses too.
	if !slices.Contains(layout.Columns, "email") {
		cells["github"] = join(slices.Concat(person.Logins, emails))
	}
	// So does the campus login's, in a file that has neither.
	cells["username"] = join(person.CampusLogins)
	if !slices.Contains(layout.Columns, "email") && !slices.Contains(layout.Columns, "github") {
		cells["username"] = join(slices.Concat(person.CampusLogins, emails))
	}
	row := make([]string, len(layout.Columns))
	for i, column := range layout.Columns {
		row[i] = text.Cell(cells[column])
	}
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = layout.Separator
	_ = writer.WriteAll([][]string{row})
	return strings.TrimSuffix(out.String(), "\n")
}

// distinct returns values without repeats, in their order.
func distinct[T comparable](values []T) []T {
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool {
		repeat := seen[value]
		seen[value] = true
		return repeat
	})
}
