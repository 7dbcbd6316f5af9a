// Package course runs contrib for many teams: it reads the list of teams,
// fetches their repositories, analyses each, and compares the results.
package course

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/recount/internal/table"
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
}

// label is the team's name or, if it has none, those of its repositories.
func (t *Team) label() string {
	var names []string
	for _, address := range t.Repos {
		names = append(names, address.Name())
	}
	return cmp.Or(t.Name, strings.Join(names, " + "))
}

// Add gives the team a repository, unless it has it already.
func (t *Team) Add(address Address) error {
	key := address.Key()
	if slices.ContainsFunc(t.Repos, func(have Address) bool { return have.Key() == key }) {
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

// ReadTeams reads a CSV or xlsx list of teams, GitHub Classroom's grades or
// RepoSense's repo-config.csv. name is for messages. Relative paths in it start
// at the folder base. The teams come back sorted by name.
func ReadTeams(name string, data []byte, base string) ([]Team, error) {
	list, err := table.Read(name, data,
		table.Column{Name: "repo", Required: true, Aliases: []string{
			"repository", "repos", "repositories", "student_repository_url", "Repository's Location",
			"repo url", "repository url", "url",
		}},
		table.Column{Name: "team", Aliases: []string{"group_name", "team name", "group", "equipe", "grupo", "equipo"}},
		table.Column{Name: "branch"},
		table.Column{Name: "exclude", Aliases: []string{"Ignore Glob List"}})
	if err != nil {
		return nil, err
	}
	named := slices.ContainsFunc(list.Rows, func(row table.Row) bool { return row.Get("team") != "" })
	teams := teamSet{index: map[string]int{}, base: base}
	for _, row := range list.Rows {
		if err := teams.addRow(row, named); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", name, row.Line, err)
		}
	}
	if len(teams.teams) == 0 {
		return nil, fmt.Errorf("%s lists no teams; add a row such as: Team 1,https://github.com/OWNER/NAME", name)
	}
	return sortTeams(teams.teams), nil
}

// teamSet gathers the rows of each team, whatever the case of its name.
type teamSet struct {
	teams []Team
	index map[string]int
	base  string
}

func (s *teamSet) addRow(row table.Row, named bool) error {
	var addresses []Address
	for _, given := range SplitAddresses(row.Get("repo")) {
		address, err := ParseAddress(given)
		if err != nil {
			return err
		}
		if !address.Remote() && !filepath.IsAbs(given) {
			address.path = filepath.Join(s.base, given)
			address.given = address.path
		}
		addresses = append(addresses, address)
	}
	name := row.Get("team")
	switch {
	case name == "" && len(addresses) == 0:
		return nil
	case name == "" && named:
		return fmt.Errorf("%s has no team; write the team's name on each of its rows", addresses[0])
	case name == "":
		name = s.freeName(addresses[0])
	}
	team, err := s.team(name)
	if err != nil {
		return err
	}
	for _, address := range addresses {
		if err := team.Add(address); err != nil {
			return err
		}
	}
	if err := CheckRevision(row.Get("branch")); err != nil {
		return err
	}
	if branch := row.Get("branch"); team.Branch == "" {
		team.Branch = branch
	} else if branch != "" && branch != team.Branch {
		return fmt.Errorf("team %q has the branches %q and %q; "+
			"name one, or none for each repository's default", name, team.Branch, branch)
	}
	for glob := range strings.SplitSeq(strings.TrimPrefix(row.Get("exclude"), "override:"), ";") {
		glob = strings.TrimSpace(glob)
		if glob != "" && !slices.Contains(team.Exclude, glob) {
			team.Exclude = append(team.Exclude, glob)
		}
	}
	return nil
}

// freeName names a team after its repository. Forks share a name, so a later
// one goes by its whole path.
func (s *teamSet) freeName(address Address) string {
	if i, taken := s.index[strings.ToLower(address.Name())]; taken && s.teams[i].Repos[0].Key() != address.Key() {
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
