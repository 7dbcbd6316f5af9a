package catalog

import (
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/change"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// typeDiff is the work of Compare on one configured type.
type typeDiff struct {
	assetType  string
	base, head *Snapshot
	moves      func() (map[string]git.Entry, error)
	// before and after are the files that differ, less those in broken.
	before, after []*extract
	// broken holds the changed files that do not parse at the head.
	broken    map[string]bool
	changes   []change.Change
	problems  []change.Problem
	omissions []report.Omission
}

// run pairs the assets of the changed files: by name, then across moved scopes, then
// as renames. What is left over was removed or added.
func (c *typeDiff) run() error {
	if err := c.readChangedFiles(); err != nil {
		return err
	}
	c.problems = unnamedAssets(c.assetType, c.before, c.after)
	before := assetsOf(c.before)
	after := assetsOf(c.after)
	if len(c.after) > 0 && len(before)+len(after) == 0 {
		return c.warnIfEmpty()
	}
	pairs, removed, added := pairByName(before, after)
	all := &Set{}
	if len(removed)+len(added) > 0 {
		var err error
		if all, err = c.head.Assets(c.assetType); err != nil {
			return err
		}
		holders := assetsNamedLike(all, removed, added)
		c.problems = append(c.problems, duplicateNames(c.assetType, added, holders)...)
		// Removing one of two assets with a name fixes a duplicate; the name stays.
		removed = slices.DeleteFunc(removed, func(a *asset.Asset) bool { return len(holders[identityOf(a)]) > 0 })
	}
	upgraded, removed, added := pairNewVersions(removed, added)
	rescoped, removed, added := pairMovedScopes(removed, added, c.removedFiles(), c.addedFiles())
	renamed, removed, added := pairRenames(removed, added, all.Assets)
	if len(c.broken) > 0 && len(removed) > 0 {
		c.omissions = append(c.omissions, report.Omission{
			Subject: text.Count(len(removed), c.assetType+" asset"),
			Reason:  "not counted as removed, since they may now be in a file that does not parse",
		})
		removed = nil
	}
	hidden, err := c.hiddenAssets(removed)
	if err != nil {
		return err
	}
	c.problems = append(c.problems, hidden...)
	for _, p := range slices.Concat(pairs, upgraded, rescoped, renamed) {
		c.changes = append(c.changes, change.New(c.assetType, p.old, p.current))
	}
	for _, a := range removed {
		c.changes = append(c.changes, change.New(c.assetType, a, nil))
	}
	for _, a := range added {
		c.changes = append(c.changes, change.New(c.assetType, nil, a))
	}
	return nil
}

// warnIfEmpty notes a type with no assets at all. Its select is probably wrong, and every
// change would pass unchecked.
func (c *typeDiff) warnIfEmpty() error {
	// A format has several types, and one description need not use them all.
	if name := c.head.reader.config.Comparison(c.assetType); name != "" && name != asset.JSONSchema {
		return nil
	}
	found, err := c.head.HasAssets(c.assetType)
	if !found {
		c.omissions = append(c.omissions, report.Omission{
			Subject: "type " + c.assetType,
			Reason:  "its files hold no asset, so its rules see nothing; check its select and name in " + configPath,
		})
	}
	return err
}

func (c *typeDiff) readChangedFiles() error {
	baseFiles, baseLinks, baseErr := c.base.filesOf(c.assetType)
	headFiles, headLinks, headErr := c.head.filesOf(c.assetType)
	if err := errors.Join(baseErr, headErr); err != nil {
		return err
	}
	for _, link := range filesNotIn(headLinks, baseLinks) {
		c.omissions = append(c.omissions, report.Omission{Subject: link.Path, Reason: linkNotFollowed})
	}
	changed := filesNotIn(headFiles, baseFiles)
	atHead, atBase := changed, filesNotIn(baseFiles, headFiles)
	if c.head.reader.spansFiles(c.assetType) {
		atHead, atBase = headFiles, baseFiles
	}
	var group errgroup.Group
	group.Go(func() (err error) {
		c.after, err = c.head.extractAll(c.assetType, atHead)
		return err
	})
	group.Go(func() (err error) {
		c.before, err = c.base.extractAll(c.assetType, atBase)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if err := c.setAsideBroken(changed); err != nil {
		return err
	}
	c.noteBrokenAtBase()
	return nil
}

// setAsideBroken takes the files that do not parse at the head out of the comparison.
func (c *typeDiff) setAsideBroken(changed []git.Entry) error {
	c.broken = map[string]bool{}
	for _, file := range changed {
		if !c.head.isUnreadable(file.Path) {
			continue
		}
		former, err := c.head.movedUnchanged(file)
		if err != nil {
			return err
		}
		// Moving a file that was broken already breaks nothing.
		if !c.base.isUnreadable(former) {
			c.broken[file.Path] = true
		}
	}
	isBroken := func(found *extract) bool { return c.broken[found.file.Path] }
	c.before = slices.DeleteFunc(c.before, isBroken)
	c.after = slices.DeleteFunc(c.after, isBroken)
	return nil
}

func (c *typeDiff) noteBrokenAtBase() {
	for _, found := range c.before {
		if !c.base.isUnreadable(found.file.Path) {
			continue
		}
		reason := "it does not parse at the base, so it was compared with its last version that does"
		if found.broken != nil {
			reason = "it does not parse at the base, and no earlier version was found that does, so its assets count as added"
		}
		c.omissions = append(c.omissions, report.Omission{Subject: found.file.Path, Reason: reason})
	}
}

// filesNotIn returns the files that others lacks, or has with another content.
func filesNotIn(files, others []git.Entry) []git.Entry {
	ids := make(map[string]string, len(others))
	for _, other := range others {
		ids[other.Path] = other.ID
	}
	return slices.DeleteFunc(slices.Clone(files), func(file git.Entry) bool { return ids[file.Path] == file.ID })
}

func (c *typeDiff) removedFiles() map[string]bool { return pathsNotIn(c.before, c.after) }
func (c *typeDiff) addedFiles() map[string]bool   { return pathsNotIn(c.after, c.before) }

func pathsNotIn(extracts, others []*extract) map[string]bool {
	paths := map[string]bool{}
	for _, found := range extracts {
		paths[found.file.Path] = true
	}
	for _, other := range others {
		delete(paths, other.file.Path)
	}
	return paths
}
