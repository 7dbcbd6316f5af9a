package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"example.com/recount/internal/forge"
	"example.com/recount/internal/git"
)

// The values of --post.
const (
	toGitHub = "github"
	toGitLab = "gitlab"
	toSlack  = "slack"
)

const maxEventBytes = 32 << 20

// pullRequest is the pull request that a run is about.
type pullRequest struct {
	// PullRequest holds what is known so far. A CI job's environment fills it
	// without a token.
	forge.PullRequest
	forgeName string
	// host is nil when there is no token, and noHost then says what to set.
	host   forge.Host
	noHost error
	// restricted marks a fork's run, which may have no secrets and no right to post.
	restricted bool
	// branch is set where the forge must still be asked for the number.
	branch string
}

var errNoPullRequest = errors.New("this run is not for a pull request; name one with --pr N")

// findPullRequest reads the environment; it sends nothing. number is 0 unless
// --pr gave one.
func (a *app) findPullRequest(forgeName string, number int) (*pullRequest, error) {
	if forgeName == toGitLab {
		return a.findOnGitLab(number)
	}
	return a.findOnGitHub(number)
}

// guessForge serves commands that do not name one.
func (a *app) guessForge() string {
	if os.Getenv("GITHUB_EVENT_PATH") != "" {
		return toGitHub
	}
	if a.setting("CI_API_V4_URL") != "" {
		return toGitLab
	}
	if host, _ := a.origin(); host == "gitlab.com" && a.setting("GITHUB_REPOSITORY") == "" {
		return toGitLab
	}
	return toGitHub
}

func (a *app) findOnGitHub(number int) (*pullRequest, error) {
	p := &pullRequest{forgeName: toGitHub}
	if path := os.Getenv("GITHUB_EVENT_PATH"); path != "" {
		data, err := readFlagFile("GITHUB_EVENT_PATH", path, maxEventBytes)
		if err != nil {
			return nil, err
		}
		event, err := forge.ParseGitHubEvent(data)
		if err != nil {
			return nil, fileError("GITHUB_EVENT_PATH", path, err)
		}
		if number == 0 || number == event.PullRequest.Number {
			p.PullRequest, p.restricted, p.branch = event.PullRequest, event.Restricted, event.Branch
		}
	}
	if p.Number = cmp.Or(number, p.Number); p.Number == 0 && p.branch == "" {
		return nil, errNoPullRequest
	}
	api, repository, err := a.forgeAddress("github.com", "https://api.github.com",
		"GITHUB_API_URL", "/api/v3", "GITHUB_REPOSITORY", a.setting("GITHUB_REPOSITORY"))
	if err != nil {
		return nil, err
	}
	if err := a.settings().CheckKey("GITHUB_TOKEN"); err != nil {
		return nil, err
	}
	if token := cmp.Or(a.setting("GITHUB_TOKEN"), a.setting("GH_TOKEN")); token != "" {
		p.host = forge.NewGitHub(a.forgeOptions(api, token), repository, p.Number)
	} else {
		p.noHost = errors.New("no token is set: " + forge.GitHubTokenAdvice)
	}
	return p, nil
}

func (a *app) findOnGitLab(number int) (*pullRequest, error) {
	p := &pullRequest{forgeName: toGitLab}
	variable := func(name string) string { return os.Getenv("CI_MERGE_REQUEST_" + name) }
	if inPipeline, _ := strconv.Atoi(variable("IID")); inPipeline > 0 && (number == 0 || number == inPipeline) {
		// In a merged-results pipeline, CI_COMMIT_SHA is a trial merge.
		p.PullRequest = forge.PullRequest{
			Number: inPipeline, Title: variable("TITLE"), BaseBranch: variable("TARGET_BRANCH_NAME"),
			Base: cmp.Or(variable("TARGET_BRANCH_SHA"), variable("DIFF_BASE_SHA")),
			Head: cmp.Or(variable("SOURCE_BRANCH_SHA"), os.Getenv("CI_COMMIT_SHA")),
		}
		if project := variable("PROJECT_URL"); project != "" {
			p.URL = project + "/-/merge_requests/" + variable("IID")
		}
		p.restricted = variable("SOURCE_PROJECT_ID") != "" && variable("SOURCE_PROJECT_ID") != variable("PROJECT_ID")
	}
	if p.Number = cmp.Or(number, p.Number); p.Number == 0 {
		return nil, errNoPullRequest
	}
	api, project, err := a.forgeAddress("gitlab.com", "https://gitlab.com/api/v4",
		"CI_API_V4_URL", "/api/v4", "CI_PROJECT_ID", cmp.Or(variable("PROJECT_ID"), a.setting("CI_PROJECT_ID")))
	if err != nil {
		return nil, err
	}
	if err := a.settings().CheckKey("GITLAB_TOKEN"); err != nil {
		return nil, err
	}
	if token := a.setting("GITLAB_TOKEN"); token != "" {
		p.host = forge.NewGitLab(a.forgeOptions(api, token), project, p.Number)
	} else {
		p.noHost = errors.New("no token is set: " + forge.GitLabTokenAdvice)
	}
	return p, nil
}

// forgeAddress fills in from the remote "origin" what the environment leaves
// out. It never derives the API's address from another host than the public
// one, since that would send the token wherever the clone came from. Nor does
// it send another host's token to the public one.
func (a *app) forgeAddress(publicHost, publicAPI, apiVariable, apiPath, projectVariable, project string) (string, string, error) {
	api := a.setting(apiVariable)
	var host, atOrigin string
	if api == "" || project == "" {
		host, atOrigin = a.origin()
	}
	switch project = cmp.Or(project, atOrigin); {
	case project == "":
		return "", "", fmt.Errorf("there is no remote named origin to tell the repository by; set %s to OWNER/NAME", projectVariable)
	case api == "" && host != "" && host != publicHost:
		return "", "", fmt.Errorf("origin is on %s, not %s; set %s to https://%s%s, or else to %s", host, publicHost, apiVariable, host, apiPath, publicAPI)
	case api != "" && !strings.HasPrefix(api, "https://") && !strings.HasPrefix(api, "http://"):
		return "", "", fmt.Errorf("%s must start with https://", apiVariable)
	}
	return cmp.Or(api, publicAPI), project, nil
}

func (a *app) origin() (host, project string) {
	repo, err := a.repo()
	if err != nil {
		return "", ""
	}
	remote, _ := repo.Run("remote", "get-url", "origin")
	return forge.ParseRemote(strings.TrimSpace(string(remote)))
}

func (a *app) forgeOptions(address, token string) forge.Options {
	return forge.Options{URL: address, Token: token, Wait: a.waitAloud}
}

func (a *app) waitAloud(ctx context.Context, d time.Duration, reason string) error {
	if reason != "" {
		a.notef("Waiting %s for %s", d, reason)
	}
	return forge.Sleep(ctx, d, reason)
}

// fetch returns the pull request as the forge has it now.
func (p *pullRequest) fetch(ctx context.Context) (forge.PullRequest, error) {
	if p.host == nil {
		return forge.PullRequest{}, p.noHost
	}
	if gitHub, ok := p.host.(*forge.GitHub); ok && p.branch != "" {
		if found, err := gitHub.FindOpen(ctx, p.branch, p.Head); err != nil {
			return forge.PullRequest{}, err
		} else if !found {
			return forge.PullRequest{}, errClosed
		}
	}
	return p.host.PullRequest(ctx)
}

var errClosed = errors.New("the branch has no open pull request")

// localRange names the pull request's change in the local repository.
func (p *pullRequest) localRange(repo *git.Repo) (string, error) {
	head, err := repo.Resolve(p.Head)
	if err != nil {
		ref := fmt.Sprintf("pull/%d/head", p.Number)
		if p.forgeName == toGitLab {
			ref = fmt.Sprintf("merge-requests/%d/head", p.Number)
		}
		return "", lacksCommit(repo, p.Head, ref)
	}
	base, err := repo.Resolve(p.Base)
	if err != nil {
		return "", lacksCommit(repo, p.Base, p.BaseBranch)
	}
	// Rules come from the tip of the base branch, and the forge may name an
	// older commit of it. A tip that holds the head already is past the merge.
	tip, err := repo.Resolve("refs/remotes/origin/" + p.BaseBranch)
	if err == nil && tip != base && isAncestor(repo, base, tip) && !isAncestor(repo, head, tip) {
		base = tip
	}
	return base + "..." + head, nil
}

// jobRange names the change of the pull request that this CI job is for. It is
// "" in any other job, and in a clone of another repository.
func (a *app) jobRange() (string, error) {
	if os.Getenv("GITHUB_EVENT_PATH")+os.Getenv("CI_MERGE_REQUEST_IID") == "" {
		return "", nil
	}
	repo, err := a.repo()
	if err != nil {
		return "", err
	}
	p, err := a.findPullRequest(a.guessForge(), 0)
	switch {
	case errors.Is(err, errNoPullRequest):
		return "", nil
	case err != nil:
		return "", err
	case p.Base == "":
		return "", nil
	}
	if _, err := repo.Resolve(p.Head); errors.Is(err, git.ErrMissing) && !repo.Shallow {
		return "", nil
	}
	return p.localRange(repo)
}

// isOwnCommit reports whether the clone shows commit to be one that the pull
// request would add to its base branch.
func isOwnCommit(repo *git.Repo, pull forge.PullRequest, commit string) bool {
	commit, err := repo.Resolve(commit)
	if err != nil || !isAncestor(repo, commit, pull.Head) {
		return false
	}
	known := false
	for _, name := range []string{pull.Base, "refs/remotes/origin/" + pull.BaseBranch} {
		if tip, err := repo.Resolve(name); err == nil {
			if known = true; isAncestor(repo, commit, tip) {
				return false
			}
		}
	}
	return known
}

func isAncestor(repo *git.Repo, older, newer string) bool {
	base, err := repo.MergeBase(older, newer)
	return err == nil && base == older
}

func lacksCommit(repo *git.Repo, id, ref string) error {
	if repo.Shallow {
		return fmt.Errorf("this shallow clone lacks the pull request's commit %s; %s", git.Short(id), git.Unshallow)
	}
	return fmt.Errorf("this clone lacks the pull request's commit %s; run `git fetch origin %s`", git.Short(id), ref)
}
