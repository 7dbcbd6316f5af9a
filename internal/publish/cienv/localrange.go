package cienv

import (
	"errors"
	"fmt"

	"example.com/recount/internal/git"
	"example.com/recount/internal/publish/forge"
)

// localRange names the pull request's change in the local repository. A gate
// takes its rules from the start of the range, so it cannot make do with the
// merge base, which may predate them.
func (p *pullRequest) localRange(repo *git.Repo, forGate bool) (string, error) {
	if p.Head == "" || (p.Base == "" && p.BaseBranch == "") {
		return "", errors.New("this job's environment does not name the change's head and base; give a RANGE")
	}
	head, err := repo.Resolve(p.Head)
	if errors.Is(err, git.ErrMissing) {
		return "", missingCommitError(repo, p.Head, "git fetch origin "+p.headRef())
	}
	if err != nil {
		return "", err
	}
	tip, err := p.targetTip(repo)
	if err != nil {
		return "", err
	}
	needsTip := p.Base == "" || (forGate && p.BaseIsMergeBase)
	if needsTip && tip == "" {
		return "", fmt.Errorf("this clone lacks the target branch, %s; run `%s`", p.BaseBranch, p.fetchTargetCommand())
	}
	if p.Base == "" {
		return tip + "..." + head, nil
	}
	base, err := repo.Resolve(p.Base)
	if errors.Is(err, git.ErrMissing) {
		return "", missingCommitError(repo, p.Base, p.fetchTargetCommand())
	}
	if err != nil {
		return "", err
	}
	// The forge may name an old commit of the target branch, so prefer the tip. But a
	// tip that contains the head has merged it, and would leave an empty range.
	if tip != "" && isAncestor(repo, base, tip) && !isAncestor(repo, head, tip) {
		base = tip
	}
	return base + "..." + head, nil
}

func (p *pullRequest) headRef() string {
	if p.NoPullRequest {
		return p.Head
	}
	return fmt.Sprintf(p.forge.HeadRefFormat, p.Number)
}

// targetRef is where the clone keeps the target branch. In a fork, the branch
// of that name on origin is the contributor's own.
func (p *pullRequest) targetRef() string {
	if p.InFork {
		return "refs/remotes/upstream/" + p.BaseBranch
	}
	return "refs/remotes/origin/" + p.BaseBranch
}

func (p *pullRequest) fetchTargetCommand() string {
	source := "origin"
	if p.InFork {
		source = "TARGET_PROJECT_URL"
	}
	return fmt.Sprintf("git fetch %s +refs/heads/%s:%s", source, p.BaseBranch, p.targetRef())
}

// targetTip is the newest commit of the target branch, or "" if the clone lacks it.
func (p *pullRequest) targetTip(repo *git.Repo) (string, error) {
	if p.BaseBranch == "" || p.fetchedTip != "" {
		return p.fetchedTip, nil
	}
	tip, err := repo.Resolve(p.targetRef())
	if errors.Is(err, git.ErrMissing) && originURL(repo) == "" {
		// A repository that was cloned from nowhere has only its own branches.
		tip, err = repo.Resolve("refs/heads/" + p.BaseBranch)
	}
	if errors.Is(err, git.ErrMissing) {
		return "", nil
	}
	return tip, err
}

// addsCommit reports whether the clone shows commit to be one that the pull
// request, as the forge has it now, would add to its base branch.
func (p *pullRequest) addsCommit(repo *git.Repo, current forge.PullRequest, commit string) bool {
	commit, err := repo.Resolve(commit)
	if err != nil || !isAncestor(repo, commit, current.Head) {
		return false
	}
	foundBase := false
	for _, name := range []string{current.Base, p.targetRef()} {
		tip, err := repo.Resolve(name)
		if err != nil {
			continue
		}
		if isAncestor(repo, commit, tip) {
			return false
		}
		foundBase = true
	}
	return foundBase
}

func isAncestor(repo *git.Repo, older, newer string) bool {
	descends, _ := repo.IsAncestor(older, newer) // false for a commit that the clone lacks
	return descends
}

func missingCommitError(repo *git.Repo, id, fetch string) error {
	if repo.Shallow {
		return fmt.Errorf("this shallow clone lacks the pull request's commit %s; %s", git.Short(id), git.Unshallow)
	}
	return fmt.Errorf("this clone lacks the pull request's commit %s; run `%s`, or give a RANGE to read another change",
		git.Short(id), fetch)
}
