package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/table"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

func knownColumns() []table.Column {
	return []table.Column{
		{Name: "name", Aliases: []string{
			"full name", "student name", "display name", "Author's Display Name", "student",
			"nome", "nome completo", "aluno", "nombre",
		}},
		{Name: "first", Aliases: []string{"first name", "given name"}},
		{Name: "last", Aliases: []string{"last name", "surname", "family name", "sobrenome", "apellido"}},
		{Name: "email", Aliases: []string{
			"emails", "email address", "email addresses", "mail", "Author's Emails", "correo",
		}},
		{Name: "github", Aliases: []string{
			"github username", "github login", "github user", "github handle",
			"Author's Git Host ID", "Author's GitHub ID",
		}},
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

// Read reads a CSV or xlsx roster: ours, GitHub Classroom's roster or grades,
// or RepoSense's author-config.csv. name is the file's, for messages.
func Read(name string, data []byte) (*Roster, error) {
	columns := knownColumns()
	file, err := table.Read(name, data, columns...)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc([]string{"name", "first", "last", "email", "github", "username"}, file.Has) {
		return nil, fmt.Errorf("%s: no column names people; "+
			"a roster has a column called name, and any of email, github, id and team", name)
	}
	r := &Roster{layout: layout{Columns: make([]string, len(file.Header)), Separator: file.Separator}}
	for _, column := range columns {
		if file.Has(column.Name) {
			r.layout.Columns[file.Index(column.Name)] = column.Name
		}
	}
	forgeColumn := "github"
	if !file.Has("github") && isClassroom50(file) {
		forgeColumn = "username"
		r.layout.Columns[file.Index("username")] = "github"
	}
	ids, err := r.readRows(file, forgeColumn)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r.TeamsFilledDown = fillTeams(r.Entries)
	r.digest = cache.Key(fmt.Sprintf("%#v", *r), fmt.Sprintf("%q", ids))
	r.masker = sync.OnceValue(func() *pseudonym.Masker { return newMasker(r.Entries, ids) })
	return r, nil
}

// readRows fills in Entries. It returns the cells of all columns that identify people, for masking.
func (r *Roster) readRows(file *table.Table, forgeColumn string) (ids []string, err error) {
	var idColumns []int
	for i, header := range file.Header {
		if identifiesPeople(header) || i == file.Index("id") {
			idColumns = append(idColumns, i)
		}
	}
	rowOfLogin := map[string]table.Row{}
	for _, row := range file.Rows {
		entry, err := readEntry(row, forgeColumn)
		if isNonPersonRow(entry, row.Get("name")) {
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		for _, i := range idColumns {
			ids = append(ids, text.OneLine(row.Cell(i)))
		}
		if entry.Name == "" {
			continue
		}
		for _, login := range entry.Logins {
			if other, seen := rowOfLogin[login]; seen && differ(row.Get("name"), other.Get("name")) {
				return nil, fmt.Errorf("lines %d and %d give the GitHub account %s to different people; "+
					"correct one of them", other.Line, row.Line, login)
			}
			rowOfLogin[login] = row
		}
		r.Entries = append(r.Entries, entry)
	}
	if len(r.Entries) == 0 {
		return nil, errors.New("there is nobody under the header; add a row for each person")
	}
	return ids, nil
}

// isClassroom50 recognises the one roster whose username is a GitHub account.
// In Blackboard, Canvas, Moodle and the like, it is the campus login.
func isClassroom50(file *table.Table) bool {
	if file.Has("github id") {
		return file.Has("username")
	}
	// A campus list has names and addresses too, so with those it takes the section as well.
	own := []string{"username", "first_name", "last_name", "email", "section", "role", ""}
	foreign := slices.ContainsFunc(file.Header, func(header string) bool { return !slices.Contains(own, header) })
	isInOrder := len(file.Header) >= 5 && slices.Equal(file.Header[:5], own[:5])
	return !foreign && slices.Index(file.Header, "username") == 0 && (isInOrder || !file.Has("email"))
}

var (
	// idWords end the header of a column of ids, such as "SIS User ID" or "Student number".
	idWords = wordlist.New("id identifier number no nr num uid netid emplid studentid userid idnumber matricula matrícula")
	// sharedThings start the header of a column whose ids are not a person's.
	sharedThings = wordlist.New("team group section course class term assignment")
	// nameKinds start the header of a column with more names, such as "Preferred name".
	nameKinds = wordlist.New("preferred chosen legal middle sortable short nick nickname first given last family")
)

// identifiesPeople reports whether a roster's column holds ids or further names.
func identifiesPeople(header string) bool {
	words := names.Words(header)
	if len(words) == 0 || sharedThings.Has(words[0]) {
		return false
	}
	last := words[len(words)-1]
	return idWords.Has(last) || nameKinds.Has(words[0]) && (len(words) == 1 || last == "name")
}

var (
	// blankCells are what people type for no value.
	blankCells = wordlist.New("- – — n/a #n/a null none ? tbd")
	staffRoles = wordlist.New("ta teacher instructor staff professor")
)

func cell(row table.Row, column string) string {
	value := text.OneLine(row.Get(column))
	if blankCells.Has(strings.ToLower(value)) {
		return ""
	}
	// A cell that was guarded against being run as a formula keeps its apostrophe.
	return strings.TrimPrefix(value, "'")
}

// cellValues splits a cell that lists addresses or accounts.
func cellValues(row table.Row, column string) []string {
	list := strings.ToLower(norm.NFKC.String(cell(row, column)))
	return strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";,<>|", r) })
}

// readEntry returns what it has read even with an error, since the row may be no person's.
func readEntry(row table.Row, forgeColumn string) (Entry, error) {
	entry := Entry{
		Name:  fullName(row),
		ID:    cell(row, "id"),
		Team:  cell(row, "team"),
		Staff: staffRoles.Has(strings.ToLower(cell(row, "role"))),
	}
	for _, value := range cellValues(row, "email") {
		if strings.Contains(value, "@") {
			entry.Emails = append(entry.Emails, strings.TrimPrefix(value, "mailto:"))
		}
	}
	if email := cell(row, "email"); email != "" && len(entry.Emails) == 0 {
		return entry, fmt.Errorf("%q is not an email address; correct it or leave the cell empty",
			text.Shorten(email, 60))
	}
	if strings.Contains(entry.ID, "@") {
		entry.Emails = append(entry.Emails, strings.ToLower(entry.ID))
	}
	entry.readAccounts(row, forgeColumn)
	for alias := range strings.SplitSeq(cell(row, "alias"), ";") {
		alias = strings.TrimSpace(alias)
		if alias != "" {
			entry.Aliases = append(entry.Aliases, alias)
		}
	}
	// Classroom knows a name only if the student's profile shows one; the
	// identifier is whatever the teacher typed, often the name.
	idIsName := strings.Contains(entry.ID, " ")
	others := slices.Concat(entry.Aliases, entry.Logins, entry.Emails, entry.CampusLogins)
	switch {
	case entry.Name != "" && idIsName:
		entry.Aliases = append(entry.Aliases, entry.ID)
	case entry.Name != "":
	case idIsName || len(others) == 0:
		entry.Name = entry.ID
	default:
		entry.Name = others[0]
	}
	return entry, nil
}

func fullName(row table.Row) string {
	name := cell(row, "name")
	first := cell(row, "first")
	last := cell(row, "last")
	if name == "" || !strings.Contains(name, last) {
		return strings.TrimSpace(cmp.Or(name, first) + " " + last)
	}
	return name
}

// readAccounts adds the row's campus and forge accounts. Either column may hold addresses instead.
func (e *Entry) readAccounts(row table.Row, forgeColumn string) {
	campus := cellValues(row, "account")
	if forgeColumn != "username" {
		campus = append(campus, cellValues(row, "username")...)
	}
	for _, value := range campus {
		if strings.Contains(value, "@") {
			e.Emails = append(e.Emails, value)
		} else {
			e.CampusLogins = append(e.CampusLogins, strings.TrimPrefix(value, "#"))
		}
	}
	for _, value := range cellValues(row, forgeColumn) {
		value = strings.Trim(value, "@/")
		if strings.Contains(value, "@") {
			e.Emails = append(e.Emails, value)
		} else if value != "" {
			e.Logins = append(e.Logins, value[strings.LastIndexByte(value, '/')+1:])
		}
	}
}
