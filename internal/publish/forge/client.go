package forge

import (
	"context"
	"errors"
)

// Failures that callers tell apart with errors.Is.
var (
	// ErrDenied is a token that is wrong, or that lacks a permission.
	ErrDenied = errors.New("permission denied")
	// ErrNotFound is also what a forge answers when the token may not read a thing.
	ErrNotFound = errors.New("not found")
	// ErrRejected is a request whose content the forge refuses.
	ErrRejected = errors.New("rejected")
	// ErrUncertain is a POST that may or may not have taken effect. Check which
	// before sending it again.
	ErrUncertain = errors.New("no answer")
)

// PullRequest is a pull request, or in GitLab's words a merge request.
type PullRequest struct {
	Number      int
	Title       string
	Description string
	// DescriptionIsCut is true if a job's environment holds only its start.
	DescriptionIsCut bool
	Labels           []string
	URL              string
	// BaseBranch is the branch to merge into, and Base a commit of it.
	BaseBranch string
	Base       string
	Head       string
}

// Comment is one comment on a pull request.
type Comment struct {
	ID     int64
	Author string
	// Bot marks a comment that a program wrote.
	Bot  bool
	Body string
	// Inline comments have a Path, and a Line unless that line is gone.
	Path       string
	Line       int
	HasReplies bool

	// thread is the id of its thread, on a forge that needs one to edit it.
	thread string
}

// Inline is a new comment on an added line.
type Inline struct {
	Path string
	// OldPath is the file's name before a rename, or "".
	OldPath string
	Line    int
	Body    string
}

// Client reads and comments on one pull request. It is not safe for concurrent
// use: the forges ask for one request at a time.
type Client interface {
	// Self is the name under which the token's comments appear.
	Self(ctx context.Context) (string, error)
	PullRequest(ctx context.Context) (PullRequest, error)
	// Comments lists the comments that can be edited, inline ones included.
	Comments(ctx context.Context) ([]Comment, error)
	// Reviews lists what reviewers wrote apart from Comments.
	Reviews(ctx context.Context) ([]Comment, error)
	Create(ctx context.Context, body string) error
	// CreateInline comments on lines of the commit head. If the forge refuses a
	// line, that comment is counted in refused and the others are still made.
	CreateInline(ctx context.Context, head string, comments []Inline) (refused int, err error)
	Update(ctx context.Context, comment Comment, body string) error
	// Delete succeeds for a comment that is gone already.
	Delete(ctx context.Context, comment Comment) error
	// SetResolved resolves or reopens an inline comment's thread, if the forge's
	// REST API can.
	SetResolved(ctx context.Context, comment Comment, resolved bool) error
}

// BranchFinder is a Client whose forge has jobs that know only their Job.Branch.
type BranchFinder interface {
	// FindOpen points the client at the open pull request from that branch, and
	// reports whether there is one. A branch can be proposed to several bases, so
	// the one whose newest commit is head is preferred.
	FindOpen(ctx context.Context, branch, head string) (bool, error)
}

// createEach sends inline comments one at a time, and counts those refused.
func createEach(comments []Inline, create func(Inline) error) (refused int, err error) {
	for _, comment := range comments {
		err := create(comment)
		if errors.Is(err, ErrRejected) {
			refused++
		} else if err != nil {
			return refused, err
		}
	}
	return refused, nil
}

func ignoreNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
