package cienv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/publish/forge"
)

// ParsePull reads the value of --pr. The URL is nil if the value is a number. In a CI job,
// 0 leaves the choice to the job, and the GitLab job that init writes passes that.
func ParsePull(value string, getenv func(name string) string) (number int, address *forge.PullURL, err error) {
	number, err = strconv.Atoi(strings.TrimLeft(value, "#!"))
	inJob := slices.ContainsFunc(forge.All, func(on *forge.Forge) bool {
		return slices.ContainsFunc(on.JobVariables, func(name string) bool { return getenv(name) != "" })
	})
	if err == nil && (number < 0 || number == 0 && !inJob) {
		return 0, nil, errors.New("--pr: a pull request's number is positive")
	}
	if err == nil {
		return number, nil, nil
	}
	parsed, err := forge.ParsePullURL(value)
	if err != nil {
		return 0, nil, fmt.Errorf("--pr: %w", err)
	}
	return parsed.Number, &parsed, nil
}

// findPullRequest returns the pull request that --pr names, or else the job's. It sends
// nothing. on is the forge of --post, and address the URL of --pr; both may be nil.
func (e *Env) findPullRequest(on *forge.Forge, number int, address *forge.PullURL) (*pullRequest, error) {
	if address == nil {
		if on == nil {
			on = e.DetectForge()
		}
		return e.readJob(on, number)
	}
	if on != nil && on != address.Forge {
		return nil, fmt.Errorf("--post %s cannot comment there: the URL of --pr is on %s", on.Name, address.Forge.Name)
	}
	pull := &pullRequest{forge: address.Forge, address: address, isNamed: true}
	pull.Number = address.Number
	// A job's commits count only if it is for this very request: another project has
	// requests of the same numbers.
	job, _ := address.Forge.ReadJob(e.Getenv, address.Number)
	if jobs, err := forge.ParsePullURL(job.URL); err == nil && jobs == *address {
		pull.Job = job
	}
	return pull, nil
}

// connectToURL is connect for a pull request that is named by its URL. Anybody can hand
// the user a URL, so a token goes only to the API that the settings name for it.
func (e *Env) connectToURL(p *pullRequest) error {
	on := p.forge
	api := cmp.Or(e.setting(on.APIVariable), on.PublicAPI)
	if project, sameSite := p.address.ProjectAt(api); sameSite {
		return e.connectTo(p, api, project)
	}
	p.api = p.address.API()
	p.tokenAdvice = fmt.Sprintf("a token is sent to %s only if %s is %s, and then %s",
		p.address.Site, on.APIVariable, p.api, on.TokenAdvice)
	return e.addAnonymousClient(p, p.address.Project)
}
