package identity

import (
	"slices"
	"strings"
)

// The evidence in this file is weaker than a shared address or account. It joins two
// persons only if it fits nobody else, and nothing says that they are two.

// joinByLikeness runs after the stronger evidence has made persons of the identities.
func joinByLikeness(humans []*Identity, roster *rosterIndex) {
	joinUnlessApart(humans, "same campus login as", campusKeys)
	joinUnlessApart(humans, "same student number as", studentNumberKeys)
	joinUnlessApart(humans, "same name, but for a middle name, and same handle as", middleNameKeys)
	joinByHandles(humans)
	joinSpelledNames(humans, roster)
}

// splitEmail returns an address's mailbox without any +tag, and its domain. A noreply address has its login.
func splitEmail(email string) (mailbox, domain string) {
	mailbox, domain, _ = strings.Cut(Fold(email), "@")
	if login, _ := Login(email); login != "" {
		return login, domain
	}
	mailbox, _, _ = strings.Cut(mailbox, "+")
	return mailbox, domain
}

// school returns example.edu for lab3.cs.example.edu, and "" for a domain that is not academic.
func school(domain string) string {
	labels := strings.Split(domain, ".")
	own := 3
	if labels[len(labels)-1] == "edu" {
		own = 2
	}
	if !isAcademic(domain) || len(labels) < own {
		return ""
	}
	return strings.Join(labels[len(labels)-own:], ".")
}

// campusLogin is the same on every machine of a school. It is empty for other addresses.
func campusLogin(email string) string {
	mailbox, domain := splitEmail(email)
	if school(domain) == "" || isPlaceholderEmail(email) || isPlaceholderHandle(mailbox) {
		return ""
	}
	return mailbox + "@" + school(domain)
}

// campusKeys joins alima@lab3.example.edu to alima@example.edu, and to the account AlimaExample.
func campusKeys(id *Identity) []string {
	if login := id.email.login; login != "" {
		return []string{compact(login)}
	}
	login := campusLogin(id.canonical.Email)
	if login == "" {
		return nil
	}
	mailbox, domain, _ := strings.Cut(login, "@")
	label, _, _ := strings.Cut(domain, ".")
	return []string{login, compact(mailbox + label)}
}

// studentNumberKeys joins s2012345@cs.uni.example to s2012345@uni.example. Most schools' domains do not look academic.
func studentNumberKeys(id *Identity) []string {
	const minDigits = 5
	mailbox, domain := id.email.mailbox, id.email.domain
	labels := strings.Split(domain, ".")
	digits := len(mailbox) - len(strings.TrimRight(mailbox, "0123456789"))
	if digits < minDigits || len(labels) < 2 || id.email.isPlaceholder {
		return nil
	}
	return []string{mailbox + "@" + strings.Join(labels[len(labels)-2:], ".")}
}

// middleNameKeys joins Ana Clara Lima to Ana Lima if one is alima@ and the other alima9.
func middleNameKeys(id *Identity) (keys []string) {
	for _, name := range id.person.writtenNames() {
		for _, handle := range id.handles() {
			if len(handle) >= 5 && !slices.Contains(name, handle) {
				keys = append(keys, name[0]+" "+name[len(name)-1]+" "+handle)
			}
		}
	}
	return keys
}

// handles returns the mailbox and a name of one word, in letters and without the digits around them.
func (id *Identity) handles() (handles []string) {
	if mailbox := id.mailbox(); mailbox != "" {
		handles = append(handles, stem(mailbox))
	}
	if !strings.Contains(id.canonical.Name, " ") {
		handles = append(handles, stem(id.canonical.Name))
	}
	return handles
}

func stem(handle string) string {
	return strings.Trim(compact(handle), "0123456789")
}

// writtenName returns the words of a full name that is written with spaces, or nil.
func writtenName(name string) []string {
	if !strings.Contains(name, " ") {
		return nil
	}
	return formsOfName(name).written
}

func (p *Person) writtenNames() (names [][]string) {
	if name := writtenName(p.Name); name != nil {
		names = append(names, name)
	}
	for _, id := range p.Identities {
		isNext := len(names) == 0 || !slices.Equal(names[len(names)-1], id.name.written)
		if id.name.written != nil && isNext {
			names = append(names, id.name.written)
		}
	}
	return names
}

// joinUnlessApart is joinBy, but leaves a group alone if any two in it are two people.
func joinUnlessApart(humans []*Identity, reason string, keysOf func(*Identity) []string) {
	// Nobody has more identities of one kind than this, and each pair is compared.
	const maxPersons = 20
	for _, group := range groupBy(humans, keysOf) {
		var persons []*Person
		for _, id := range group {
			if len(persons) <= maxPersons && !slices.Contains(persons, id.person) {
				persons = append(persons, id.person)
			}
		}
		isApart := func(p *Person) bool { return slices.ContainsFunc(persons, p.isApartFrom) }
		if len(persons) <= maxPersons && !slices.ContainsFunc(persons, isApart) {
			joinGroup(group, reason)
		}
	}
}

// minSpelled is how many letters of a name a handle must have. Fewer fit too many people.
const minSpelled = 8

// spellings returns the handles that spell a name: whole in either order, with its last
// letter doubled, or cut short in the surname.
func spellings(name []string) []string {
	first, last := name[0], name[len(name)-1]
	all := []string{strings.Join(name, ""), first + last, last + first, first + last + last[len(last)-1:]}
	for end := 2; end < len(last) && len(first) >= 5; end++ {
		all = append(all, first+last[:end])
	}
	return slices.DeleteFunc(all, func(handle string) bool { return len(handle) < minSpelled })
}

// nameSpellings returns what an identity may spell a full name with. A signature can
// hold half in each part: Cleo <Okafor>, or Okafor <cleoo@example.edu>.
func (id *Identity) nameSpellings() []string {
	return append(id.handles(), stem(id.canonical.Name)+" "+stem(id.email.mailbox))
}

// halves returns a name as nameSpellings has it when it is spread over a signature.
func halves(name []string) []string {
	first, last := name[0], name[len(name)-1]
	return []string{first + " " + last, last + " " + first, last + " " + first + last[:1]}
}

// joinSpelledNames joins somebody who gives no full name to the one person whose name their handle spells.
func joinSpelledNames(humans []*Identity, roster *rosterIndex) {
	owners := map[string][]*Person{}
	var seekers []*Identity
	for _, id := range humans {
		if id.person.Row == NoRow && len(id.person.writtenNames()) == 0 {
			seekers = append(seekers, id)
			for _, handle := range id.nameSpellings() {
				owners[handle] = nil
			}
		}
	}
	if len(seekers) == 0 {
		return
	}
	offer := func(words []string, owner func() *Person) {
		if words != nil {
			for _, handle := range append(spellings(words), halves(words)...) {
				if have, sought := owners[handle]; sought && !slices.Contains(have, owner()) {
					owners[handle] = append(have, owner())
				}
			}
		}
	}
	for i, row := range roster.rows {
		offer(writtenName(row.Name), func() *Person { return roster.person(i) })
	}
	for _, id := range humans {
		offer(id.name.written, func() *Person { return id.person })
	}
	for _, id := range seekers {
		for _, handle := range id.nameSpellings() {
			fitting := owners[handle]
			if len(fitting) == 1 && len(id.person.writtenNames()) == 0 && !id.person.isApartFrom(fitting[0]) {
				id.moveTo(fitting[0], "its handle spells the name "+nameOf(fitting[0]))
			}
		}
	}
}

func nameOf(p *Person) string {
	if p.Name != "" {
		return p.Name
	}
	return bestName(p.Identities)
}

// isApartFrom reports whether anything says that two persons are two people.
func (p *Person) isApartFrom(other *Person) bool {
	if p == other {
		return false
	}
	ours, theirs := p.writtenNames(), other.writtenNames()
	fits := func(name []string) bool {
		return slices.ContainsFunc(theirs, func(their []string) bool { return within(name, their) || within(their, name) })
	}
	namesDiffer := len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, fits)
	return namesDiffer || p.Row != NoRow && other.Row != NoRow || HaveOwnAccounts(p.emails(), other.emails())
}

// within reports whether every word of a name, or the word that its initial stands for, is in another.
func within(name, other []string) bool {
	for _, word := range name {
		if !slices.ContainsFunc(other, func(o string) bool { return o == word || len(word) == 1 && o[0] == word[0] }) {
			return false
		}
	}
	return true
}

func (p *Person) emails() []string {
	emails := slices.Clone(p.listedEmails)
	for _, id := range p.Identities {
		emails = append(emails, id.canonical.Email)
	}
	return emails
}

// HaveOwnAccounts reports whether two people's addresses show different accounts on one forge, or at one school.
func HaveOwnAccounts(a, b []string) bool {
	ours, theirs := accountsOf(a), accountsOf(b)
	for place, accounts := range ours {
		isShared := func(account string) bool { return slices.Contains(theirs[place], account) }
		if len(theirs[place]) > 0 && !slices.ContainsFunc(accounts, isShared) {
			return true
		}
	}
	return false
}

func accountsOf(emails []string) map[string][]string {
	accounts := map[string][]string{}
	for _, email := range emails {
		mailbox, domain := splitEmail(email)
		if login, _ := Login(email); login != "" {
			accounts[domain] = append(accounts[domain], login)
		} else if campusLogin(email) != "" {
			accounts[school(domain)] = append(accounts[school(domain)], mailbox)
		}
	}
	return accounts
}

// IsAnonymous reports whether an identity names nobody, as that of an unconfigured machine does.
func (id *Identity) IsAnonymous() bool {
	return (id.SharedName || isPlaceholderHandle(id.Name)) && isPlaceholderEmail(id.Email)
}
