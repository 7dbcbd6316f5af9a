package identity

import (
	"cmp"
	"slices"
	"strings"
)

// NoRow stands for the roster row of somebody who has none.
const NoRow = -1

// Authors is what some repositories say about who worked on them.
type Authors struct {
	// Commits counts each signature's commits, merges aside. Somebody who is only a co-author has 0.
	Commits map[Signature]int
	// Mailmaps holds the content of each repository's .mailmap.
	Mailmaps [][]byte
	// Squashes holds the squashed pull requests whose commits have one author.
	Squashes []Squash
}

// Person is the identities that appear to be one human, bot or AI agent.
type Person struct {
	// Name is not unique.
	Name string
	// Row is the index of their roster row, or NoRow.
	Row int
	// Machine is Bot, AI or empty.
	Machine string
	// Identities is sorted by commits, most first.
	Identities []*Identity

	// listedEmails are those of their roster row.
	listedEmails []string
}

// Identity is one Signature of a Person.
type Identity struct {
	Signature
	// Commits counts those that it authored, merges aside.
	Commits int
	// Reason says why it was joined to the person, if it was.
	Reason string
	// SharedName says that others commit under its name, and BorrowedEmail that its address is somebody else's.
	SharedName, BorrowedEmail bool

	// canonical is the signature after .mailmap, and mapped says that an entry matched.
	canonical Signature
	mapped    bool
	// name and email hold the forms of the canonical ones.
	name   nameForms
	email  emailForms
	person *Person
}

// People groups authors and co-authors into persons. Two rows of the roster never become one person.
func People(authors Authors, roster Roster, merges ...Merge) []*Person {
	identities := authors.identities()
	index := &rosterIndex{Roster: roster, people: map[int]*Person{}}
	var humans, machines []*Identity
	for _, id := range identities {
		row, reason := index.match(id)
		machine := machineKind(id.Signature)
		switch {
		// An agent can share its name with somebody on the roster, so a name alone does not make it human.
		case row != NoRow && (machine == "" || reason != matchedByName):
			id.person = index.person(row)
			id.Reason = reason
			humans = append(humans, id)
		case machine != "":
			id.person = &Person{Row: NoRow, Machine: machine}
			machines = append(machines, id)
		default:
			id.person = &Person{Row: NoRow}
			humans = append(humans, id)
		}
		id.person.Identities = append(id.person.Identities, id)
	}
	forgetSharedNames(humans)
	bridges := findBridges(humans)
	if len(bridges) > 0 {
		joinHumans(withoutBridges(humans, bridges))
		bridges = slices.DeleteFunc(bridges, func(b bridge) bool { return !b.linksTwoPeople() })
	}
	sound := withoutBridges(humans, bridges)
	joinHumans(sound)
	joinByLikeness(sound, index)
	joinBySquashes(sound, authors.Squashes)
	for _, b := range bridges {
		b.place()
	}
	for _, merge := range merges {
		merge.apply(humans, index)
	}
	joinBy(machines, "same name as", func(id *Identity) []string { return []string{Fold(id.Name)} })
	return listPeople(identities)
}

// identities returns one Identity for each signature, sorted by commits.
func (a Authors) identities() []*Identity {
	mapping := mailmap{}
	for _, content := range a.Mailmaps {
		mapping.add(content)
	}
	var identities []*Identity
	for who, commits := range a.Commits {
		id := &Identity{Signature: who, Commits: commits}
		id.canonical, id.mapped = mapping.apply(who)
		id.setName(id.canonical.Name)
		id.setEmail(id.canonical.Email)
		identities = append(identities, id)
	}
	slices.SortFunc(identities, byCommits)
	return identities
}

func byCommits(a, b *Identity) int {
	return cmp.Or(cmp.Compare(b.Commits, a.Commits), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Email, b.Email))
}

// listPeople returns each person once, with a name.
func listPeople(identities []*Identity) []*Person {
	var people []*Person
	listed := map[*Person]bool{}
	for _, id := range identities {
		person := id.person
		if listed[person] {
			continue
		}
		listed[person] = true
		slices.SortFunc(person.Identities, byCommits)
		person.Name = cmp.Or(person.Name, bestName(person.Identities))
		people = append(people, person)
	}
	return people
}

// bestName prefers what .mailmap says, then a name written out, then the most used.
func bestName(identities []*Identity) string {
	rank := func(id *Identity) int {
		switch {
		case id.SharedName:
			return 0
		case id.mapped:
			return 4
		case id.name.isFull && strings.Contains(id.canonical.Name, " "):
			return 3
		case !id.name.isPlaceholder:
			return 2
		}
		return 1
	}
	best := slices.MaxFunc(identities, func(a, b *Identity) int { return cmp.Compare(rank(a), rank(b)) })
	return cmp.Or(best.canonical.Name, best.canonical.Email, best.Name, "(no name)")
}
