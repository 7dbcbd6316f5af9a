package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/recount/internal/publish/forge"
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
	// Job holds what is known so far. A CI job's environment fills it without a
	// token.
	forge.Job
	forgeName string
	// host is nil when there is no token, and noHost then says what to set.
	host   forge.Host
	noHost error
	// readers stand in for host where the pull request need only be read.
	readers []forge.Host
}

var (
	errNoPullRequest = errors.New("this run is not for a pull request; name one with --pr N")
	errClosed        = errors.New("the branch has no open pull request")
)

// findPullRequest reads the environment; it sends nothing. number is 0 unless
// --pr gave one.
func (a *app) findPullRequest(forgeName string, number int) (*pullRequest, error) {
	p, err := readJob(forgeName, number)
	if err != nil || p.NoRequest {
		return p, err
	}
	return p, a.connect(p)
}

// guessForge serves commands that do not name one.
func (a *app) guessForge() string {
	if os.Getenv("GITHUB_EVENT_PATH") != "" {
		return toGitHub
	}
	if os.Getenv("CI_MERGE_REQUEST_IID")+os.Getenv("CI_COMMIT_BRANCH")+a.setting("CI_API_V4_URL") != "" {
		return toGitLab
	}
	if host, _ := a.origin(); host == "gitlab.com" && a.setting("GITHUB_REPOSITORY") == "" {
		return toGitLab
	}
	return toGitHub
}

// readJob never looks in .env: only CI itself may say what a job is for.
func readJob(forgeName string, number int) (*pullRequest, error) {
	var job forge.Job
	var err error
	if forgeName == toGitLab {
		job, err = forge.ReadGitLabJob(os.Getenv, number)
	} else if path := os.Getenv("GITHUB_EVENT_PATH"); path != "" {
		job, err = readGitHubEvent(path)
	}
	if err != nil {
		return nil, err
	}
	if number != 0 && number != job.Number {
		job = forge.Job{PullRequest: forge.PullRequest{Number: number}, Project: job.Project, InFork: job.InFork}
	}
	if !job.HasChange() {
		return nil, errNoPullRequest
	}
	return &pullRequest{Job: job, forgeName: forgeName}, nil
}

func readGitHubEvent(path string) (forge.Job, error) {
	data, err := readFlagFile("GITHUB_EVENT_PATH", path, maxEventBytes)
	if err != nil {
		return forge.Job{}, err
	}
	job, err := forge.ParseGitHubEvent(data)
	if err != nil {
		return forge.Job{}, fileError("GITHUB_EVENT_PATH", path, err)
	}
	return job, nil
}

// forgeSite is how a forge's address is set.
type forgeSite struct {
	publicHost, publicAPI, apiPath              string
	apiVariable, projectVariable, tokenVariable string
}

var forgeSites = map[string]forgeSite{
	toGitHub: {
		publicHost: "github.com", publicAPI: "https://api.github.com", apiPath: "/api/v3",
		apiVariable: "GITHUB_API_URL", projectVariable: "GITHUB_REPOSITORY", tokenVariable: "GITHUB_TOKEN",
	},
	toGitLab: {
		publicHost: "gitlab.com", publicAPI: "https://gitlab.com/api/v4", apiPath: "/api/v4",
		apiVariable: "CI_API_V4_URL", projectVariable: "CI_PROJECT_ID", tokenVariable: "GITLAB_TOKEN",
	},
}

// connect gives the pull request its forge, if there is a token for it.
func (a *app) connect(p *pullRequest) error {
	site := forgeSites[p.forgeName]
	api, project, err := a.forgeAddress(site, cmp.Or(p.Project, a.setting(site.projectVariable)))
	if err != nil {
		return err
	}
	if err := a.settings().CheckKey(site.tokenVariable); err != nil {
		return err
	}
	if p.forgeName == toGitHub {
		p.noHost = errors.New("no token is set: " + forge.GitHubTokenAdvice)
		if token := cmp.Or(a.setting("GITHUB_TOKEN"), a.setting("GH_TOKEN")); token != "" {
			p.host = forge.NewGitHub(a.forgeOptions(api, token), project, p.Number)
		}
		return nil
	}
	p.noHost = errors.New("no token is set: " + forge.GitLabTokenAdvice)
	if token := a.setting("GITLAB_TOKEN"); token != "" {
		p.host = forge.NewGitLab(a.forgeOptions(api, token), project, p.Number)
	} else if token := a.setting("CI_JOB_TOKEN"); token != "" {
		// A fork's job token may be refused by a project that anybody can read.
		p.readers = []forge.Host{
			forge.NewGitLabForJob(a.forgeOptions(api, token), project, p.Number),
			forge.NewGitLabForJob(a.forgeOptions(api, ""), project, p.Number),
		}
	}
	return nil
}

// forgeAddress fills in from the remote "origin" what the settings leave out.
// It never derives the API's address from another host than the public one,
// since that would send the token wherever the clone came from. Nor does it
// send another host's token to the public one.
func (a *app) forgeAddress(site forgeSite, project string) (string, string, error) {
	api := a.setting(site.apiVariable)
	var host, atOrigin string
	if api == "" || project == "" {
		host, atOrigin = a.origin()
	}
	project = cmp.Or(project, atOrigin)
	switch {
	case project == "":
		return "", "", fmt.Errorf("there is no remote named origin to tell the repository by; set %s to OWNER/NAME",
			site.projectVariable)
	case !forge.IsProject(project):
		return "", "", fmt.Errorf("%q is no repository's name; set %s to OWNER/NAME", project, site.projectVariable)
	case api == "" && host != "" && host != site.publicHost:
		return "", "", fmt.Errorf("origin is on %s, not %s; set %s to https://%s%s, or else to %s",
			host, site.publicHost, site.apiVariable, host, site.apiPath, site.publicAPI)
	case api != "" && !strings.HasPrefix(api, "https://") && !strings.HasPrefix(api, "http://"):
		return "", "", fmt.Errorf("%s must start with https://", site.apiVariable)
	}
	return cmp.Or(api, site.publicAPI), project, nil
}

func (a *app) origin() (host, project string) {
	repo, err := a.repo()
	if err != nil {
		return "", ""
	}
	return forge.ParseRemote(originAddress(repo))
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
	if gitHub, ok := p.host.(*forge.GitHub); ok && p.Branch != "" {
		if found, err := gitHub.FindOpen(ctx, p.Branch, p.Head); err != nil {
			return forge.PullRequest{}, err
		} else if !found {
			return forge.PullRequest{}, errClosed
		}
	}
	return p.host.PullRequest(ctx)
}

// needsForge reports whether only the forge can say what to compare.
func (p *pullRequest) needsForge() bool {
	return p.Base == "" && p.BaseBranch == "" && !p.NoRequest
}

// complete asks the forge for what the environment did not say.
func (p *pullRequest) complete(ctx context.Context) error {
	current, err := p.fetch(ctx)
	for _, reader := range p.readers {
		if err != nil {
			current, err = reader.PullRequest(ctx)
		}
	}
	if err != nil {
		return fmt.Errorf("cannot read the pull request, so its commits are not known: %w. Or give a RANGE", err)
	}
	current.Head = cmp.Or(p.Head, current.Head) // the commit that this run is for
	p.PullRequest = current
	return nil
}
