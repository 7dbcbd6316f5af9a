package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/recount/internal/forge"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/publish"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// maxStepSummary is GitHub's limit, past which a step's summary is dropped whole.
const maxStepSummary = 1 << 20

// postFlags are --post and --pr.
type postFlags struct {
	to     []string
	number int
}

func addPostFlags(cmd *cobra.Command, flags *postFlags) {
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
	if p.pull.restricted {
		a.dropUnusableModel()
	}
	return p, p.complete(spec)
}

// dropUnusableModel lets a fork's run, which gets no key, go on without a model.
func (a *app) dropUnusableModel() {
	settings, err := llm.LoadSettings(a.setting)
	if err == nil && settings.Provider != "" {
		err = settings.CheckKey()
	}
	if err != nil && !a.noModel {
		a.warnf("going on without a model, because this pull request's run gets no secrets: %v", err)
		a.noModel = true
	}
}

// complete asks the forge for what the environment did not say.
func (p *posting) complete(spec *git.RangeSpec) error {
	needsRange := spec != nil && spec.IsDefault()
	if p.pull.Base == "" {
		current, err := p.pull.fetch(p.ctx)
		switch {
		case err == nil:
			if p.pull.Head != "" {
				current.Head = p.pull.Head // the commit that this run is for
			}
			p.pull.PullRequest = current
		case needsRange && p.pull.host == nil:
			return err
		case needsRange:
			p.notef("recount: cannot read the pull request: %v", err)
			return exitIncomplete
		}
	}
	if !needsRange {
		return nil
	}
	repo, err := p.repo()
	if err == nil {
		spec.Range, err = p.pull.localRange(repo)
	}
	return err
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
	if p.toForge {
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
	case lacksRight && p.pull != nil && p.pull.restricted:
		p.warnf("not posted, because this pull request's run has no token that may post. " +
			"To get the comment, save the report as JSON and run `recount post` in a trusted job")
		return true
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
	case post.AboutCommit() && !p.includes(post.Head, current.Head):
		return false, fmt.Errorf("it is about %s, but the pull request is at %s; make a report of that commit",
			git.Short(post.Head), git.Short(current.Head))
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

// includes reports whether commit is head or comes after it, as CI's trial
// merge does.
func (p *posting) includes(commit, head string) bool {
	if commit == head {
		return true
	}
	repo, err := p.repo()
	return err == nil && isAncestor(repo, head, commit)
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

// showInActions writes the step's summary and, if there is no comment to show
// the findings, their annotations. The runner reads commands on stderr too,
// which leaves stdout to the report.
func (p *posting) showInActions(post *publish.Post, unposted bool) {
	if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
		if err := appendStepSummary(path, post); err != nil {
			p.warnf("%v", fileError("GITHUB_STEP_SUMMARY", path, err))
		}
	}
	guard, inActions := p.stderr.(*publish.LogGuard)
	if !inActions || !unposted {
		return
	}
	fmt.Fprintf(guard.To, "::warning title=recount %s::No comment was posted. The report is in this run's summary.\n", post.Command)
	// Under --format github, the report is those annotations already.
	if _, guarded := p.stdout.(*publish.LogGuard); guarded || p.toFile() {
		fmt.Fprint(guard.To, post.Annotations())
	}
}

// appendStepSummary takes at most half of the room that is left, since the
// step's next command needs some too.
func appendStepSummary(path string, post *publish.Post) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		if room := (maxStepSummary - int(info.Size())) / 2; room < publish.MinLimit {
			err = errors.New("the step's summary is full")
		} else {
			_, err = file.WriteString(post.Comment(room) + "\n")
		}
	}
	return errors.Join(err, file.Close())
}

// guardActionsLog keeps what is printed from running as a workflow command.
func (a *app) guardActionsLog() {
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		a.stdout, a.stderr = &publish.LogGuard{To: a.stdout}, &publish.LogGuard{To: a.stderr}
	}
}

// allowLogCommands lifts the guard from stdout, for a report that is made of
// workflow commands and escapes its own text.
func (a *app) allowLogCommands() {
	if guard, ok := a.stdout.(*publish.LogGuard); ok {
		a.stdout = guard.To
	}
}
