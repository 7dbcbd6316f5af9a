package config

import (
	"errors"
	"fmt"

	"example.com/recount/internal/git"
)

// FolderFor returns the folder that governs a change, and where it came from: a
// commit's id or git.HeadWorktree. from is a revision,
// git.HeadWorktree, or "" for the default.
//
// By default a change cannot weaken its own gate: the folder is the one at the
// tip of the branch that it is compared with. Only where that has none is it
// the head's, and then the working tree's.
func FolderFor(repo *git.Repo, span git.Range, from string) (Folder, string, error) {
	switch {
	case from == git.HeadWorktree && repo.Bare:
		return Folder{}, "", errors.New("a bare repository has no working tree; give --rules-from a revision")
	case from != "" && from != git.HeadWorktree:
		id, err := repo.Resolve(from)
		if err != nil {
			return Folder{}, "", fmt.Errorf("--rules-from: %w", err)
		}
		folder, err := ReadTree(repo, id)
		return folder, id, err
	case from == "" && isRevision(span.HeadName):
		for _, id := range []string{span.Tip, span.Head} {
			if id == "" {
				continue
			}
			folder, err := ReadTree(repo, id)
			isLastResort := repo.Bare && id == span.Head
			if err != nil || !folder.Empty() || isLastResort {
				return folder, id, err
			}
		}
	}
	folder, err := ReadWorktree(repo)
	return folder, git.HeadWorktree, err
}

// isRevision reports whether a range's head is a commit, and not uncommitted work.
func isRevision(headName string) bool {
	return headName != "" && headName != git.HeadWorktree && headName != git.HeadIndex
}
