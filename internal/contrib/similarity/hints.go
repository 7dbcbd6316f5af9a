package similarity

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/identity"
)

// Hints reports whether an account could be a nickname made of a person's name or handle. That is less
// than any Score, and means something only among a few people.
func Hints(account, person Names) bool {
	const minWord, minRun = 4, 5
	for _, login := range account.handles {
		for _, handle := range person.handles {
			if strings.HasPrefix(login, handle) || identity.ShareRun(login, handle, minRun) {
				return true
			}
		}
		for _, name := range person.names {
			startsLogin := func(word string) bool { return len(word) >= minWord && strings.HasPrefix(login, word) }
			surnameFirst := name[len(name)-1] + strings.Join(name[:len(name)-1], "")
			if slices.ContainsFunc(name, startsLogin) ||
				len(login) >= minRun && (contracts(login, strings.Join(name, "")) || contracts(login, surnameFirst)) {
				return true
			}
		}
	}
	return false
}

// contracts reports whether a handle is a name with some letters left out, but not its first.
func contracts(handle, name string) bool {
	if handle[0] != name[0] {
		return false
	}
	for _, letter := range handle {
		_, rest, found := strings.Cut(name, string(letter))
		if !found {
			return false
		}
		name = rest
	}
	return true
}
