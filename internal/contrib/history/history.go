// Package history says what became of every line that was ever written in a repository.
//
// Package graph turns each commit into edits. Replaying (replay.go, with package provenance) applies
// them in memory, and goes on from a checkpoint (resume.go) where it can. Counting (count.go) then
// gives each line its fate.
package history

import (
	"context"
	"errors"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/history/graph"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report"
)

// Options says how a history is read.
type Options struct {
	// Late reports whether a commit's date, given in the commit's own zone, is
	// after the deadline. It is nil if there is none.
	Late   func(time.Time) bool
	Filter filefilter.Filter
	Cache  *cache.Store
}

func (o Options) inTime(date time.Time) bool {
	return o.Late == nil || !o.Late(date)
}

// History is a repository as it stood at the deadline.
type History struct {
	// Graph holds all commits, whatever their dates.
	Graph *graph.Graph
	// Commits holds those of every branch, parents first.
	Commits []*graph.Commit
	// Head is nil when the default branch has no commit that early.
	Head *graph.Commit
	// Paths holds the paths of all commits as valid UTF-8, by PathID. Some are empty.
	Paths []string
	// Files holds the files of Head, by path.
	Files []File
	Work  []Work
	// Skipped holds every change to an excluded file, on any branch, oldest first.
	Skipped []Skipped
	// HasUncountedFiles says that git could not count some file's lines, for lack of its content.
	HasUncountedFiles bool
	// Late holds the commits that came after the deadline, which Commits lacks.
	Late    []*graph.Commit
	Mailmap []byte
	// Gaps says what cannot be known, because the repository lacks it.
	Gaps []report.Omission
	// Notes holds the decisions about .gitattributes that somebody should check.
	Notes       []report.Omission
	SquashLinks []SquashLink

	// additions is parallel to Commits.
	additions     [][]Addition
	lateAdditions map[*graph.Commit][]Addition
	// reasons, blobs and places hold what an Addition or a Work refers to.
	reasons []string
	blobs   []string
	places  []int32

	counter *counter
}

// SquashLink is code that a merged commit brought in, and that is credited to an
// earlier commit which was never merged, as after a squash.
type SquashLink struct {
	From, By *graph.Commit
	// Branch holds From.
	Branch string
	Lines  int
}

// File is a file of the default branch.
type File struct {
	Path, Blob string
	ID         graph.PathID
	// Excluded is the reason why the file earns no credit, or empty.
	Excluded string
	Owners   []Owner
}

// Owner is a commit, and the lines of a file that `git blame -w` gives it.
type Owner struct {
	Commit CommitIndex
	Lines  int32
}

// Skipped is a file that a commit wrote and that earns no credit.
type Skipped struct {
	Commit       *graph.Commit
	Path         graph.PathID
	Reason, Blob string
	// Given says that the file came with a library, a handout or a tool's output.
	Given bool
}

// Read reads the history below refs.
func Read(ctx context.Context, repo *git.Repo, refs *graph.Refs, options Options) (*History, error) {
	from := graph.Options{Filter: options.Filter, Cache: options.Cache}
	h, err := readWith(ctx, repo, refs, options, from)
	if errors.Is(err, graph.ErrEditsLost) {
		from.Afresh = true
		return readWith(ctx, repo, refs, options, from)
	}
	return h, err
}

func readWith(
	ctx context.Context, repo *git.Repo, refs *graph.Refs, options Options, from graph.Options,
) (*History, error) {
	g, err := graph.Read(ctx, repo, refs, from)
	if err != nil {
		return nil, err
	}
	mailmap, err := graph.OptionalFile(repo, refs.Default.Commit, ".mailmap")
	if err != nil {
		return nil, err
	}
	v, err := g.ViewAt(repo, refs, options.inTime)
	if err != nil {
		return nil, err
	}
	exclusions, notes, err := contextExclusions(repo, v, options.Filter)
	if err != nil {
		return nil, err
	}
	h := &History{
		Graph: g, Commits: v.Commits, Head: v.Head, Mailmap: mailmap, Gaps: g.Gaps(repo.Shallow, refs), Notes: notes,
	}
	replay, err := replayCached(v, g.Entry(checkpointKind))
	if err != nil {
		return nil, err
	}
	replay.table.Finish()
	g.Save()
	replay.finish()
	countWork(h, replay, exclusions)
	for _, commit := range v.Late {
		h.addLate(commit, h.additionsAfterDeadline(commit))
	}
	if err := addBuiltSites(h, repo, refs, options); err != nil {
		return nil, err
	}
	return h, ctx.Err()
}

// Release frees what only Lines and the methods of Graph need, which is most of the memory.
func (h *History) Release() {
	h.counter = nil
	h.Graph.ForgetChanges()
}
