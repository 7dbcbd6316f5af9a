package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/table"
	"example.com/recount/internal/table/heading"
	"example.com/recount/internal/text"
)

// record is one person's part of a row.
type record struct {
	*columns
	table.Row
}

// cell returns the value in the first column that has our name.
func (r record) cell(column string) string {
	if !r.has(column) {
		return ""
	}
	return text.OneLine(r.Value(r.places[column][0]))
}

// splitCell splits a cell that lists addresses or accounts.
func splitCell(cell string) []string {
	list := strings.ToLower(norm.NFKC.String(cell))
	return strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";,<>|", r) })
}

// entry also returns the cells that it could make nothing of. It returns what it has
// read even with an error, since the row may be no person's.
func (r record) entry() (entry Entry, skipped []string, err error) {
	entry = Entry{
		Name:           r.fullName(),
		ID:             r.cell("id"),
		Team:           r.cell("team"),
		AccountNumbers: splitCell(r.cell("github id")),
		Staff:          isStaff(r.cell("role")),
		place:          r.file.Place(r.Row),
	}
	for _, i := range r.places["email"] {
		switch cell := r.Value(i); {
		case cell == "" || entry.addEmails(cell):
		case r.guessed[i]:
			skipped = append(skipped, cell)
		default:
			err = fmt.Errorf("%q is not an email address; correct it or leave the cell empty", text.Shorten(cell, 60))
		}
	}
	entry.addEmails(entry.ID)
	for _, value := range splitCell(r.cell("account") + ";" + r.cell("username")) {
		if !entry.addEmails(value) {
			entry.CampusLogins = append(entry.CampusLogins, strings.TrimPrefix(value, "#"))
		}
	}
	for _, i := range r.places["github"] {
		cell := r.Value(i)
		// A form's answer may be a sentence, whose words are nobody's accounts.
		isSentence := r.guessed[i] && strings.Contains(cell, " ") && !strings.ContainsAny(cell, ";,")
		if isSentence || !entry.addAccounts(cell) {
			skipped = append(skipped, cell)
		}
	}
	for alias := range strings.SplitSeq(r.cell("alias"), ";") {
		alias = strings.TrimSpace(alias)
		if alias != "" {
			entry.Aliases = append(entry.Aliases, alias)
		}
	}
	entry.settleName()
	return entry, skipped, err
}

// isStaff reads a role. A student may have one such as "Student, Tutor" as well.
func isStaff(role string) bool {
	return role != "" && heading.New(role).Has(heading.Staff) && !heading.New(role).Has("student")
}

// settleName names a row that has no name. Classroom knows one only if the student's
// profile shows it; the identifier is whatever the teacher typed, often the name.
func (e *Entry) settleName() {
	idIsName := strings.Contains(e.ID, " ")
	others := slices.Concat(e.Aliases, e.Logins, e.Emails, e.CampusLogins)
	e.unnamed = e.Name == ""
	switch {
	case e.Name != "" && idIsName:
		e.Aliases = append(e.Aliases, e.ID)
	case e.Name != "":
	case idIsName || len(others) == 0:
		e.Name = e.ID
	default:
		e.Name = others[0]
	}
}

func (r record) fullName() string {
	name, first, last := r.cell("name"), r.cell("first"), r.cell("last")
	// Beside "Prénom" or "Vorname", "Nom" and "Name" are the surname.
	if !r.has("last") && !strings.Contains(name, first) {
		name, last = "", name
	}
	if name != "" && strings.Contains(name, last) {
		return name
	}
	first = cmp.Or(name, first)
	isEastAsian := func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }
	if strings.ContainsFunc(first, isEastAsian) && strings.ContainsFunc(last, isEastAsian) {
		return last + first
	}
	return strings.TrimSpace(first + " " + last)
}

// addEmails reports whether the cell holds any address.
func (e *Entry) addEmails(cell string) (found bool) {
	for _, value := range splitCell(cell) {
		email := strings.TrimPrefix(value, "mailto:")
		if !strings.Contains(email, "@") {
			continue
		}
		found = true
		if !slices.Contains(e.Emails, email) {
			e.Emails = append(e.Emails, email)
		}
	}
	return found
}

// addAccounts takes logins, the URLs of profiles, and addresses. It reports whether it understood them all.
func (e *Entry) addAccounts(cell string) (understood bool) {
	understood = true
	for _, value := range splitCell(cell) {
		value, _, _ = strings.Cut(value, "?")
		value = strings.Trim(strings.TrimPrefix(strings.TrimPrefix(value, "https://"), "http://"), "@/")
		switch {
		// A repository's owner may be a teammate.
		case strings.Count(value, "/") > 1:
			understood = false
		case value != "" && !e.addEmails(value):
			e.Logins = append(e.Logins, value[strings.LastIndexByte(value, '/')+1:])
		}
	}
	return understood
}
