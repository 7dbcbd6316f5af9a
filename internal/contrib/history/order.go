package history

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
)

// order sorts the reachable commits so that parents come first and, beyond
// that, whoever wrote a line first is replayed first.
func (g *graph) order(refs *Refs) error {
	for i, commit := range g.commits {
		commit.Index = i
		for _, id := range commit.parentIDs {
			if g.byID[id] == nil {
				return fmt.Errorf("commit %s is missing; fetch or clone the repository again", id)
			}
			commit.parents = append(commit.parents, g.byID[id])
		}
	}
	queue := &commitQueue{onDefault: make([]bool, len(g.commits))}
	reached, waiting := make([]bool, len(g.commits)), make([]int, len(g.commits))
	children := make([][]*Commit, len(g.commits))
	for i, tip := range refs.tips() {
		if g.byID[tip] == nil {
			return fmt.Errorf("commit %s is missing; fetch or clone the repository again", tip)
		}
		ancestors(g.byID[tip], func(commit *Commit) bool {
			if reached[commit.Index] {
				return false
			}
			reached[commit.Index], queue.onDefault[commit.Index], waiting[commit.Index] = true, i == 0, len(commit.parents)
			for _, parent := range commit.parents {
				children[parent.Index] = append(children[parent.Index], commit)
			}
			if len(commit.parents) == 0 {
				queue.commits = append(queue.commits, commit)
			}
			return true
		})
	}
	for _, tip := range refs.Starter {
		ancestors(g.byID[tip], func(commit *Commit) bool {
			first := !commit.Starter
			commit.Starter = true
			return first
		})
	}
	g.commits = g.commits[:0]
	for heap.Init(queue); queue.Len() > 0; {
		commit := heap.Pop(queue).(*Commit)
		g.commits = append(g.commits, commit)
		for _, child := range children[commit.Index] {
			if waiting[child.Index]--; waiting[child.Index] == 0 {
				heap.Push(queue, child)
			}
		}
	}
	return nil
}

// commitQueue yields starter code first, then the oldest commit. Of two equally
// old ones, that on the default branch is more likely the squash or the rebase.
type commitQueue struct {
	commits   []*Commit
	onDefault []bool
}

// date is when a commit is taken to have been written. One that was never merged
// gets no head start from an author date, which a single option sets, and none
// at all from dates that its parent proves false.
func (q *commitQueue) date(commit *Commit) int64 {
	const clockError = 24 * 60 * 60
	if q.onDefault[commit.Index] {
		return commit.Authored
	}
	for _, parent := range commit.parents {
		if commit.Committed+clockError < parent.Committed {
			return math.MaxInt64
		}
	}
	return max(commit.Authored, commit.Committed)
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
	return a.ID < b.ID
}

func (q *commitQueue) Len() int      { return len(q.commits) }
func (q *commitQueue) Swap(i, j int) { q.commits[i], q.commits[j] = q.commits[j], q.commits[i] }
func (q *commitQueue) Push(x any)    { q.commits = append(q.commits, x.(*Commit)) }

func (q *commitQueue) Pop() any {
	last := q.commits[len(q.commits)-1]
	q.commits = q.commits[:len(q.commits)-1]
	return last
}
