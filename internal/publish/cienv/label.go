package cienv

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/publish/forge"
)

// Label asks the forge about a label on the pull request that this job is for. Without a
// pull request, the label is not set.
func (e *Env) Label(ctx context.Context, name string) (check.Label, error) {
	pull, err := e.readJob(e.DetectForge(), 0)
	if errors.Is(err, ErrNoPullRequest) {
		return check.Label{}, nil
	}
	if err != nil {
		return check.Label{}, err
	}
	return e.labelOf(ctx, pull, name)
}

// Label is Env.Label for a pull request that is already open.
func (r *Run) Label(ctx context.Context, name string) (check.Label, error) {
	if r.pull == nil {
		return check.Label{}, nil
	}
	return r.env.labelOf(ctx, r.pull, name)
}

// labelOf never takes the job's own list of labels for an answer. That list may be old, and
// does not say who set each one, or when.
func (e *Env) labelOf(ctx context.Context, pull *pullRequest, name string) (check.Label, error) {
	inQueue := pull.QueuedNumber != 0
	if inQueue {
		queued := forge.Job{PullRequest: forge.PullRequest{Number: pull.QueuedNumber}}
		pull = &pullRequest{Job: queued, forge: pull.forge}
	}
	if pull.Number == 0 {
		return check.Label{}, nil
	}
	if pull.api == "" {
		if err := e.connect(pull); err != nil {
			return check.Label{}, err
		}
	}
	current, err := pull.fetchWithAnyClient(ctx)
	isWanted := func(label string) bool { return strings.EqualFold(label, name) }
	if err != nil || !slices.ContainsFunc(current.Labels, isWanted) {
		return check.Label{}, err
	}
	var origin forge.LabelOrigin
	for _, client := range append([]forge.Client{pull.client}, pull.readOnlyClients...) {
		reader, canRead := client.(forge.LabelReader)
		if !canRead {
			continue
		}
		origin, err = reader.LabelOrigin(ctx, name)
		if err == nil {
			break
		}
	}
	return check.Label{
		IsSet: origin.By != "", By: origin.By, ByMaintainer: origin.ByMaintainer, Commit: origin.Head, InQueue: inQueue,
	}, err
}
