package correction

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// Person is somebody whom a correction may name.
type Person struct {
	Name string
	// Spellings holds their other names, and their addresses, accounts and id.
	Spellings  []string
	TakesShare bool
}

var errStranger = errors.New("nobody in this team")

// findPeople returns the indexes of those whom a correction credits.
func findPeople(credit []string, people []Person) ([]int, error) {
	var credited []int
	for _, who := range credit {
		i, err := findPerson(strings.TrimSpace(who), people)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(credited, i) {
			credited = append(credited, i)
		}
	}
	return credited, nil
}

// findPerson takes a name, an address, an account with or without @, an id, or git's "Name <address>".
func findPerson(who string, people []Person) (int, error) {
	const maxNames = 12
	spelling := strings.TrimPrefix(who, "@")
	if _, address, found := strings.Cut(who, "<"); found {
		spelling = strings.TrimSuffix(address, ">")
	}
	isThem := func(known string) bool { return known != "" && strings.EqualFold(known, spelling) }
	var found []int
	var names, fitting []string
	for i, person := range people {
		if person.TakesShare {
			names = append(names, person.Name)
		}
		if isThem(person.Name) || slices.ContainsFunc(person.Spellings, isThem) {
			found = append(found, i)
			fitting = append(fitting, person.Name)
		}
	}
	switch {
	case len(found) == 0:
		return 0, fmt.Errorf("%q is %w, which has %s; use one of their names or addresses, "+
			"or add the person to the roster", who, errStranger, text.ListSome(names, maxNames))
	case len(found) > 1:
		return 0, fmt.Errorf("%q could be any of %s; use an address or id that only one has", who, text.List(fitting))
	case !people[found[0]].TakesShare:
		return 0, fmt.Errorf("%s takes no share; if this is a member of the team, add them to the roster", fitting[0])
	}
	return found[0], nil
}
