package identity

import (
	"slices"
	"strings"
)

// joinHumans joins identities by each kind of evidence in turn, the strongest first.
func joinHumans(humans []*Identity) {
	names := indexNames(humans)
	joinBy(humans, "same email as", emailKeys)
	joinBy(humans, "same GitHub account as", names.accountKeys)
	joinBy(humans, "same name as", names.nameKeys)
	joinBy(humans, "same name as", names.compactNameKeys)
}

// emailKeys lets a placeholder address join only identities of the same name.
func emailKeys(id *Identity) []string {
	if id.email.isPlaceholder {
		return []string{strings.ToLower(id.canonical.Name + " " + id.canonical.Email)}
	}
	return []string{strings.ToLower(id.canonical.Email)}
}

// nameIndex holds the names in use, which show whether one of them could belong to several people.
type nameIndex struct {
	// words holds each word of a full name, and compactNames each full name without its spaces.
	words, compactNames map[string]bool
	// accounts holds the logins in noreply addresses.
	accounts map[string]bool
	// nicknames holds those whose owner's full name is known, and is unlike them, so that they are no first names.
	nicknames map[string]bool
}

func indexNames(humans []*Identity) nameIndex {
	index := nameIndex{
		words: map[string]bool{}, compactNames: map[string]bool{}, accounts: map[string]bool{}, nicknames: map[string]bool{},
	}
	for _, id := range humans {
		if id.name.isFull {
			for _, word := range id.name.words {
				index.words[word] = true
			}
			index.compactNames[id.name.compact] = true
		}
		login := id.email.login
		index.accounts[login] = true
		name := id.name.written
		startsAlike := func(word string) bool { return strings.HasPrefix(word, login[:3]) }
		if len(login) >= 5 && name != nil && (!slices.ContainsFunc(name, startsAlike) || abbreviates(login, name)) {
			index.nicknames[login] = true
		}
	}
	return index
}

// abbreviates reports whether a handle is the start of a first name and then of a surname, and so neither alone.
func abbreviates(handle string, name []string) bool {
	const minLetters = 3
	first, last := name[0], name[len(name)-1]
	for cut := minLetters; cut <= len(handle)-minLetters; cut++ {
		if strings.HasPrefix(first, handle[:cut]) && strings.HasPrefix(last, handle[cut:]) {
			return !strings.HasPrefix(first, handle)
		}
	}
	return false
}

// isDistinctive reports whether a handle is unlikely to be shared. An account
// called "ana" says no more than the first name does.
func (n nameIndex) isDistinctive(handle string) bool {
	hasDigitOrDash := strings.ContainsAny(handle, "0123456789-_") && (len(handle) >= 5 || n.accounts[handle])
	isLongAccount := len(handle) >= 6 && n.accounts[handle]
	if !hasDigitOrDash && !isLongAccount && !n.nicknames[handle] {
		return false
	}
	return !n.words[handle] && !strings.Contains(handle, " ") && !isPlaceholderHandle(handle)
}

// accountKeys gives the forge account in the address, and any that the name or the mailbox spells.
func (n nameIndex) accountKeys(id *Identity) []string {
	login, number := id.email.login, id.email.number
	keys := []string{login, number}
	local, _, _ := strings.Cut(strings.ToLower(id.canonical.Email), "@")
	for _, handle := range []string{strings.ToLower(id.canonical.Name), local} {
		if n.accounts[handle] && n.isDistinctive(handle) {
			keys = append(keys, handle)
		}
	}
	return keys
}

func (n nameIndex) nameKeys(id *Identity) []string {
	if id.name.isFull {
		return []string{id.name.key}
	}
	if handle := id.name.folded; n.isDistinctive(handle) {
		return []string{handle}
	}
	return nil
}

// compactNameKeys joins "AnaLima" to "Ana Lima".
func (n nameIndex) compactNameKeys(id *Identity) []string {
	if name := id.name.compact; n.compactNames[name] && !n.words[name] {
		return []string{name}
	}
	return nil
}

// joinBy joins the identities that share a key.
func joinBy(identities []*Identity, reason string, keysOf func(*Identity) []string) {
	for _, group := range groupBy(identities, keysOf) {
		joinGroup(group, reason)
	}
}

// groupBy returns the groups of several identities that share a key, in a fixed order.
func groupBy(identities []*Identity, keysOf func(*Identity) []string) (shared [][]*Identity) {
	groups := map[string][]*Identity{}
	var sharedKeys []string
	for _, id := range identities {
		for _, key := range keysOf(id) {
			if key == "" {
				continue
			}
			groups[key] = append(groups[key], id)
			if len(groups[key]) == 2 {
				sharedKeys = append(sharedKeys, key)
			}
		}
	}
	for _, key := range sharedKeys {
		shared = append(shared, groups[key])
	}
	return shared
}

// joinGroup joins a group to its member on the roster, or else to its first.
// A group that spans two rows of the roster is left alone.
func joinGroup(group []*Identity, reason string) {
	onRoster := func(id *Identity) bool { return id.person.Row != NoRow }
	target := group[max(0, slices.IndexFunc(group, onRoster))]
	if slices.ContainsFunc(group, func(id *Identity) bool { return onRoster(id) && id.person != target.person }) {
		return
	}
	for _, id := range group {
		if id.person != target.person {
			id.joinTo(target, reason)
		}
	}
}

func (id *Identity) joinTo(target *Identity, reason string) {
	sameCanonical := strings.EqualFold(id.canonical.Email, target.canonical.Email)
	if (id.mapped || target.mapped) && sameCanonical && !strings.EqualFold(id.Email, target.Email) {
		reason = ".mailmap joins it to"
	}
	id.moveTo(target.person, reason+" "+target.Name+" <"+target.Email+">")
}

func (id *Identity) addReason(reason string) {
	if id.Reason != "" {
		reason = id.Reason + "; " + reason
	}
	id.Reason = reason
}

// moveTo gives a person this identity, and all that it is joined to.
func (id *Identity) moveTo(person *Person, reason string) {
	id.addReason(reason)
	for _, member := range id.person.Identities {
		member.person = person
		person.Identities = append(person.Identities, member)
	}
}
