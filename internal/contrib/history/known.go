package history

import (
	"slices"
	"strings"
)

const rosterName = "the roster has this name"

// rosterIndex finds the rows of a roster by what they list.
type rosterIndex struct {
	rows                    []Known
	emails, logins, campus  map[string][]int
	aliases, names, byWords map[string][]int
}

func indexRoster(rows []Known) *rosterIndex {
	index := &rosterIndex{
		rows: rows, emails: map[string][]int{}, logins: map[string][]int{}, campus: map[string][]int{},
		aliases: map[string][]int{}, names: map[string][]int{}, byWords: map[string][]int{},
	}
	for row, known := range rows {
		add := func(to map[string][]int, keys ...string) {
			for _, key := range keys {
				if key = Fold(key); key != "" && !slices.Contains(to[key], row) {
					to[key] = append(to[key], row)
				}
			}
		}
		add(index.emails, known.Emails...)
		add(index.logins, known.Logins...)
		add(index.campus, known.CampusLogins...)
		add(index.aliases, known.Aliases...)
		add(index.names, NameKey(known.Name))
		add(index.byWords, Words(known.Name)...)
	}
	return index
}

func startsAlike(name, fullName string) bool {
	words := Words(fullName)
	return len(words) > 0 && strings.HasPrefix(Fold(name), words[0])
}

// isAcademic recognises domains such as example.edu, example.edu.br and example.ac.uk.
func isAcademic(domain string) bool {
	labels := strings.Split(domain, ".")
	last := labels[max(0, len(labels)-2):]
	return slices.Contains(last, "edu") || last[0] == "ac"
}

// match returns the one row that an identity belongs to and why, or -1.
func (r *rosterIndex) match(id *Identity) (row int, reason string) {
	if len(r.rows) == 0 {
		return -1, ""
	}
	for _, who := range []Signature{id.Signature, id.proper} {
		name := Fold(who.Name)
		rows := r.emails[Fold(who.Email)]
		// Under an address that several people use, the name has to fit too.
		if len(rows) > 1 || isPlaceholderEmail(who.Email) {
			alone := len(rows) == 1 && len(r.rows[rows[0]].Aliases) == 0 && (IsPlaceholderName(who.Name) || startsAlike(who.Name, r.rows[rows[0]].Name))
			rows = slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
				return !alone && !slices.Contains(r.aliases[name], row) && !slices.Contains(r.names[NameKey(name)], row)
			})
		}
		if len(rows) == 1 {
			return rows[0], "the roster has this email"
		}
		if login, _ := Login(who.Email); len(r.logins[login]) == 1 {
			return r.logins[login][0], "the roster has this GitHub account"
		}
	}
	for _, who := range []Signature{id.Signature, id.proper} {
		name := Fold(who.Name)
		// sole refuses a name that is also part of somebody else's.
		sole := func(rows []int) bool {
			return len(rows) == 1 && !slices.ContainsFunc(r.byWords[name], func(other int) bool { return other != rows[0] })
		}
		switch {
		case len(r.aliases[name]) == 1:
			return r.aliases[name][0], "the roster has this git name"
		case IsPlaceholderName(name):
		case sole(r.logins[name]):
			return r.logins[name][0], "the name is the roster's GitHub account"
		case sole(r.names[NameKey(name)]):
			return r.names[NameKey(name)][0], rosterName
		}
		local, domain, _ := strings.Cut(Fold(who.Email), "@")
		if rows := r.campus[local]; len(rows) == 1 && isAcademic(domain) {
			return rows[0], "the email starts with the roster's campus login"
		}
		// Universities often give a student one name for both.
		if rows := r.logins[local]; len(rows) == 1 && len(r.byWords[local]) == 0 && strings.ContainsAny(local, "0123456789-") {
			return rows[0], "the email starts with the roster's GitHub account"
		}
	}
	return -1, ""
}
