package forge

import (
	"context"
	"strings"
	"time"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"
)

// LabelOrigin compares the label's last event with the merge request's last version, of
// which each push makes one.
func (g *gitLabClient) LabelOrigin(ctx context.Context, name string) (LabelOrigin, error) {
	events, err := gitLabPages(g, func(page gitlab.ListOptions) ([]*gitlab.LabelEvent, *gitlab.Response, error) {
		options := &gitlab.ListLabelEventsOptions{ListOptions: page}
		return g.api.ResourceLabelEvents.ListMergeRequestsLabelEvents(g.project, g.number, options, gitlab.WithContext(ctx))
	})
	last := &gitlab.LabelEvent{}
	for _, event := range events {
		if strings.EqualFold(event.Label.Name, name) && event.ID > last.ID && event.CreatedAt != nil {
			last = event
		}
	}
	if err != nil || last.Action != "add" {
		return LabelOrigin{}, err
	}
	origin := LabelOrigin{By: last.User.Username}
	if isGitLabBot(origin.By) {
		return origin, nil
	}
	member, _, err := g.api.ProjectMembers.GetInheritedProjectMember(g.project, last.User.ID, gitlab.WithContext(ctx))
	if err != nil || member.AccessLevel < gitlab.MaintainerPermissions {
		return origin, ignoreNotFound(g.transport.readError(err))
	}
	origin.ByMaintainer = true
	origin.Head, err = g.headSince(ctx, *last.CreatedAt)
	return origin, err
}

// headSince returns the head of the last version, or "" if that is not older than the time.
func (g *gitLabClient) headSince(ctx context.Context, since time.Time) (string, error) {
	type version = gitlab.MergeRequestDiffVersion
	versions, err := gitLabPages(g, func(page gitlab.ListOptions) ([]*version, *gitlab.Response, error) {
		options := &gitlab.GetMergeRequestDiffVersionsOptions{ListOptions: page}
		return g.api.MergeRequests.GetMergeRequestDiffVersions(g.project, g.number, options, gitlab.WithContext(ctx))
	})
	last := &version{}
	for _, each := range versions {
		if each.ID > last.ID {
			last = each
		}
	}
	if last.CreatedAt == nil || !last.CreatedAt.Before(since) {
		return "", err
	}
	return last.HeadCommitSHA, err
}
