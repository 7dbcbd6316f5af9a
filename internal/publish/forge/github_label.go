package forge

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"

	"example.com/recount/internal/text"
)

var queueBranchPattern = text.LazyRegexp(`^refs/heads/gh-readonly-queue/.+/pr-(\d+)-[0-9a-f]+$`)

// queuedNumber reads the pull request's number from a merge group's branch, or is 0.
func queuedNumber(ref string) int {
	match := queueBranchPattern().FindStringSubmatch(ref)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1])
	return number
}

// LabelOrigin rests on two records, since GitHub keeps none of ordinary pushes. A workflow
// run shows that a commit was the head at some time. If no forced push follows, and it is
// still the head, it has been so throughout.
func (g *gitHubClient) LabelOrigin(ctx context.Context, name string) (LabelOrigin, error) {
	pull, _, err := g.api.PullRequests.Get(ctx, g.owner, g.repo, g.number)
	if err != nil {
		return LabelOrigin{}, g.transport.readError(err)
	}
	events, err := gitHubPages(g, func(page github.ListOptions) ([]*github.IssueEvent, *github.Response, error) {
		return g.api.Issues.ListIssueEvents(ctx, g.owner, g.repo, g.number, &page)
	})
	if err != nil {
		return LabelOrigin{}, err
	}
	var last *github.IssueEvent
	rewritten := pull.GetCreatedAt().Time
	for _, event := range events {
		at := event.GetCreatedAt().Time
		switch event.GetEvent() {
		case "labeled", "unlabeled":
			if strings.EqualFold(event.GetLabel().GetName(), name) && !at.Before(last.GetCreatedAt().Time) {
				last = event
			}
		case "head_ref_force_pushed", "head_ref_restored", "base_ref_changed", "reopened":
			if at.After(rewritten) {
				rewritten = at
			}
		}
	}
	if last.GetEvent() != "labeled" {
		return LabelOrigin{}, nil
	}
	origin := LabelOrigin{By: last.GetActor().GetLogin()}
	origin.ByMaintainer, err = g.isMaintainer(ctx, last.GetActor())
	if err != nil || !origin.ByMaintainer {
		return origin, err
	}
	wasHead, err := g.ranBetween(ctx, pull.GetHead(), rewritten, last.GetCreatedAt().Time)
	if wasHead {
		origin.Head = pull.GetHead().GetSHA()
	}
	return origin, err
}

func (g *gitHubClient) isMaintainer(ctx context.Context, user *github.User) (bool, error) {
	if user.GetType() == "Bot" {
		return false, nil
	}
	level, _, err := g.api.Repositories.GetPermissionLevel(ctx, g.owner, g.repo, user.GetLogin())
	isMaintainer := level.GetPermission() == "admin" || level.GetRoleName() == "maintain"
	return isMaintainer, ignoreNotFound(g.transport.readError(err))
}

// ranBetween reports whether a workflow started for the pull request's head in that time.
func (g *gitHubClient) ranBetween(
	ctx context.Context, head *github.PullRequestBranch, start, end time.Time,
) (bool, error) {
	runs, err := gitHubPages(g, func(page github.ListOptions) ([]*github.WorkflowRun, *github.Response, error) {
		filter := &github.ListWorkflowRunsOptions{HeadSHA: head.GetSHA(), Event: "pull_request", ListOptions: page}
		list, response, err := g.api.Actions.ListRepositoryWorkflowRuns(ctx, g.owner, g.repo, filter)
		if err != nil {
			return nil, nil, err
		}
		return list.WorkflowRuns, response, nil
	})
	if errors.Is(err, ErrDenied) || errors.Is(err, ErrNotFound) {
		return false, fmt.Errorf(`%w to workflow runs; give the token the permission "actions: read"`, ErrDenied)
	}
	for _, run := range runs {
		at := run.GetCreatedAt().Time
		isOfBranch := run.GetHeadBranch() == head.GetRef() &&
			run.GetHeadRepository().GetFullName() == head.GetRepo().GetFullName()
		if isOfBranch && run.GetHeadSHA() == head.GetSHA() && !at.Before(start) && at.Before(end) {
			return true, nil
		}
	}
	return false, err
}
