// Package forge is the only package that talks to GitHub, GitLab or Slack. It
// knows comments and pull requests, and nothing of what they say.
package forge

import (
	"context"
	"errors"
)

// Failures that callers tell apart with errors.Is.
var (
	// ErrDenied is a token that is wrong, or that may not do this.
	ErrDenied = errors.New("permission denied")
	// ErrNotFound is also what a forge answers when the token may not look.
	ErrNotFound = errors.New("not found")
	// ErrRejected is a request whose content the forge will not take.
	ErrRejected = errors.New("rejected")
	// ErrUncertain is a request to create something that may have taken
	// effect. Look before sending it again.
	ErrUncertain = errors.New("no answer")
)

// PullRequest is a pull request, or in GitLab's words a merge request.
type PullRequest struct {
	Number int
	Title  string
	URL    string
	// BaseBranch is the branch to merge into, and Base a commit of it.
	BaseBranch, Base string
	Head             string
}

// Comment is one comment on a pull request.
type Comment struct {
	ID     int64
	Author string
	// Bot marks programs and the forge's own notices.
	Bot  bool
	Body string
	// Inline comments have a Path, and a Line unless that line is gone.
	Path string
	Line int
	// Answered says that an inline comment has replies.
	Answered bool

	thread string
}

// Inline is a new comment on an added line.
type Inline struct {
	Path, OldPath string
	Line          int
	Body          string
}

// Host is one pull request on one forge.
type Host interface {
	// MaxBody is the size of the longest comment, in bytes.
	MaxBody() int
	// Self is the name under which the token's comments appear.
	Self(ctx context.Context) (string, error)
	PullRequest(ctx context.Context) (PullRequest, error)
	// Comments lists the comments that can be edited, inline ones included.
	Comments(ctx context.Context) ([]Comment, error)
	// Reviews lists what reviewers wrote apart from Comments.
	Reviews(ctx context.Context) ([]Comment, error)
	Create(ctx context.Context, body string) error
	// CreateInline comments on lines of the commit head. A line that the forge
	// does not take costs only its own comment; those are counted in refused.
	CreateInline(ctx context.Context, head string, comments []Inline) (refused int, err error)
	Update(ctx context.Context, comment Comment, body string) error
	Delete(ctx context.Context, comment Comment) error
	// SetResolved folds or reopens an inline comment's thread, where the forge's
	// REST interface can.
	SetResolved(ctx context.Context, comment Comment, resolved bool) error
}

// createEach sends inline comments one at a time, passing over those refused.
func createEach(comments []Inline, create func(Inline) error) (refused int, err error) {
	for _, comment := range comments {
		if err := create(comment); errors.Is(err, ErrRejected) {
			refused++
		} else if err != nil {
			return refused, err
		}
	}
	return refused, nil
}

// unlessGone takes a comment that somebody has deleted already as success.
func unlessGone(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
