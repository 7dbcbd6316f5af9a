package roster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/pseudonym"
	"example.com/recount/internal/contrib/wordlist"
	"example.com/recount/internal/table"
	"example.com/recount/internal/table/heading"
	"example.com/recount/internal/text"
	"example.com/recount/internal/text/names"
)

// Read reads every sheet of a CSV or xlsx roster, as a learning platform or a form exports
// it or as a teacher keeps it. name is the file's, for messages.
func Read(name string, data []byte) (*Roster, error) {
	files, note, err := table.ReadSheets(name, data, knownColumns()...)
	if err != nil {
		return nil, err
	}
	r := reader{Roster: &Roster{Note: note}, ownerOfLogin: map[string]Entry{}}
	for _, file := range files {
		if err := r.readSheet(file); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if r.main == nil {
		return nil, fmt.Errorf("%s: no column names people; "+
			"a roster has a header with a column called name, and any of email, github, id and team", name)
	}
	if len(r.Entries) == 0 {
		return nil, fmt.Errorf("%s: there is nobody under the header; add a row for each person", name)
	}
	nameFromOtherRows(r.Entries)
	if chooseGroups(r.Entries) {
		r.Note.Read = append(r.Note.Read, "of a person's several groups, the smallest is taken for their team")
	}
	r.persons = joinRows(r.Entries)
	r.finishNote()
	r.digest = cache.Key(fmt.Sprintf("%#v", *r.Roster), fmt.Sprintf("%q", r.ids))
	r.index = newIndex(r.persons)
	r.masker = sync.OnceValue(func() *pseudonym.Masker { return newMasker(r.Entries, r.ids) })
	return r.Roster, nil
}

// reader fills in a Roster.
type reader struct {
	*Roster
	// main is the columns of the first sheet that names people.
	main *columns
	// ids holds the cells of all columns that identify people, for masking.
	ids          []string
	ownerOfLogin map[string]Entry
	// skippedRows and skippedCells are places, for the note.
	skippedRows, skippedCells []string
}

// formerStudents name a sheet of people who are not in the course.
const formerStudents heading.Terms = "dropped, drops, withdrawn, withdrew, waitlist, waiting list"

func (r *reader) readSheet(file *table.Table) error {
	people := findPeople(file)
	switch {
	case len(people) == 0:
		r.Note.Skip("the sheet %s, in which no column names people", table.Quote(file.Sheet))
		return nil
	case heading.New(file.Sheet).Has(formerStudents):
		r.Note.Skip("the sheet %s, whose name says that its people are not in the course", table.Quote(file.Sheet))
		return nil
	case r.main == nil:
		r.main = people[0]
		r.layout = layout{Columns: make([]string, len(file.Header)), Separator: file.Separator}
		for name, places := range r.main.places {
			if len(places) > 0 {
				r.layout.Columns[places[0]] = name
			}
		}
	// Projects and assignments have names too.
	case len(people[0].uses()) == 1 && people[0].has("name") && len(r.main.uses()) > 1:
		r.Note.Skip("the sheet %s, which has names but no address, account, id or team", table.Quote(file.Sheet))
		return nil
	}
	uses := map[int]string{}
	for _, person := range people {
		maps.Copy(uses, person.uses())
	}
	r.Note.AddTable(file, uses)
	// A further sheet may be about something else, so a cell that makes no sense there is noted and not refused.
	for i := range uses {
		people[0].guessed[i] = people[0].guessed[i] || file != r.main.file
	}
	start := len(r.Entries)
	if err := r.readRows(file, people, uses); err != nil {
		return err
	}
	entries := r.Entries[start:]
	for i := range entries {
		entries[i].Staff = entries[i].Staff || heading.New(file.Sheet).Has(heading.Staff) && file != r.main.file
		if !people[0].has("team") && heading.IsNumberedTeam(file.Sheet) {
			entries[i].Team = file.Sheet
		}
	}
	r.TeamsFilledDown = fillTeams(entries) || r.TeamsFilledDown
	return nil
}

func (r *reader) readRows(file *table.Table, people []*columns, uses map[int]string) error {
	var idColumns []int
	for i, header := range file.Header {
		if identifiesPeople(header) || uses[i] == "id" {
			idColumns = append(idColumns, i)
		}
	}
	for _, row := range file.Rows {
		before := len(r.Entries)
		for _, person := range people {
			if err := r.readPerson(record{person, row}, idColumns); err != nil {
				return err
			}
		}
		if len(r.Entries) == before {
			r.skippedRows = append(r.skippedRows, file.Place(row))
		}
	}
	return nil
}

func (r *reader) readPerson(row record, idColumns []int) error {
	entry, skipped, err := row.entry()
	if isNonPersonRow(entry, row.cell("name")) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry.place, err)
	}
	for _, i := range idColumns {
		r.ids = append(r.ids, text.OneLine(row.Cell(i)))
	}
	for _, cell := range skipped {
		r.skippedCells = append(r.skippedCells, table.Quote(cell)+" on "+entry.place)
	}
	if entry.Name == "" {
		return nil
	}
	for _, login := range entry.Logins {
		other, seen := r.ownerOfLogin[login]
		r.ownerOfLogin[login] = entry
		if !seen || other.unnamed || entry.unnamed || !differ(entry.Name, other.Name) {
			continue
		}
		clash := fmt.Errorf("%s and %s give the GitHub account %s to different people; correct one of them",
			other.place, entry.place, login)
		// The column may have been misunderstood, or the sheets may spell a name in two ways.
		if !row.guessed[row.places["github"][0]] {
			return clash
		}
		r.Note.Warnings = append(r.Note.Warnings, clash.Error())
	}
	r.Entries = append(r.Entries, entry)
	return nil
}

// nameFromOtherRows names each row that has no name after one with its id, address or account.
func nameFromOtherRows(entries []Entry) {
	keys := func(e Entry) []string { return slices.Concat([]string{e.ID}, e.Emails, e.Logins, e.CampusLogins) }
	nameOf := map[string]string{}
	for _, entry := range entries {
		for _, key := range keys(entry) {
			if key != "" && !entry.unnamed {
				nameOf[key] = cmp.Or(nameOf[key], entry.Name)
			}
		}
	}
	for i, entry := range entries {
		for _, key := range keys(entry) {
			if entry.unnamed && nameOf[key] != "" {
				entries[i].Name = nameOf[key]
			}
		}
	}
}

// SharedEmail is an address that stands on the rows of different people.
type SharedEmail struct {
	Email string
	// Rows says whose they are, and where.
	Rows []string
}

// Warning says what follows from it, and what to do.
func (s SharedEmail) Warning() string {
	return fmt.Sprintf("the address %s stands on the rows of %s, so it does not tell whose a commit is; "+
		"correct or remove one of them", s.Email, text.ListSome(s.Rows, 6))
}

func (r *reader) finishNote() {
	persons := r.persons
	teams := map[string]bool{}
	rowsOf := map[string][]string{}
	var repeated []string
	for _, person := range persons {
		if person.Team != "" {
			teams[strings.ToLower(person.Team)] = true
		}
		emails := slices.Compact(slices.Sorted(slices.Values(person.Emails)))
		for _, email := range emails {
			rowsOf[email] = append(rowsOf[email], person.Name+" ("+person.place+")")
			if slices.Contains(person.repeatedEmails, email) {
				repeated = append(repeated, email)
			}
		}
	}
	for _, email := range slices.Sorted(maps.Keys(rowsOf)) {
		if len(rowsOf[email]) > 1 {
			shared := SharedEmail{email, rowsOf[email]}
			r.SharedEmails = append(r.SharedEmails, shared)
			r.Note.Warnings = append(r.Note.Warnings, shared.Warning())
		}
	}
	if len(repeated) > 0 {
		r.Note.Read = append(r.Note.Read, "rows with one name and address are one person: "+text.ListSome(repeated, 10))
	}
	r.Note.Found = text.Count(len(persons), "person")
	if len(teams) > 0 {
		r.Note.Found += " in " + text.Count(len(teams), "team")
	}
	r.Note.SkipPlaces("rows that name nobody", r.skippedRows)
	r.Note.SkipPlaces("cells that hold no address or account", r.skippedCells)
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
