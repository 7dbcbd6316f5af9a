package forge

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"example.com/recount/internal/text"
)

// PullURL is the address of a pull request's web page.
type PullURL struct {
	Forge *Forge
	// Site is the scheme and host, with any port but the default one.
	Site    string
	Project string
	Number  int
}

// The paths of a pull request's page, its tabs, and its .diff and .patch forms.
var (
	gitLabPullPath = text.LazyRegexp(`^/(.+?/.+?)(?:/-)?/merge_requests/(\d+)(?:[/.].*)?$`)
	gitHubPullPath = text.LazyRegexp(`^/([^/]+/[^/]+)/pull/(\d+)(?:[/.].*)?$`)
)

var errNoPullURL = errors.New("it must be a pull request's number, or its URL, such as " +
	"https://github.com/OWNER/NAME/pull/12 or https://gitlab.com/GROUP/NAME/-/merge_requests/12")

// ParsePullURL reads the address of a pull request. Its path tells the forge. The error
// never quotes the address, which may hold a password.
func ParsePullURL(address string) (PullURL, error) {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return PullURL{}, errNoPullURL
	}
	if parsed.User != nil {
		return PullURL{}, errors.New("leave the user and password out of the URL; a token comes from the environment")
	}
	pull := PullURL{Forge: GitLab, Site: siteOf(parsed)}
	match := gitLabPullPath().FindStringSubmatch(parsed.Path)
	if match == nil {
		pull.Forge = GitHub
		match = gitHubPullPath().FindStringSubmatch(parsed.Path)
	}
	if match == nil {
		return PullURL{}, errNoPullURL
	}
	pull.Project = match[1]
	pull.Number, err = strconv.Atoi(match[2])
	if err != nil || pull.Number == 0 || !IsProject(pull.Project) {
		return PullURL{}, errNoPullURL
	}
	if strings.TrimPrefix(strings.ToLower(parsed.Host), "www.") == pull.Forge.PublicHost {
		pull.Site = "https://" + pull.Forge.PublicHost
	}
	return pull, nil
}

func siteOf(address *url.URL) string {
	defaultPorts := map[string]string{"https": ":443", "http": ":80"}
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), defaultPorts[address.Scheme])
}

// Repository is the address from which git fetches the project.
func (u PullURL) Repository() string {
	return u.Site + "/" + u.Project + ".git"
}

// API is where the site's API usually is.
func (u PullURL) API() string {
	switch {
	case u.Site == "https://"+u.Forge.PublicHost:
		return u.Forge.PublicAPI
	case u.Forge == GitHub && strings.HasSuffix(u.Site, ".ghe.com"): // GitHub Enterprise Cloud
		return strings.Replace(u.Site, "://", "://api.", 1)
	}
	return u.Site + u.Forge.APIPath
}

// ProjectAt reports whether api is the API of the URL's own site, and if so gives the
// project's name there. That is shorter than Project on a forge installed under a path.
func (u PullURL) ProjectAt(api string) (project string, sameSite bool) {
	parsed, err := url.Parse(strings.TrimRight(api, "/"))
	if err != nil {
		return "", false
	}
	if siteOf(parsed)+parsed.Path == u.API() {
		return u.Project, true
	}
	if siteOf(parsed) != u.Site {
		return "", false
	}
	prefix := strings.TrimSuffix(parsed.Path, u.Forge.APIPath)
	return strings.CutPrefix("/"+u.Project, prefix+"/")
}
