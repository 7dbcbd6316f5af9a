package cifiles

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/recount/internal/git/remote"
	"example.com/recount/internal/text"
)

// PlaceholderSource stands for recount's repository until the user names it.
const PlaceholderSource = "https://github.com/OWNER/recount"

// Source is the repository that CI builds recount from. Address and Ref hold no
// credentials, and are safe to write into YAML and shell scripts.
type Source struct {
	Address string
	Ref     string
	// Remote is Address, parsed.
	Remote remote.Address
}

var (
	refPattern     = text.LazyRegexp(`^\w[\w./+-]*$`)
	shortIDPattern = text.LazyRegexp(`^[0-9a-f]{7,39}$`)
	// addressPattern has no character that is special to a shell, YAML or a URL's query.
	addressPattern = text.LazyRegexp(`^\w[\w.:/@~+-]*$`)
	// scpPattern is user@host:path with no room for a password.
	scpPattern = text.LazyRegexp(`^([\w.-]+@)?[\w.-]+:[^@:]+$`)
)

// parseSource reads URL[#REF], where REF is a branch, a tag or a commit. Its errors do not
// quote the address, which may hold a password.
func parseSource(given string) (Source, error) {
	address, ref, _ := strings.Cut(given, "#")
	source := Source{Address: cmp.Or(address, PlaceholderSource), Ref: cmp.Or(ref, "main")}
	var err error
	source.Remote, err = remote.Parse(source.Address)
	if err != nil || source.Remote.Project() == "" || !source.isSafeToWrite() {
		return Source{}, errors.New("--ci-source must be a repository's address without credentials, such as " +
			PlaceholderSource + "#v1.0.0")
	}
	if shortIDPattern().MatchString(source.Ref) && strings.ContainsAny(source.Ref, "abcdef") {
		return Source{}, errors.New("--ci-source needs a commit's whole id, since CI cannot fetch a shortened one; " +
			"`git rev-parse " + source.Ref + "` prints it")
	}
	return source, nil
}

func (s Source) isSafeToWrite() bool {
	switch {
	case !addressPattern().MatchString(s.Address), !refPattern().MatchString(s.Ref):
		return false
	case s.Remote.SCP:
		return scpPattern().MatchString(s.Address)
	case s.Remote.Scheme == "ssh":
		// Over ssh, a user's name is part of the address. Elsewhere it is often a token.
		_, hasPassword := s.Remote.User.Password()
		return !hasPassword
	}
	return s.Remote.User == nil && slices.Contains([]string{"https", "http", "git"}, s.Remote.Scheme)
}
