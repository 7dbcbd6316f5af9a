package student

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/course"
	"example.com/recount/internal/report"
)

// Names gives the name under which each person is shown, by their name in the
// report. Somebody who is not in it is not shown.
type Names map[string]string

// NamesOf chooses who students see, and by what name. The roster's name is used
// only for those whom it puts in this team. Anybody else goes by their name in
// the team's history, and is left out if they are not in it. Namesakes are
// numbered, where the report tells them apart by id.
func NamesOf(team *course.TeamReport) Names {
	guessed := slices.ContainsFunc(team.Omissions, isGuessedTeam)
	ids := newIDHider(team.People)
	names := Names{}
	taken := map[string]bool{}
	for i := range team.People {
		person := &team.People[i]
		name := bareName(person)
		inTeam := person.Listing == contrib.Listed && !guessed
		if !inTeam && mayBeRosterName(person) {
			if len(person.Identities) == 0 {
				continue
			}
			name = person.Identities[0].Name
		}
		name = ids.inAccount(name)
		unique := name
		for n := 2; taken[unique]; n++ {
			unique = fmt.Sprintf("%s (%d)", name, n)
		}
		names[person.Name] = unique
		taken[unique] = true
	}
	return names
}

// mayBeRosterName reports whether the person's name may have come from a roster.
// The instructor's merge keeps the name that it was made under, with any id in
// it, even after the roster has dropped the person.
func mayBeRosterName(person *contrib.Person) bool {
	if person.Listing != contrib.NotListed {
		return true
	}
	name := bareName(person)
	merged := false
	for _, identity := range person.Identities {
		if identity.Name == name {
			return false
		}
		merged = merged || strings.Contains(identity.Reason, "merged by the instructor")
	}
	return merged || strings.HasSuffix(name, ")")
}

// isGuessedTeam recognises contrib's note that the roster has no team of this
// name, so that it listed the rows of the likeliest one. Stored reports have
// nothing else to tell it by.
func isGuessedTeam(omission report.Omission) bool {
	return omission.Subject == "roster" && strings.HasPrefix(omission.Reason, "only the rows of team")
}

// suffixes returns what a report may put after a name to tell namesakes apart.
func suffixes(person *contrib.Person) []string {
	all := []string{" (" + person.ID + ")"}
	for _, email := range person.Emails {
		all = append(all, " ("+email+")")
	}
	return all
}

func bareName(person *contrib.Person) string {
	name := person.Name
	for _, suffix := range suffixes(person) {
		name = strings.ReplaceAll(name, suffix, "")
	}
	return name
}

// replacer puts the shown names in place of the report's. A summary may hold a
// name, and a saved week's report may have another suffix on it than the whole has.
func (n Names) replacer(people []contrib.Person) *strings.Replacer {
	shown := map[string]string{}
	for i := range people {
		person := &people[i]
		name, listed := n[person.Name]
		if !listed {
			continue
		}
		bare := bareName(person)
		for _, suffix := range suffixes(person) {
			shown[bare+suffix] = name
		}
		if !strings.HasPrefix(name, bare) {
			shown[bare] = name
		}
	}
	maps.Copy(shown, n)
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	var pairs []string
	for _, name := range slices.SortedFunc(maps.Keys(shown), longestFirst) {
		if name != "" {
			pairs = append(pairs, name, shown[name])
		}
	}
	return strings.NewReplacer(pairs...)
}
