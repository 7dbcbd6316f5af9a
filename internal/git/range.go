package git

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// RangeSpec is a change as the user names it. At most one field is set; with
// none, it is the default branch's merge base against the working tree.
type RangeSpec struct {
	// Range is "A..B", "A...B" or "A".
	Range  string
	Commit string
	Staged bool
	// Since asks for what the current branch has gained since that time.
	Since time.Time
}

// IsDefault reports whether the user named no change.
func (s RangeSpec) IsDefault() bool {
	return s == RangeSpec{}
}

// Names that reports give to a head that is not a commit.
const (
	HeadIndex    = "index"
	HeadWorktree = "worktree"
)

// Range is a resolved change between two trees.
type Range struct {
	// Base is a commit id, or the empty tree before a first commit.
	Base string
	// Head is a commit id, or a scratch tree of the index or working tree.
	Head string
	// HeadName is how reports name the head: its id, HeadIndex or HeadWorktree.
	HeadName string
	// HeadCommit is the last commit in the change, or "" if there is none yet.
	HeadCommit string
	// Tip is the commit that A names (the parent, for one commit). It is ""
	// for a first commit and when the head is the index or the working tree.
	Tip string
	// Paths, if set, are the only part of the repository that the range covers.
	Paths *Paths
	// Label describes the range to people.
	Label string
}

// errShallowWithoutBase keeps a branch from being compared with itself.
var errShallowWithoutBase = errors.New("this shallow clone has no default branch to compare with; " +
	"fetch it and name it as the RANGE (in CI, set fetch-depth: 0 or GIT_DEPTH: 0), or use --staged or --commit")

// Short abbreviates an object id for display.
func Short(id string) string {
	return id[:min(len(id), 10)]
}

// IsID reports whether s is a whole object id.
func IsID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdef") == ""
}

// Range resolves spec.
func (r *Repo) Range(spec RangeSpec) (Range, error) {
	switch {
	case !spec.Since.IsZero():
		return r.SinceRange(spec.Since)
	case spec.Commit != "":
		return r.commitRange(spec.Commit)
	case spec.Range != "":
		return r.namedRange(spec.Range)
	case r.Bare:
		return Range{}, errors.New("a bare repository has no index or working tree; give a RANGE or --commit")
	}
	head, err := r.Resolve("HEAD")
	if err != nil && !errors.Is(err, ErrMissing) {
		return Range{}, err
	}
	span := Range{Base: cmp.Or(head, r.EmptyTree()), HeadCommit: head}
	if spec.Staged {
		span.HeadName = HeadIndex
		span.Label = "staged changes"
		span.Head, err = r.IndexTree()
		return span, err
	}
	span.HeadName = HeadWorktree
	span.Label = "working tree, with no commit yet"
	if head != "" {
		name, tip, fellBack, err := r.defaultBranch()
		if err != nil {
			return Range{}, err
		}
		if fellBack && r.Shallow {
			return Range{}, errShallowWithoutBase
		}
		if span.Base, err = r.mergeBase(name, tip, "HEAD", head); err != nil {
			return Range{}, err
		}
		span.Label = fmt.Sprintf("%s (%s) to the working tree", name, Short(span.Base))
	}
	span.Head, err = r.WorktreeTree()
	return span, err
}

func (r *Repo) commitRange(rev string) (Range, error) {
	id, err := r.Resolve(rev)
	if err != nil {
		return Range{}, err
	}
	commit, err := r.Commit(id)
	if err != nil {
		return Range{}, err
	}
	span := Range{Base: r.EmptyTree(), Head: id, HeadName: id, HeadCommit: id, Label: "commit " + Short(id)}
	if len(commit.Parents) == 0 {
		return span, nil
	}
	if len(commit.Parents) > 1 {
		span.Label = "merge " + Short(id) + " against its first parent"
	}
	span.Base = commit.Parents[0]
	span.Tip = commit.Parents[0]
	if r.Shallow {
		if _, err := r.Resolve(span.Base); err != nil {
			return Range{}, fmt.Errorf("this shallow clone lacks the parent of %s; %s", Short(id), Unshallow)
		}
	}
	return span, nil
}

func (r *Repo) namedRange(name string) (Range, error) {
	dots := "..."
	from, to, found := strings.Cut(name, dots)
	if !found && strings.Contains(name, "..") {
		dots = ".."
		from, to, _ = strings.Cut(name, dots)
	}
	from = cmp.Or(from, "HEAD")
	to = cmp.Or(to, "HEAD")
	tip, err := r.Resolve(from)
	if err != nil {
		return Range{}, err
	}
	head, err := r.Resolve(to)
	if err != nil {
		return Range{}, err
	}
	span := Range{Base: tip, Head: head, HeadName: head, HeadCommit: head, Tip: tip}
	if dots == "..." {
		if span.Base, err = r.mergeBase(from, tip, to, head); err != nil {
			return Range{}, err
		}
	}
	span.Label = Short(span.Base) + ".." + Short(head)
	if !strings.HasPrefix(span.Base, from) || !strings.HasPrefix(head, to) {
		span.Label = fmt.Sprintf("%s%s%s (%s)", from, dots, to, span.Label)
	}
	return span, nil
}
