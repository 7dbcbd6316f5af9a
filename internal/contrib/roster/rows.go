package roster

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/wordlist"
)

var (
	// footerWords make up the rows that gradebooks and spreadsheets add, in English, Portuguese and Spanish.
	footerWords = wordlist.New(`
		total totals subtotal grand sum count average averages mean median maximum minimum points possible read
		only class course overall number of students student people members rows records enrolled end list report
		totais geral soma media mediana pontos possiveis de da alunos estudantes turma promedio suma puntos
		posibles alumnos estudiantes`)
	noteLabels    = wordlist.New(`note notes source date course nota obs fonte data curso fuente fecha`)
	footerOpeners = wordlist.New(`
		total subtotal generated exported printed downloaded updated gerado exportado impresso generado`)
)

// isNonPersonRow reports whether a row is a total, a footer or a learning platform's sample account.
func isNonPersonRow(entry Entry, nameCell string) bool {
	if len(entry.Emails) > 0 {
		return false
	}
	words := identity.Words(entry.Name)
	if slices.Contains(testStudents, strings.Join(words, " ")) || slices.Contains(words, "previewuser") {
		return true
	}
	notNumber := func(word string) bool { return strings.Trim(word, "0123456789") != "" }
	if slices.ContainsFunc(entry.Logins, notNumber) {
		return false
	}
	label, _, hasLabel := strings.Cut(identity.Fold(entry.Name), ":")
	if hasLabel && noteLabels.Has(label) || len(words) > 0 && footerOpeners.Has(words[0]) {
		return true
	}
	// A bare number is a student in the identifier's column, and a total in the name's.
	if !slices.ContainsFunc(words, notNumber) {
		return nameCell != "" && len(words) > 0
	}
	// "Student 7" is somebody in an anonymised list.
	mayBeName := func(word string) bool { return notNumber(word) && !footerWords.Has(word) }
	return words[0] != "student" && !slices.ContainsFunc(words, mayBeName)
}

// SameName reports whether two names, ids or teams differ only in how they are written.
func SameName(a, b string) bool {
	return identity.NameKey(a) == identity.NameKey(b)
}

// differ reports whether two values are both given, and are not the same.
func differ(a, b string) bool {
	return a != "" && b != "" && !SameName(a, b)
}

// HasEmail reports whether the entry has any of the addresses.
func (e Entry) HasEmail(emails []string) bool {
	return overlap(e.Emails, emails)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
}

// shareIdentifier reports whether two rows share an id, an address or an account.
func shareIdentifier(a, b Entry) bool {
	return a.ID != "" && SameName(a.ID, b.ID) || overlap(a.Emails, b.Emails) || overlap(a.Logins, b.Logins) ||
		overlap(a.CampusLogins, b.CampusLogins)
}

// areNamesakes reports whether two rows with one name are clearly two people.
// Nobody has two ids, and hardly anybody two accounts, or two addresses at one school.
func areNamesakes(a, b Entry) bool {
	if differ(a.ID, b.ID) || differ(a.Team, b.Team) {
		return true
	}
	twoAccounts := len(a.Logins) > 0 && len(b.Logins) > 0 || len(a.CampusLogins) > 0 && len(b.CampusLogins) > 0
	return !shareIdentifier(a, b) && (twoAccounts || overlap(a.domains(), b.domains()))
}

func (e Entry) domains() []string {
	var domains []string
	for _, email := range e.Emails {
		domains = append(domains, email[strings.LastIndexByte(email, '@'):])
	}
	return domains
}

func (e Entry) hasEmailOrLogin() bool {
	return len(e.Emails)+len(e.Logins) > 0
}

// joinRows returns one entry for each person.
func joinRows(rows []Entry) []Entry {
	// firstRows holds each person's first row, since what later rows add says nothing of namesakes.
	var persons, firstRows []Entry
	byName := map[string][]int{}
	for _, entry := range rows {
		key := identity.NameKey(entry.Name)
		isNamesake := func(i int) bool { return areNamesakes(firstRows[i], entry) }
		candidates := slices.DeleteFunc(slices.Clone(byName[key]), isNamesake)
		if len(candidates) == 0 {
			byName[key] = append(byName[key], len(persons))
			persons = append(persons, entry)
			firstRows = append(firstRows, entry)
			continue
		}
		best := slices.IndexFunc(candidates, func(i int) bool { return shareIdentifier(persons[i], entry) })
		i := candidates[max(0, best)]
		if best < 0 && firstRows[i].hasEmailOrLogin() && entry.hasEmailOrLogin() {
			persons[i].JoinedByName = true
		}
		persons[i].join(entry)
		firstRows[i].ID = persons[i].ID
		firstRows[i].Team = persons[i].Team
	}
	return persons
}

// join adds another row of the same person.
func (e *Entry) join(row Entry) {
	e.ID = cmp.Or(e.ID, row.ID)
	e.Team = cmp.Or(e.Team, row.Team)
	for _, email := range row.Emails {
		if !slices.Contains(e.Emails, email) {
			e.Emails = append(slices.Clip(e.Emails), email)
		} else if !slices.Contains(e.repeatedEmails, email) {
			e.repeatedEmails = append(e.repeatedEmails, email)
		}
	}
	e.Logins = slices.Concat(e.Logins, row.Logins)
	e.CampusLogins = slices.Concat(e.CampusLogins, row.CampusLogins)
	e.AccountNumbers = slices.Concat(e.AccountNumbers, row.AccountNumbers)
	e.Aliases = slices.Concat(e.Aliases, row.Aliases)
}

// testStudents are the sample accounts that learning platforms add to a course.
var testStudents = []string{
	"test student", "student test", "estudante de teste", "aluno de teste", "aluno teste", "estudiante de prueba",
	"teststudent", "testteilnehmer", "etudiant test", "studente di prova",
}
