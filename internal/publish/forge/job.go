package forge

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Job is what a CI job's environment says of the change that it runs for.
type Job struct {
	// PullRequest may be partly filled: it has only a Number after a comment,
	// and only a Head after another workflow.
	PullRequest
	// BaseIsMergeBase says that Base is where the branch started, however long ago.
	BaseIsMergeBase bool
	// NoRequest marks a change that has no pull request to post to: a merge
	// queue's group, or a branch, which is compared with the default branch.
	NoRequest bool
	// Branch is "owner:branch" after another workflow, for FindOpen: that event
	// does not name a pull request from a fork.
	Branch string
	// AfterOtherEvent says that this other workflow was not a pull request's.
	AfterOtherEvent bool
	// Project is the GitLab project that the merge request goes into.
	Project string
	// InFork says that the remote "origin" is a fork, and not that project.
	InFork bool
	// Restricted says that the run may have no secrets and a read-only token.
	Restricted bool
}

// HasChange reports whether the job is for any change.
func (j Job) HasChange() bool {
	return j.Number != 0 || j.Branch != "" || j.NoRequest
}

type gitHubEvent struct {
	Pull  gitHubPull `json:"pull_request"`
	Issue struct {
		Number int       `json:"number"`
		Pull   *struct{} `json:"pull_request"`
	} `json:"issue"`
	Run struct {
		Event      string `json:"event"`
		Head       string `json:"head_sha"`
		Branch     string `json:"head_branch"`
		Repository struct {
			Owner gitHubUser `json:"owner"`
		} `json:"head_repository"`
	} `json:"workflow_run"`
	Group *struct {
		Base    string `json:"base_sha"`
		BaseRef string `json:"base_ref"`
		Head    string `json:"head_sha"`
	} `json:"merge_group"`
	// A push has Ref and After.
	Ref        string `json:"ref"`
	After      string `json:"after"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	} `json:"repository"`
}

// ParseGitHubEvent reads the file that GITHUB_EVENT_PATH names.
func ParseGitHubEvent(data []byte) (Job, error) {
	var event gitHubEvent
	if err := json.Unmarshal(data, &event); err != nil {
		return Job{}, fmt.Errorf("not a GitHub event: %w", err)
	}
	pushed, isBranch := strings.CutPrefix(event.Ref, "refs/heads/")
	switch {
	case event.Group != nil:
		target := strings.TrimPrefix(event.Group.BaseRef, "refs/heads/")
		change := PullRequest{BaseBranch: target, Base: event.Group.Base, Head: event.Group.Head}
		return Job{PullRequest: change, NoRequest: true}, nil
	case event.Issue.Pull != nil:
		return Job{PullRequest: PullRequest{Number: event.Issue.Number}}, nil
	case event.Run.Head != "":
		run := event.Run
		return Job{
			PullRequest:     PullRequest{Head: run.Head},
			Branch:          run.Repository.Owner.Login + ":" + run.Branch,
			AfterOtherEvent: run.Event != "" && !strings.HasPrefix(run.Event, "pull_request"),
		}, nil
	case isBranch && event.After != "":
		return branchJob(pushed, event.Repository.DefaultBranch, event.After), nil
	}
	pull := event.Pull
	return Job{
		PullRequest: pull.convert(),
		Restricted:  pull.Head.Repo.FullName != pull.Base.Repo.FullName || pull.User.Login == "dependabot[bot]",
	}, nil
}

func branchJob(branch, defaultBranch, head string) Job {
	if defaultBranch == "" || branch == defaultBranch {
		return Job{}
	}
	return Job{PullRequest: PullRequest{BaseBranch: defaultBranch, Head: head}, NoRequest: true}
}

// ReadGitLabJob reads a pipeline's variables. A number other than 0 picks one
// of a branch's open merge requests.
func ReadGitLabJob(getenv func(name string) string, number int) (Job, error) {
	if getenv("CI_MERGE_REQUEST_IID") != "" {
		return mergeRequestPipeline(getenv)
	}
	if getenv("CI_COMMIT_BRANCH") == "" {
		return Job{}, nil
	}
	head, open := getenv("CI_COMMIT_SHA"), getenv("CI_OPEN_MERGE_REQUESTS")
	if open == "" {
		return branchJob(getenv("CI_COMMIT_BRANCH"), getenv("CI_DEFAULT_BRANCH"), head), nil
	}
	if number == 0 && strings.Contains(open, ",") {
		return Job{}, fmt.Errorf("this branch has several open merge requests (%s); name one with --pr N", open)
	}
	for reference := range strings.SplitSeq(open, ",") {
		project, digits, _ := strings.Cut(reference, "!")
		found, err := strconv.Atoi(digits)
		if err != nil || found <= 0 {
			return Job{}, fmt.Errorf("CI_OPEN_MERGE_REQUESTS is %q; GitLab writes it as GROUP/NAME!NUMBER", open)
		}
		if number != 0 && number != found {
			continue
		}
		job := Job{PullRequest: PullRequest{Number: found, Head: head}}
		if project != cmp.Or(getenv("CI_PROJECT_PATH"), project) {
			job.Project, job.InFork, job.Restricted = project, true, true
		}
		return job, nil
	}
	return Job{}, nil
}

func mergeRequestPipeline(getenv func(name string) string) (Job, error) {
	variable := func(name string) string { return getenv("CI_MERGE_REQUEST_" + name) }
	number, err := strconv.Atoi(variable("IID"))
	if err != nil || number <= 0 {
		return Job{}, fmt.Errorf("CI_MERGE_REQUEST_IID is %q; it must be the merge request's number", variable("IID"))
	}
	job := Job{Project: variable("PROJECT_ID")}
	job.PullRequest = PullRequest{
		Number:     number,
		Title:      variable("TITLE"),
		BaseBranch: variable("TARGET_BRANCH_NAME"),
		Base:       cmp.Or(variable("TARGET_BRANCH_SHA"), variable("DIFF_BASE_SHA")),
		// In a merged-results pipeline, CI_COMMIT_SHA is a trial merge.
		Head: cmp.Or(variable("SOURCE_BRANCH_SHA"), getenv("CI_COMMIT_SHA")),
	}
	job.BaseIsMergeBase = variable("TARGET_BRANCH_SHA") == ""
	if project := variable("PROJECT_URL"); project != "" {
		job.URL = project + "/-/merge_requests/" + variable("IID")
	}
	job.Restricted = variable("SOURCE_PROJECT_ID") != "" && variable("SOURCE_PROJECT_ID") != job.Project
	// A maintainer can run a fork's pipeline in the target project.
	job.InFork = job.Restricted && getenv("CI_PROJECT_ID") != job.Project
	return job, nil
}
