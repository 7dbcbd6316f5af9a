package graph

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"
	"time"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/git"
)

// View is the part of a graph that existed at the deadline.
type View struct {
	Graph *Graph
	// Paths has "" for each that no commit has any more.
	Paths   []string
	Commits []*Commit
	// Late holds the others.
	Late []*Commit
	// VersionCount is above the version of every change.
	VersionCount int32
	Head         *Commit
	// Delivered holds the heads of the other branches whose work counts as merged.
	Delivered []*Commit
	// Pulled holds where the default branch stood in other people's clones.
	Pulled []*Commit
	// Tips holds the ends of unmerged work, newest first.
	Tips []*Commit
}

// ViewAt returns the part of the graph that was in time. It also sets the
// fields of each commit that depend on the deadline.
func (g *Graph) ViewAt(repo *git.Repo, refs *Refs, inTime func(time.Time) bool) (View, error) {
	v := View{Graph: g, Paths: g.pathsInUse(), Head: g.deliver(refs.Default, inTime)}
	for _, branch := range refs.Delivered {
		if head := g.deliver(branch, inTime); head != nil {
			v.Delivered = append(v.Delivered, head)
		}
	}
	for _, branch := range append([]Ref{refs.Default}, refs.Delivered...) {
		for _, pulled := range pulledTips(g.byID[branch.Commit], branch.Name, inTime) {
			markMerged(pulled, true)
			if pulled.Pulled {
				v.Pulled = append(v.Pulled, pulled)
			}
		}
	}
	written := g.writtenInTime(inTime)
	for i, commit := range g.commits {
		hasHiddenParent := slices.ContainsFunc(commit.Parents, func(parent *Commit) bool { return !parent.visible })
		commit.visible = commit.Merged || commit.Starter || !hasHiddenParent && written[i]
		if commit.visible {
			commit.Index = len(v.Commits)
			v.Commits = append(v.Commits, commit)
			v.numberVersions(commit)
		} else {
			v.Late = append(v.Late, commit)
		}
	}
	markCopies(v.Commits)
	v.Tips = unmergedTips(v.Commits)
	g.nameBranches(refs)
	g.findTips(refs)
	return v, markSelfIgnored(repo, v, g.ignored)
}

func (v *View) numberVersions(commit *Commit) {
	for i := range commit.Changes {
		if file := &commit.Changes[i]; file.Identical {
			file.Version = file.sameAs.Version
		} else {
			file.Version = v.VersionCount
			v.VersionCount++
		}
	}
}

// pathsInUse keeps the files of a deleted branch, whose names stay in the cache, from bearing on what is excluded.
func (g *Graph) pathsInUse() []string {
	paths := make([]string, len(g.paths))
	for _, commit := range g.commits {
		for i := range commit.Changes {
			id := commit.Changes[i].Path
			paths[id] = g.paths[id]
		}
	}
	return paths
}

// deliver marks a branch as merged as far as it had come at the deadline, and returns that commit or nil.
func (g *Graph) deliver(branch Ref, inTime func(time.Time) bool) *Commit {
	head := g.byID[branch.Commit]
	for head != nil && !head.isCommittedInTime(inTime) {
		head = head.FirstParent()
	}
	if head != nil {
		markMerged(head, false)
	}
	return head
}

func markMerged(tip *Commit, pulled bool) {
	walkAncestors(tip, func(commit *Commit) bool {
		if commit.Merged {
			return false
		}
		commit.Merged = true
		commit.Pulled = pulled
		return true
	})
}

func unmergedTips(commits []*Commit) []*Commit {
	var tips []*Commit
	hasChild := make([]bool, len(commits))
	for _, commit := range slices.Backward(commits) {
		if !commit.Merged && !hasChild[commit.Index] {
			tips = append(tips, commit)
		}
		for _, parent := range commit.Parents {
			hasChild[parent.Index] = true
		}
	}
	return tips
}

// writtenInTime says which of the commits were written in time, or are older ones
// that those build on. Those can have a later date, from a zone further east.
func (g *Graph) writtenInTime(inTime func(time.Time) bool) []bool {
	for i, commit := range g.commits {
		commit.Index = i
	}
	written := make([]bool, len(g.commits))
	// newest holds when a commit's newest descendant in time was written.
	newest := make([]int64, len(g.commits))
	for i, commit := range slices.Backward(g.commits) {
		if inTime(commit.AuthorDate()) {
			newest[i] = max(newest[i], commit.Authored)
		}
		written[i] = commit.Authored <= newest[i]
		for _, parent := range commit.Parents {
			newest[parent.Index] = max(newest[parent.Index], newest[i])
		}
	}
	return written
}

// pulledTips returns the last commits in time behind late merges of the branch
// with itself, newest first.
//
// `git pull` makes the shared branch the second parent,
// so first parents lead into one person's clone and miss what the others pushed.
func pulledTips(tip *Commit, branch string, inTime func(time.Time) bool) (tips []*Commit) {
	seen := map[*Commit]bool{}
	for starts := []*Commit{tip}; len(starts) > 0; starts = starts[1:] {
		for commit := starts[0]; commit != nil && !seen[commit]; commit = commit.FirstParent() {
			seen[commit] = true
			if commit.isCommittedInTime(inTime) {
				tips = append(tips, commit)
				break
			}
			// A pull request from a fork's branch of the same name was not on the shared one.
			isPullRequest := strings.HasPrefix(commit.Subject, "Merge pull request")
			if commit.IsMerge() && mergedBranch(commit.Subject) == branch && !isPullRequest {
				starts = append(starts, commit.Parents[1])
			}
		}
	}
	slices.SortStableFunc(tips, func(a, b *Commit) int { return cmp.Compare(b.Committed, a.Committed) })
	return tips
}

// HeadTree is empty if there is no head.
func (v View) HeadTree() Tree {
	if v.Head == nil {
		return Tree{}
	}
	return v.Head.Files()
}

// Digest stands for all that a replay reads of the first so many commits. Their ids
// and the cache's key settle their edits, but for content that the repository lacked.
func (v View) Digest(commits int) [sha256.Size]byte {
	hash := sha256.New()
	_ = codec.Write(hash, func(c *codec.Codec) { // a hash cannot fail
		for _, commit := range v.Commits[:commits] {
			c.String(&commit.ID)
			c.Flag(&commit.Merged)
			c.Flag(&commit.SelfIgnored)
			codec.Number(c, &commit.firstCopy().Index)
			for i := range codec.List(c, &commit.Parents) {
				codec.Number(c, &commit.Parents[i].Index)
			}
			for i := range codec.List(c, &commit.Changes) {
				codec.Number(c, &commit.Changes[i].Path)
				codec.Number(c, &commit.Changes[i].Length)
				codec.Number(c, &commit.Changes[i].AddedLines)
			}
			codeMissing(c, commit, len(v.Paths))
		}
	})
	return [sha256.Size]byte(hash.Sum(nil))
}
