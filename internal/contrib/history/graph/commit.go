package graph

import (
	"slices"
	"time"

	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/mention"
	"example.com/recount/internal/contrib/identity"
)

// Commit is one commit.
type Commit struct {
	ID        string
	Author    identity.Signature
	CoAuthors []identity.Signature
	// Authored and Committed are Unix times.
	Authored, Committed int64
	// Subject has its secrets masked.
	Subject string
	// Mentions holds what the message says of other authors. It moves no credit.
	Mentions []mention.Mention
	Parents  []*Commit
	// Changes are against the first parent.
	Changes []Change

	// Index is the commit's index in View.Commits, and then in History.Commits, which has -1 for a late one.
	Index int
	// Merged is true for the ancestors of Head and of other delivered branches, and for Pulled commits.
	Merged bool
	// Pulled commits were on the default branch in time, but are no ancestors of
	// Head: a later `git pull` merge put them behind its second parent.
	Pulled bool
	// Starter commits hold the code that the team was given.
	Starter bool
	// Boundary marks where a shallow clone was cut off.
	Boundary bool
	// SelfIgnored is true if the author listed the commit in .git-blame-ignore-revs.
	SelfIgnored bool
	// LaterCoAuthors were named when the author committed the same lines again,
	// which is how a forgotten Co-authored-by line gets fixed after a push.
	LaterCoAuthors []identity.Signature
	// CopyOf is the earlier commit that this one repeats after a rebase, a cherry-pick or a rewrite of the history.
	CopyOf *Commit
	// Branch is the topic branch that it was made on, where that is known.
	Branch string
	// UnmergedOn is a branch that holds an unmerged commit.
	UnmergedOn string
	// Tip is the id of a tip that was read and that reaches the commit: the default branch's, if it does.
	Tip string

	// authorZone and committerZone are in seconds east of UTC.
	authorZone, committerZone int32
	// parentIDs is set for a commit that was not in the cache.
	parentIDs []string
	// tree is made when Files is first called.
	tree    *Tree
	missing []missingBlob
	// unread is true for a commit that was not in the cache.
	unread bool
	// visible commits existed at the deadline.
	visible bool
}

// AuthorDate returns when the commit was written, in its own zone.
func (c *Commit) AuthorDate() time.Time {
	return time.Unix(c.Authored, 0).In(time.FixedZone("", int(c.authorZone)))
}

// isCommittedInTime reads the commit date in the committer's zone, and in those of the
// people whose work it is: a server commits in UTC, wherever they are.
func (c *Commit) isCommittedInTime(inTime func(time.Time) bool) bool {
	zones := []int32{c.committerZone, c.authorZone}
	if len(c.Parents) > 1 {
		zones = append(zones, c.MergedIn().authorZone)
	}
	return slices.ContainsFunc(zones, func(zone int32) bool {
		return inTime(time.Unix(c.Committed, 0).In(time.FixedZone("", int(zone))))
	})
}

// IsMerge reports whether the commit has several parents.
func (c *Commit) IsMerge() bool {
	return len(c.Parents) > 1
}

// MergedIn returns the tip of the branch that a merge brought in.
func (c *Commit) MergedIn() *Commit {
	return c.Parents[1]
}

// FirstParent returns nil for a first commit.
func (c *Commit) FirstParent() *Commit {
	if len(c.Parents) == 0 {
		return nil
	}
	return c.Parents[0]
}

// walkAncestors visits a commit and its ancestors, and goes no further wherever enter is false.
func walkAncestors(start *Commit, enter func(*Commit) bool) {
	stack := []*Commit{start}
	for len(stack) > 0 {
		commit := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if enter(commit) {
			stack = append(stack, commit.Parents...)
		}
	}
}

// Dropped returns the file that a change deletes, or overwrites with an excluded one.
func (c *Commit) Dropped(file *Change) *Change {
	stillCounts := file.Blob != "" && file.Excluded == ""
	if len(c.Parents) != 1 || stillCounts || file.Excluded == filefilter.Missing {
		return nil
	}
	return c.replaced(file)
}
