package graph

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
// the versions that are loaded anyway, and those of excluded files are loaded for it. Git
// is asked about the rest, such as links and files that it may pair as a rename.

// numstat is git's count of the lines that a change adds.
type numstat struct {
	Lines int32
	known bool
	// Unreadable is the id of a blob without which git cannot count them. It is nearly always nil.
	Unreadable *string
}

// countLoaded counts a comparison from its inputs, if they are those that git would compare.
func countLoaded(next comparison) {
	file := next.file
	if next.commit.IsMerge() || slices.ContainsFunc(next.inputs, func(in *input) bool { return in.raw == nil }) {
		return
	}
	var before *diff.Blob
	switch {
	case len(file.Sources) == 1 && file.Sources[0].Path == file.Path:
		before = next.inputs[0].stored()
	case len(file.Sources) > 0 || next.commit.replaces(file):
		return
	}
	after := next.inputs[len(next.inputs)-1].stored()
	file.Numstat = numstat{Lines: int32(diff.CountAdded(before, after)), known: true}
}

// stored returns the lines as git has them, which are those of the text unless that had to be decoded.
func (in *input) stored() *diff.Blob {
	if bytes.Equal(in.raw, in.text.Content()) {
		return in.text.Blob()
	}
	stored := &diff.Blob{}
	stored.ResetForCount(in.raw, nil)
	return stored
}

// edit is a change to a file. old is nil if the file is new.
type edit struct{ old, file *Change }

// excludedEdits returns, by path, the edits that countLoaded has left and that need no git.
// For the sake of one lock file, git would compare all the files of a commit again.
func (g *Graph) excludedEdits(repo *git.Repo) []edit {
	var all []edit
	for _, commit := range g.commits {
		if !commit.unread || commit.IsMerge() {
			continue
		}
		start, mayRename := len(all), commit.mayRename()
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if file.Blob == "" || file.Numstat.known {
				continue
			}
			old := commit.replaced(file)
			// A picture that git would have to send is cheaper for it to count.
			isPlain := file.isRegular() && (file.Excluded != string(classify.Media) || repo.IsPacked(file.Blob))
			if old != nil && (!old.isRegular() || !isPlain) {
				// Git has to count the whole commit.
				all = all[:start]
				break
			}
			if old != nil || isPlain && !mayRename {
				all = append(all, edit{old, file})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b edit) int { return cmp.Compare(a.file.Path, b.file.Path) })
	return all
}

// countEdits counts edits from their blobs. Those with one that is too large or missing are left to git.
// A binary file adds no lines, so its start is enough.
func countEdits(repo *git.Repo, edits []edit) error {
	edits = slices.DeleteFunc(edits, func(e edit) bool {
		e.file.Numstat.known = (e.old == nil || repo.IsPacked(e.old.Blob)) && repo.StartsAsBinary(e.file.Blob)
		return e.file.Numstat.known
	})
	needsOld := func(i int) bool {
		return edits[i].old != nil && (i == 0 || edits[i].old.Blob != edits[i-1].file.Blob)
	}
	var ids []string
	for i, edit := range edits {
		if needsOld(i) {
			ids = append(ids, edit.old.Blob)
		}
		ids = append(ids, edit.file.Blob)
	}
	return repo.StreamBlobs(ids, func(blobs *git.BlobStream) error {
		var before, after editSide
		for i, edit := range edits {
			before, after = after, before
			if needsOld(i) {
				if err := before.load(blobs); err != nil {
					return err
				}
			}
			if err := after.load(blobs); err != nil {
				return err
			}
			switch {
			case after.loaded && edit.old == nil:
				edit.file.Numstat = numstat{Lines: int32(diff.CountLines(after.content)), known: true}
			case after.loaded && before.loaded:
				old := before.lines(nil)
				edit.file.Numstat = numstat{Lines: int32(diff.CountAdded(old, after.lines(old))), known: true}
			}
		}
		return nil
	})
}

// editSide is a version of an excluded file. Most are never compared, so it is split into lines only on demand.
type editSide struct {
	content       []byte
	loaded, split bool
	blob          diff.Blob
}

// load takes the next blob of a stream, if that can be had.
func (s *editSide) load(blobs *git.BlobStream) (err error) {
	s.content, err = blobs.Next(filefilter.MaxFileBytes, s.content)
	s.loaded, s.split = err == nil, false
	if errors.Is(err, git.ErrTooLarge) || errors.Is(err, git.ErrDamaged) {
		return nil
	}
	return err
}

func (s *editSide) lines(similar *diff.Blob) *diff.Blob {
	if !s.split {
		s.blob.ResetForCount(s.content, similar)
		s.split = true
	}
	return &s.blob
}

// replaces reports whether a file takes the place of something, such as a symbolic link, in the first parent.
func (c *Commit) replaces(file *Change) bool {
	return c.replaced(file) != nil
}

// replaced returns what the first parent has at a file's path, or nil.
func (c *Commit) replaced(file *Change) *Change {
	if len(c.Parents) == 0 {
		return nil
	}
	return c.Parents[0].Files().Get(file.Path)
}

// mayRename reports whether a commit both deletes and creates files.
func (c *Commit) mayRename() bool {
	deletes, creates := false, false
	for i := range c.Changes {
		file := &c.Changes[i]
		deletes = deletes || file.Blob == ""
		creates = creates || !c.replaces(file)
	}
	return deletes && creates
}

// countWithGit has git count the commits that countLoaded could not, and those
// whose missing blobs have since been fetched. It reports whether it counted any.
func (g *Graph) countWithGit(repo *git.Repo) (bool, error) {
	if err := countEdits(repo, g.excludedEdits(repo)); err != nil {
		return false, err
	}
	whole, atNewPaths, err := g.uncounted(repo)
	if err != nil {
		return false, err
	}
	counts, err := repo.AddedLines(whole)
	if err != nil {
		return false, err
	}
	for _, id := range whole {
		g.setCounts(g.byID[id], counts[id], true)
	}
	if counts, err = repo.AddedAtNewPaths(atNewPaths); err != nil {
		return false, err
	}
	for _, id := range atNewPaths {
		g.setCounts(g.byID[id], counts[id], false)
	}
	return len(whole)+len(atNewPaths) > 0, nil
}

// setCounts gives git's counts to all the changes of a commit, or only to those at new paths.
func (g *Graph) setCounts(commit *Commit, counts []git.Added, whole bool) {
	byPath := make(map[string]git.Added, len(counts))
	for _, added := range counts {
		byPath[added.Path] = added
	}
	for i := range commit.Changes {
		file := &commit.Changes[i]
		if whole || !commit.replaces(file) {
			added := byPath[g.paths[file.Path]]
			file.Numstat = numstat{Lines: int32(added.Lines), known: true}
			if added.Unreadable != "" {
				file.Numstat.Unreadable = new(added.Unreadable)
			}
		}
	}
}

// uncounted returns the ids of the commits that git has to count: whole, or only at the paths that they create.
func (g *Graph) uncounted(repo *git.Repo) (whole, atNewPaths []string, err error) {
	var newPaths, unreadable []string
	listed := make([]bool, len(g.paths))
	for _, commit := range g.commits {
		for i := range commit.Changes {
			file := &commit.Changes[i]
			if commit.unread && file.Numstat.known && !listed[file.Path] {
				listed[file.Path] = true
				newPaths = append(newPaths, g.paths[file.Path])
			}
			if file.Numstat.Unreadable != nil {
				unreadable = append(unreadable, *file.Numstat.Unreadable)
			}
		}
	}
	marked, err := repo.DiffAttributes(newPaths)
	if err != nil {
		return nil, nil, err
	}
	missing, err := repo.MissingObjects(unreadable)
	if err != nil {
		return nil, nil, err
	}
	for _, commit := range g.commits {
		if commit.IsMerge() {
			continue
		}
		needsWhole, needsNewPaths := false, commit.unread && commit.mayRename()
		for i := range commit.Changes {
			file := &commit.Changes[i]
			open := commit.unread && file.Blob != "" && (!file.Numstat.known || marked[g.paths[file.Path]])
			fetched := file.Numstat.Unreadable != nil && !missing[*file.Numstat.Unreadable]
			needsWhole = needsWhole || fetched || open && commit.replaces(file)
			needsNewPaths = needsNewPaths || open
		}
		if needsWhole {
			whole = append(whole, commit.ID)
		} else if needsNewPaths {
			atNewPaths = append(atNewPaths, commit.ID)
		}
	}
	return whole, atNewPaths, nil
}
