package graph

import (
	"errors"
	"fmt"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// OptionalFile reads a text file at the top of a commit, which need not have it.
func OptionalFile(repo *git.Repo, commit, name string) ([]byte, error) {
	entries, err := repo.Folder(commit, "")
	if err != nil {
		return nil, fmt.Errorf("looking for %s: %w", name, err)
	}
	for _, entry := range entries {
		if entry.Path == name && entry.IsFile() {
			return TextFile(repo, name, entry.ID)
		}
	}
	return nil, nil
}

// TextFile reads a file that a commit is known to have.
func TextFile(repo *git.Repo, name, blob string) ([]byte, error) {
	content, err := repo.Blob(blob, filefilter.MaxFileBytes)
	if errors.Is(err, git.ErrTooLarge) {
		return nil, fmt.Errorf("%s is over the limit of %d MiB; shorten it", name, filefilter.MaxFileBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return text.Decode(content), nil
}

// EachMergedVersion visits, oldest first, the contents that merged commits gave to the wanted paths.
func EachMergedVersion(repo *git.Repo, v View, wanted func(string) bool, visit func(*Commit, string, []byte)) error {
	for _, commit := range v.Commits {
		if !commit.Merged {
			continue
		}
		for i := range commit.Changes {
			file := &commit.Changes[i]
			name := v.Paths[file.Path]
			if file.Blob == "" || file.Excluded != "" || !wanted(name) {
				continue
			}
			content, err := TextFile(repo, name, file.Blob)
			if err != nil {
				return err
			}
			visit(commit, name, content)
		}
	}
	return nil
}
