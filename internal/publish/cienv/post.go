package cienv

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/text"
)

var errSuperseded = errors.New("the pull request has a newer commit, whose run will post")

// Preview is what each target would get. With no target, it is the comment.
func Preview(post *publish.Post, to Targets) string {
	if to == (Targets{}) {
		to.Forge = forge.All[0]
	}
	var parts []string
	if to.Forge != nil {
		parts = append(parts, post.Comment(to.Forge.MaxBody))
	}
	if to.Slack {
		message := post.Slack(forge.PullRequest{})
		parts = append(parts, text.Printable(message.Title+"\n\n"+strings.Join(message.Sections, "\n\n"))+"\n")
	}
	return strings.Join(parts, "\n")
}

// Post sends a report to the run's targets, and tells the user what happened. It
// reports whether the run counts as complete.
func (r *Run) Post(ctx context.Context, post *publish.Post) bool {
	forgeOK := r.Targets.Forge == nil || r.postToForge(ctx, post)
	slackOK := !r.Targets.Slack || r.postToSlack(ctx, post)
	return forgeOK && slackOK
}

func (r *Run) postToForge(ctx context.Context, post *publish.Post) bool {
	if r.pull.NoPullRequest {
		r.env.Notef("Not posted: this run has no pull request to comment on")
		r.showInActions(post, true)
		return true
	}
	commented, err := r.comment(ctx, post)
	r.showInActions(post, err != nil && !commented)
	switch {
	case err == nil:
		return true
	case commented:
		r.env.Notef("recount: the comments on lines were not brought up to date: %v", err)
		return false
	}
	return r.reportFailure(err, r.pull.client == nil || errors.Is(err, forge.ErrDenied))
}

func (r *Run) postToSlack(ctx context.Context, post *publish.Post) bool {
	webhook := r.env.setting("SLACK_WEBHOOK_URL")
	if webhook == "" {
		return r.reportFailure(errors.New("no webhook is set: "+forge.SlackAdvice), true)
	}
	var pull forge.PullRequest
	if r.pull != nil {
		pull = r.pull.PullRequest
	}
	if err := forge.PostToSlack(ctx, forge.Options{URL: webhook, Wait: r.env.wait}, post.Slack(pull)); err != nil {
		return r.reportFailure(err, false)
	}
	r.env.Notef("Posted to Slack")
	return true
}

// reportFailure prints why a post failed, and reports whether the run still counts
// as complete. A fork's run does if all that it lacks is permission to post.
func (r *Run) reportFailure(err error, lacksPermission bool) (complete bool) {
	switch {
	case lacksPermission && r.excuseForkFromPosting():
		return true
	case errors.Is(err, forge.ErrUncertain):
		r.env.Notef("recount: the report may not have been posted: %v", err)
	default:
		r.env.Notef("recount: the report was not posted: %v", err)
	}
	return false
}

// comment updates the pull request. commented says whether the main comment is
// in place, which it can be even after an error.
func (r *Run) comment(ctx context.Context, post *publish.Post) (commented bool, err error) {
	current, err := r.pull.fetch(ctx)
	if err == nil && r.pull.Head != "" && current.Head != r.pull.Head {
		err = errSuperseded
	}
	if errors.Is(err, errSuperseded) || errors.Is(err, errClosed) {
		r.env.warnf("not posted: %v", err)
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if err := r.checkCoversPullRequest(post, current); err != nil {
		return false, err
	}
	outcome, err := publish.Send(ctx, post, publish.Destination{
		Client:  r.pull.client,
		MaxBody: r.pull.forge.MaxBody,
		Head:    current.Head,
		Changed: r.changedLines(post, current),
		Wait:    r.env.wait,
	})
	if outcome.Comment == "" {
		return false, err
	}
	message := fmt.Sprintf("Comment %s on %s", outcome.Comment, current.URL)
	if outcome.Added+outcome.Cleared > 0 {
		message += fmt.Sprintf("; on lines, %d added and %d cleared", outcome.Added, outcome.Cleared)
	}
	r.env.Notef("%s", message)
	if outcome.Unresolved > 0 {
		r.env.warnf("%s could not be resolved or reopened; that takes a token with the role Developer",
			text.Count(outcome.Unresolved, "thread"))
	}
	if outcome.Unplaced > 0 {
		r.env.Notef("%s got no comment on a line", text.Count(outcome.Unplaced, "finding"))
	}
	return true, err
}

// checkCoversPullRequest refuses a report that must not replace the pull request's
// comments, because it is about another commit or only a part of the change.
func (r *Run) checkCoversPullRequest(post *publish.Post, current forge.PullRequest) error {
	// With no clone, as in a trusted job, only the ids can be compared.
	repo, err := r.env.Repo()
	hasClone := err == nil
	if post.AboutCommit() && post.Head != current.Head {
		// A later commit is allowed, since CI may run on a trial merge of the head.
		if !hasClone || !isAncestor(repo, current.Head, post.Head) {
			return fmt.Errorf("it is about %s, but the pull request is at %s; make a report of that commit",
				git.Short(post.Head), git.Short(current.Head))
		}
	}
	if post.Command != "check" {
		return nil
	}
	const remedy = "leave out the range, and the pull request's is used"
	if post.Head == git.HeadWorktree || post.Head == git.HeadIndex {
		return errors.New("it is about work that is not committed; " + remedy)
	}
	// Findings from the earlier commits would count as old, and so as fixed.
	if hasClone && r.pull.addsCommit(repo, current, post.Base) {
		return fmt.Errorf("it starts at %s, so it covers only part of the pull request; %s", git.Short(post.Base), remedy)
	}
	return nil
}

// changedLines is nil where the commits are not at hand, as in a trusted job.
func (r *Run) changedLines(post *publish.Post, pull forge.PullRequest) *publish.ChangedLines {
	repo, err := r.env.Repo()
	if err != nil {
		return nil
	}
	span, err := repo.Range(git.RangeSpec{Range: pull.Base + "..." + pull.Head})
	if err != nil {
		return nil
	}
	changed, err := publish.ReadChangedLines(repo, span.Base, span.Head, post)
	if err != nil {
		return nil
	}
	return changed
}
