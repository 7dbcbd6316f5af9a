package history

import (
	"cmp"
	"slices"
	"strings"
)

// Known is what a roster says about one person.
type Known struct {
	Name                    string
	Emails, Logins, Aliases []string
	// CampusLogins are a school's accounts, where Logins are a forge's.
	CampusLogins []string
}

// Person is everybody's best guess at one human, bot or AI agent.
type Person struct {
	// Name is not unique.
	Name string
	// Known is the place of their roster row, or -1.
	Known int
	// Machine is Bot, AI or empty.
	Machine string
	// Identities is sorted by commits, most first.
	Identities []*Identity
}

// Identity is one Signature of a Person.
type Identity struct {
	Signature
	// Commits counts those that it authored, merges aside.
	Commits int
	// Reason says why it was joined to the person, if it was.
	Reason string

	proper Signature
	mapped bool
	// fullName says that the proper name is more than a first name or a handle.
	fullName bool
	person   *Person
}

// People sorts the authors and co-authors of some histories into persons.
// Two rows of the roster never become one person.
func People(histories []*History, roster []Known, merges ...Merge) []*Person {
	identities := identitiesOf(histories)
	rows := indexRoster(roster)
	byRow := map[int]*Person{}
	var humans, machines []*Identity
	for _, id := range identities {
		row, reason := rows.match(id)
		machine := machineKind(id.Signature)
		switch {
		case row >= 0 && (machine == "" || reason != rosterName):
			if byRow[row] == nil {
				byRow[row] = &Person{Name: roster[row].Name, Known: row}
			}
			id.person, id.Reason, humans = byRow[row], reason, append(humans, id)
		case machine != "":
			id.person, machines = &Person{Known: -1, Machine: machine}, append(machines, id)
		default:
			id.person, humans = &Person{Known: -1}, append(humans, id)
		}
		id.person.Identities = append(id.person.Identities, id)
	}
	joinHumans(humans)
	for _, merge := range merges {
		merge.apply(humans, roster, byRow)
	}
	joinBy(machines, "same name as", func(id *Identity) []string { return []string{Fold(id.Name)} })

	var people []*Person
	listed := map[*Person]bool{}
	for _, id := range identities {
		if person := id.person; !listed[person] {
			listed[person], people = true, append(people, person)
			slices.SortFunc(person.Identities, byCommits)
			person.Name = cmp.Or(person.Name, bestName(person.Identities))
		}
	}
	return people
}

func identitiesOf(histories []*History) []*Identity {
	mapping := mailmap{}
	for _, h := range histories {
		mapping.add(h.Mailmap)
	}
	var identities []*Identity
	bySignature := map[Signature]*Identity{}
	see := func(who Signature) *Identity {
		id := bySignature[who]
		if id == nil {
			id = &Identity{Signature: who}
			id.proper, id.mapped = mapping.apply(who)
			id.fullName = isFullName(id.proper.Name)
			bySignature[who], identities = id, append(identities, id)
		}
		return id
	}
	for _, h := range histories {
		for _, commit := range h.Commits {
			if id := see(commit.Author); !commit.IsMerge() {
				id.Commits++
			}
			for _, who := range commit.CoAuthors {
				see(who)
			}
		}
	}
	slices.SortFunc(identities, byCommits)
	return identities
}

func byCommits(a, b *Identity) int {
	return cmp.Or(cmp.Compare(b.Commits, a.Commits), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Email, b.Email))
}

func joinHumans(humans []*Identity) {
	joinBy(humans, "same email as", func(id *Identity) []string {
		if !isPlaceholderEmail(id.proper.Email) {
			return []string{strings.ToLower(id.proper.Email)}
		}
		return []string{strings.ToLower(id.proper.Name + " " + id.proper.Email)}
	})

	// An account called "ana" says no more than the first name does.
	plain, accounts := map[string]bool{}, map[string]bool{}
	for _, id := range humans {
		if id.fullName {
			for _, word := range Words(id.proper.Name) {
				plain[word] = true
			}
		}
		login, _ := Login(id.proper.Email)
		accounts[login] = true
	}
	distinctive := func(handle string) bool {
		unusual := len(handle) >= 5 && strings.ContainsAny(handle, "0123456789-_") || len(handle) >= 7 && accounts[handle]
		return unusual && !plain[handle] && !strings.Contains(handle, " ") && !IsPlaceholderName(handle)
	}
	joinBy(humans, "same GitHub account as", func(id *Identity) []string {
		login, number := Login(id.proper.Email)
		keys := []string{login, number}
		local, _, _ := strings.Cut(strings.ToLower(id.proper.Email), "@")
		for _, handle := range []string{strings.ToLower(id.proper.Name), local} {
			if accounts[handle] && distinctive(handle) {
				keys = append(keys, handle)
			}
		}
		return keys
	})
	joinBy(humans, "same name as", func(id *Identity) []string {
		if id.fullName {
			return []string{NameKey(id.proper.Name)}
		}
		if handle := Fold(id.proper.Name); distinctive(handle) {
			return []string{handle}
		}
		return nil
	})
	spelledOut := map[string]bool{}
	for _, id := range humans {
		if id.fullName {
			spelledOut[strings.Join(Words(id.proper.Name), "")] = true
		}
	}
	joinBy(humans, "same name as", func(id *Identity) []string {
		if joined := strings.Join(Words(id.proper.Name), ""); spelledOut[joined] && !plain[joined] {
			return []string{joined}
		}
		return nil
	})
}

// joinBy joins the identities that share a key. A key that two rows of the
// roster share joins nobody.
func joinBy(identities []*Identity, reason string, keysOf func(*Identity) []string) {
	groups := map[string][]*Identity{}
	var keys []string
	for _, id := range identities {
		for _, key := range keysOf(id) {
			if key == "" {
				continue
			}
			if groups[key] = append(groups[key], id); len(groups[key]) == 2 {
				keys = append(keys, key)
			}
		}
	}
	for _, key := range keys {
		anchor := groups[key][max(0, slices.IndexFunc(groups[key], func(id *Identity) bool { return id.person.Known >= 0 }))]
		if slices.ContainsFunc(groups[key], func(id *Identity) bool { return id.person.Known >= 0 && id.person != anchor.person }) {
			continue
		}
		for _, id := range groups[key] {
			if id.person != anchor.person {
				join(anchor, id, reason)
			}
		}
	}
}

func join(anchor, id *Identity, reason string) {
	if (id.mapped || anchor.mapped) && strings.EqualFold(id.proper.Email, anchor.proper.Email) && !strings.EqualFold(id.Email, anchor.Email) {
		reason = ".mailmap joins it to"
	}
	id.moveTo(anchor.person, reason+" "+anchor.Name+" <"+anchor.Email+">")
}

// moveTo gives a person this identity, and all that it is joined to.
func (id *Identity) moveTo(person *Person, reason string) {
	if id.Reason != "" {
		reason = id.Reason + "; " + reason
	}
	id.Reason = reason
	for _, member := range id.person.Identities {
		member.person, person.Identities = person, append(person.Identities, member)
	}
}

// bestName prefers what .mailmap says, then a name written out, then the most used.
func bestName(identities []*Identity) string {
	rank := func(id *Identity) int {
		switch name := id.proper.Name; {
		case id.mapped:
			return 4
		case id.fullName && strings.Contains(name, " "):
			return 3
		case !IsPlaceholderName(name):
			return 2
		}
		return 1
	}
	best := slices.MaxFunc(identities, func(a, b *Identity) int { return cmp.Compare(rank(a), rank(b)) })
	return cmp.Or(best.proper.Name, best.proper.Email, "(no name)")
}
