package bundle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/asset"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Bundle is the Diff Bundle: the assets that differ between two revisions.
type Bundle struct {
	// Changes is sorted by type, scope and name.
	Changes []Change
	// Problems are those of the files that changed.
	Problems   []Problem
	Omissions  []report.Omission
	Base, Head *Snapshot
}

// Compare finds the changed assets of the given types. It reads the files that
// differ, and a type's other files only when one of its names comes or goes.
func (r *Reader) Compare(ctx context.Context, span git.Range, types []string) (*Bundle, error) {
	r.forgetIfFull()
	b := &Bundle{Base: r.At(ctx, span.Base), Head: r.At(ctx, span.Head)}
	if b.Base.history = span.Base; span.Base == r.repo.EmptyTree() {
		b.Base.history = span.HeadCommit
	}
	b.Head.history = b.Base.history
	b.Head.listFallbacks = []string{span.Base, cmp.Or(span.Tip, span.Base)}
	b.Base.listFallbacks = []string{span.Head, cmp.Or(span.Tip, span.Head)}

	comparisons := make([]comparison, len(types))
	var group errgroup.Group
	for i, assetType := range types {
		comparisons[i] = comparison{assetType: assetType, base: b.Base, head: b.Head}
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
	sortAssetChanges(b.Changes)
	return b, nil
}

// comparison is the work of Compare on one configured type.
type comparison struct {
	assetType  string
	base, head *Snapshot
	// before and after are the files that differ, less those in broken.
	before, after []*extract
	// broken holds the changed files that do not parse at the head.
	broken    map[string]bool
	changes   []Change
	problems  []Problem
	omissions []report.Omission
}

func (c *comparison) run() error {
	if err := c.readChangedFiles(); err != nil {
		return err
	}
	c.problems = unnamedAssets(c.assetType, c.before, c.after)
	pairs, gone, come := pairByName(assetsOf(c.before), assetsOf(c.after))
	if len(gone)+len(come) > 0 {
		all, err := c.head.Assets(c.assetType)
		if err != nil {
			return err
		}
		holders := holdersOf(all, gone, come)
		c.problems = append(c.problems, duplicateNames(c.assetType, come, holders)...)
		// Removing one of two assets with a name mends a duplicate; the name stays.
		gone = slices.DeleteFunc(gone, func(a *asset.Asset) bool { return len(holders[identityOf(a)]) > 0 })
	}
	refiled, gone, come := pairRefiledScopes(gone, come, c.vanished(), c.appeared())
	renamed, gone, come := pairByContent(gone, come)
	if len(c.broken) > 0 && len(gone) > 0 {
		c.omissions = append(c.omissions, report.Omission{
			Subject: text.Count(len(gone), c.assetType+" asset"),
			Reason:  "not counted as removed, since they may now be in a file that does not parse",
		})
		gone = nil
	}
	for _, p := range slices.Concat(pairs, refiled, renamed) {
		c.changes = append(c.changes, NewChange(c.assetType, p.old, p.current))
	}
	for _, a := range gone {
		c.changes = append(c.changes, NewChange(c.assetType, a, nil))
	}
	for _, a := range come {
		c.changes = append(c.changes, NewChange(c.assetType, nil, a))
	}
	return nil
}

func (c *comparison) readChangedFiles() error {
	baseFiles, baseErr := c.base.filesOf(c.assetType)
	headFiles, headErr := c.head.filesOf(c.assetType)
	if err := errors.Join(baseErr, headErr); err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() (err error) {
		c.after, err = c.head.readable(c.assetType, filesNotIn(headFiles, baseFiles))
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
	for _, found := range c.after {
		if c.head.isUnreadable(found.file.Path) {
			c.broken[found.file.Path] = true
		}
	}
	isBroken := func(found *extract) bool { return c.broken[found.file.Path] }
	c.before, c.after = slices.DeleteFunc(c.before, isBroken), slices.DeleteFunc(c.after, isBroken)
	for _, found := range c.before {
		if c.base.isUnreadable(found.file.Path) {
			reason := "it does not parse at the base, so it was compared with its last version that does"
			if found.broken != nil {
				reason = "it does not parse at the base or in recent history, so its assets count as added"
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

// CheckPaths fails for each glob and list file that is in none of the snapshots,
// since a rule over nothing would pass in silence.
func (r *Reader) CheckPaths(snapshots ...*Snapshot) error {
	var failures []error
	for _, glob := range r.config.Globs {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) {
			files, err := s.files()
			return slices.ContainsFunc(files, func(file git.Entry) bool { return doublestar.MatchUnvalidated(glob.Pattern, file.Path) }), err
		})
		if err != nil {
			return err
		}
		if !found {
			failures = append(failures, r.config.Folder.Errorf(config.ConfigFile, glob.Line, "%q matches no file%s", glob.Pattern, r.suggestPath(snapshots[0], glob.Pattern)))
		}
	}
	for _, list := range r.config.Lists {
		found, err := anySnapshot(snapshots, func(s *Snapshot) (bool, error) {
			if list.File == "" {
				return true, nil
			}
			if file, err := r.listFile(s.treeish, list); err != nil || file.ID != "" {
				return true, err
			}
			_, err := r.untrackedList(list)
			_, missing := errors.AsType[*ListError](err)
			return !missing, nil
		})
		if err != nil {
			return err
		}
		if !found {
			failures = append(failures, r.config.Folder.Errorf(config.ConfigFile, list.Line, "the list %s reads %q, which does not exist%s", list.Name, list.File, r.suggestPath(snapshots[0], list.File)))
		}
	}
	return errors.Join(failures...)
}

func anySnapshot(snapshots []*Snapshot, test func(*Snapshot) (bool, error)) (bool, error) {
	for _, s := range snapshots {
		if found, err := test(s); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// suggestPath offers the file, or the glob over a real folder, that is nearest.
func (r *Reader) suggestPath(s *Snapshot, pattern string) string {
	entries, _ := r.repo.Tree(s.treeish)
	base, rest := doublestar.SplitPattern(pattern)
	candidates := map[string]bool{}
	for _, entry := range entries[:min(len(entries), 50_000)] {
		if path.Dir(entry.Path) == config.Dir {
			continue
		}
		if !slices.ContainsFunc([]byte(rest), func(c byte) bool { return c == '*' || c == '{' || c == '?' }) {
			candidates[entry.Path] = true
			continue
		}
		otherExtension := rest[:len(rest)-len(path.Ext(rest))] + path.Ext(entry.Path)
		for _, glob := range []string{path.Join(path.Dir(entry.Path), rest), path.Join(base, otherExtension)} {
			candidates[glob] = candidates[glob] || doublestar.MatchUnvalidated(glob, entry.Path)
		}
	}
	var valid []string
	for candidate, matches := range candidates {
		if matches {
			valid = append(valid, candidate)
		}
	}
	if slices.Sort(valid); len(valid) == 0 {
		return "; paths start at the top of the repository"
	}
	return fmt.Sprintf("; did you mean %q?", text.Nearest(pattern, valid))
}

// ChangedAssets returns a range's changes to the assets that the repository's
// config describes, and nothing where it has no config.
func ChangedAssets(ctx context.Context, repo *git.Repo, span git.Range) (*Bundle, error) {
	folder, _, err := config.FolderFor(repo, span, "")
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(folder)
	if err != nil {
		return nil, err
	}
	return NewReader(repo, cfg).Compare(ctx, span, cfg.ConfiguredTypes())
}
