package publish

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/recount/internal/publish/forge"
)

// placeholderSource stands for recount's repository until the user names it.
const placeholderSource = "https://github.com/OWNER/recount"

// ciSource is the repository that CI builds recount from.
type ciSource struct {
	Address, Ref  string
	host, project string
}

var (
	refPattern = regexp.MustCompile(`^\w[\w./+-]*$`)
	// addressPattern leaves out whatever a shell, YAML or a URL's query would read.
	addressPattern = regexp.MustCompile(`^\w[\w.:/@~+-]*$`)
	scpPattern     = regexp.MustCompile(`^([\w.-]+@)?[\w.-]+:[^@:]+$`)
)

// parseCISource reads URL[#TAG]. Its errors do not quote what may hold a password.
func parseCISource(source string) (ciSource, error) {
	address, ref, _ := strings.Cut(source, "#")
	s := ciSource{Address: cmp.Or(address, placeholderSource), Ref: cmp.Or(ref, "main")}
	s.host, s.project = forge.ParseRemote(s.Address)
	if s.project == "" || !isPlainAddress(s.Address) || !refPattern.MatchString(s.Ref) {
		return s, errors.New("--ci-source must be a repository's address without credentials, such as " +
			placeholderSource + "#v1.0.0")
	}
	return s, nil
}

func isPlainAddress(address string) bool {
	if !addressPattern.MatchString(address) {
		return false
	}
	if !strings.Contains(address, "://") {
		return scpPattern.MatchString(address)
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	// Over ssh, a user's name is part of the address. Elsewhere it is often a token.
	if parsed.Scheme == "ssh" {
		_, hasPassword := parsed.User.Password()
		return !hasPassword
	}
	return parsed.User == nil && slices.Contains([]string{"https", "http", "git"}, parsed.Scheme)
}

// action is the source as a workflow's "uses", which has no place for a host.
func (s ciSource) action() (string, error) {
	if !slices.Contains([]string{"github.com", "www.github.com", "ssh.github.com"}, s.host) {
		return "", fmt.Errorf("--ci-source is on %s, but a workflow can name an action only on github.com, "+
			"where %s may be somebody else's; push a copy of recount to github.com, and name that", s.host, s.project)
	}
	if !forge.IsProject(s.project) || strings.Count(s.project, "/") != 1 {
		return "", fmt.Errorf("--ci-source must name a repository, as in %s#v1.0.0", placeholderSource)
	}
	return s.project + "@" + s.Ref, nil
}
