// Package remote parses the addresses that git takes for a repository: a URL,
// ssh's user@host:path, or a folder. It only splits them. Whether an address is
// safe to clone, or to write into a file, is for the caller to decide.
package remote

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"
)

// The errors of Parse. They never quote the address, which may hold a password.
var (
	// ErrHelper is an address such as "ext::COMMAND", for which git runs a program.
	ErrHelper = errors.New("git's remote helpers are not supported")
	// ErrMalformed is a URL that cannot be parsed.
	ErrMalformed = errors.New("it is not a well-formed URL")
)

// Address is where a repository is. Its zero value has no host, project or page.
type Address struct {
	// Scheme is in lower case. It is "ssh" for user@host:path, and empty for a folder.
	Scheme string
	// SCP marks the form user@host:path.
	SCP bool
	// User is nil if the address names none. It may hold a password or a token.
	User *url.Userinfo
	// Host is as it was written, with any port.
	Host string
	// Path is unescaped. For a folder, it is the whole address.
	Path string
}

// Parse splits an address. It returns the zero Address with an error.
func Parse(address string) (Address, error) {
	before, after, hasColon := strings.Cut(address, ":")
	switch {
	case !hasColon, strings.ContainsAny(before, `/\`), filepath.VolumeName(address) != "":
		return Address{Path: address}, nil
	case strings.HasPrefix(after, ":"):
		return Address{}, ErrHelper
	case strings.HasPrefix(after, "//"):
		parsed, err := url.Parse(address)
		if err != nil {
			return Address{}, ErrMalformed
		}
		return Address{Scheme: parsed.Scheme, User: parsed.User, Host: parsed.Host, Path: parsed.Path}, nil
	}
	scp := Address{Scheme: "ssh", SCP: true, Host: before, Path: after}
	if at := strings.LastIndexByte(before, '@'); at >= 0 {
		scp.User = url.User(before[:at])
		scp.Host = before[at+1:]
	}
	return scp, nil
}

// Hostname is the host in lower case, without its port. It is empty for a folder.
func (a Address) Hostname() string {
	if a.SCP && len(a.Host) == 1 {
		return "" // a Windows drive, in a clone that is read on another system
	}
	return strings.ToLower((&url.URL{Host: a.Host}).Hostname())
}

// Project is the repository's path on its host, such as "owner/name". It is
// empty if there is no host.
func (a Address) Project() string {
	if a.Hostname() == "" {
		return ""
	}
	return strings.TrimSuffix(strings.Trim(a.Path, "/"), ".git")
}

// WebURL is the repository's web page, without credentials, or "" if it has none.
func (a Address) WebURL() string {
	// A host with no dot in user@host:path is an alias from the user's ssh config.
	isAlias := a.SCP && !strings.Contains(a.Host, ".")
	if a.Hostname() == "" || isAlias {
		return ""
	}
	page := url.URL{Scheme: a.Scheme, Host: a.Host, Path: a.Project()}
	switch a.Scheme {
	case "http", "https":
	case "ssh", "git":
		page.Scheme = "https"
		page.Host = page.Hostname()
	default:
		return ""
	}
	return page.String()
}
