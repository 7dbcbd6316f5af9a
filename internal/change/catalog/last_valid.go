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

// maxStandInSearch is how many earlier versions of a broken file are tried.
const maxStandInSearch = 200

// lastGood offers accept the earlier versions of a broken file, newest first and
// through its moves, until it takes one. A search that is cut short is noted.
func (s *Snapshot) lastGood(file git.Entry, accept func(id string) (bool, error)) error {
	if s.history == "" {
		return nil
	}
	repo, from, left := s.reader.repo, s.history, maxStandInSearch
	cutShort := func(reason string) error {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.gaps = append(s.gaps, gap{file, reason})
		return nil
	}
	for path := file.Path; path != ""; {
		commits, err := repo.FirstParents(git.FirstParentQuery{From: from, Limit: left, Paths: []string{path}})
		if err != nil {
			return fmt.Errorf("seeking a version of %s that parses: %w", path, err)
		}
		oldest := ""
		for _, commit := range commits {
			entry, err := s.reader.fileAt(commit, path)
			if err != nil {
				return err
			} else if entry.ID == "" {
				break
			}
			if good, err := accept(entry.ID); good || err != nil {
				return err
			}
			oldest, left = commit, left-1
		}
		if left == 0 {
			return cutShort(fmt.Sprintf("none of its last %d versions parses; compare it with a good one yourself", maxStandInSearch))
		} else if oldest == "" {
			return nil
		}
		commit, err := repo.Commit(oldest)
		if err != nil || len(commit.Parents) == 0 {
			return err
		}
		from = commit.Parents[0]
		// git lists no commit past the edge of a shallow clone, even one that it has.
		_, unknown := repo.Resolve(from)
		if earlier, _ := s.reader.fileAt(from, path); unknown != nil || earlier.ID != "" {
			return cutShort("the clone is shallow; " + git.Unshallow)
		}
		moves, err := fileMoves(repo, from, oldest)
		if err != nil {
			return err
		}
		path = formerPath(moves, path)
	}
	return nil
}

func formerPath(moves map[string]git.Entry, file string) (former string) {
	for old, moved := range moves {
		if moved.Path == file {
			former = max(former, old)
		}
	}
	return former
}

// standIn returns a broken file's last version that parses, or else itself.
func (s *Snapshot) standIn(assetType string, broken *extract) (*extract, error) {
	file, found := broken.file, broken
	former, err := s.movedUnchanged(broken.file)
	if err != nil {
		return nil, err
	} else if former != "" {
		file.Path = former
	}
	err = s.lastGood(file, func(id string) (bool, error) {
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
	if s.vacated == nil {
		return "", nil
	}
	vacated, err := s.vacated()
	return vacated[file.ID], err
}

// vacatedPaths maps the content of each file that only base has to its path.
func vacatedPaths(base, head *Snapshot) (map[string]string, error) {
	before, beforeErr := base.files()
	after, afterErr := head.files()
	stays, vacated := make(map[string]bool, len(after)), map[string]string{}
	for _, file := range after {
		stays[file.Path] = true
	}
	for _, file := range before {
		if !stays[file.Path] {
			vacated[file.ID] = file.Path
		}
	}
	return vacated, errors.Join(beforeErr, afterErr)
}

// LastGoodList returns a broken list's last version that can be read. It is
// absent if there is none.
func (s *Snapshot) LastGoodList(broken *reflist.Error) (asset.Value, error) {
	return s.standInLists.get(broken.List.Name, func() (entries asset.Value, err error) {
		file, err := s.reader.listFile(s.treeish, broken.List)
		if err != nil || file.ID == "" {
			return entries, err
		}
		err = s.lastGood(file, func(id string) (bool, error) {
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

// gap is a broken file whose last good version is out of reach.
type gap struct {
	file   git.Entry
	reason string
}

// Gaps lists the files that the change repairs or removes, and whose earlier
// content is unknown.
func (b *Bundle) Gaps() []report.Omission {
	b.Base.lock.Lock()
	defer b.Base.lock.Unlock()
	var omissions []report.Omission
	for _, g := range b.Base.gaps {
		files, _ := b.Head.files()
		if !b.Head.isUnreadable(g.file.Path) && !slices.ContainsFunc(files, func(file git.Entry) bool { return file.ID == g.file.ID }) {
			omissions = append(omissions, report.Omission{
				Subject: g.file.Path, Reason: "it does not parse at the base, and what it held before is unknown, so removals cannot be told: " + g.reason,
			})
		}
	}
	return omissions
}
