package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/secret"
)

// view is the part of a graph that existed at some time.
type view struct {
	commits []*Commit
	head    *Commit
	// pulled holds where else the default branch stood, in other clones than head's.
	pulled []*Commit
	// tips holds the ends of unmerged work, newest first.
	tips []*Commit
}

func (g *graph) viewAt(refs *Refs, inTime func(time.Time) bool) view {
	var v view
	for v.head = g.byID[refs.Default.Commit]; v.head != nil && !inTime(v.head.committerDate()); {
		v.head = v.head.firstParent()
	}
	v.pulled = pulledTips(g.byID[refs.Default.Commit], refs.Default.Name, inTime)
	for i, tip := range append([]*Commit{v.head}, v.pulled...) {
		if tip == nil {
			continue
		}
		ancestors(tip, func(commit *Commit) bool {
			if commit.Merged {
				return false
			}
			commit.Merged, commit.Pulled = true, i > 0
			return true
		})
	}
	v.pulled = slices.DeleteFunc(v.pulled, func(tip *Commit) bool { return !tip.Pulled })
	written := g.writtenBy(inTime)
	for _, commit := range g.commits {
		hidden := slices.ContainsFunc(commit.parents, func(parent *Commit) bool { return !parent.visible })
		commit.visible = commit.Merged || commit.Starter || !hidden && written[commit]
		if commit.visible {
			commit.Index, v.commits = len(v.commits), append(v.commits, commit)
		}
	}
	hasChild := make([]bool, len(v.commits))
	for _, commit := range slices.Backward(v.commits) {
		if !commit.Merged && !hasChild[commit.Index] {
			v.tips = append(v.tips, commit)
		}
		for _, parent := range commit.parents {
			hasChild[parent.Index] = true
		}
	}
	g.nameBranches(refs)
	return v
}

// writtenBy returns the commits that were written in time, and the older ones
// that they build on. Those can bear a later date, from a zone further east.
func (g *graph) writtenBy(inTime func(time.Time) bool) map[*Commit]bool {
	written := make(map[*Commit]bool, len(g.commits))
	// newest holds when a commit's newest descendant in time was written.
	newest := make(map[*Commit]int64, len(g.commits))
	for _, commit := range slices.Backward(g.commits) {
		if inTime(commit.AuthorDate()) {
			newest[commit] = max(newest[commit], commit.Authored)
		}
		written[commit] = commit.Authored <= newest[commit]
		for _, parent := range commit.parents {
			newest[parent] = max(newest[parent], newest[commit])
		}
	}
	return written
}

// pulledTips returns the last early commits behind late merges of the branch
// itself, newest first. `git pull` makes the shared branch the second parent,
// so first parents lead into one person's clone and miss what the others pushed.
func pulledTips(tip *Commit, branch string, inTime func(time.Time) bool) (tips []*Commit) {
	seen := map[*Commit]bool{}
	for starts := []*Commit{tip}; len(starts) > 0; starts = starts[1:] {
		for commit := starts[0]; commit != nil && !seen[commit]; commit = commit.firstParent() {
			seen[commit] = true
			if inTime(commit.committerDate()) {
				tips = append(tips, commit)
				break
			}
			// A pull request from a fork's branch of the same name was not on the shared one.
			if commit.IsMerge() && mergedBranch(commit.Subject) == branch && !strings.HasPrefix(commit.Subject, "Merge pull request") {
				starts = append(starts, commit.parents[1])
			}
		}
	}
	slices.SortStableFunc(tips, func(a, b *Commit) int { return cmp.Compare(b.Committed, a.Committed) })
	return tips
}

func (c *Commit) firstParent() *Commit {
	if len(c.parents) == 0 {
		return nil
	}
	return c.parents[0]
}

// nameBranches works out on which branch each commit was made, from the
// subjects of merges and from the branches that still exist.
func (g *graph) nameBranches(refs *Refs) {
	named := make(map[*Commit]bool, len(g.commits))
	name := func(commit *Commit, branch string) {
		for ; commit != nil && !named[commit]; commit = commit.firstParent() {
			if named[commit] = true; branch != refs.Default.Name {
				commit.Branch = branch
			}
		}
	}
	name(g.byID[refs.Default.Commit], "")
	for _, commit := range g.commits {
		if commit.IsMerge() {
			name(commit.parents[1], mergedBranch(commit.Subject))
		}
	}
	branches := slices.Clone(refs.Branches)
	slices.SortStableFunc(branches, func(a, b Ref) int { return cmp.Compare(g.byID[a.Commit].Committed, g.byID[b.Commit].Committed) })
	for _, branch := range branches {
		name(g.byID[branch.Commit], secret.Mask(branch.Name))
	}
	// Unmerged work always needs a branch to be found on.
	for _, branch := range append([]Ref{refs.Default}, branches...) {
		shown := secret.Mask(branch.Name)
		ancestors(g.byID[branch.Commit], func(commit *Commit) bool {
			if commit.Merged || commit.heldBy != "" {
				return false
			}
			commit.heldBy = shown
			return true
		})
	}
}

// mergedBranch reads the branch from the subjects that git and the forges write.
func mergedBranch(subject string) string {
	if rest, ok := strings.CutPrefix(subject, "Merge pull request #"); ok {
		_, rest, _ = strings.Cut(rest, " from ")
		_, branch, _ := strings.Cut(rest, "/")
		return branch
	}
	if parts := strings.Split(subject, "'"); strings.HasPrefix(subject, "Merge ") && len(parts) >= 3 {
		return strings.TrimPrefix(strings.TrimPrefix(parts[1], "refs/remotes/"), "origin/")
	}
	return ""
}
