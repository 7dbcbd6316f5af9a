package graph

import (
	"slices"
	"strings"

	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/git"
)

const ignoreFile = ".git-blame-ignore-revs"

// revisions holds sorted commit ids, which may be abbreviated.
type revisions []string

func ignoredRevisions(repo *git.Repo, commit string) (revisions, error) {
	content, err := OptionalFile(repo, commit, ignoreFile)
	return parseRevisions(content), err
}

func parseRevisions(content []byte) revisions {
	var ids revisions
	for line := range strings.Lines(string(content)) {
		id, _, _ := strings.Cut(line, "#")
		id = strings.ToLower(strings.TrimSpace(id))
		if len(id) >= 7 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (r revisions) has(id string) bool {
	i, found := slices.BinarySearch(r, id)
	return found || i > 0 && strings.HasPrefix(id, r[i-1])
}

func (r revisions) key() string {
	return strings.Join(r, " ")
}

// markSelfIgnored finds the ignored revisions that their only author listed. Anybody in
// a team can edit the list, so an entry must not take credit from somebody else.
func markSelfIgnored(repo *git.Repo, v View, ignored revisions) error {
	if len(ignored) == 0 {
		return nil
	}
	var pending []*Commit
	for _, commit := range v.Commits {
		if ignored.has(commit.ID) && len(commit.CoAuthors) == 0 {
			pending = append(pending, commit)
		}
	}
	isIgnoreFile := func(name string) bool { return name == ignoreFile }
	return EachMergedVersion(repo, v, isIgnoreFile, func(listedBy *Commit, _ string, content []byte) {
		listed := parseRevisions(content)
		var rest []*Commit
		for _, commit := range pending {
			if listed.has(commit.ID) {
				commit.SelfIgnored = identity.SameAuthor(commit.Author, listedBy.Author)
			} else {
				rest = append(rest, commit)
			}
		}
		pending = rest
	})
}
