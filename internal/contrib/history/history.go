// Package history reads a repository's commits once and says what became of
// every line that was ever written, and who the people behind them are.
//
// It works in two stages. Reading turns each commit into edits; the result
// depends on the commit alone, so it is cached. Replaying applies the edits in
// memory, and is cheap enough to be repeated for every report.
package history

import (
	"context"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib/history/filefilter"
	"example.com/recount/internal/contrib/identity"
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
	// Files holds the files of Head, by path.
	Files []File
	Work  []Work
	// Skipped holds every change to an excluded file, on any branch, oldest first.
	Skipped []Skipped
	Mailmap []byte
	// Gaps says what cannot be known, because the repository lacks it.
	Gaps []report.Omission
	// Notes holds the decisions about .gitattributes that somebody should check.
	Notes   []report.Omission
	Carried []SquashLink

	graph *graph
}

// SquashLink is code that a merged commit brought in, and that is credited to an
// earlier commit which was never merged, as after a squash.
type SquashLink struct {
	From, By *Commit
	// Branch holds From.
	Branch string
	Lines  int
}

// Commit is one commit.
type Commit struct {
	ID        string
	Author    identity.Signature
	CoAuthors []identity.Signature
	// Authored and Committed are Unix times.
	Authored, Committed int64
	// Subject has its secrets masked.
	Subject string

	// Index is the commit's place in History.Commits.
	Index int
	// Merged is true for Head and its ancestors, and for Pulled commits.
	Merged bool
	// Pulled commits were on the default branch in time, but are no ancestors of
	// Head: a later `git pull` merge put them behind its second parent.
	Pulled  bool
	Starter bool
	// LaterCoAuthors were named when the author committed the same lines again,
	// which is how a forgotten Co-authored-by line gets mended after a push.
	LaterCoAuthors []identity.Signature
	// Branch is the topic branch that it was made on, where that is known.
	Branch string

	// authorZone and committerZone are in seconds east of UTC.
	authorZone, committerZone int32

	parentIDs []string
	parents   []*Commit
	// changes are against the first parent.
	changes []change
	tree    tree
	// unread is true until the changes have their edits.
	unread bool
	// boundary marks where a shallow clone was cut off.
	boundary bool
	visible  bool
	// disowned is true if the author listed the commit in .git-blame-ignore-revs.
	disowned bool
	// heldBy is a branch that holds an unmerged commit.
	heldBy string
}

// AuthorDate returns when the commit was written, in the zone that it bears.
func (c *Commit) AuthorDate() time.Time {
	return time.Unix(c.Authored, 0).In(time.FixedZone("", int(c.authorZone)))
}

func (c *Commit) committerDate() time.Time {
	return time.Unix(c.Committed, 0).In(time.FixedZone("", int(c.committerZone)))
}

// IsMerge reports whether the commit has several parents.
func (c *Commit) IsMerge() bool {
	return len(c.parentIDs) > 1
}

// MergedIn returns the tip of the branch that a merge brought in.
func (c *Commit) MergedIn() *Commit {
	return c.parents[1]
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
}

// Class is what a line holds.
type Class uint8

// The classes of line.
const (
	Blank Class = iota
	Comment
	Docs
	Logic
	Markup
	Style
)

// IsCode reports whether lines of this class earn credit.
func (c Class) IsCode() bool {
	return c >= Logic
}

// Fate is what became of written lines.
type Fate uint8

// The fates. From Scaffolding on, the lines were no new work to begin with.
const (
	// Surviving lines are on the default branch.
	Surviving Fate = iota
	// Unmerged lines are at the tip of another branch, and were never merged.
	Unmerged
	// Removed lines were merged, and later taken out.
	Removed
	// Abandoned lines were taken out before they were ever merged.
	Abandoned

	Scaffolding
	Reformatted
	Moved
	Copied
	// Repeated lines came again through a squash, rebase, cherry-pick or revert.
	Repeated
	// Generated lines were in the file while it was still excluded.
	Generated
	// Literal lines are rows of data.
	Literal
	// Unknown lines are older than the repository can show.
	Unknown
)

// Work is the lines of one commit, in one file, that share a class and a fate.
// However often a line was moved or repeated, it is in one Work up to Abandoned.
type Work struct {
	// Commit wrote the lines.
	Commit *Commit
	// Path is where they are, or last were.
	Path  string
	Class Class
	Fate  Fate
	Lines int
	// RemovedBy is set for Removed and Abandoned lines, where it is known.
	RemovedBy *Commit
	// Branch holds Unmerged lines.
	Branch string
	// Blob holds the lines, at the places At (from 0). They are set up to Abandoned.
	Blob string
	At   []int32
}

// Read reads the history below refs.
func Read(ctx context.Context, repo *git.Repo, refs *Refs, options Options) (*History, error) {
	ignored, err := ignoredRevisions(repo, refs.Default.Commit)
	if err != nil {
		return nil, err
	}
	key := cache.Key(BuildKey(), repo.GitDir, options.Filter.Key(), ignored.key())
	g := loadGraph(options.Cache, key, repo.Shallow)
	if err := g.extend(repo, refs); err != nil {
		return nil, err
	}
	reading := &reader{ctx: ctx, repo: repo, graph: g, filter: options.Filter, ignored: ignored}
	if err := reading.readNewCommits(); err != nil {
		return nil, err
	}
	// What is missing today may be fetched tomorrow.
	if reading.newCommits > 0 && len(reading.gaps) == 0 && options.Cache != nil {
		options.Cache.Put(storeKind, key, g.encode())
	}

	h := &History{Gaps: reading.gaps, graph: g}
	for _, name := range refs.Damaged {
		h.Gaps = append(h.Gaps, report.Omission{
			Subject: name, Reason: "git cannot read this branch, so any work on it is left out; clone the repository again",
		})
	}
	if h.Mailmap, err = optionalFile(repo, refs.Default.Commit, ".mailmap"); err != nil {
		return nil, err
	}
	view := g.viewAt(refs, options.inTime)
	h.Commits, h.Head = view.commits, view.head
	var late []string
	if late, h.Notes, err = lateExclusions(repo, g, view, options.Filter); err != nil {
		return nil, err
	}
	if err := markDisowned(repo, g, view, ignored); err != nil {
		return nil, err
	}
	replay(g, view).settle(h, view, late)
	publishing, err := publishingCommits(repo, refs, options.inTime)
	if err != nil {
		return nil, err
	}
	for _, commit := range publishing {
		commit.Index, h.Commits = len(h.Commits), append(h.Commits, commit)
	}
	return h, ctx.Err()
}
