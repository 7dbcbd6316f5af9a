package catalog

import (
	"io/fs"
	"path"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/source/asset"
)

// inspectLink reports a symbolic link, unless it leads to no assets or only to those that
// are read at their own path.
func (s *unreadSearch) inspectLink(link git.Entry) error {
	targets, known, err := s.linkTargets(link)
	if err != nil {
		return err
	}
	if !known && mayHoldAssets(link.Path) {
		s.noteOpaquePath(link.Path, linkNotFollowed)
	}
	for _, c := range s.candidates(link.Path) {
		for _, target := range targets {
			if !c.isNearCatalog(target.Path) || !c.Covers(target.Path) && !mayHoldAssets(target.Path) {
				continue
			}
			document, err := s.parse(c, target, true)
			if err != nil {
				return err
			}
			if document == nil {
				continue
			}
			hidden, err := s.withoutCopies(c.assetType, c.shape().Selected(target.Path, document, c.Covers(target.Path)))
			if err != nil {
				return err
			}
			if len(hidden) > 0 {
				s.reportOpaque(c, link.Path, linkNotFollowed)
				return nil
			}
		}
	}
	return nil
}

// linksTo returns, as changes, the catalog's unchanged links to changed files.
func (s *unreadSearch) linksTo(changes []git.Change) ([]git.Change, error) {
	changed := map[string]bool{}
	for _, c := range changes {
		changed[c.New.Path] = true
	}
	files, err := s.Head.files()
	var links []git.Change
	for _, file := range files {
		if file.Mode != git.ModeSymlink || changed[file.Path] {
			continue
		}
		target, err := s.linkTarget(file)
		if err != nil {
			return nil, err
		}
		if changed[target] {
			links = append(links, git.Change{Old: file, New: file})
		}
	}
	return links, err
}

// linkTarget is the path that a link names, or "" if that is outside the tree.
func (s *unreadSearch) linkTarget(link git.Entry) (string, error) {
	written, err := s.reader.repo.Blob(link.ID, asset.MaxBytes)
	target := path.Join(path.Dir(link.Path), string(written))
	if err != nil || path.IsAbs(string(written)) || !fs.ValidPath(target) {
		return "", err
	}
	return target, nil
}

// linkTargets returns the files that a link leads to, under the paths that it
// gives them. known is false if it leads out of the tree, or to another link.
func (s *unreadSearch) linkTargets(link git.Entry) (targets []git.Entry, known bool, err error) {
	target, err := s.linkTarget(link)
	if target == "" {
		return nil, false, err
	}
	entries, err := s.reader.repo.Tree(s.Head.treeish, target)
	for _, entry := range entries {
		if entry.IsFile() {
			entry.Path = link.Path + strings.TrimPrefix(entry.Path, target)
			targets = append(targets, entry)
		}
	}
	return targets, len(targets) > 0, err
}
