package history

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// view is the part of a graph that existed at some time.
type view struct {
	commits []*Commit
	head    *Commit
	// tips holds the ends of unmerged work, newest first.
	tips []*Commit
}

func (g *graph) viewAt(refs *Refs, until time.Time) view {
	early := func(when int64) bool { return until.IsZero() || when < until.Unix() }
	var v view
	for v.head = g.byID[refs.Default.Commit]; v.head != nil && !early(v.head.Committed); {
		v.head = v.head.firstParent()
	}
	if v.head != nil {
		ancestors(v.head, func(commit *Commit) bool {
			first := !commit.Merged
			commit.Merged = true
			return first
		})
	}
	for _, commit := range g.commits {
		hidden := slices.ContainsFunc(commit.parents, func(parent *Commit) bool { return !parent.visible })
		if commit.visible = commit.Merged || commit.Starter || !hidden && early(commit.Authored); commit.visible {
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
		name(g.byID[branch.Commit], branch.Name)
	}
	// Unmerged work always needs a branch to be found on.
	for _, branch := range append([]Ref{refs.Default}, branches...) {
		ancestors(g.byID[branch.Commit], func(commit *Commit) bool {
			if commit.Merged || commit.heldBy != "" {
				return false
			}
			commit.heldBy = branch.Name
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
		return strings.TrimPrefix(parts[1], "origin/")
	}
	return ""
}
