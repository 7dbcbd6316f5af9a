package identity

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/wordlist"
)

// joinByHandles joins those who use one uncommon handle in several places: as a mailbox, an account or a name.
func joinByHandles(humans []*Identity) {
	// nameWords holds what may be a first name or a surname, which two people can both have as a mailbox.
	nameWords, mailboxes := map[string]bool{}, map[string]bool{}
	for _, id := range humans {
		mailboxes[id.mailbox()] = true
		if name := id.canonical.Name; id.name.isFull || isCapitalized(name) {
			for _, word := range Words(name) {
				nameWords[word] = true
			}
		}
	}
	isUncommon := func(handle string, minLetters int) bool {
		letters := stem(handle)
		isNumbered := len(letters) >= 4 && len(compact(handle)) > len(letters)
		return (len(letters) >= minLetters || isNumbered) && !nameWords[letters] &&
			!isPlaceholderHandle(handle) && !wordlist.Mailboxes.Has(letters) && !commonMailboxes.Has(letters)
	}
	joinUnlessApart(humans, "same handle as", func(id *Identity) []string {
		handles := slices.Compact([]string{id.mailbox(), id.name.folded})
		return slices.DeleteFunc(handles, func(handle string) bool {
			return !mailboxes[handle] || !isUncommon(handle, minSpelled)
		})
	})
	// A forge makes people add digits to a login that is taken.
	numbered := map[string]bool{}
	for _, id := range humans {
		if login := id.email.login; login != "" && isUncommon(stem(login), minSpelled-1) {
			numbered[stem(login)] = true
		}
	}
	joinUnlessApart(humans, "same handle, but for the account's digits, as", func(id *Identity) []string {
		handle := id.mailbox()
		if login := id.email.login; login != "" {
			handle = stem(login)
		}
		if !numbered[handle] {
			return nil
		}
		return []string{handle}
	})
}

// commonMailboxes are long, and yet stand at many people's domains.
var commonMailboxes = wordlist.New(`kontakt webmaster postmaster development personal business software engineering`)

// isCapitalized is true of Ana, and not of ana, AnaL or Ana9.
func isCapitalized(name string) bool {
	letters := []rune(name)
	return len(letters) > 1 && name != strings.ToLower(name) && !strings.ContainsAny(name, "0123456789") &&
		string(letters[1:]) == strings.ToLower(string(letters[1:]))
}
