package identity

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/wordlist"
)

// A signature joins all that share its name to all that share its address. On a shared
// machine the two may be different people's. This file keeps such signatures from joining anybody.

// roleWords end the names that a school or an image gives to every account, such as "Lab User".
var roleWords = wordlist.New(`student students user guest admin administrator account aluno alumno usuario estudiante
	etudiant`)

// forgetSharedNames makes nameless the identities whose name several people commit under.
func forgetSharedNames(humans []*Identity) {
	byAddress := map[string][]*Identity{}
	for _, id := range humans {
		if id.mailbox() != "" && !id.name.isPlaceholder {
			address := id.email.folded
			byAddress[address] = append(byAddress[address], id)
		}
	}
	var shared []*Identity
	for _, group := range groupBy(humans, func(id *Identity) []string { return []string{id.name.compact} }) {
		if isSharedName(group, byAddress) {
			shared = append(shared, group...)
		}
	}
	for _, id := range shared {
		if !id.mapped {
			id.setName("")
			id.SharedName = true
			id.addReason("several people commit under this name, so only the address counts")
		}
	}
}

// isSharedName judges a name by its addresses that are unlike it. It is shared if it names a role and has
// two, if three are at one domain, or if two belong to people who otherwise go by unlike names.
func isSharedName(group []*Identity, byAddress map[string][]*Identity) bool {
	const manyAtOneDomain = 3
	name := group[0].canonical.Name
	words := Words(name)
	isRole := len(words) > 1 && roleWords.Has(words[len(words)-1])
	seen := map[string]bool{}
	atDomain := map[string]int{}
	var firstOwner *Identity
	for _, id := range group {
		mailbox := id.mailbox()
		if mailbox == "" || seen[mailbox] || resembles(name, mailbox) {
			continue
		}
		seen[mailbox] = true
		domain := id.email.domain
		atDomain[domain]++
		if isRole && len(seen) > 1 || atDomain[domain] == manyAtOneDomain {
			return true
		}
		isOther := func(other *Identity) bool {
			return other.name.compact != compact(name) && !resembles(other.canonical.Name, name)
		}
		users := byAddress[id.email.folded]
		i := slices.IndexFunc(users, isOther)
		if i < 0 {
			continue
		}
		owner := users[i]
		if firstOwner == nil {
			firstOwner = owner
		} else if !owner.resembles(firstOwner) {
			return true
		}
	}
	return false
}

// bridge is a signature whose address is mainly used with another name, and whose name has an address of its own.
type bridge struct {
	*Identity
	nameOwner, addressOwner *Identity
}

// findBridges returns the signatures that may pair one person's name with another's address.
func findBridges(humans []*Identity) (bridges []bridge) {
	byName, byAddress := map[string]*Identity{}, map[string]*Identity{}
	// Humans are sorted by commits, so the owner is the most used of those whose name fits their address, or of all.
	claim := func(owners map[string]*Identity, key string, id *Identity) {
		if owners[key] == nil || id.fitsAddress() && !owners[key].fitsAddress() {
			owners[key] = id
		}
	}
	named := slices.DeleteFunc(slices.Clone(humans), func(id *Identity) bool {
		return id.mailbox() == "" || id.name.isPlaceholder
	})
	for _, id := range named {
		claim(byAddress, id.email.folded, id)
	}
	var guests []*Identity
	for _, id := range named {
		if byAddress[id.email.folded].name.compact != id.name.compact {
			guests = append(guests, id)
			continue
		}
		claim(byName, id.name.compact, id)
		if login := id.email.login; login != "" {
			claim(byName, compact(login), id)
		}
	}
	names := indexNames(humans)
	for _, id := range guests {
		b := bridge{id, byName[id.name.compact], byAddress[id.email.folded]}
		joinsByName := len(names.nameKeys(id))+len(names.compactNameKeys(id)) > 0
		if joinsByName && !id.mapped && b.nameOwner != nil {
			bridges = append(bridges, b)
		}
	}
	return bridges
}

// withoutBridges returns the other identities.
func withoutBridges(humans []*Identity, bridges []bridge) []*Identity {
	isBridge := map[*Identity]bool{}
	for _, b := range bridges {
		isBridge[b.Identity] = true
	}
	return slices.DeleteFunc(slices.Clone(humans), func(id *Identity) bool { return isBridge[id] })
}

// linksTwoPeople reports whether both owners stand on their own, once all else that is certain has been joined.
func (b bridge) linksTwoPeople() bool {
	const minCommits = 3
	one, other := b.nameOwner.person, b.addressOwner.person
	if one == other || areFormsOfOneName(b.canonical.Name, b.addressOwner.canonical.Name) {
		return false
	}
	one, other = one.without(b), other.without(b)
	if one.isApartFrom(other) {
		return true
	}
	ours, theirs := one.localCommits(), other.localCommits()
	isAlike := b.fitsAddress() || resembles(b.canonical.Name, b.addressOwner.canonical.Name)
	return min(ours, theirs) >= minCommits && b.Commits < max(ours, theirs) && !isAlike
}

// without returns a copy of a person that lacks a bridge, which the roster may have given them.
func (p *Person) without(b bridge) *Person {
	rest := *p
	rest.Identities = slices.DeleteFunc(slices.Clone(p.Identities), func(id *Identity) bool {
		return id.name.compact == b.name.compact &&
			strings.EqualFold(id.canonical.Email, b.canonical.Email)
	})
	return &rest
}

// place gives a bridge to the owner of its name, since a guest at a machine
// is likelier to set their name than their address. The roster's word stands.
func (b bridge) place() {
	b.addReason("pairs the name of " + nameOf(b.nameOwner.person) + " with the address of " +
		nameOf(b.addressOwner.person) + ", who are taken for two people")
	if b.person.Row == NoRow {
		b.moveTo(b.nameOwner.person, "counted by its name")
	}
	b.SharedName = b.person == b.addressOwner.person
	b.BorrowedEmail = !b.SharedName
	if b.SharedName {
		b.setName("")
	} else {
		b.setEmail("")
	}
}

// localCommits leaves out those of a forge account, which may be all that somebody did on the forge's site.
func (p *Person) localCommits() (commits int) {
	for _, id := range p.Identities {
		if login := id.email.login; login == "" {
			commits += id.Commits
		}
	}
	return commits
}

// areFormsOfOneName is true of Nick Hayes and Nicholas Hayes.
func areFormsOfOneName(a, b string) bool {
	const start = 3
	x, y := writtenName(a), writtenName(b)
	return x != nil && y != nil && x[len(x)-1] == y[len(y)-1] && strings.HasPrefix(y[0], x[0][:min(start, len(x[0]))])
}

// mailbox is empty for an address that many may use.
func (id *Identity) mailbox() string {
	if id.email.isPlaceholder {
		return ""
	}
	return id.email.mailbox
}

func (id *Identity) fitsAddress() bool {
	return resembles(id.canonical.Name, id.mailbox())
}

func (id *Identity) resembles(other *Identity) bool {
	return id.name.compact == other.name.compact ||
		resembles(id.canonical.Name, other.canonical.Name) ||
		resembles(id.canonical.Name, other.mailbox()) || resembles(other.canonical.Name, id.mailbox())
}

// resembles reports whether two names or handles share four letters in a row, or all of three.
func resembles(a, b string) bool {
	a, b = stem(a), stem(b)
	run := min(4, len(a), len(b))
	return run >= 3 && ShareRun(a, b, run)
}

// ShareRun reports whether two strings have that many bytes in a row in common.
func ShareRun(a, b string, length int) bool {
	for i := range len(a) - length + 1 {
		if strings.Contains(b, a[i:i+length]) {
			return true
		}
	}
	return false
}
