package forge

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
)

// GitHubEvent is what started a workflow, as far as it concerns a pull request.
type GitHubEvent struct {
	// PullRequest has only a Number after a comment, and only a Head after
	// another workflow. It is empty after any other event.
	PullRequest PullRequest
	// Branch is "owner:branch" after another workflow, for FindOpen: that event
	// does not name a pull request from a fork.
	Branch string
	// Restricted says that the run may have no secrets and a read-only token.
	Restricted bool
}

// ParseGitHubEvent reads the file that GITHUB_EVENT_PATH names.
func ParseGitHubEvent(data []byte) (GitHubEvent, error) {
	var event struct {
		Pull  gitHubPull `json:"pull_request"`
		Issue struct {
			Number int       `json:"number"`
			Pull   *struct{} `json:"pull_request"`
		} `json:"issue"`
		Run struct {
			Head       string `json:"head_sha"`
			Branch     string `json:"head_branch"`
			Repository struct {
				Owner gitHubUser `json:"owner"`
			} `json:"head_repository"`
		} `json:"workflow_run"`
	}
	if err := json.Unmarshal(data, &event); err != nil {
		return GitHubEvent{}, fmt.Errorf("not a GitHub event: %w", err)
	}
	switch {
	case event.Issue.Pull != nil:
		return GitHubEvent{PullRequest: PullRequest{Number: event.Issue.Number}}, nil
	case event.Run.Head != "":
		return GitHubEvent{PullRequest: PullRequest{Head: event.Run.Head}, Branch: event.Run.Repository.Owner.Login + ":" + event.Run.Branch}, nil
	}
	pull := event.Pull
	return GitHubEvent{
		PullRequest: pull.convert(),
		Restricted:  pull.Head.Repo.FullName != pull.Base.Repo.FullName || pull.User.Login == "dependabot[bot]",
	}, nil
}

// ParseRemote splits a git remote's address into its host and "owner/name".
// Both are empty for a local path.
func ParseRemote(remote string) (host, project string) {
	if address, err := url.Parse(remote); err == nil && strings.Contains(remote, "://") {
		host, project = address.Hostname(), address.Path
	} else if before, after, found := strings.Cut(remote, ":"); found && len(before) > 1 && !strings.Contains(before, "/") {
		host, project = before[strings.LastIndexByte(before, '@')+1:], after
	}
	if host == "" {
		return "", ""
	}
	return strings.ToLower(host), strings.TrimSuffix(strings.Trim(project, "/"), ".git")
}
