package cienv

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/publish/forge"
)

// connect gives the pull request the clients that there are tokens for. It sends nothing.
func (e *Env) connect(p *pullRequest) error {
	if p.address != nil {
		return e.connectToURL(p)
	}
	on := p.forge
	api := e.setting(on.APIVariable)
	project := cmp.Or(p.Project, e.setting(on.ProjectVariable))
	var origin remote.Address
	if api == "" || project == "" {
		origin = e.origin()
	}
	api, project, err := forgeAddress(on, api, project, origin)
	if err != nil {
		return err
	}
	return e.connectTo(p, api, project)
}

// connectTo is connect, given the API that the settings' tokens are meant for.
func (e *Env) connectTo(p *pullRequest, api, project string) error {
	on := p.forge
	p.api = api
	if err := e.Settings().CheckKey(on.TokenVariables[0]); err != nil {
		return err
	}
	if err := e.addClients(p, project); err != nil {
		// The cause is not shown, since it quotes an address that may hold a password.
		return fmt.Errorf("%s is not a well-formed URL", on.APIVariable)
	}
	return nil
}

func (e *Env) addClients(p *pullRequest, project string) (err error) {
	on := p.forge
	for _, name := range on.TokenVariables {
		if token := e.setting(name); token != "" {
			p.token = token
			p.client, err = on.Connect(forge.Options{URL: p.api, Token: token, Wait: e.wait}, project, p.Number)
			return err
		}
	}
	hasJobToken := on.JobTokenVariable != "" && e.setting(on.JobTokenVariable) != ""
	if hasJobToken {
		options := forge.Options{URL: p.api, Token: e.setting(on.JobTokenVariable), Wait: e.wait}
		client, err := on.ConnectAsJob(options, project, p.Number)
		if err != nil {
			return err
		}
		p.readOnlyClients = append(p.readOnlyClients, client)
	}
	// A public project may refuse a fork's job token, and yet answer without any.
	if hasJobToken || p.isNamed {
		return e.addAnonymousClient(p, project)
	}
	return nil
}

func (e *Env) addAnonymousClient(p *pullRequest, project string) error {
	connect := p.forge.Connect
	if p.forge.ConnectAsJob != nil {
		connect = p.forge.ConnectAsJob
	}
	client, err := connect(forge.Options{URL: p.api, Wait: e.wait}, project, p.Number)
	if err != nil {
		return err
	}
	p.readOnlyClients = append(p.readOnlyClients, client)
	return nil
}

// forgeAddress returns the API's address and the project, filling in from origin
// what the settings leave out. It never derives the API's address from a host
// other than the public one, since that would send the token wherever the clone
// came from. Nor does it send another host's token to the public one.
func forgeAddress(on *forge.Forge, api, project string, origin remote.Address) (string, string, error) {
	project = cmp.Or(project, origin.Project())
	host := origin.Hostname()
	switch {
	case project == "":
		return "", "", fmt.Errorf("the remote origin is missing, or is on no forge; set %s to OWNER/NAME",
			on.ProjectVariable)
	case !forge.IsProject(project):
		return "", "", fmt.Errorf("%q is no repository's name; set %s to OWNER/NAME", project, on.ProjectVariable)
	case api == "" && host != "" && host != on.PublicHost:
		return "", "", fmt.Errorf("origin is on %s, not %s; set %s to https://%s%s, or else to %s",
			host, on.PublicHost, on.APIVariable, host, on.APIPath, on.PublicAPI)
	case api != "" && !strings.HasPrefix(api, "https://") && !strings.HasPrefix(api, "http://"):
		return "", "", fmt.Errorf("%s must start with https://", on.APIVariable)
	}
	return cmp.Or(api, on.PublicAPI), project, nil
}
