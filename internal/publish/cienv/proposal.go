package cienv

import (
	"context"
	"errors"
	"fmt"

	"example.com/recount/internal/change"
)

// Proposal returns the title, description and labels of the run's pull request, or nil
// if it has none. The forge is asked only for what the job's environment does not say.
func (e *Env) Proposal(ctx context.Context) (*change.Proposal, error) {
	pull, err := e.readJob(e.DetectForge(), 0)
	if errors.Is(err, ErrNoPullRequest) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if pull.NoPullRequest || pull.AfterOtherEvent {
		return nil, nil
	}
	if pull.Title == "" || pull.DescriptionIsCut {
		if err := e.connect(pull); err != nil {
			return nil, err
		}
	}
	return e.proposalOf(ctx, pull)
}

// Proposal is Env.Proposal for a pull request that is already open.
func (r *Run) Proposal(ctx context.Context) (*change.Proposal, error) {
	if !r.HasPullRequest() {
		return nil, nil
	}
	return r.env.proposalOf(ctx, r.pull)
}

func (e *Env) proposalOf(ctx context.Context, pull *pullRequest) (*change.Proposal, error) {
	known := pull.PullRequest
	if known.Title == "" || known.DescriptionIsCut {
		current, err := pull.fetchWithAnyClient(ctx)
		switch {
		case err == nil:
			known = current
		case known.Title == "":
			return nil, fmt.Errorf("its title, description and labels cannot be read: %w", err)
		default:
			e.warnf("rules see only the start of the description, since the rest cannot be read: %v", err)
		}
	}
	return &change.Proposal{Title: known.Title, Description: known.Description, Labels: known.Labels}, nil
}
