package correction

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// Repo is one of a team's repositories.
type Repo struct {
	Name    string
	History *history.History
}

// Match is a correction that names something in a team's history.
type Match struct {
	// Correction has the whole id of its commit.
	Correction
	// Index is its index among the corrections that Find was given.
	Index int

	// commits holds its commit and the rebased copies of that, any of which may have the credit.
	commits map[*history.Commit]bool
	// paths caches whether a path matches.
	paths map[string]bool
}

// Find returns the corrections that match something in a team's repositories, in
// order of precedence: a commit with a path, a path, a commit, and of equals the later.
func Find(all []Correction, team string, repos []Repo) ([]*Match, error) {
	var matches []*Match
	for i, c := range slices.Backward(all) {
		if !c.IsFor(team) {
			continue
		}
		m := &Match{Correction: c, Index: i, commits: map[*history.Commit]bool{}, paths: map[string]bool{}}
		named := slices.DeleteFunc(slices.Clone(repos), func(repo Repo) bool { return !m.isIn(repo.Name) })
		if err := m.findCommit(named); err != nil {
			return nil, err
		}
		if m.Path == "" && len(m.commits) > 0 || m.Path != "" && slices.ContainsFunc(named, m.hasFile) {
			matches = append(matches, m)
		}
	}
	slices.SortStableFunc(matches, func(a, b *Match) int { return b.precedence() - a.precedence() })
	return matches, nil
}

func (m *Match) precedence() int {
	switch {
	case m.Path == "":
		return 0
	case m.Commit == "":
		return 1
	}
	return 2
}

// isIn accepts a repository's name with its owner, or as an address.
func (m *Match) isIn(repo string) bool {
	named := strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(m.Repo, "/"), ".git"))
	return named == "" || strings.HasSuffix("/"+named, "/"+strings.ToLower(repo))
}

func (m *Match) findCommit(repos []Repo) error {
	if m.Commit == "" {
		return nil
	}
	var commits []*history.Commit
	for _, repo := range repos {
		commits = slices.Concat(commits, repo.History.Commits, repo.History.Late)
	}
	prefix := strings.ToLower(m.Commit)
	var found *history.Commit
	for _, commit := range commits {
		if !strings.HasPrefix(commit.ID, prefix) {
			continue
		}
		if found != nil && found.ID != commit.ID {
			return m.Errorf("%s could be the commit %s or %s; give more of its digits",
				m.Commit, describe(found), describe(commit))
		}
		found = commit
	}
	if found == nil {
		return nil
	}
	m.Commit = found.ID
	for _, commit := range commits {
		alike := commit.Author == found.Author && commit.Authored == found.Authored && commit.Subject == found.Subject
		// Commits that a script made in one second are alike, and no copies.
		siblings := commit.Merged && found.Merged && commit.Committed == found.Committed
		if commit.ID == found.ID || alike && !siblings {
			m.commits[commit] = true
		}
	}
	return nil
}

func describe(commit *history.Commit) string {
	const digits = 12
	return commit.ID[:digits] + " (" + text.Shorten(commit.Subject, 40) + ")"
}

// hasFile reports whether the correction's path is in a repository, whether or not the file counts.
func (m *Match) hasFile(repo Repo) bool {
	h := repo.History
	return slices.ContainsFunc(h.Work, func(w history.Work) bool { return m.Covers(repo.Name, w.Commit, w.Path) }) ||
		slices.ContainsFunc(h.Skipped, func(s history.Skipped) bool { return m.Covers(repo.Name, s.Commit, s.Path) }) ||
		slices.ContainsFunc(h.Additions, func(a history.Addition) bool { return m.Covers(repo.Name, a.Commit, a.Path) })
}

// Covers reports whether the correction applies to a commit's lines in a file.
// An empty path stands for the whole commit.
func (m *Match) Covers(repo string, commit *history.Commit, path string) bool {
	if m.Commit != "" && !m.commits[commit] || !m.isIn(repo) {
		return false
	}
	if m.Path == "" || path == "" {
		return m.Path == ""
	}
	matches, cached := m.paths[path]
	if !cached {
		matches = filefilter.Matches(m.Path, path)
		m.paths[path] = matches
	}
	return matches
}

// Person is somebody whom a correction may name.
type Person struct {
	Name string
	// Spellings holds their other names, and their addresses, accounts and id.
	Spellings  []string
	TakesShare bool
}

// People returns the indexes of those whom the correction credits.
func (m *Match) People(people []Person) ([]int, error) {
	var credited []int
	for _, who := range m.Credit {
		i, err := m.findPerson(strings.TrimSpace(who), people)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(credited, i) {
			credited = append(credited, i)
		}
	}
	return credited, nil
}

func (m *Match) findPerson(who string, people []Person) (int, error) {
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
		return 0, m.Errorf("%q is nobody in this team, which has %s; use one of their names or addresses, "+
			"add the person to the roster, or name the team that the correction is for", who, text.ListSome(names, 12))
	case len(found) > 1:
		return 0, m.Errorf("%q could be any of %s; use an address or id that only one has", who, text.List(fitting))
	case !people[found[0]].TakesShare:
		return 0, m.Errorf("%s takes no share; if this is a member of the team, add them to the roster", fitting[0])
	}
	return found[0], nil
}

// Idle says why a correction that matched changes nothing in a report.
func (m *Match) Idle() string {
	subject := m.Path
	if subject == "" {
		subject = "commit " + git.Short(m.Commit)
	}
	return "it changes nothing here, since no lines of " + subject + " earn credit in this period; " +
		"the ledger says why, and --include makes an excluded file count"
}
