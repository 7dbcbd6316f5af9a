// Package course runs contrib for many teams: it reads the list of teams,
// fetches their repositories, analyses each, and compares the results.
package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

// Limits of a course.
const (
	MaxTeams     = 2000
	MaxTeamRepos = 50
	MaxNameChars = 200
)

// Team is a team to report on.
type Team struct {
	// Name is empty for the one team of a run that has no list of teams.
	Name  string
	Repos []Address
	// Branch, if set, stands in for the default branch of its repositories.
	Branch string
	// Exclude holds globs that apply to this team only.
	Exclude []string
	// Since and Until, if set, stand in for the run's. They are written 2006-01-02.
	Since, Until string
}

// label is the team's name or, if it has none, those of its repositories.
func (t *Team) label() string {
	var names []string
	for _, address := range t.Repos {
		names = append(names, address.Name())
	}
	return cmp.Or(t.Name, strings.Join(names, " + "))
}

func (t *Team) has(address Address) bool {
	key := address.Key()
	return slices.ContainsFunc(t.Repos, func(have Address) bool { return have.Key() == key })
}

// Add gives the team a repository, unless it has it already.
func (t *Team) Add(address Address) error {
	if t.has(address) {
		return nil
	}
	if len(t.Repos) >= MaxTeamRepos {
		return fmt.Errorf("team %q has more than the limit of %d repositories", t.Name, MaxTeamRepos)
	}
	t.Repos = append(t.Repos, address)
	return nil
}

// CleanName returns a team's or course's name on one line, or why it is no name.
func CleanName(name string) (string, error) {
	name = text.OneLine(text.Valid(name))
	if length := utf8.RuneCountInString(name); length == 0 || length > MaxNameChars {
		return "", fmt.Errorf("a name must have 1 to %d characters", MaxNameChars)
	}
	return name, nil
}

// CheckRevision refuses a branch, tag or commit that git could take for an option.
func CheckRevision(name string) error {
	if strings.HasPrefix(name, "-") || len(name) > MaxAddressLength || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q cannot name a branch, tag or commit; write one such as main", text.Shorten(name, 60))
	}
	return nil
}

// window returns the run's window with the team's own dates in it.
func (t *Team) window(run contrib.Window) contrib.Window {
	run.Since = cmp.Or(t.Since, run.Since)
	run.Until = cmp.Or(t.Until, run.Until)
	return run
}

// teamSet gathers the rows of each team, whatever the case of its name.
type teamSet struct {
	teams []Team
	index map[string]int
}

// freeName names a team after its repository. Forks share a name, so a later
// one goes by its whole path.
func (s *teamSet) freeName(address Address) string {
	if i, taken := s.index[strings.ToLower(address.Name())]; taken && !s.teams[i].has(address) {
		return address.project()
	}
	return address.Name()
}

func (s *teamSet) team(name string) (*Team, error) {
	name, err := CleanName(name)
	if err != nil {
		return nil, err
	}
	i, known := s.index[strings.ToLower(name)]
	if !known {
		i = len(s.teams)
		if i >= MaxTeams {
			return nil, fmt.Errorf("there are more than the limit of %s; split the course", text.Count(MaxTeams, "team"))
		}
		s.index[strings.ToLower(name)] = i
		s.teams = append(s.teams, Team{Name: name})
	}
	return &s.teams[i], nil
}

// SplitAddresses splits a cell or a form field at semicolons and line ends.
// URLs may also be parted by commas or spaces, which a folder's path may hold.
func SplitAddresses(list string) []string {
	var addresses []string
	for part := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(";\r\n", r) }) {
		words := strings.Fields(strings.ReplaceAll(part, ",", " "))
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(word, ":") }) {
			words = []string{strings.TrimSpace(part)}
		}
		addresses = append(addresses, words...)
	}
	return addresses
}

func sortTeams(teams []Team) []Team {
	slices.SortFunc(teams, func(a, b Team) int { return CompareNames(a.Name, b.Name) })
	return teams
}
