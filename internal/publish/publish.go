// Package publish turns reports into comments, and keeps a pull request's
// comments in step with the latest report.
package publish

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/recount/internal/publish/forge"
)

// markerPrefix opens every comment of ours, in every release.
const markerPrefix = "<!-- recount:"

const (
	maxSends = 3
	// settleTime lets a request that got no answer show its effect.
	settleTime = 2 * time.Second
)

// Post is a report made ready for a pull request or a channel.
type Post struct {
	// Command names the comment that the post replaces.
	Command string
	// Head is the commit that the report is about, if it names one.
	Head string
	// Base is where a check's range starts.
	Base string

	// markdown writes the comment in at most limit bytes.
	markdown func(limit int) string
	// slack holds the sections of the message.
	slack []string
	// notes are the findings that may go on a line, most severe first.
	notes []note
	// judged says whether a rule, given by its key, ran on all that it should.
	// Only then does a missing finding mean that it is mended. It is nil for a
	// report without findings.
	judged func(ruleKey string) bool
	// annotations are the findings as workflow commands.
	annotations string
}

// AboutCommit reports whether Head is a commit's id, and not the working tree or
// a diff from elsewhere.
func (p *Post) AboutCommit() bool { return isCommitID(p.Head) }

func (p *Post) marker() string { return markerPrefix + p.Command + " -->\n" }

// Comment is the post as one comment of at most limit bytes.
func (p *Post) Comment(limit int) string {
	return p.marker() + p.markdown(limit-len(p.marker()))
}

// Annotations are the workflow commands that show the findings without a comment.
func (p *Post) Annotations() string { return p.annotations }

// Slack is the post as a message. pull may be empty.
func (p *Post) Slack(pull forge.PullRequest) forge.SlackMessage {
	title := "recount " + p.Command
	if pull.Title != "" {
		title += ": " + pull.Title
	}
	return forge.SlackMessage{Title: title, Sections: p.slack, Link: pull.URL}
}

// Destination is where a post goes.
type Destination struct {
	Host forge.Host
	// Head is the pull request's newest commit. Comments on lines are touched
	// only if the report is about that commit.
	Head string
	// Changed tells which lines were added. If it is nil, the forge decides.
	Changed *ChangedLines
	// Wait is as in forge.Options.
	Wait func(ctx context.Context, d time.Duration, reason string) error
}

// Outcome says what Send changed.
type Outcome struct {
	// Comment is "created", "updated" or "unchanged", or empty if that failed.
	Comment string
	// Inline comments: new, cleared, and wanted but not placed.
	Added, Cleared, Unplaced int
}

// Send makes the pull request show the post. It may be run any number of times:
// it looks at what is there before each change.
func Send(ctx context.Context, post *Post, to Destination) (Outcome, error) {
	s := sending{Destination: to, post: post}
	for attempt := 1; ; attempt++ {
		err := s.reconcile(ctx)
		if err == nil && attempt > 1 {
			// The unanswered request may have landed late, beside its repeat.
			err = s.reconcile(ctx)
		}
		if !errors.Is(err, forge.ErrUncertain) || attempt == maxSends {
			return s.outcome, err
		}
		if err := to.Wait(ctx, settleTime, ""); err != nil {
			return s.outcome, err
		}
	}
}

type sending struct {
	Destination
	post    *Post
	self    string
	outcome Outcome
	// firstStep is what the comment needed before any retry.
	firstStep string
}

func (s *sending) reconcile(ctx context.Context) (err error) {
	if s.self == "" {
		if s.self, err = s.Host.Self(ctx); err != nil {
			return err
		}
	}
	all, err := s.Host.Comments(ctx)
	if err != nil {
		return err
	}
	var general, inline []forge.Comment
	for _, comment := range all {
		// Anybody can write our marker, so the author must match too.
		switch {
		case !strings.EqualFold(comment.Author, s.self):
		case comment.Path != "":
			inline = append(inline, comment)
		case strings.HasPrefix(comment.Body, strings.TrimSpace(s.post.marker())):
			general = append(general, comment)
		}
	}
	if err := s.reconcileComment(ctx, general); err != nil || s.post.judged == nil {
		return err
	}
	return s.reconcileNotes(ctx, inline)
}

func (s *sending) reconcileComment(ctx context.Context, existing []forge.Comment) (err error) {
	body, done := s.post.Comment(s.Host.MaxBody()), "unchanged"
	switch {
	case len(existing) == 0:
		done, err = "created", s.Host.Create(ctx, body)
	case !sameText(existing[0].Body, body):
		done, err = "updated", s.Host.Update(ctx, existing[0], body)
		if errors.Is(err, forge.ErrNotFound) { // deleted since we looked
			done, err = "created", s.Host.Create(ctx, body)
		}
	}
	if s.firstStep = cmp.Or(s.firstStep, done); err != nil {
		return err
	}
	s.outcome.Comment = s.firstStep
	// Two runs at once can each make one.
	for _, extra := range existing[min(1, len(existing)):] {
		if err := s.Host.Delete(ctx, extra); err != nil {
			return err
		}
	}
	return nil
}

// sameText allows for the white space that a forge trims or converts.
func sameText(stored, written string) bool {
	return strings.TrimSpace(strings.ReplaceAll(stored, "\r\n", "\n")) == strings.TrimSpace(written)
}
