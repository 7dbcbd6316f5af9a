package catalog

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// Bundle is the Diff Bundle: the assets that differ between two revisions.
type Bundle struct {
	// Changes is sorted by type, scope and name.
	Changes []change.Change
	// Problems are those of the files that changed.
	Problems []change.Problem
	// CodeGaps are what could not be read of the built-in types.
	CodeGaps   []code.Gap
	Omissions  []report.Omission
	Base, Head *Snapshot
	Config     *config.Config
	// Referenced lists the files that a comparison read because an asset refers to them.
	Referenced []string
	// Files lists every file that differs, whether or not it holds assets.
	Files func() ([]git.Change, error)

	// failures are what a comparison could not read.
	failures []report.Omission
}

// Compare finds the changed assets of the given types. It reads the files that
// differ, and a type's other files only when one of its names comes or goes.
func (r *Reader) Compare(ctx context.Context, span git.Range, types []string) (*Bundle, error) {
	r.evictIfFull()
	b := r.newBundle(ctx, span)
	moves := sync.OnceValues(func() (map[string]git.Entry, error) { return fileMoves(r.repo, span.Base, span.Head) })
	results := make([]typeDiff, len(types))
	var group errgroup.Group
	for i, assetType := range types {
		results[i] = typeDiff{assetType: assetType, base: b.Base, head: b.Head, moves: moves}
		if !r.config.IsBuiltIn(assetType) {
			group.Go(results[i].run)
		}
	}
	builtIn, err := r.readBuiltIn(ctx, span, types)
	if err := errors.Join(err, group.Wait()); err != nil {
		return nil, err
	}
	b.Changes = builtIn.Changes
	b.Omissions = builtIn.Omissions
	b.CodeGaps = builtIn.Gaps
	b.addResults(results)
	if err := r.runComparisons(ctx, b, span, types); err != nil {
		return nil, err
	}
	for i := range b.Changes {
		b.Changes[i].Base = span.Base
	}
	change.Sort(b.Changes)
	return b, nil
}

// newBundle makes the two snapshots, and tells each where to look for what it lacks.
func (r *Reader) newBundle(ctx context.Context, span git.Range) *Bundle {
	base := r.At(ctx, span.Base)
	head := r.At(ctx, span.Head)
	head.since = span.Base
	base.history = span.Base
	// A tree has no history of its own.
	if span.Base == r.repo.EmptyTree() || r.isTree(span.Base) {
		base.history = span.HeadCommit
	}
	head.history = base.history
	head.listFallbacks = []string{span.Base, cmp.Or(span.Tip, span.Base)}
	base.listFallbacks = []string{span.Head, cmp.Or(span.Tip, span.Head)}
	head.removedPaths = sync.OnceValues(func() (map[string]string, error) { return removedPathsByID(base, head) })
	files := sync.OnceValues(func() ([]git.Change, error) { return r.repo.Changes(span.Base, span.Head) })
	return &Bundle{Base: base, Head: head, Config: r.config, Files: files}
}

// addResults merges what was found for each type, and adds the problems of whole
// files, which several types may share.
func (b *Bundle) addResults(results []typeDiff) {
	var before, after []*extract
	for _, c := range results {
		b.Changes = append(b.Changes, c.changes...)
		b.Problems = append(b.Problems, c.problems...)
		b.Omissions = append(b.Omissions, c.omissions...)
		before = append(before, c.before...)
		after = append(after, c.after...)
	}
	b.Problems = append(b.Problems, duplicateKeys(before, after)...)
	for _, problem := range b.Head.Unreadable() {
		if slices.ContainsFunc(results, func(c typeDiff) bool { return c.broken[problem.Path] }) {
			b.Problems = append(b.Problems, problem)
			b.Omissions = append(b.Omissions, report.Omission{
				Subject: problem.Path,
				Reason:  "it does not parse, so its assets were not compared",
			})
		}
	}
}

func (r *Reader) isTree(id string) bool {
	object, err := r.repo.Object(id, 0)
	return err == nil && object.Type == "tree"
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
