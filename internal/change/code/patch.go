package code

import (
	"context"
	"fmt"

	"example.com/recount/internal/diff"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

const maxAssetFileBytes = 64 << 20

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
	header := &patch.Commits[0]
	if data, found := commitText(header.ID); found && len(patch.Commits) == 1 {
		commit, err := repo.Commit(header.ID)
		isMerge := err == nil && len(commit.Parents) > 1
		if isMerge || err == nil && len(data) == 0 {
			whole, err := diff.Parse(data, nil)
			if err != nil {
				return patch, err
			}
			header.Merge = isMerge
			header.HasDiff = true
			patch.Files = whole.Files
			return patch, nil
		}
	}
	const reason = "commit %s has no diff after it; give git's output with -p, or in its repository use --commit %[1]s"
	return nil, &diff.Error{Line: 1, Reason: fmt.Sprintf(reason, git.Short(header.ID))}
}

// FromPatch reads the change in a diff text. Wherever repo, which may be nil, has a file's
// blobs, the result is as deep as FromRange's.
func FromPatch(ctx context.Context, repo *git.Repo, patch *diff.Patch, depth Depth) (*Diff, error) {
	d := &Diff{Commits: patch.Commits, TotalCommits: len(patch.Commits)}
	tree := ""
	if repo != nil {
		tree, _ = repo.Resolve("HEAD")
		if n := len(patch.Commits); n > 0 {
			if span, err := repo.Range(git.RangeSpec{Commit: patch.Commits[n-1].ID}); err == nil {
				tree = span.Head
				if n == 1 {
					d.Range = span
				}
			}
		}
	}
	d.contents = newContentSource(repo, tree, false)
	if err := d.readFiles(ctx, patch.Files, depth); err != nil {
		return nil, err
	}
	if d.Range.Head == "" && !d.contents.fetched.Load() {
		d.contents.tree = "" // nothing shows that the diff is from this repository
	}
	return d, nil
}

// BuildTrees gives a diff text the Range that configured assets are read from,
// by laying its two sides over the repository's head. With no repository,
// Range stays zero.
func (d *Diff) BuildTrees() error {
	c := d.contents
	if d.Range.Head != "" || c.repo == nil || c.head == "" {
		return nil
	}
	before := map[string][]byte{}
	after := map[string][]byte{}
	for _, file := range d.Files {
		mayHoldAssets := !file.Binary && !file.ByNameOnly() && !file.Parsed
		if !mayHoldAssets || !isInsideTree(file.Path) || !isInsideTree(file.PathBefore()) {
			continue
		}
		old, current, err := c.bothSides(file.File, maxAssetFileBytes)
		if err != nil {
			d.Omissions = append(d.Omissions, report.Omission{
				Subject: file.Path,
				Reason:  "any assets in it were not read, because the file is " + errNoBlob.Error(),
			})
			continue
		}
		// A nil content removes a path from a side, unless another file is there.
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
	d.Range.Base, err = c.repo.OverlayTree(c.head, before)
	if err != nil {
		return err
	}
	d.Range.Head, err = c.repo.OverlayTree(c.head, after)
	return err
}
