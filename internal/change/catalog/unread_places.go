package catalog

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/source/classify"
)

// mayHoldAssets reports whether a file's extension is JSON's or YAML's, nearly
// so, or missing.
func mayHoldAssets(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == "" || asset.IsTypo(extension, ".yaml") || extension == ".yml" || asset.IsTypo(extension, ".json")
}

// isSetApart reports whether a path marks its file as a test's, a tool's or
// somebody else's.
func isSetApart(file string) bool {
	kind := classify.Path(file)
	apart := []classify.Kind{classify.Test, classify.Lock, classify.Generated, classify.Vendored}
	return slices.Contains(apart, kind) || strings.HasPrefix(file, ".") || strings.Contains(file, "/.")
}

// surrounds reports whether a file stands among the source's own.
func (c *catalogSource) surrounds(file string) bool {
	if c.Covers(file) {
		return true
	}
	if c.folders[path.Dir(file)] {
		return c.coversRespelt(file) || !strings.HasPrefix(path.Base(file), ".")
	}
	isBelowGlob := slices.ContainsFunc(c.Files, func(glob string) bool {
		base, rest := doublestar.SplitPattern(glob)
		return strings.HasPrefix(file, base+"/") && (strings.HasPrefix(rest, "*.") || strings.HasPrefix(rest, "**/*."))
	})
	return (isBelowGlob || c.coversRespelt(file)) && !isSetApart(file)
}

// coversRespelt reports whether a glob would match the file but for letter case,
// or the spelling of its extension.
func (c *catalogSource) coversRespelt(file string) bool {
	file = strings.ToLower(file)
	stem := strings.TrimSuffix(file, path.Ext(file))
	spellings := []string{file, stem + ".yaml", stem + ".yml"}
	if asset.IsTypo(path.Ext(file), ".json") {
		spellings = []string{file, stem + ".json", stem + ".jsonc"}
	}
	return slices.ContainsFunc(c.Files, func(glob string) bool {
		return slices.ContainsFunc(spellings, func(name string) bool {
			return doublestar.MatchUnvalidated(strings.ToLower(glob), name)
		})
	})
}

// reaches reports whether a glob could match a file in the folder. One that
// starts with ** reaches everywhere, and so tells nothing.
func (c *catalogSource) reaches(folder string) (reaches, everywhere bool) {
	for _, glob := range c.Files {
		parts := strings.Split(glob, "/")
		if parts[0] == "**" {
			everywhere = true
			continue
		}
		for i := 1; i <= len(parts); i++ {
			isFolders := i < len(parts) || parts[i-1] == "**"
			if isFolders && doublestar.MatchUnvalidated(strings.Join(parts[:i], "/"), folder) {
				return true, false
			}
		}
	}
	parent := path.Dir(folder)
	return everywhere && parent != "." && c.folders[parent], everywhere
}

// noteClosedFolder reports a path that may hold a catalog's files, and cannot
// be looked into.
func (s *unreadSearch) noteClosedFolder(folder, what string) {
	for _, c := range s.candidates(folder) {
		reaches, everywhere := c.reaches(folder)
		if reaches || c.Covers(folder) {
			s.reportClosed(c, folder, what)
			return
		}
		if everywhere {
			s.omissions = append(s.omissions, report.Omission{Subject: folder, Reason: what})
		}
	}
}

func (s *unreadSearch) reportClosed(c *catalogSource, file, what string) {
	message := fmt.Sprintf("this is %s, so no rule can see the %s assets that it may hold; "+
		"commit the files themselves, or list it under exclude in %s/%s", what, c.assetType, config.Dir, config.ConfigFile)
	s.report(c, file, 1, message, false)
}

// inspectLink lets a link pass if it leads to no assets, or to those that are
// read at their own path.
func (s *unreadSearch) inspectLink(link git.Entry) error {
	const what = "a symbolic link, which is not followed"
	targets, known, err := s.linkTargets(link)
	if err != nil {
		return err
	}
	if !known && mayHoldAssets(link.Path) {
		s.noteClosedFolder(link.Path, what)
	}
	for _, c := range s.candidates(link.Path) {
		for _, target := range targets {
			if !c.surrounds(target.Path) || !c.Covers(target.Path) && !mayHoldAssets(target.Path) {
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
				s.reportClosed(c, link.Path, what)
				return nil
			}
		}
	}
	return nil
}

// linksTo returns, as changes, the catalog's unchanged links to changed files.
func (s *unreadSearch) linksTo(changes []git.Change) ([]git.Change, error) {
	changed := map[string]bool{}
	for _, ch := range changes {
		changed[ch.New.Path] = true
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
