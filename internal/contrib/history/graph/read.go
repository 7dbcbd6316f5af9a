package graph

import (
	"context"
	"path"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/given"
	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/git"
)

// reader gives new commits their edits. It first plans which versions have to
// be compared (this file), and then loads and compares them (compare.go).
type reader struct {
	ctx     context.Context
	repo    *git.Repo
	graph   *Graph
	filter  filefilter.Filter
	ignored revisions

	// pathReasons and fileReaders cache what filefilter says about a path.
	pathReasons map[PathID]string
	fileReaders map[PathID]*fileReader
	comparer    linediff.Comparer
	// spare holds the memory of inputs that are done with.
	spare []buffers
}

// comparison is a change that has to be compared with its sources.
type comparison struct {
	commit *Commit
	file   *Change
	// createdPaths holds all the paths that the commit creates.
	createdPaths map[string]bool
	// inputs are the sources and then the file itself.
	inputs []*input
}

func (r *reader) readNewCommits() error {
	r.pathReasons = map[PathID]string{}
	r.fileReaders = map[PathID]*fileReader{}
	byPath := make([][]comparison, len(r.graph.paths))
	renames := &renameFinder{repo: r.repo, paths: r.graph.paths, excludedByPath: r.excludedByPath}
	for _, commit := range r.graph.commits {
		if !commit.unread {
			continue
		}
		if err := r.markBoundary(commit); err != nil {
			return err
		}
		planned, err := r.plan(commit, renames)
		if err != nil {
			return err
		}
		for _, next := range planned {
			byPath[next.file.Path] = append(byPath[next.file.Path], next)
		}
	}
	return r.compareAll(byPath)
}

func (r *reader) markBoundary(commit *Commit) error {
	if !r.repo.Shallow || len(commit.Parents) > 0 {
		return nil
	}
	stored, err := r.repo.Commit(commit.ID)
	commit.Boundary = len(stored.Parents) > 0
	return err
}

func (r *reader) excludedByPath(id PathID) string {
	reason, cached := r.pathReasons[id]
	if !cached {
		reason = r.filter.ByPath(r.graph.paths[id])
		r.pathReasons[id] = reason
	}
	return reason
}

// plan finds the sources of a commit's changes, and returns those that need a diff.
func (r *reader) plan(commit *Commit, renames *renameFinder) ([]comparison, error) {
	var planned []comparison
	createdPaths := map[string]bool{}
	renames.begin(commit)
	for i := range commit.Changes {
		file := &commit.Changes[i]
		if file.Blob == "" || file.Excluded != "" {
			continue
		}
		file.Excluded = r.excludedByPath(file.Path)
		if file.Excluded != "" {
			if given.HoldsClues(r.graph.paths[file.Path]) && !commit.replaces(file) {
				planned = append(planned, comparison{commit: commit, file: file})
			}
			continue
		}
		if err := r.findSources(commit, file, renames); err != nil {
			return nil, err
		}
		if len(file.Sources) == 0 {
			createdPaths[r.graph.paths[file.Path]] = true
		}
		if !file.Identical {
			planned = append(planned, comparison{commit: commit, file: file, createdPaths: createdPaths})
		}
	}
	return planned, nil
}

// findSources follows git blame: a parent with the identical file is its only
// source, and renames are looked for only in parents that lack the path.
func (r *reader) findSources(commit *Commit, file *Change, renames *renameFinder) error {
	inParent := make([]*Change, len(commit.Parents))
	for i, parent := range commit.Parents {
		inParent[i] = parent.Files().Get(file.Path)
		if r.isIdentical(inParent[i], file) {
			file.setIdentical(i, inParent[i])
			return nil
		}
	}
	for i := range inParent {
		if inParent[i] != nil {
			continue
		}
		renamed, err := renames.find(i, file)
		if err != nil {
			return err
		}
		if r.isIdentical(renamed, file) {
			file.setIdentical(i, renamed)
			return nil
		}
		inParent[i] = renamed
	}
	for i, old := range inParent {
		if old != nil && old.isRegular() {
			file.Sources = append(file.Sources, Source{parent: int32(i), Path: old.Path})
		}
	}
	return nil
}

func (c *Change) setIdentical(parent int, old *Change) {
	c.Identical = true
	c.Sources = []Source{{parent: int32(parent), Path: old.Path}}
}

// isIdentical reports whether old, which may be nil, has the same blob and is read in the same way.
func (r *reader) isIdentical(old, file *Change) bool {
	if old == nil || old.Blob != file.Blob || old.Excluded == filefilter.Link || r.excludedByPath(old.Path) != "" {
		return false
	}
	before, after := r.graph.paths[old.Path], r.graph.paths[file.Path]
	return path.Ext(before) == path.Ext(after) && r.filter.Includes(before) == r.filter.Includes(after)
}
