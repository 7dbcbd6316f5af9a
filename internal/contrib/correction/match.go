package correction

import (
	"errors"
	"slices"

	"example.com/recount/internal/contrib/history"
	"example.com/recount/internal/contrib/history/graph"
)

// Team is what corrections are matched against.
type Team struct {
	Name   string
	Repos  []Repo
	People []Person
}

// Repo is one of a team's repositories.
type Repo struct {
	Name    string
	History *history.History
}

// Match is a correction that applies to a team.
type Match struct {
	// Correction has the whole id of its commit.
	Correction
	// Index is its index among the corrections that Find was given.
	Index int
	// People holds the indexes, in Team.People, of those whom it credits.
	People []int
}

// Outcome says how a correction fared in a team whose history has its commit or path.
type Outcome struct {
	// Index is as in a Match.
	Index int
	// Problem says why it could not be applied, and is empty if it was.
	Problem string
	// Foreign is true if it names no team, and credits somebody who is not in this one. It may be for another.
	Foreign bool
}

// Set holds the corrections that apply to a team.
type Set struct {
	// Matches is in the order in which they were given.
	Matches  []*Match
	Outcomes []Outcome

	byCommit map[*graph.Commit][]*Match
	// pathOnly holds those without a commit, and byPath caches the one of them that decides a file.
	pathOnly []*Match
	byPath   map[repoFile]*Match
	// committedAs holds the names that a commit gave to lines which are now in another file.
	committedAs map[commitFile][]string
}

type repoFile struct{ repo, path string }

type commitFile struct {
	commit *graph.Commit
	path   string
}

// Find matches corrections, which have passed Check, against a team.
func Find(all []Correction, team Team) *Set {
	s := &Set{byCommit: map[*graph.Commit][]*Match{}, byPath: map[repoFile]*Match{}}
	if !slices.ContainsFunc(all, func(c Correction) bool { return c.IsFor(team.Name) }) {
		return s
	}
	index := newIndex(team.Repos)
	s.committedAs = index.committedAs
	for i, c := range all {
		if c.IsFor(team.Name) {
			s.add(&Match{Correction: c, Index: i}, index, team.People)
		}
	}
	return s
}

func (s *Set) add(m *Match, index *index, people []Person) {
	commits, err := index.commitsOf(m.Correction)
	if err == nil && !index.has(m.Correction, commits) {
		return
	}
	if err == nil {
		m.People, err = findPeople(m.Credit, people)
	}
	if err != nil {
		s.Outcomes = append(s.Outcomes, Outcome{m.Index, err.Error(), m.Team == "" && errors.Is(err, errStranger)})
		return
	}
	s.Outcomes = append(s.Outcomes, Outcome{Index: m.Index})
	s.Matches = append(s.Matches, m)
	if m.Commit == "" {
		s.pathOnly = append(s.pathOnly, m)
		return
	}
	m.Commit = commits[0].ID
	for _, commit := range commits {
		s.byCommit[commit] = append(s.byCommit[commit], m)
	}
}

// On returns the correction that decides a commit's lines that are now in a file, or nil.
// An empty path stands for the whole commit.
func (s *Set) On(repo string, commit *graph.Commit, path string) *Match {
	if len(s.Matches) == 0 {
		return nil
	}
	var names []string
	if path != "" {
		names = append([]string{path}, s.committedAs[commitFile{commit, path}]...)
	}
	var best *Match
	for _, m := range s.byCommit[commit] {
		if m.Path == "" || slices.ContainsFunc(names, m.hasPath) {
			best = stronger(best, m)
		}
	}
	for _, name := range names {
		best = stronger(best, s.onFile(repoFile{repo, name}))
	}
	return best
}

func (s *Set) onFile(file repoFile) *Match {
	last, cached := s.byPath[file]
	if !cached {
		for _, m := range s.pathOnly {
			if m.IsIn(file.repo) && m.hasPath(file.path) {
				last = m
			}
		}
		s.byPath[file] = last
	}
	return last
}

// stronger prefers a commit with a path, then a path, then a commit, and of equals the later. Either may be nil.
func stronger(a, b *Match) *Match {
	switch {
	case a == nil:
		return b
	case b == nil, a.precedence() > b.precedence(), a.precedence() == b.precedence() && a.Index > b.Index:
		return a
	}
	return b
}

func (c Correction) precedence() int {
	switch {
	case c.Path == "":
		return 0
	case c.Commit == "":
		return 1
	}
	return 2
}
