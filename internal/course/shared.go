package course

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// SharedRepo is a repository that several teams have, most likely by mistake.
type SharedRepo struct {
	Repo  string   `json:"repo"`
	Teams []string `json:"teams"`
}

// Warning says what follows from it, in a sentence that starts with the teams.
func (s SharedRepo) Warning() string {
	return s.names() + " " + s.consequence()
}

func (s SharedRepo) names() string { return text.ListSome(s.Teams, 6) }

func (s SharedRepo) consequence() string {
	return fmt.Sprintf("have the same repository, %s, so each is credited with all the work in it.", s.Repo)
}

// SharedRepos finds the repositories that several teams have, under any of their addresses.
func SharedRepos(teams []Team) []SharedRepo {
	byKey := map[string]*SharedRepo{}
	for _, team := range teams {
		for _, address := range team.Repos {
			key := address.Key()
			if address.host == "" {
				key, _ = filepath.Abs(key)
				if real, err := filepath.EvalSymlinks(key); err == nil {
					key = real
				}
			}
			if byKey[key] == nil {
				byKey[key] = &SharedRepo{Repo: address.String()}
			}
			if names := byKey[key].Teams; len(names) == 0 || names[len(names)-1] != team.Name {
				byKey[key].Teams = append(names, team.Name)
			}
		}
	}
	var shared []SharedRepo
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if len(byKey[key].Teams) > 1 {
			shared = append(shared, *byKey[key])
		}
	}
	return shared
}

// sharedInRun is SharedRepos, and also finds two folders that are clones of one
// repository. reports is parallel to teams.
func sharedInRun(teams []Team, reports []TeamReport) []SharedRepo {
	shared := SharedRepos(teams)
	origins := make([]Team, len(teams))
	for i, report := range reports {
		origins[i].Name = teams[i].Name
		for _, repo := range report.Repos {
			if address, err := ParseAddress(repo.URL); err == nil {
				origins[i].Repos = append(origins[i].Repos, address)
			}
		}
	}
	named := map[string]bool{}
	for _, repo := range shared {
		named[strings.Join(repo.Teams, "\n")] = true
	}
	for _, repo := range SharedRepos(origins) {
		if !named[strings.Join(repo.Teams, "\n")] {
			shared = append(shared, repo)
		}
	}
	return shared
}
