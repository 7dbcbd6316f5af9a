package catalog

import (
	"errors"
	"fmt"
	"slices"

	"example.com/recount/internal/change/reflist"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
)

// maxVersionsSearched is how many earlier versions of a broken file are tried.
const maxVersionsSearched = 200

// searchHistory calls accept with the blob id of each earlier version of a broken
// file, newest first and across renames, until accept returns true. If the search
// has to give up, it records a historyGap.
func (s *Snapshot) searchHistory(file git.Entry, accept func(id string) (bool, error)) error {
	if s.history == "" {
		return nil
	}
	repo := s.reader.repo
	from := s.history
	remaining := maxVersionsSearched
	for path := file.Path; path != ""; {
		commits, err := repo.FirstParents(git.FirstParentQuery{From: from, Limit: remaining, Paths: []string{path}})
		if err != nil {
			return fmt.Errorf("seeking a version of %s that parses: %w", path, err)
		}
		oldest := ""
		for _, commit := range commits {
			entry, err := s.reader.fileAt(commit, path)
			if err != nil {
				return err
			}
			if entry.ID == "" {
				break
			}
			if accepted, err := accept(entry.ID); accepted || err != nil {
				return err
			}
			oldest = commit
			remaining--
		}
		if remaining == 0 {
			const reason = "none of its last %d versions parses; compare it with a good one yourself"
			s.noteGap(file, fmt.Sprintf(reason, maxVersionsSearched))
			return nil
		}
		if oldest == "" {
			return nil
		}
		// The file starts at oldest under this path. Go on under the one it had before.
		commit, err := repo.Commit(oldest)
		if err != nil || len(commit.Parents) == 0 {
			return err
		}
		from = commit.Parents[0]
		if s.isPastShallowEdge(from, path) {
			s.noteGap(file, "the clone is shallow; "+git.Unshallow)
			return nil
		}
		moves, err := fileMoves(repo, from, oldest)
		if err != nil {
			return err
		}
		path = pathBeforeMove(moves, path)
	}
	return nil
}

// isPastShallowEdge reports whether a file's log stopped before parent only because
// the clone is shallow. git lists no commit past that edge, even one that it has.
func (s *Snapshot) isPastShallowEdge(parent, path string) bool {
	_, err := s.reader.repo.Resolve(parent)
	earlier, _ := s.reader.fileAt(parent, path)
	return err != nil || earlier.ID != ""
}

func (s *Snapshot) noteGap(file git.Entry, reason string) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.gaps = append(s.gaps, historyGap{file, reason})
}

func pathBeforeMove(moves map[string]git.Entry, file string) (former string) {
	for old, moved := range moves {
		if moved.Path == file {
			former = max(former, old)
		}
	}
	return former
}

// lastValidExtract returns a broken file's last version that parses, or else itself.
func (s *Snapshot) lastValidExtract(assetType string, broken *extract) (*extract, error) {
	file := broken.file
	found := broken
	former, err := s.movedUnchanged(broken.file)
	if err != nil {
		return nil, err
	}
	if former != "" {
		file.Path = former
	}
	err = s.searchHistory(file, func(id string) (bool, error) {
		earlier, err := s.reader.extract(assetType, git.Entry{Path: broken.file.Path, Mode: broken.file.Mode, ID: id})
		if err == nil && earlier.broken == nil {
			found = earlier
		}
		return found != broken, err
	})
	return found, err
}

// movedUnchanged is the path that a file had at the base, if the change only
// moved it, and otherwise "".
func (s *Snapshot) movedUnchanged(file git.Entry) (string, error) {
	if s.removedPaths == nil {
		return "", nil
	}
	removedPaths, err := s.removedPaths()
	return removedPaths[file.ID], err
}

// removedPathsByID maps the content of each file that only base has to its path.
func removedPathsByID(base, head *Snapshot) (map[string]string, error) {
	before, beforeErr := base.files()
	after, afterErr := head.files()
	stays := make(map[string]bool, len(after))
	removedPaths := map[string]string{}
	for _, file := range after {
		stays[file.Path] = true
	}
	for _, file := range before {
		if !stays[file.Path] {
			removedPaths[file.ID] = file.Path
		}
	}
	return removedPaths, errors.Join(beforeErr, afterErr)
}

// LastGoodList returns a broken list's last version that can be read. It is
// absent if there is none.
func (s *Snapshot) LastGoodList(broken *reflist.Error) (asset.Value, error) {
	return s.lastValidLists.get(broken.List.Name, func() (entries asset.Value, err error) {
		file, err := s.reader.listFile(s.treeish, broken.List)
		if err != nil || file.ID == "" {
			return entries, err
		}
		err = s.searchHistory(file, func(id string) (bool, error) {
			earlier, err := s.reader.readList(broken.List, id, s.reader.content)
			if _, alsoBroken := errors.AsType[*reflist.Error](err); alsoBroken {
				return false, nil
			}
			entries = earlier
			return true, err
		})
		return entries, err
	})
}

// historyGap is a broken file whose last valid version could not be found.
type historyGap struct {
	file   git.Entry
	reason string
}

// Gaps lists the files that the change repairs or removes, and whose earlier
// content is unknown.
func (b *Bundle) Gaps() []report.Omission {
	b.Base.lock.Lock()
	defer b.Base.lock.Unlock()
	omissions := slices.Clone(b.failures)
	for _, gap := range b.Base.gaps {
		files, _ := b.Head.files()
		isUnchanged := slices.ContainsFunc(files, func(file git.Entry) bool { return file.ID == gap.file.ID })
		if isUnchanged || b.Head.isUnreadable(gap.file.Path) {
			continue
		}
		omissions = append(omissions, report.Omission{
			Subject: gap.file.Path,
			Reason: "it does not parse at the base, and what it held before is unknown, so removals cannot be told: " +
				gap.reason,
		})
	}
	return omissions
}
