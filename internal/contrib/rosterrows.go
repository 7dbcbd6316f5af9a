package contrib

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
)

// This file tells which rows of a roster are people, and which are the same person.

var (
	// footerWords make up the rows that gradebooks and spreadsheets add, in English, Portuguese and Spanish.
	footerWords = wordSet(`total totals subtotal grand sum count average averages mean median maximum minimum points possible read only
		class course overall number of students student people members rows records enrolled end list report
		totais geral soma media mediana pontos possiveis de da alunos estudantes turma promedio suma puntos posibles alumnos estudiantes`)
	noteLabels    = wordSet(`note notes source date course nota obs fonte data curso fuente fecha`)
	footerOpeners = wordSet(`total subtotal generated exported printed downloaded updated gerado exportado impresso generado`)
)

// isNobody reports whether a row is a total, a footer or a learning platform's
// stand-in. cell is its name column's.
func isNobody(entry RosterEntry, cell string) bool {
	if len(entry.Emails) > 0 {
		return false
	}
	words := history.Words(entry.Name)
	if slices.Contains([]string{"test student", "student test", "estudante de teste", "aluno de teste", "aluno teste", "estudiante de prueba"}, strings.Join(words, " ")) ||
		slices.Contains(words, "previewuser") {
		return true
	}
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	if slices.ContainsFunc(entry.Logins, func(login string) bool { return !isNumber(login) }) {
		return false
	}
	if label, _, found := strings.Cut(history.Fold(entry.Name), ":"); found && noteLabels()[label] || len(words) > 0 && footerOpeners()[words[0]] {
		return true
	}
	// A bare number is a student only as an identifier, and "Student 7" is one in an anonymised list.
	if !slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) }) {
		return cell != "" && len(words) > 0
	}
	return words[0] != "student" && !slices.ContainsFunc(words, func(word string) bool { return !isNumber(word) && !footerWords()[word] })
}

// fillTeams gives each team the rows under its name, if the teams are written as
// merged cells come out in CSV: each once, most with blanks beneath. It reports whether it did.
func fillTeams(entries []RosterEntry) bool {
	seen, followed := map[string]bool{}, 0
	for i, entry := range entries {
		switch {
		case entry.Staff:
		case entry.Team == "" && len(seen) == 0, seen[entry.Team]:
			return false
		case entry.Team != "":
			seen[entry.Team] = true
		case entries[i-1].Team != "":
			followed++
		}
	}
	if followed < 2 || followed*2 <= len(seen) {
		return false
	}
	team := ""
	for i := range entries {
		if !entries[i].Staff {
			team = cmp.Or(entries[i].Team, team)
			entries[i].Team = team
		}
	}
	return true
}

func sameName(a, b string) bool {
	return history.NameKey(a) == history.NameKey(b)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
}

// tied reports whether two rows share an id, an address or an account.
func tied(a, b RosterEntry) bool {
	return a.ID != "" && sameName(a.ID, b.ID) || overlap(a.Emails, b.Emails) || overlap(a.Logins, b.Logins) ||
		overlap(a.CampusLogins, b.CampusLogins)
}

// areNamesakes reports whether two rows with one name are clearly two people.
// Nobody has two ids, and hardly anybody two accounts, or two addresses at one school.
func areNamesakes(a, b RosterEntry) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && !sameName(a, b) }
	domains := func(entry RosterEntry) (all []string) {
		for _, email := range entry.Emails {
			all = append(all, email[strings.LastIndexByte(email, '@'):])
		}
		return all
	}
	twoAccounts := len(a.Logins) > 0 && len(b.Logins) > 0 || len(a.CampusLogins) > 0 && len(b.CampusLogins) > 0
	return differ(a.ID, b.ID) || differ(a.Team, b.Team) || !tied(a, b) && (twoAccounts || overlap(domains(a), domains(b)))
}

// Persons returns the entries with each person's rows joined. It is nil if r is.
func (r *Roster) Persons() []RosterEntry {
	if r == nil {
		return nil
	}
	// firsts holds each person's first row, since what later rows add says nothing of namesakes.
	var persons, firsts []RosterEntry
	byName := map[string][]int{}
	for _, entry := range r.Entries {
		key := history.NameKey(entry.Name)
		fitting := slices.DeleteFunc(slices.Clone(byName[key]), func(i int) bool { return areNamesakes(firsts[i], entry) })
		if len(fitting) == 0 {
			byName[key], persons, firsts = append(byName[key], len(persons)), append(persons, entry), append(firsts, entry)
			continue
		}
		i := fitting[max(0, slices.IndexFunc(fitting, func(i int) bool { return tied(persons[i], entry) }))]
		person := &persons[i]
		person.joinedByName = person.joinedByName || !tied(*person, entry) && len(firsts[i].Emails)+len(firsts[i].Logins) > 0 && len(entry.Emails)+len(entry.Logins) > 0
		person.ID, person.Team = cmp.Or(person.ID, entry.ID), cmp.Or(person.Team, entry.Team)
		firsts[i].ID, firsts[i].Team = person.ID, person.Team
		person.Emails, person.Logins = slices.Concat(person.Emails, entry.Emails), slices.Concat(person.Logins, entry.Logins)
		person.CampusLogins = slices.Concat(person.CampusLogins, entry.CampusLogins)
		person.Aliases = slices.Concat(person.Aliases, entry.Aliases)
	}
	return persons
}
