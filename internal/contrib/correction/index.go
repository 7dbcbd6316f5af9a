package correction

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/text"
)

// index finds the commits and files that corrections name.
type index struct {
	// byPrefix goes by the first minCommitLength digits of an id.
	byPrefix map[string][]repoCommit
	// copies holds, by its id, a commit and its rebased or rewritten copies.
	copies      map[string][]repoCommit
	files       map[repoFile]bool
	filesOf     map[*graph.Commit][]string
	committedAs map[commitFile][]string
}

type repoCommit struct {
	repo string
	*graph.Commit
}

func originalOf(commit *graph.Commit) string {
	return cmp.Or(commit.CopyOf, commit).ID
}

func newIndex(repos []Repo) *index {
	x := &index{
		byPrefix:    map[string][]repoCommit{},
		copies:      map[string][]repoCommit{},
		files:       map[repoFile]bool{},
		filesOf:     map[*graph.Commit][]string{},
		committedAs: map[commitFile][]string{},
	}
	for _, repo := range repos {
		h := repo.History
		for _, commit := range slices.Concat(h.Commits, h.Late) {
			prefix, key := commit.ID[:minCommitLength], originalOf(commit)
			x.byPrefix[prefix] = append(x.byPrefix[prefix], repoCommit{repo.Name, commit})
			x.copies[key] = append(x.copies[key], repoCommit{repo.Name, commit})
		}
		addFile := func(commit *graph.Commit, path string) {
			x.files[repoFile{repo.Name, path}] = true
			x.filesOf[commit] = append(x.filesOf[commit], path)
		}
		for _, skipped := range h.Skipped {
			addFile(skipped.Commit, h.Paths[skipped.Path])
		}
		for _, commit := range slices.Concat(h.Commits, h.Late) {
			for _, a := range h.Additions(commit) {
				addFile(commit, h.Paths[a.Path])
				if work := h.WorkAt(a.Work); work != nil && work.Path != a.Path {
					addFile(commit, h.Paths[work.Path])
					now := commitFile{commit, h.Paths[work.Path]}
					x.committedAs[now] = append(x.committedAs[now], h.Paths[a.Path])
				}
			}
		}
	}
	return x
}

// commitsOf returns a correction's commit, and then its rebased copies, any of which may have the credit.
func (x *index) commitsOf(c Correction) ([]*graph.Commit, error) {
	if c.Commit == "" {
		return nil, nil
	}
	prefix := strings.ToLower(c.Commit)
	var found *graph.Commit
	for _, candidate := range x.byPrefix[prefix[:minCommitLength]] {
		if !c.IsIn(candidate.repo) || !strings.HasPrefix(candidate.ID, prefix) {
			continue
		}
		if found != nil && found.ID != candidate.ID {
			return nil, fmt.Errorf("%s could be the commit %s or %s; give more of its digits",
				c.Commit, describe(found), describe(candidate.Commit))
		}
		found = candidate.Commit
	}
	if found == nil {
		return nil, nil
	}
	commits := []*graph.Commit{found}
	for _, other := range x.copies[originalOf(found)] {
		if other.Commit != found && c.IsIn(other.repo) {
			commits = append(commits, other.Commit)
		}
	}
	return commits, nil
}

func describe(commit *graph.Commit) string {
	const digits = 12
	return commit.ID[:digits] + " (" + text.Shorten(commit.Subject, 40) + ")"
}

// has reports whether the history has what a correction names, whether or not that counts.
func (x *index) has(c Correction, commits []*graph.Commit) bool {
	if c.Commit != "" {
		return slices.ContainsFunc(commits, func(commit *graph.Commit) bool {
			return c.Path == "" || slices.ContainsFunc(x.filesOf[commit], c.hasPath)
		})
	}
	for file := range x.files {
		if c.IsIn(file.repo) && c.hasPath(file.path) {
			return true
		}
	}
	return false
}
