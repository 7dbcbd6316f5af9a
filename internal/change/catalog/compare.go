package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/source/asset"
	"example.com/recount/internal/text"
)

// Bundle is the Diff Bundle: the assets that differ between two revisions.
type Bundle struct {
	// Changes is sorted by type, scope and name.
	Changes []change.Change
	// Problems are those of the files that changed.
	Problems   []change.Problem
	Omissions  []report.Omission
	Base, Head *Snapshot
	Config     *config.Config
}

// Compare finds the changed assets of the given types. It reads the files that
// differ, and a type's other files only when one of its names comes or goes.
func (r *Reader) Compare(ctx context.Context, span git.Range, types []string) (*Bundle, error) {
	r.forgetIfFull()
	b := &Bundle{Base: r.At(ctx, span.Base), Head: r.At(ctx, span.Head), Config: r.config}
	b.Base.history = span.Base
	// A tree has no history of its own.
	if span.Base == r.repo.EmptyTree() || r.isTree(span.Base) {
		b.Base.history = span.HeadCommit
	}
	b.Head.history = b.Base.history
	b.Head.listFallbacks = []string{span.Base, cmp.Or(span.Tip, span.Base)}
	b.Base.listFallbacks = []string{span.Head, cmp.Or(span.Tip, span.Head)}
	b.Head.vacated = sync.OnceValues(func() (map[string]string, error) { return vacatedPaths(b.Base, b.Head) })
	moves := sync.OnceValues(func() (map[string]git.Entry, error) { return fileMoves(r.repo, span.Base, span.Head) })

	comparisons := make([]comparison, len(types))
	var group errgroup.Group
	for i, assetType := range types {
		comparisons[i] = comparison{assetType: assetType, base: b.Base, head: b.Head, moves: moves}
		if !config.IsBuiltIn(assetType) {
			group.Go(comparisons[i].run)
		}
	}
	var err error
	b.Changes, b.Omissions, err = builtInChanges(ctx, r.repo, span, types)
	if err := errors.Join(err, group.Wait()); err != nil {
		return nil, err
	}
	var before, after []*extract
	for _, c := range comparisons {
		b.Changes, b.Problems, b.Omissions = append(b.Changes, c.changes...), append(b.Problems, c.problems...), append(b.Omissions, c.omissions...)
		before, after = append(before, c.before...), append(after, c.after...)
	}
	b.Problems = append(b.Problems, duplicateKeys(before, after)...)
	for _, problem := range b.Head.Unreadable() {
		if slices.ContainsFunc(comparisons, func(c comparison) bool { return c.broken[problem.Path] }) {
			b.Problems = append(b.Problems, problem)
			b.Omissions = append(b.Omissions, report.Omission{Subject: problem.Path, Reason: "it does not parse, so its assets were not compared"})
		}
	}
	change.Sort(b.Changes)
	return b, nil
}

func (r *Reader) isTree(id string) bool {
	object, err := r.repo.Object(id, 0)
	return err == nil && object.Type == "tree"
}

// comparison is the work of Compare on one configured type.
type comparison struct {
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

func (c *comparison) run() error {
	if err := c.readChangedFiles(); err != nil {
		return err
	}
	c.problems = unnamedAssets(c.assetType, c.before, c.after)
	before, after := assetsOf(c.before), assetsOf(c.after)
	if len(c.after) > 0 && len(before)+len(after) == 0 {
		return c.warnIfEmpty()
	}
	pairs, gone, come := pairByName(before, after)
	all := &Set{}
	if len(gone)+len(come) > 0 {
		var err error
		if all, err = c.head.Assets(c.assetType); err != nil {
			return err
		}
		holders := holdersOf(all, gone, come)
		c.problems = append(c.problems, duplicateNames(c.assetType, come, holders)...)
		// Removing one of two assets with a name mends a duplicate; the name stays.
		gone = slices.DeleteFunc(gone, func(a *asset.Asset) bool { return len(holders[identityOf(a)]) > 0 })
	}
	refiled, gone, come := pairRefiledScopes(gone, come, c.vanished(), c.appeared())
	renamed, gone, come := pairRenames(gone, come, all.Assets)
	if len(c.broken) > 0 && len(gone) > 0 {
		c.omissions = append(c.omissions, report.Omission{
			Subject: text.Count(len(gone), c.assetType+" asset"),
			Reason:  "not counted as removed, since they may now be in a file that does not parse",
		})
		gone = nil
	}
	hidden, err := c.hiddenAssets(gone)
	if err != nil {
		return err
	}
	c.problems = append(c.problems, hidden...)
	for _, p := range slices.Concat(pairs, refiled, renamed) {
		c.changes = append(c.changes, change.New(c.assetType, p.old, p.current))
	}
	for _, a := range gone {
		c.changes = append(c.changes, change.New(c.assetType, a, nil))
	}
	for _, a := range come {
		c.changes = append(c.changes, change.New(c.assetType, nil, a))
	}
	return nil
}

// warnIfEmpty keeps a select that misses from passing every change in silence.
func (c *comparison) warnIfEmpty() error {
	found, err := c.head.HasAssets(c.assetType)
	if !found {
		c.omissions = append(c.omissions, report.Omission{
			Subject: "type " + c.assetType,
			Reason:  fmt.Sprintf("its files hold no asset, so its rules see nothing; check its select and name in %s/%s", config.Dir, config.ConfigFile),
		})
	}
	return err
}

func (c *comparison) readChangedFiles() error {
	baseFiles, baseLinks, baseErr := c.base.filesOf(c.assetType)
	headFiles, headLinks, headErr := c.head.filesOf(c.assetType)
	if err := errors.Join(baseErr, headErr); err != nil {
		return err
	}
	for _, link := range filesNotIn(headLinks, baseLinks) {
		c.omissions = append(c.omissions, report.Omission{Subject: link.Path, Reason: "a symbolic link, which is not followed"})
	}
	changed := filesNotIn(headFiles, baseFiles)
	var group errgroup.Group
	group.Go(func() (err error) {
		c.after, err = c.head.readable(c.assetType, changed)
		return err
	})
	group.Go(func() (err error) {
		c.before, err = c.base.readable(c.assetType, filesNotIn(baseFiles, headFiles))
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	c.broken = map[string]bool{}
	for _, file := range changed {
		if !c.head.isUnreadable(file.Path) {
			continue
		}
		// Moving a file that was broken already breaks nothing.
		if former, err := c.head.movedUnchanged(file); err != nil {
			return err
		} else if !c.base.isUnreadable(former) {
			c.broken[file.Path] = true
		}
	}
	isBroken := func(found *extract) bool { return c.broken[found.file.Path] }
	c.before, c.after = slices.DeleteFunc(c.before, isBroken), slices.DeleteFunc(c.after, isBroken)
	for _, found := range c.before {
		if c.base.isUnreadable(found.file.Path) {
			reason := "it does not parse at the base, so it was compared with its last version that does"
			if found.broken != nil {
				reason = "it does not parse at the base, and no earlier version was found that does, so its assets count as added"
			}
			c.omissions = append(c.omissions, report.Omission{Subject: found.file.Path, Reason: reason})
		}
	}
	return nil
}

func filesNotIn(files, others []git.Entry) []git.Entry {
	ids := make(map[string]string, len(others))
	for _, other := range others {
		ids[other.Path] = other.ID
	}
	return slices.DeleteFunc(slices.Clone(files), func(file git.Entry) bool { return ids[file.Path] == file.ID })
}

func (c *comparison) vanished() map[string]bool { return pathsNotIn(c.before, c.after) }
func (c *comparison) appeared() map[string]bool { return pathsNotIn(c.after, c.before) }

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

// ChangedAssets returns a range's changes to the assets that the repository's
// config describes, and nothing where it has no config.
func ChangedAssets(ctx context.Context, repo *git.Repo, span git.Range) (*Bundle, error) {
	folder, _, err := config.FolderFor(repo, span, "")
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(folder)
	if err == nil {
		cfg, err = cfg.FollowMoves(repo, span)
	}
	if err != nil {
		return nil, err
	}
	return NewReader(repo, cfg).Compare(ctx, span, cfg.ConfiguredTypes())
}
