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
	// KeepLines keeps what History.Lines needs, which is most of the memory.
	KeepLines bool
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
	// Files holds the files of Head, by path.
	Files []File
	Work  []Work
	// Skipped holds every change to an excluded file, on any branch, oldest first.
	Skipped []Skipped
	// Additions accounts for every line that `git log --numstat -M` gives a commit, whatever its date.
	Additions []Addition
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
	// Excluded is the reason why the file earns no credit, or empty.
	Excluded string
	// Owners counts the lines that `git blame -w` gives to each commit.
	Owners map[*Commit]int
}

// Skipped is a file that a commit wrote and that earns no credit.
type Skipped struct {
	Commit       *Commit
	Path, Reason string
	Blob         string
	// Given says that the file came with a library, a handout or a tool's output.
	Given bool
}

// Read reads the history below refs.
func Read(ctx context.Context, repo *git.Repo, refs *Refs, options Options) (*History, error) {
	ignored, err := ignoredRevisions(repo, refs.Default.Commit)
	if err != nil {
		return nil, err
	}
	g, err := readGraph(ctx, repo, refs, ignored, options)
	if err != nil {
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
	countWork(h, replayCached(v, entryOf(checkpointKind, repo, ignored, options)), exclusions)
	g.addLate(h)
	h.OutsideRequests = g.outsideRequests
	if err := addBuiltSites(h, repo, refs, options); err != nil {
		return nil, err
	}
	g.findTips(refs)
	if !options.KeepLines {
		h.forgetLines()
	}
	return h, ctx.Err()
}

func (h *History) forgetLines() {
	h.counter = nil
	for _, commit := range h.graph.byID {
		commit.tree = tree{}
		for i := range commit.changes {
			commit.changes[i].diff, commit.changes[i].version = noDiff, nil
		}
	}
}

func damagedBranch(name string) report.Omission {
	return report.Omission{
		Subject: name,
		Reason:  "git cannot read this branch, so any work on it is left out; clone the repository again",
	}
}

// readGraph returns every commit below refs with its edits. It reads only those that the cache does not have.
func readGraph(ctx context.Context, repo *git.Repo, refs *Refs, ignored revisions, options Options) (*graph, error) {
	saved := entryOf(graphKind, repo, ignored, options)
	g := loadGraph(repo, saved)
	if err := g.extend(repo, refs); err != nil {
		return nil, err
	}
	r := &reader{ctx: ctx, repo: repo, graph: g, filter: options.Filter, ignored: ignored}
	if err := r.readNewCommits(); err != nil {
		return nil, err
	}
	counted, err := g.countWithGit(repo)
	if err != nil {
		return nil, err
	}
	if saved.store != nil && (g.isWorthSaving() || counted && r.newCommits == 0) {
		saved.put(g.encode())
	}
	return g, nil
}
