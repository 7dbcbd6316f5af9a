package check

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// noteEmptyRange marks a range that changes no file.
func (r *run) noteEmptyRange() error {
	if r.opts.All || r.opts.Replay || len(r.bundle.Changes) > 0 {
		return nil
	}
	changes, err := r.bundle.Files()
	if err == nil && len(changes) == 0 {
		r.report.Empty = true
		r.report.Omit(report.Omission{
			Subject: "the range",
			Reason:  "it is empty, so there is nothing to check; --commit REV checks one commit, and --all every asset",
		})
	}
	return err
}

// listUncommitted starts to search the working tree for edits that the range may leave out,
// and returns the function that waits for their paths.
func (r *run) listUncommitted() func() ([]string, error) {
	span := r.ownRange()
	list := sync.OnceValues(func() ([]string, error) {
		if !r.opts.seekUncommitted || r.repo.Bare || span.HeadName == git.HeadWorktree {
			return nil, nil
		}
		head, err := r.repo.Resolve("HEAD")
		if err != nil && !errors.Is(err, git.ErrMissing) {
			return nil, err
		}
		if span.HeadName != git.HeadIndex && head != span.Head {
			return nil, nil
		}
		// After a fresh checkout git cannot trust a file's date, and would hash a large catalog again.
		var unedited []string
		if span.Head == r.span.Head {
			unedited = r.bundle.Head.KnownUnedited()
		}
		return r.repo.UncommittedPaths(span.HeadName != git.HeadIndex, unedited...)
	})
	go func() { _, _ = list() }()
	return list
}

// noteUncommitted names the files whose assets have edits that the range leaves
// out. If the range is empty, they are what the user meant to check.
func (r *run) noteUncommitted() error {
	isStaged := r.span.HeadName == git.HeadIndex
	note := func(subject, reason string, fails bool) {
		if fails {
			r.report.Fail(subject, reason)
		} else {
			r.report.Omit(report.Omission{Subject: subject, Reason: reason})
		}
	}
	edits, err := r.uncommittedEdits()
	if err != nil {
		note("the working tree", "it cannot be searched for uncommitted edits: "+err.Error(), r.report.Empty)
		return r.ctx.Err()
	}
	reason := "its uncommitted edits are not in this range; commit them, or run `recount check` with no range"
	if isStaged {
		reason = "its edits are not staged, so they were not checked; stage them, or run `recount check` with no range"
	}
	for _, file := range slices.Sorted(maps.Keys(edits)) {
		// A hook cannot put untracked files aside, and they are no part of the commit.
		isUntracked := isStaged && edits[file].Old.Path == ""
		note(file, reason, r.report.Empty && !isUntracked)
	}
	return nil
}

// uncommittedEdits returns, by path, how the working tree differs from the head
// in the files whose assets or lists it changes.
func (r *run) uncommittedEdits() (map[string]git.Change, error) {
	paths, err := r.uncommitted()
	mayHoldAssets := func(file string) bool {
		return !strings.HasPrefix(file, config.Dir+"/") || r.catalog.Config.Describes(file)
	}
	if err != nil || !slices.ContainsFunc(paths, mayHoldAssets) {
		return nil, err
	}
	head := r.ownRange().Head
	tree, err := r.repo.WorktreeTree()
	if err != nil {
		return nil, err
	}
	changes, err := r.repo.Changes(head, tree)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	span := git.Range{Base: head, Head: tree, HeadName: git.HeadWorktree, HeadCommit: r.span.HeadCommit}
	b, err := r.reader.Compare(r.ctx, span, r.comparedTypes())
	if err != nil {
		return nil, err
	}
	unread, _, err := b.Unread(r.editedConfig())
	if err != nil {
		return nil, err
	}
	matters := map[string]bool{}
	for _, c := range b.Changes {
		matters[c.Path] = true
		matters[c.OldPath] = true
	}
	for _, problem := range slices.Concat(b.Problems, unread) {
		matters[problem.Path] = matters[problem.Path] || !problem.Existing
	}
	edits := map[string]git.Change{}
	for _, c := range changes {
		file := max(c.Old.Path, c.New.Path)
		// A list that git does not track is read from the working tree anyway.
		isList := c.Old.Path != "" &&
			slices.ContainsFunc(r.catalog.Config.Lists, func(list config.List) bool { return list.File == file })
		if matters[file] || isList {
			edits[file] = c
		}
	}
	return edits, nil
}
