package cienv

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"example.com/recount/internal/git"
	"example.com/recount/internal/publish/forge"
)

// ErrNoPullRequest is a run that needs a pull request and is not for one.
var ErrNoPullRequest = errors.New("this run is not for a pull request; name one with --pr N")

var errClosed = errors.New("the branch has no open pull request")

// pullRequest is the pull request that a run is about.
type pullRequest struct {
	// Job holds what is known so far. A CI job's environment fills it without a token.
	forge.Job
	forge *forge.Forge
	// client is nil when there is no token that may post.
	client forge.Client
	// readOnlyClients are tried in turn when there is no client and the pull
	// request need only be read.
	readOnlyClients []forge.Client

	// isNamed says that --pr names it, and address is set if by its URL.
	isNamed bool
	address *forge.PullURL
	// api is where the clients send their requests, and token is the one set for it, or "".
	api, token string
	// tokenAdvice says how to give the run a token.
	tokenAdvice string

	// fetchedTip is the target branch's newest commit, if the run has fetched that.
	fetchedTip string
	// temporary holds the commits, if no clone here could.
	temporary *git.Repo
}

// readJob reads the environment, and sends nothing. number is that of --pr, or 0.
func (e *Env) readJob(on *forge.Forge, number int) (*pullRequest, error) {
	job, err := on.ReadJob(e.Getenv, number)
	if err != nil {
		return nil, err
	}
	if number != 0 && number != job.Number {
		// The job's commits and title belong to another pull request.
		job = forge.Job{PullRequest: forge.PullRequest{Number: number}, Project: job.Project, InFork: job.InFork}
	}
	if !job.HasChange() {
		return nil, ErrNoPullRequest
	}
	return &pullRequest{Job: job, forge: on, isNamed: number != 0}, nil
}

// fetch returns the pull request as the forge has it now.
func (p *pullRequest) fetch(ctx context.Context) (forge.PullRequest, error) {
	if p.client == nil {
		return forge.PullRequest{}, errors.New("no token is set: " + cmp.Or(p.tokenAdvice, p.forge.TokenAdvice))
	}
	if finder, ok := p.client.(forge.BranchFinder); ok && p.Branch != "" {
		found, err := finder.FindOpen(ctx, p.Branch, p.Head)
		if err != nil {
			return forge.PullRequest{}, err
		}
		if !found {
			return forge.PullRequest{}, errClosed
		}
	}
	return p.client.PullRequest(ctx)
}

// lacksBase reports whether only the forge can say what to compare the head with.
func (p *pullRequest) lacksBase() bool {
	return p.Base == "" && p.BaseBranch == "" && !p.NoPullRequest
}

// fetchWithAnyClient is fetch, which falls back on the clients that may only read.
func (p *pullRequest) fetchWithAnyClient(ctx context.Context) (forge.PullRequest, error) {
	current, err := p.fetch(ctx)
	for _, client := range p.readOnlyClients {
		if err != nil {
			current, err = client.PullRequest(ctx)
		}
	}
	if p.tokenAdvice != "" && (errors.Is(err, forge.ErrDenied) || errors.Is(err, forge.ErrNotFound)) {
		err = fmt.Errorf("%s has no such request that is public; %s", p.address.Site, p.tokenAdvice)
	}
	return current, err
}

// reader is the client with which to read comments, or nil.
func (p *pullRequest) reader() forge.Client {
	// GitLab shows no discussions without a token that may post.
	if p.client == nil && len(p.readOnlyClients) > 0 && p.forge.CommentsArePublic {
		return p.readOnlyClients[0]
	}
	return p.client
}

// fillFromForge asks the forge for what the environment did not say.
func (p *pullRequest) fillFromForge(ctx context.Context) error {
	current, err := p.fetchWithAnyClient(ctx)
	if err != nil {
		return fmt.Errorf("cannot read the pull request, so its commits are not known: %w. Or give a RANGE", err)
	}
	// A name such as HEAD would be looked up in the user's own clone.
	if p.isNamed && (current.Number != p.Number || !git.IsID(current.Head) || !git.IsID(current.Base)) {
		return fmt.Errorf("the forge's answer does not name the commits of pull request %d; give a RANGE", p.Number)
	}
	current.Head = cmp.Or(p.Head, current.Head) // keep the commit that this run is for
	p.PullRequest = current
	return nil
}
