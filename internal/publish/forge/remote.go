package forge

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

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

var projectPattern = regexp.MustCompile(`^[\w.-]+(/[\w.-]+)*$`)

// IsProject reports whether project is a plain path or number, which cannot
// lead a request to another part of the API.
func IsProject(project string) bool {
	parts := strings.Split(project, "/")
	return projectPattern.MatchString(project) && !slices.Contains(parts, "..") && !slices.Contains(parts, ".")
}
