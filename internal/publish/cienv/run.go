package cienv

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/recount/internal/publish"
	"example.com/recount/internal/publish/forge"
)

// Slack is the value of --post that is no forge.
const Slack = "slack"

// Targets are where a report is to be posted.
type Targets struct {
	// Forge is nil if the report goes to none.
	Forge *forge.Forge
	Slack bool
}

// TargetNames lists the values of --post.
func TargetNames() []string { return append(forge.Names(), Slack) }

// ParseTargets reads the values of --post.
func ParseTargets(names []string) (Targets, error) {
	var targets Targets
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		named := forge.Named(name)
		switch {
		case name == Slack:
			targets.Slack = true
		case named == nil:
			return Targets{}, fmt.Errorf("--post %s: it must be one of %s", name, strings.Join(TargetNames(), ", "))
		case targets.Forge != nil && targets.Forge != named:
			return Targets{}, fmt.Errorf("--post takes one of %s, not both", strings.Join(forge.Names(), " and "))
		default:
			targets.Forge = named
		}
	}
	return targets, nil
}

// Request is what a command asks of Open.
type Request struct {
	Targets Targets
	// Number is that of --pr, or 0.
	Number int
	// URL is set if --pr gave one.
	URL *forge.PullURL
	// NeedsRange asks for Run.Range, since the user named no change.
	NeedsRange bool
	// ForGate says that the command takes its rules from the start of that range.
	ForGate bool
}

// Run is a run that reads a pull request, or posts, or both.
type Run struct {
	Targets Targets
	// Range names the pull request's change in the clone. It is "" unless it was
	// asked for and there is a pull request.
	Range string

	env *Env
	// pull is nil for a post to Slack that is about no pull request.
	pull *pullRequest
}

// Open finds the run's pull request. Call it before opening the model, since it
// decides ModelWithheld.
func (e *Env) Open(ctx context.Context, request Request) (*Run, error) {
	run := &Run{Targets: request.Targets, env: e}
	pull, err := e.findPullRequest(request.Targets.Forge, request.Number, request.URL)
	if errors.Is(err, ErrNoPullRequest) && request.Targets.Forge == nil {
		return run, nil
	}
	if err != nil {
		return nil, err
	}
	run.pull = pull
	if !pull.NoPullRequest {
		if err := e.connect(pull); err != nil {
			return nil, err
		}
	}
	if pull.Restricted {
		e.withholdUnusableModel()
	}
	if pull.lacksBase() {
		// If the user gave a range, the report is still printed, and the post fails after it.
		if err := pull.fillFromForge(ctx); err != nil && request.NeedsRange {
			return nil, err
		}
	}
	if !request.NeedsRange {
		return run, nil
	}
	run.Range, err = e.pullRange(ctx, pull, request.ForGate)
	return run, err
}

// JobRange names the change that this CI job is for, as a gate needs it. It is ""
// outside CI, and in a job that is for no change.
func (e *Env) JobRange(ctx context.Context) (string, error) {
	pull, err := e.readJob(e.DetectForge(), 0)
	if errors.Is(err, ErrNoPullRequest) {
		return "", nil
	}
	if err != nil || pull.AfterOtherEvent {
		return "", err
	}
	if pull.Restricted {
		e.withholdUnusableModel()
	}
	if pull.lacksBase() {
		if err := e.connect(pull); err != nil {
			return "", err
		}
		if err := pull.fillFromForge(ctx); err != nil {
			return "", err
		}
	}
	repo, err := e.Repo()
	if err != nil {
		return "", err
	}
	return pull.localRange(repo, true)
}

// HasPullRequest reports whether there is a pull request to comment on.
func (r *Run) HasPullRequest() bool { return r.pull != nil && !r.pull.NoPullRequest }

// Title is the pull request's, or "".
func (r *Run) Title() string {
	if r.pull == nil {
		return ""
	}
	return r.pull.Title
}

// ReviewerComments returns what people wrote, one comment a line. A failure is
// only a warning.
func (r *Run) ReviewerComments(ctx context.Context) string {
	if r.pull == nil || r.pull.reader() == nil {
		return ""
	}
	comments, err := publish.ReviewerComments(ctx, r.pull.reader())
	if err != nil {
		r.env.warnf("going on without reviewers' comments: %v", err)
	}
	return comments
}
