package history

import (
	"math"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
)

// addBuiltSites adds the commits that only built sites have, without their
// files: they show that somebody was active, and earn nothing.
func addBuiltSites(h *History, repo *git.Repo, refs *graph.Refs, options Options) error {
	read := refs.Tips()
	for _, site := range refs.Published {
		query := git.LogQuery{Include: []string{site.Commit}, Exclude: read, NoMerges: true, OldestFirst: true}
		commits, err := graph.ListCommits(repo, query)
		if err != nil {
			return err
		}
		read = append(read, site.Commit)
		lines, err := siteLines(repo, commits, options.Cache)
		if err != nil {
			return err
		}
		path := graph.PathID(len(h.Paths))
		h.Paths = append(h.Paths, graph.PagesBranch)
		for _, commit := range commits {
			commit.Branch = graph.PagesBranch
			commit.Tip = site.Commit
			added := int32(min(lines[commit.ID], math.MaxInt32))
			additions := []Addition{{Path: path, Lines: added, reason: h.numberOf(BuiltSite)}}
			if options.inTime(commit.AuthorDate()) {
				commit.Index = len(h.Commits)
				h.Commits, h.additions = append(h.Commits, commit), append(h.additions, additions)
			} else {
				h.addLate(commit, additions)
			}
		}
	}
	return nil
}

// siteLines returns, by id, the lines that git counts in each of a built site's commits.
func siteLines(repo *git.Repo, commits []*graph.Commit, store *cache.Store) (map[string]int, error) {
	const kind = "site"
	key := cache.Key(repo.GitDir, repo.AttributesKey())
	var lines map[string]int
	if stored, found := store.Get(kind, key); !found || repo.Shallow || json.Unmarshal(stored, &lines) != nil {
		lines = map[string]int{}
	}
	var ids []string
	for _, commit := range commits {
		if _, known := lines[commit.ID]; !known {
			ids = append(ids, commit.ID)
		}
	}
	counts, err := repo.AddedLines(ids)
	if err != nil || len(ids) == 0 {
		return lines, err
	}
	whole := !repo.Shallow
	for id, files := range counts {
		lines[id] = 0
		for _, file := range files {
			lines[id] += file.Lines
			whole = whole && file.Unreadable == ""
		}
	}
	if stored, err := json.Marshal(lines); err == nil && whole {
		store.Put(kind, key, stored)
	}
	return lines, nil
}
