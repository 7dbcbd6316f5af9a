// Package history reads a repository's commits once and says what became of
// every line that was ever written.
//
// It works in two stages. Reading (read.go, with package linediff) turns each
// commit into edits; the result depends on the commit alone, so it is cached.
// Replaying (replay.go, with package provenance) applies the edits in memory,
// and goes on from a checkpoint (resume.go) where it can.
package history

import (
	"context"
	"errors"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/filefilter"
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
	// Commits holds those of every branch, parents first.
	Commits []*Commit
	// Head is nil when the default branch has no commit that early.
	Head *Commit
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
	Late    []*Commit
	Mailmap []byte
	// Gaps says what cannot be known, because the repository lacks it.
	Gaps []report.Omission
	// Notes holds the decisions about .gitattributes that somebody should check.
	Notes       []report.Omission
	SquashLinks []SquashLink
	// OutsideRequests holds the pull requests that were left out as not the team's.
	OutsideRequests []git.Request

	reasons []string
	blobs   []string
	places  []int32
	graph   *graph
	counter *counter
}

// SquashLink is code that a merged commit brought in, and that is credited to an
// earlier commit which was never merged, as after a squash.
type SquashLink struct {
	From, By *Commit
	// Branch holds From.
	Branch string
	Lines  int
}

// File is a file of the default branch.
type File struct {
	Path, Blob string
	ID         PathID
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
	Commit       *Commit
	Path         PathID
	Reason, Blob string
	// Given says that the file came with a library, a handout or a tool's output.
	Given bool
}

// Read reads the history below refs.
func Read(ctx context.Context, repo *git.Repo, refs *Refs, options Options) (*History, error) {
	ignored, err := ignoredRevisions(repo, refs.Default.Commit)
	if err != nil {
		return nil, err
	}
	g := loadGraph(repo, entryOf(graphKind, repo, ignored, options))
	h, err := readWith(ctx, g, repo, refs, ignored, options)
	if errors.Is(err, errEditsLost) {
		return readWith(ctx, newGraph(), repo, refs, ignored, options)
	}
	return h, err
}

// readWith reads from git only the commits that the graph lacks.
func readWith(
	ctx context.Context, g *graph, repo *git.Repo, refs *Refs, ignored revisions, options Options,
) (*History, error) {
	if err := g.read(ctx, repo, refs, ignored, options.Filter); err != nil {
		return nil, err
	}
	gaps := g.gaps(repo.Shallow)
	for _, name := range refs.Damaged {
		gaps = append(gaps, damagedBranch(name))
	}
	for _, request := range g.missingRequests {
		gaps = append(gaps, damagedBranch(request.Ref))
	}
	mailmap, err := optionalFile(repo, refs.Default.Commit, ".mailmap")
	if err != nil {
		return nil, err
	}

	v := g.viewAt(refs, options.inTime)
	exclusions, notes, err := contextExclusions(repo, v, options.Filter)
	if err != nil {
		return nil, err
	}
	if err := markSelfIgnored(repo, v, ignored); err != nil {
		return nil, err
	}
	h := &History{Commits: v.commits, Head: v.head, Mailmap: mailmap, Gaps: gaps, Notes: notes, graph: g}
	replay, err := replayCached(v, entryOf(checkpointKind, repo, ignored, options))
	if err != nil {
		return nil, err
	}
	replay.table.Finish()
	g.save(entryOf(graphKind, repo, ignored, options))
	replay.finish()
	countWork(h, replay, exclusions)
	g.addLate(h)
	h.OutsideRequests = g.outsideRequests
	if err := addBuiltSites(h, repo, refs, options); err != nil {
		return nil, err
	}
	g.findTips(refs)
	return h, ctx.Err()
}

// Release frees what only Lines, Moves and CommitsChanging need, which is most of the memory.
func (h *History) Release() {
	h.counter = nil
	for _, commit := range h.graph.byID {
		commit.tree, commit.changes = nil, nil
	}
}

func damagedBranch(name string) report.Omission {
	return report.Omission{
		Subject: name,
		Reason:  "git cannot read this branch, so any work on it is left out; clone the repository again",
	}
}

// read adds the commits below refs that the graph lacks, with their edits.
func (g *graph) read(
	ctx context.Context, repo *git.Repo, refs *Refs, ignored revisions, filter filefilter.Filter,
) error {
	if err := g.extend(repo, refs); err != nil {
		return err
	}
	r := &reader{ctx: ctx, repo: repo, graph: g, filter: filter, ignored: ignored}
	if err := r.readNewCommits(); err != nil {
		return err
	}
	g.outlineNewCommits()
	var err error
	g.recounted, err = g.countWithGit(repo)
	return err
}
