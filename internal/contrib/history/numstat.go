package history

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/source/classify"
)

// This file gives each change the figure of `git log --numstat -M`. Most come from
// the versions that are loaded anyway. Git is asked only about the other commits:
// those that create an excluded file, or have files that it may pair as a rename.

// numstat is git's count of the lines that a change adds.
type numstat struct {
	lines int32
	known bool
	// unreadable is the id of a blob without which git cannot count them, or empty.
	unreadable string
}

// countLoaded counts a comparison from its inputs, if they are those that git would compare.
func countLoaded(next comparison) {
	file := next.file
	if next.commit.IsMerge() || slices.ContainsFunc(next.inputs, func(in *input) bool { return in.raw == nil }) {
		return
	}
	var before *diff.Blob
	switch {
	case len(file.sources) == 1 && file.sources[0].path == file.path:
		before = next.inputs[0].stored()
	case len(file.sources) > 0 || next.commit.replaces(file):
		return
	}
	after := next.inputs[len(next.inputs)-1].stored()
	file.numstat = numstat{lines: int32(diff.CountAdded(before, after)), known: true}
}

// stored returns the lines as git has them, which are those of the text unless that had to be decoded.
func (in *input) stored() *diff.Blob {
	if bytes.Equal(in.raw, in.text.Content()) {
		return in.text.Blob()
	}
	return diff.NewBlob(in.raw, nil)
}

// edit is a change to a file that the only parent has too.
type edit struct{ old, file *change }

// excludedEdits returns, by path, the edits that countLoaded has left, in commits that need git for nothing else.
// For the sake of one lock file, git would compare all the files of a commit again.
func (g *graph) excludedEdits() []edit {
	var all []edit
	for _, commit := range g.commits {
		if !commit.unread || len(commit.parents) != 1 || commit.mayRename() {
			continue
		}
		start := len(all)
		for i := range commit.changes {
			file := &commit.changes[i]
			if file.blob == "" || file.numstat.known {
				continue
			}
			old := commit.parents[0].files().get(file.path)
			if old == nil || !old.isRegular() || !file.isRegular() || file.excluded == string(classify.Media) {
				all = all[:start]
				break
			}
			all = append(all, edit{old, file})
		}
	}
	slices.SortStableFunc(all, func(a, b edit) int { return cmp.Compare(a.file.path, b.file.path) })
	return all
}

// countEdits counts edits from their blobs. Those with one that is too large or missing are left to git.
func countEdits(repo *git.Repo, edits []edit) error {
	continues := func(i int) bool { return i > 0 && edits[i].old.blob == edits[i-1].file.blob }
	var ids []string
	for i, edit := range edits {
		if !continues(i) {
			ids = append(ids, edit.old.blob)
		}
		ids = append(ids, edit.file.blob)
	}
	return repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		before, after := &diff.Blob{}, &diff.Blob{}
		var hasBefore, hasAfter bool
		var err error
		for i, edit := range edits {
			before, after, hasBefore = after, before, hasAfter
			if !continues(i) {
				if hasBefore, err = nextBlob(blobs, before, nil); err != nil {
					return err
				}
			}
			if hasAfter, err = nextBlob(blobs, after, before); err != nil {
				return err
			}
			if hasBefore && hasAfter {
				edit.file.numstat = numstat{lines: int32(diff.CountAdded(before, after)), known: true}
			}
		}
		return nil
	})
}

// nextBlob loads blob from a stream. It is left empty if the content cannot be had.
func nextBlob(blobs *git.BlobStream, blob, similar *diff.Blob) (loaded bool, err error) {
	content, err := blobs.Next(filefilter.MaxFileBytes, blob.Content)
	blob.Reset(content, similar)
	if errors.Is(err, git.ErrTooLarge) || errors.Is(err, git.ErrDamaged) {
		return false, nil
	}
	return err == nil, err
}

// replaces reports whether a file takes the place of something, such as a symbolic link, in the first parent.
func (c *Commit) replaces(file *change) bool {
	return len(c.parents) > 0 && c.parents[0].files().get(file.path) != nil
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
	if err := countEdits(repo, g.excludedEdits()); err != nil {
		return false, err
	}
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
