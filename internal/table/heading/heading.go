// Package heading holds the words that head the columns of rosters and lists of teams, in the
// languages that learning platforms export.
package heading

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/text"
)

// Terms are ways to say one thing, parted by commas, in lower case and without accents.
type Terms string

// List returns the terms in order.
func (t Terms) List() []string {
	terms := strings.Split(string(t), ",")
	for i, term := range terms {
		terms[i] = strings.TrimSpace(term)
	}
	return terms
}

// The things that headings speak of.
const (
	Name Terms = `name, full name, nome completo, nome, nombre completo, nombre, nom complet, nom, vollstandiger name,
		naam, namn, navn, nimi, imie i nazwisko, nev, ad soyad, adı soyadı, nama, ho va ten, ho ten, фио, 姓名, 氏名, 名前,
		이름, 성명`
	FirstName Terms = `first name, given name, forename, primeiro nome, nome proprio, nombres, nombre s, prenom, vorname,
		voornaam, fornamn, fornavn, etunimi, imie, krestni jmeno, jmeno, keresztnev, prenume, adı, nama depan, имя, ім я,
		ονομα, 名`
	LastName Terms = `last name, surname, family name, sobrenome, apelido, apellido, apellidos, apellido s, cognoms,
		nom de famille, nachname, familienname, cognome, achternaam, efternamn, etternavn, efternavn, sukunimi, nazwisko,
		prijmeni, vezeteknev, nume, soyadı, nama belakang, фамилия, прізвище, επιθετο, επωνυμο, 姓, 성`
	Team Terms = `team, team name, group name, group, groups, teams, equipe, equipa, equipo, grupo, grupos, grup, grups,
		groupe, groupes, gruppe, gruppen, grupper, grupp, gruppo, gruppi, squadra, groep, groepen, ryhma, ryhmat, grupa,
		grupy, zespoł, skupina, skupiny, tym, csoport, csoportok, grupuri, gruplar, takım, kelompok, nhom, группа, группы,
		команда, група, групи, ομαδα, ομαδες, 小组, 分组, 组别, 团队, 群組, グループ, チーム, 그룹, 팀, group code`
	ID Terms = `identifier, roster identifier, student id, id number, matricula, student number, sis user id, user id,
		matrikelnummer, id nummer, matricola, matricule, numero d identification, numero etudiant, numero de id,
		numero de identificacao, studentnummer, opiskelijanumero, 学号, 学籍番号, 학번`
	Username Terms = `username, login, nome de usuario, identificacao de usuario, nombre de usuario, nom d utilisateur,
		benutzername, anmeldename, nome utente, gebruikersnaam, логин, 用户名`
	Role Terms = `role, roles, papel, papeis, rol, rolle, rollen, ruolo, ruoli, роль, 角色`
	// Staff teach the course.
	Staff Terms = `ta, tas, taenrollment, teacher, teachers, teacherenrollment, teaching assistant, instructor,
		instructors, staff, professor, professora, profesor, profesora, docente, lecturer, tutor, tutors, grader,
		enseignant, dozent, trainer in, docent, преподаватель, 教师, 助教`
	// Others are people whom a student's row may name beside the student.
	Others = Staff + `, partner, partners, teammate, teammates, members, mentor, advisor, adviser, supervisor, coach,
		client, sponsor, parent, guardian, emergency, reviewer, leader, lead, manager, friend, colega, colegas, dupla,
		parceiro, companero, orientador, monitor, binome, encadrant, betreuer`
	// Member, before a number, heads the columns of a form that a team fills in once.
	Member Terms = `member, student, teammate, partner, name, integrante, membro, miembro, aluno, alumno, estudiante,
		membre, etudiant, mitglied, studente`
	Repository Terms = `repo, repos, repository, repositories, repositorio, repositorios, depot, репозитории, 仓库,
		リポジトリ`
	// Things have names and accounts that are no person's.
	Things = Team + "," + Repository + `, project, projeto, proyecto, projet, projekt, course, section, assignment, app,
		organization, organisation, org, title, topic, file`
)

// Heading is a heading's words, folded and with a space on either side of each.
type Heading string

// New takes a heading as it is written.
func New(written string) Heading {
	folded := strings.Map(func(r rune) rune {
		switch {
		// The marks of kana are part of the letter.
		case unicode.Is(unicode.Mn, r) && r < 0x3000:
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(text.Shorten(written, 200)))
	return Heading(" " + strings.Join(strings.Fields(norm.NFC.String(folded)), " ") + " ")
}

// Has reports whether one of the terms stands in the heading.
func (h Heading) Has(terms Terms) bool {
	return slices.ContainsFunc(terms.List(), func(term string) bool {
		// Chinese and Japanese put no spaces around a word.
		letters := []rune(term)
		isUnspaced := len(letters) > 1 && unicode.In(letters[0], unicode.Han, unicode.Katakana)
		return strings.Contains(string(h), " "+term+" ") || isUnspaced && strings.Contains(string(h), term)
	})
}

// Words returns the heading's words.
func (h Heading) Words() []string {
	return strings.Fields(string(h))
}

// IsNumberedTeam reports whether a cell or a sheet's name is one such as "Team 4" or "Grupo B".
func IsNumberedTeam(written string) bool {
	words := New(written).Words()
	return len(words) == 2 && len(words[1]) <= 3 && New(words[0]).Has(Team)
}

// AsksForTeam reports whether a heading such as "Which team are you in?" stands over teams' names.
func (h Heading) AsksForTeam() bool {
	const aboutTeam = Others + "," + Repository + `, member, size, role, grade, score, mark, points, total, id, set,
		email, url, link, preference, preferred, prefer, would, have, how, why, feedback, comments, contract,
		work, meeting, lab, tutorial`
	return h.Has(Team) && !h.Has(aboutTeam)
}
