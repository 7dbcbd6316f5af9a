package course

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/text"
)

// MaxAddressLength is the most bytes in a repository's address.
const MaxAddressLength = 1000

// Address says where a repository is: at a URL, or in a folder.
type Address struct {
	// scheme is https, http, ssh, git or file, and empty for a folder.
	scheme string
	// host is in lower case, with its port unless that is the usual one.
	host, path string
	// given is what git is handed. It may hold credentials, and is never shown.
	given, credentials string
}

// ParseAddress reads a folder's path, a URL or ssh's user@host:path. It
// refuses what git could take for an option or for a program to run.
func ParseAddress(given string) (Address, error) {
	given = strings.TrimSpace(given)
	switch {
	case given == "":
		return Address{}, errors.New("the repository's address is empty")
	case len(given) > MaxAddressLength:
		return Address{}, fmt.Errorf("a repository's address may be at most %d characters long", MaxAddressLength)
	case strings.ContainsFunc(given, unicode.IsControl):
		return Address{}, badAddress(given, "it holds a control character")
	case given[0] == '-':
		return Address{}, badAddress(given, "it starts with a dash")
	}
	parsed, err := remote.Parse(given)
	switch {
	case err != nil:
		return Address{}, badAddress(given, err.Error())
	case parsed.Scheme == "" && parsed.Path == given:
		return Address{path: given, given: given}, nil
	case parsed.Scheme == "file":
		return Address{scheme: "file", path: parsed.Path, given: given}, nil
	case parsed.SCP:
		return scpAddress(given, parsed)
	}
	return urlAddress(given, parsed)
}

func scpAddress(given string, parsed remote.Address) (Address, error) {
	plainUser := parsed.User == nil || plainName(parsed.User.Username())
	if !plainUser || !plainName(parsed.Host) || !plainPath(parsed.Path) || strings.Contains(parsed.Path, "@") {
		return Address{}, badAddress(given, "it is neither a URL nor user@host:path")
	}
	return Address{scheme: "ssh", host: strings.ToLower(parsed.Host), path: parsed.Path, given: given}, nil
}

// usualPorts has the schemes that may be fetched over a network.
var usualPorts = map[string]string{"https": "443", "http": "80", "ssh": "22", "git": "9418"}

func urlAddress(given string, parsed remote.Address) (Address, error) {
	usualPort, known := usualPorts[parsed.Scheme]
	if !known {
		return Address{}, badAddress(given, "its scheme is not supported")
	}
	// The name is checked as it was written, since lower case turns some other letters
	// into ASCII. Only an IPv6 address has colons in it.
	hostname := strings.ReplaceAll((&url.URL{Host: parsed.Host}).Hostname(), ":", "0")
	if !plainName(hostname) || !plainPath(strings.Trim(parsed.Path, "/")) {
		return Address{}, badAddress(given, "it needs a plain host name and a path")
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Host), ":"+usualPort)
	clean := url.URL{Scheme: parsed.Scheme, Host: host, Path: repositoryPath(host, parsed.Path)}
	if namesFolder(host, parsed.Path) {
		return Address{}, fmt.Errorf("the address of %s goes on to a folder or a branch, and contrib reports on whole "+
			"repositories; end it at the repository's name", text.Shorten(clean.String(), 120))
	}
	// git is handed the URL as it was understood here, so that the two cannot
	// disagree about its host.
	clean.User = parsed.User
	address := Address{scheme: clean.Scheme, host: host, path: clean.Path, given: clean.String()}
	if clean.Scheme != "ssh" {
		address.credentials = clean.User.String()
	} else if clean.User != nil && !plainName(clean.User.String()) {
		return Address{}, badAddress(given, "its user name is not a plain one")
	}
	return address, nil
}

// repositoryPath drops the page from an address copied out of a browser.
func repositoryPath(host, path string) string {
	path, _, _ = strings.Cut(strings.TrimRight(path, "/"), "/-/")
	if parts := strings.Split(path, "/"); host == "github.com" && len(parts) > 3 {
		return strings.Join(parts[:3], "/")
	}
	return path
}

// namesFolder reports whether a path goes on to a page such as /tree/main/src.
// A branch with a slash in its name looks the same.
func namesFolder(host, path string) bool {
	page := strings.TrimPrefix(strings.TrimPrefix(path, repositoryPath(host, path)), "/-")
	parts := strings.Split(strings.Trim(page, "/"), "/")
	return parts[0] == "tree" && len(parts) > 2
}

func plainName(name string) bool {
	return name != "" && name[0] != '-' && !strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	})
}

func plainPath(path string) bool {
	return path != "" && path[0] != '-' && !strings.ContainsAny(path, `[]\`) &&
		!strings.ContainsFunc(path, unicode.IsControl) && !slices.Contains(strings.Split(path, "/"), "..")
}

func badAddress(given, reason string) error {
	if at := strings.LastIndex(given, "@"); at >= 0 && strings.Contains(given[:at], ":") {
		given = "…" + given[at:] // what precedes it may be a password
	}
	return fmt.Errorf("%q is not a repository's address: %s; write it as https://HOST/OWNER/NAME or git@HOST:OWNER/NAME",
		text.Shorten(given, 120), reason)
}

// Remote reports whether the repository must be cloned before it is read.
func (a Address) Remote() bool { return a.scheme != "" }

// String is the address without credentials.
func (a Address) String() string {
	if a.credentials == "" {
		return a.given
	}
	return strings.Replace(a.given, a.credentials+"@", "", 1)
}

// Key is equal for the https and ssh addresses of one repository.
func (a Address) Key() string {
	if a.host == "" {
		return filepath.Clean(a.path)
	}
	return a.hostname() + "/" + strings.ToLower(a.project())
}

// Name is the repository's own name: the last part of its path.
func (a Address) Name() string {
	return path.Base(a.project())
}

// WebURL is the repository's page on its forge, or "" if it has none.
func (a Address) WebURL() string {
	return remote.Address{Scheme: a.scheme, Host: a.host, Path: a.project()}.WebURL()
}

// Host is HOST or HOST:PORT, and empty for a folder.
func (a Address) Host() string { return a.host }

func (a Address) hostname() string {
	return remote.Address{Host: a.host}.Hostname()
}

func (a Address) project() string {
	project := a.path
	if a.host == "" {
		absolute, _ := filepath.Abs(project)
		project = filepath.ToSlash(cmp.Or(absolute, project))
	}
	return strings.Trim(strings.TrimSuffix(strings.TrimRight(project, "/"), ".git"), "/")
}

// scrub removes the address's credentials from a message of git's.
func (a Address) scrub(message string) string {
	for part := range strings.SplitSeq(a.credentials, ":") {
		if plain, err := url.PathUnescape(part); err == nil && part != "" {
			message = strings.NewReplacer(part+"@", "", part+":", "", plain+"@", "").Replace(message)
		}
	}
	return message
}
