package publish

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/recount/internal/publish/forge"
)

const (
	maxSendAttempts = 3
	// settleTime lets a request that got no answer show its effect.
	settleTime = 2 * time.Second
)

// Destination is the pull request that a post goes to.
type Destination struct {
	Client forge.Client
	// MaxBody is the size of the forge's longest comment, in bytes.
	MaxBody int
	// Head is the pull request's newest commit. Inline comments are touched only
	// if the report is about that commit.
	Head string
	// Changed tells which lines were added. If it is nil, the forge decides.
	Changed *ChangedLines
	Wait    forge.WaitFunc
}

// Outcome says what Send changed.
type Outcome struct {
	// Comment is "created", "updated" or "unchanged", or empty if that failed.
	Comment string
	// Added and Cleared count inline comments. Unplaced counts the findings that
	// should have one and do not.
	Added, Cleared, Unplaced int
	// Unresolved counts the threads that the token may not resolve or reopen.
	Unresolved int
}

// Send makes the pull request show the post. It may be run any number of times:
// it reads the existing comments before it changes any.
func Send(ctx context.Context, post *Post, to Destination) (Outcome, error) {
	s := sender{Destination: to, post: post}
	for attempt := 1; ; attempt++ {
		err := s.reconcile(ctx)
		if err == nil && attempt > 1 {
			// The unanswered request may have taken effect late, and made a duplicate.
			err = s.reconcile(ctx)
		}
		if !errors.Is(err, forge.ErrUncertain) || attempt == maxSendAttempts {
			return s.outcome, err
		}
		if err := to.Wait(ctx, settleTime, ""); err != nil {
			return s.outcome, err
		}
	}
}

// sender is the state of one Send, across its attempts.
type sender struct {
	Destination
	post *Post
	// self is the author of our comments.
	self    string
	outcome Outcome
	// firstAction is what the first attempt did to the main comment. A retry that
	// finds the comment in place must still report it as created.
	firstAction string
}

// reconcile reads our comments, and changes them to match the post.
func (s *sender) reconcile(ctx context.Context) error {
	if s.self == "" {
		self, err := s.Client.Self(ctx)
		if err != nil {
			return err
		}
		s.self = self
	}
	all, err := s.Client.Comments(ctx)
	if err != nil {
		return err
	}
	var main, inline []forge.Comment
	for _, comment := range all {
		// Anybody can write our marker, so the author must match too.
		if !strings.EqualFold(comment.Author, s.self) {
			continue
		}
		if comment.Path != "" {
			inline = append(inline, comment)
		} else if strings.HasPrefix(comment.Body, s.post.marker()) {
			main = append(main, comment)
		}
	}
	if err := s.reconcileMain(ctx, main); err != nil {
		return err
	}
	if s.post.ruleRanFully == nil {
		return nil // a summary has no inline comments
	}
	return s.reconcileInline(ctx, inline)
}

// reconcileMain leaves exactly one comment that holds the report.
func (s *sender) reconcileMain(ctx context.Context, existing []forge.Comment) error {
	action, err := s.writeMain(ctx, existing)
	s.firstAction = cmp.Or(s.firstAction, action)
	if err != nil {
		return err
	}
	s.outcome.Comment = s.firstAction
	// Two runs at once can each create one.
	for _, duplicate := range existing[min(1, len(existing)):] {
		if err := s.Client.Delete(ctx, duplicate); err != nil {
			return err
		}
	}
	return nil
}

func (s *sender) writeMain(ctx context.Context, existing []forge.Comment) (action string, err error) {
	body := s.post.Comment(s.MaxBody)
	if len(existing) == 0 {
		return "created", s.Client.Create(ctx, body)
	}
	if sameText(existing[0].Body, body) {
		return "unchanged", nil
	}
	err = s.Client.Update(ctx, existing[0], body)
	if errors.Is(err, forge.ErrNotFound) { // deleted since we read it
		return "created", s.Client.Create(ctx, body)
	}
	return "updated", err
}

// sameText allows for the white space that a forge trims or converts.
func sameText(stored, written string) bool {
	return strings.TrimSpace(strings.ReplaceAll(stored, "\r\n", "\n")) == strings.TrimSpace(written)
}
