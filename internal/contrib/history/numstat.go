package history

import (
	"slices"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
)

// This file gives each change the figure of `git log --numstat -M`. Most come from
// the versions that are loaded anyway. Git is asked only about the other commits:
// those with an excluded file, or with files that it may pair as a rename.

// numstat is git's count of the lines that a change adds.
type numstat struct {
	lines int32
	known bool
	// unreadable is the id of a blob without which git cannot count them, or empty.
	unreadable string
}

// countLoaded counts a comparison from its inputs, if they are those that git would compare.
func countLoaded(counter *diff.AddedCounter, next comparison) {
	file := next.file
	if next.commit.IsMerge() || slices.ContainsFunc(next.inputs, func(in *input) bool { return in.raw == nil }) {
		return
	}
	var before []byte
	switch {
	case len(file.sources) == 1 && file.sources[0].path == file.path:
		before = next.inputs[0].raw
	case len(file.sources) > 0 || next.commit.replaces(file):
		return
	}
	after := next.inputs[len(next.inputs)-1].raw
	file.numstat = numstat{lines: int32(counter.Count(before, after)), known: true}
}

// replaces reports whether a file takes the place of something, such as a symbolic link, in the first parent.
func (c *Commit) replaces(file *change) bool {
	return len(c.parents) > 0 && c.parents[0].tree.get(file.path) != nil
}

// mayRename reports whether a commit both deletes and creates files.
func (c *Commit) mayRename() bool {
	deletes, creates := false, false
	for i := range c.changes {
		file := &c.changes[i]
		deletes = deletes || file.blob == ""
		creates = creates || !c.replaces(file)
	}
	return deletes && creates
}

// countWithGit has git count the commits that countLoaded could not, and those
// whose missing blobs have since been fetched. It reports whether it counted any.
func (g *graph) countWithGit(repo *git.Repo) (bool, error) {
	commits, err := g.uncounted(repo)
	if err != nil || len(commits) == 0 {
		return false, err
	}
	counts, err := repo.AddedLines(commits)
	if err != nil {
		return false, err
	}
	for _, id := range commits {
		byPath := make(map[string]git.Added, len(counts[id]))
		for _, added := range counts[id] {
			byPath[added.Path] = added
		}
		changes := g.byID[id].changes
		for i := range changes {
			added := byPath[g.paths[changes[i].path]]
			changes[i].numstat = numstat{lines: int32(added.Lines), known: true, unreadable: added.Unreadable}
		}
	}
	return true, nil
}

// uncounted returns the ids of the commits that git has to count.
func (g *graph) uncounted(repo *git.Repo) ([]string, error) {
	var newPaths, unreadable []string
	listed := make([]bool, len(g.paths))
	for _, commit := range g.commits {
		for i := range commit.changes {
			file := &commit.changes[i]
			if commit.unread && file.numstat.known && !listed[file.path] {
				listed[file.path] = true
				newPaths = append(newPaths, g.paths[file.path])
			}
			if file.numstat.unreadable != "" {
				unreadable = append(unreadable, file.numstat.unreadable)
			}
		}
	}
	marked, err := repo.DiffAttributes(newPaths)
	if err != nil {
		return nil, err
	}
	missing, err := repo.MissingObjects(unreadable)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, commit := range g.commits {
		needsGit := commit.unread && commit.mayRename()
		for i := range commit.changes {
			file := &commit.changes[i]
			open := commit.unread && file.blob != "" && (!file.numstat.known || marked[g.paths[file.path]])
			fetched := file.numstat.unreadable != "" && !missing[file.numstat.unreadable]
			needsGit = needsGit || open || fetched
		}
		if needsGit && !commit.IsMerge() {
			ids = append(ids, commit.ID)
		}
	}
	return ids, nil
}
