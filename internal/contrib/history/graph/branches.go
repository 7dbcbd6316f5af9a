package graph

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/secret"
)

// nameBranches works out on which branch each commit was made, from the
// subjects of merges and from the branches that still exist.
func (g *Graph) nameBranches(refs *Refs) {
	named := make(map[*Commit]bool, len(g.commits))
	name := func(commit *Commit, branch string) {
		for ; commit != nil && !named[commit]; commit = commit.FirstParent() {
			named[commit] = true
			if branch != refs.Default.Name {
				commit.Branch = branch
			}
		}
	}
	name(g.byID[refs.Default.Commit], "")
	for _, branch := range refs.Delivered {
		name(g.byID[branch.Commit], "")
	}
	for _, commit := range g.commits {
		if commit.IsMerge() {
			name(commit.Parents[1], mergedBranch(commit.Subject))
		}
	}
	branches := slices.Clone(refs.Branches)
	slices.SortStableFunc(branches, func(a, b Ref) int {
		return cmp.Compare(g.byID[a.Commit].Committed, g.byID[b.Commit].Committed)
	})
	for _, branch := range branches {
		name(g.byID[branch.Commit], secret.Mask(branch.Name))
	}
	// Unmerged work always needs a branch to be found on.
	for _, branch := range slices.Concat([]Ref{refs.Default}, refs.Delivered, branches, g.requestBranches()) {
		shown := secret.Mask(branch.Name)
		walkAncestors(g.byID[branch.Commit], func(commit *Commit) bool {
			if commit.Merged || commit.UnmergedOn != "" {
				return false
			}
			commit.UnmergedOn = shown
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
	parts := strings.Split(subject, "'")
	if strings.HasPrefix(subject, "Merge ") && len(parts) >= 3 {
		return strings.TrimPrefix(strings.TrimPrefix(parts[1], "refs/remotes/"), "origin/")
	}
	return ""
}

// findTips sets each commit's Tip.
func (g *Graph) findTips(refs *Refs) {
	mark := func(tip *Commit) {
		walkAncestors(tip, func(commit *Commit) bool {
			unmarked := commit.Tip == ""
			commit.Tip = cmp.Or(commit.Tip, tip.ID)
			return unmarked
		})
	}
	// Branches go before the heads of pull requests, which an ordinary clone lacks.
	for _, ref := range slices.Concat([]Ref{refs.Default}, refs.Branches) {
		if tip := g.byID[ref.Commit]; tip != nil {
			mark(tip)
		}
	}
	for _, commit := range slices.Backward(g.commits) {
		mark(commit)
	}
}
