package code

import (
	"context"
	"fmt"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

const largestAssetFile = 64 << 20

// ParseText reads a diff's text, which it may overwrite. repo may be nil; with
// one, a merge that git show left blank is read against its first parent.
func ParseText(repo *git.Repo, data []byte) (*diff.Patch, error) {
	commitText := func(id string) ([]byte, bool) {
		if repo == nil {
			return nil, false
		}
		span, err := repo.Range(git.RangeSpec{Commit: id})
		if err != nil {
			return nil, false
		}
		data, err := patchText(repo, span)
		return data, err == nil
	}
	patch, err := diff.Parse(data, commitText)
	if err != nil || len(patch.Files) > 0 || len(patch.Commits) == 0 {
		return patch, err
	}
	// A header alone is an empty commit, a merge under --oneline, or output
	// that was asked for without its diff. Only the repository can tell.
	id := patch.Commits[0].ID
	if data, found := commitText(id); found && len(patch.Commits) == 1 {
		if commit, err := repo.Commit(id); err == nil && (len(data) == 0 || len(commit.Parents) > 1) {
			whole, err := diff.Parse(data, nil)
			if err == nil {
				patch.Commits[0].Merge, patch.Commits[0].HasDiff = len(commit.Parents) > 1, true
				patch.Files = whole.Files
			}
			return patch, err
		}
	}
	return nil, &diff.Error{Line: 1, Reason: fmt.Sprintf("commit %s has no diff after it; give git's output with -p, or in its repository use --commit %[1]s", git.Short(id))}
}

// FromPatch shapes a diff text. Wherever repo, which may be nil, has a file's
// blobs, the result is as deep as FromRange's.
func FromPatch(ctx context.Context, repo *git.Repo, patch *diff.Patch, depth Depth) (*Diff, error) {
	d := &Diff{Commits: patch.Commits, TotalCommits: len(patch.Commits)}
	tree := ""
	if repo != nil {
		tree, _ = repo.Resolve("HEAD")
		if n := len(patch.Commits); n > 0 {
			if span, err := repo.Range(git.RangeSpec{Commit: patch.Commits[n-1].ID}); err == nil {
				if tree = span.Head; n == 1 {
					d.Range = span
				}
			}
		}
	}
	d.contents = newContents(repo, tree, false)
	if err := d.shape(ctx, patch.Files, depth); err != nil {
		return nil, err
	}
	if d.Range.Head == "" && !d.contents.fetched.Load() {
		d.contents.tree = "" // nothing shows that the diff is from this repository
	}
	return d, nil
}

// BuildTrees gives a diff text the Range that configured assets are read from,
// by laying its two sides over the repository's head. With no repository at
// hand, Range stays zero.
func (d *Diff) BuildTrees() error {
	c := d.contents
	if d.Range.Head != "" || c.repo == nil || c.head == "" {
		return nil
	}
	before, after := map[string][]byte{}, map[string][]byte{}
	for _, file := range d.Files {
		if file.Binary || file.ByNameOnly() || file.Parsed || !isInsideTree(file.Path) || !isInsideTree(file.PathBefore()) {
			continue
		}
		old, current, err := c.bothSides(file.File, largestAssetFile)
		if err != nil {
			d.Omissions = append(d.Omissions, report.Omission{Subject: file.Path, Reason: "any assets in it were not read, because the file is " + errNoBlob.Error()})
			continue
		}
		for _, side := range []map[string][]byte{before, after} {
			for _, name := range []string{file.Path, file.PathBefore()} {
				if _, taken := side[name]; !taken && (name == file.Path || file.Status == diff.Renamed) {
					side[name] = nil
				}
			}
		}
		if file.Status != diff.Added {
			before[file.PathBefore()] = append([]byte{}, old...)
		}
		if file.Status != diff.Removed {
			after[file.Path] = append([]byte{}, current...)
		}
	}
	var err error
	if d.Range.Base, err = c.repo.OverlayTree(c.head, before); err == nil {
		d.Range.Head, err = c.repo.OverlayTree(c.head, after)
	}
	return err
}
