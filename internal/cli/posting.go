package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/forge"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// postFlags are --post and --pr.
type postFlags struct {
	to     []string
	number int
	// forGate is set for check.
	forGate bool
}

func addPostFlags(cmd *cobra.Command, flags *postFlags) {
	flags.forGate = cmd.Name() == "check"
	cmd.Flags().StringSliceVar(&flags.to, "post", nil, "post the report to `github|gitlab|slack` (a forge and slack: repeat the flag)")
	cmd.Flags().IntVar(&flags.number, "pr", 0, "the pull request's `NUMBER`; in CI it comes from the environment")
	_ = cmd.RegisterFlagCompletionFunc("post", cobra.FixedCompletions([]string{toGitHub, toGitLab, toSlack}, cobra.ShellCompDirectiveNoFileComp))
}

// posting is a run's --post and --pr. Its methods do nothing on nil, which
// stands for a run with neither.
type posting struct {
	*app
	toForge, toSlack bool
	// pull is nil for a post to Slack that is about no pull request.
	pull *pullRequest
}

// openPost finds the pull request; call it before opening the model. If spec
// is not nil and names no change, it becomes the pull request's.
func (a *app) openPost(flags postFlags, spec *git.RangeSpec) (*posting, error) {
	if len(flags.to) == 0 && flags.number == 0 {
		return nil, nil
	}
	p, forgeName := &posting{app: a}, ""
	for _, name := range flags.to {
		switch name = strings.ToLower(strings.TrimSpace(name)); {
		case name == toSlack:
			p.toSlack = true
		case !slices.Contains([]string{toGitHub, toGitLab}, name):
			return nil, fmt.Errorf("--post %s: it must be one of github, gitlab, slack", name)
		case p.toForge && name != forgeName:
			return nil, errors.New("--post takes one of github and gitlab, not both")
		default:
			p.toForge, forgeName = true, name
		}
	}
	if flags.number < 0 {
		return nil, fmt.Errorf("--pr %d: a pull request's number is positive", flags.number)
	}
	if !p.toForge {
		forgeName = a.guessForge()
	}
	var err error
	if p.pull, err = a.findPullRequest(forgeName, flags.number); errors.Is(err, errNoPullRequest) && !p.toForge {
		return p, nil
	} else if err != nil {
		return nil, err
	}
	if p.pull.Restricted {
		a.dropUnusableModel()
	}
	needsRange := spec != nil && spec.IsDefault()
	if p.pull.needsForge() {
		// With a range at hand, the report is printed before the post fails.
		if err := p.pull.complete(a.ctx); err != nil && needsRange {
			return nil, err
		}
	}
	if !needsRange {
		return p, nil
	}
	repo, err := a.repo()
	if err != nil {
		return nil, err
	}
	spec.Range, err = p.pull.localRange(repo, flags.forGate)
	return p, err
}

// dropUnusableModel lets a fork's run, which gets no key, go on without a model.
func (a *app) dropUnusableModel() {
	chosen, err := llm.LoadSettings(a.setting)
	if err == nil && chosen.Provider != "" {
		err = chosen.CheckKey()
	}
	if err == nil || a.noModel || a.modelWithheld {
		return
	}
	a.modelWithheld = true
	a.warnf("going on without a model, because this pull request's run gets no secrets. " +
		"If a judgement rule that can block applies, the check is incomplete: a maintainer can push the commits " +
		"to a branch of this repository, or pass --no-model (in the action, no-model: true) to go without such rules")
}

// title is the pull request's, or "".
func (p *posting) title() string {
	if p == nil || p.pull == nil {
		return ""
	}
	return p.pull.Title
}

// reviewerComments returns what people wrote, one comment a line.
func (p *posting) reviewerComments() string {
	if p == nil || p.pull == nil || p.pull.host == nil {
		return ""
	}
	comments, err := publish.ReviewerComments(p.ctx, p.pull.host)
	if err != nil {
		p.warnf("going on without reviewers' comments: %v", err)
	}
	return comments
}

// postReport posts a report that has been printed. verdict is what the command
// would return otherwise; a failed post turns nil into exit 3. The report goes
// by way of its JSON, so that a saved one is posted just the same.
func postReport[Report any](p *posting, value Report, verdict error) error {
	if p == nil || p.dryRun || !p.toForge && !p.toSlack {
		return verdict
	}
	var saved bytes.Buffer
	if err := report.JSON(&saved, value); err != nil {
		return err
	}
	post, err := publish.Load(saved.Bytes())
	if err != nil {
		return err
	}
	if posted := p.send(post); verdict == nil && !posted {
		return exitIncomplete
	}
	return verdict
}

// send reports whether all went well, having said what did not.
func (p *posting) send(post *publish.Post) bool {
	well := true
	if p.toForge && p.pull.NoRequest {
		p.notef("Not posted: this run has no pull request to comment on")
		if p.pull.forgeName == toGitHub {
			p.showInActions(post, true)
		}
	} else if p.toForge {
		commented, err := p.sendToForge(post)
		if p.pull.forgeName == toGitHub {
			p.showInActions(post, err != nil && !commented)
		}
		if err != nil && commented {
			p.notef("recount: the comments on lines were not brought up to date: %v", err)
			well = false
		} else {
			well = p.excuse(err, p.pull.host == nil || errors.Is(err, forge.ErrDenied))
		}
	}
	if p.toSlack {
		webhook := p.setting("SLACK_WEBHOOK_URL")
		well = p.excuse(p.sendToSlack(post, webhook), webhook == "") && well
	}
	return well
}

// excuse prints a failed post, and reports whether the run still counts as
// complete: a fork's does when all it lacks is the right to post.
func (p *posting) excuse(err error, lacksRight bool) bool {
	switch {
	case err == nil:
		return true
	case lacksRight && p.pull != nil && p.pull.Restricted:
		p.warnf("not posted, because this pull request's run has no token that may post. " +
			"To get the comment, save the report as JSON and run `recount post` in a trusted job")
		return true
	case errors.Is(err, forge.ErrUncertain):
		p.notef("recount: the report may not have been posted: %v", err)
		return false
	}
	p.notef("recount: the report was not posted: %v", err)
	return false
}

// sendToForge says whether the one comment is in place, even after an error.
func (p *posting) sendToForge(post *publish.Post) (commented bool, err error) {
	current, err := p.pull.fetch(p.ctx)
	if err == nil && p.pull.Head != "" && current.Head != p.pull.Head {
		err = errSuperseded
	}
	switch {
	case errors.Is(err, errSuperseded), errors.Is(err, errClosed):
		p.warnf("not posted: %v", err)
		return false, nil
	case err != nil:
		return false, err
	}
	if err := p.mismatch(post, current); err != nil {
		return false, err
	}
	outcome, err := publish.Send(p.ctx, post, publish.Destination{
		Host: p.pull.host, Head: current.Head, Changed: p.changedLines(post, current), Wait: p.waitAloud})
	if outcome.Comment == "" {
		return false, err
	}
	done := fmt.Sprintf("Comment %s on %s", outcome.Comment, current.URL)
	if outcome.Added+outcome.Cleared > 0 {
		done += fmt.Sprintf("; on lines, %d added and %d cleared", outcome.Added, outcome.Cleared)
	}
	p.notef("%s", done)
	if outcome.Unplaced > 0 {
		p.notef("%s got no comment on a line", text.Count(outcome.Unplaced, "finding"))
	}
	return true, err
}

var errSuperseded = errors.New("the pull request has a newer commit, whose run will post")

// mismatch says why a report may not replace the pull request's comments.
func (p *posting) mismatch(post *publish.Post, current forge.PullRequest) error {
	// With no clone, as in a trusted job, only the ids can be compared.
	repo, noClone := p.repo()
	const remedy = "leave out the range, and the pull request's is used"
	switch {
	// CI's trial merge comes after the head.
	case post.AboutCommit() && post.Head != current.Head && (noClone != nil || !isAncestor(repo, current.Head, post.Head)):
		return fmt.Errorf("it is about %s, but the pull request is at %s; make a report of that commit", git.Short(post.Head), git.Short(current.Head))
	case post.Command != "check":
	case post.Head == git.HeadWorktree || post.Head == git.HeadIndex:
		return errors.New("it is about work that is not committed; " + remedy)
	// Findings from the earlier commits would count as old, and so as fixed.
	case noClone == nil && p.pull.isOwnCommit(repo, current, post.Base):
		return fmt.Errorf("it starts at %s, so it covers only part of the pull request; %s", git.Short(post.Base), remedy)
	}
	return nil
}

// changedLines is nil where the commits are not at hand, as in a trusted job.
func (p *posting) changedLines(post *publish.Post, pull forge.PullRequest) *publish.ChangedLines {
	repo, err := p.repo()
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

func (p *posting) sendToSlack(post *publish.Post, webhook string) error {
	if webhook == "" {
		return errors.New("no webhook is set: " + forge.SlackAdvice)
	}
	var pull forge.PullRequest
	if p.pull != nil {
		pull = p.pull.PullRequest
	}
	err := forge.PostToSlack(p.ctx, p.forgeOptions(webhook, ""), post.Slack(pull))
	if err == nil {
		p.notef("Posted to Slack")
	}
	return err
}
