package graph

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
	"slices"
)

// order sorts the reachable commits so that parents come first and, beyond
// that, whoever wrote a line first is replayed first.
func (g *Graph) order(refs *Refs) error {
	queue := &commitQueue{onDefault: make([]bool, len(g.commits)), readyAt: make([]int, len(g.commits))}
	reached := make([]bool, len(g.commits))
	pendingParents := make([]int, len(g.commits))
	children := make([][]*Commit, len(g.commits))
	for i, tip := range refs.Tips() {
		if g.byID[tip] == nil {
			return missingCommit(tip)
		}
		walkAncestors(g.byID[tip], func(commit *Commit) bool {
			if reached[commit.Index] {
				return false
			}
			reached[commit.Index] = true
			queue.onDefault[commit.Index] = i <= len(refs.Delivered)
			pendingParents[commit.Index] = len(commit.Parents)
			for _, parent := range commit.Parents {
				children[parent.Index] = append(children[parent.Index], commit)
			}
			if len(commit.Parents) == 0 {
				queue.commits = append(queue.commits, commit)
			}
			return true
		})
	}
	g.markStarter(refs.Starter)

	g.commits = g.commits[:0]
	heap.Init(queue)
	for queue.Len() > 0 {
		commit := heap.Pop(queue).(*Commit)
		g.commits = append(g.commits, commit)
		for _, child := range children[commit.Index] {
			pendingParents[child.Index]--
			if pendingParents[child.Index] == 0 {
				queue.readyAt[child.Index] = len(g.commits)
				heap.Push(queue, child)
			}
		}
	}
	return nil
}

func (g *Graph) linkParents() error {
	for i, commit := range g.commits {
		commit.Index = i
		for _, id := range commit.parentIDs {
			if g.byID[id] == nil {
				return missingCommit(id)
			}
			commit.Parents = append(commit.Parents, g.byID[id])
		}
	}
	return nil
}

func missingCommit(id string) error {
	return fmt.Errorf("commit %s is missing; fetch or clone the repository again", id)
}

func (g *Graph) markStarter(tips []string) {
	for _, tip := range tips {
		walkAncestors(g.byID[tip], func(commit *Commit) bool {
			if commit.Starter {
				return false
			}
			commit.Starter = true
			return true
		})
	}
}

// commitQueue yields starter code first, then the oldest commit. Of two equally
// old ones, that on the default branch comes second: it is more likely the squash or the rebase.
type commitQueue struct {
	commits   []*Commit
	onDefault []bool
	// readyAt is how many commits had been yielded when the last of a commit's parents was.
	readyAt []int
}

// date is when a commit is taken to have been written. Dates are easy to fake, so
// an unmerged commit goes by the later of its two, and comes last if it claims to
// be older than its parent.
func (q *commitQueue) date(commit *Commit) int64 {
	switch {
	case q.onDefault[commit.Index]:
		return commit.Authored
	case commit.IsBackdated():
		return math.MaxInt64
	}
	return max(commit.Authored, commit.Committed)
}

// IsBackdated reports whether a commit claims to be over a day older than a parent.
func (c *Commit) IsBackdated() bool {
	const clockError = 24 * 60 * 60
	return slices.ContainsFunc(c.Parents, func(parent *Commit) bool { return c.Committed+clockError < parent.Committed })
}

func (q *commitQueue) Less(i, j int) bool {
	a, b := q.commits[i], q.commits[j]
	if a.Starter != b.Starter {
		return a.Starter
	}
	if order := cmp.Or(cmp.Compare(q.date(a), q.date(b)), cmp.Compare(a.Committed, b.Committed)); order != 0 {
		return order < 0
	}
	if q.onDefault[a.Index] != q.onDefault[b.Index] {
		return q.onDefault[b.Index]
	}
	// Of two copies of a history, the one that began first stays ahead.
	return cmp.Or(cmp.Compare(q.readyAt[a.Index], q.readyAt[b.Index]), cmp.Compare(a.ID, b.ID)) < 0
}

func (q *commitQueue) Len() int      { return len(q.commits) }
func (q *commitQueue) Swap(i, j int) { q.commits[i], q.commits[j] = q.commits[j], q.commits[i] }
func (q *commitQueue) Push(x any)    { q.commits = append(q.commits, x.(*Commit)) }

func (q *commitQueue) Pop() any {
	last := q.commits[len(q.commits)-1]
	q.commits = q.commits[:len(q.commits)-1]
	return last
}
