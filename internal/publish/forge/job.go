package forge

// Job is what a CI job's environment says of the change that it runs for.
type Job struct {
	// PullRequest may be partly filled. A job that a comment started has only a
	// Number, and one that follows another workflow has only a Head.
	PullRequest
	// BaseIsMergeBase says that Base is where the branch started, and not a recent
	// commit of the target branch.
	BaseIsMergeBase bool
	// NoPullRequest marks a change that has no pull request to post to: a merge
	// queue's group, or a branch, which is compared with the default branch.
	NoPullRequest bool
	// QueuedNumber is the pull request that a merge queue's group adds, or 0.
	QueuedNumber int
	// Branch is "owner:branch" in a job that follows another workflow. That event
	// does not name a fork's pull request, so a BranchFinder must look it up.
	Branch string
	// AfterOtherEvent says that the workflow it follows was not a pull request's.
	AfterOtherEvent bool
	// Project is the one that the pull request goes into, if the job names it.
	Project string
	// InFork says that the remote "origin" is a fork, and not that project.
	InFork bool
	// Restricted says that the job may have no secrets and a read-only token.
	Restricted bool
}

// HasChange reports whether the job is for any change.
func (j Job) HasChange() bool {
	return j.Number != 0 || j.Branch != "" || j.NoPullRequest
}

// branchJob is the job for a push. One to the default branch is for no change.
func branchJob(branch, defaultBranch, head string) Job {
	if defaultBranch == "" || branch == defaultBranch {
		return Job{}
	}
	return Job{PullRequest: PullRequest{BaseBranch: defaultBranch, Head: head}, NoPullRequest: true}
}
