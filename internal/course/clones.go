package course

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
)

// fetchTimeout is the longest that one clone or fetch may take.
const fetchTimeout = 20 * time.Minute

// Clones is a folder of bare copies of remote repositories. Runs may share it, in one
// process or in several.
type Clones struct {
	dir    string
	policy *Policy
}

// NewClones keeps its copies in dir, and reaches only what policy allows.
func NewClones(dir string, policy *Policy) *Clones {
	return &Clones{dir: dir, policy: policy}
}

// CloneName is the name of the folder that holds a remote repository's copy.
func CloneName(address Address) string {
	return Slug(address.Name()) + "-" + cache.Key(address.String())[:16] + ".git"
}

// Delete deletes the copies of these names, and what killed runs left of them.
func (c *Clones) Delete(names map[string]bool) error {
	entries, err := os.ReadDir(c.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name, _, _ := strings.Cut(entry.Name(), ".tmp-"); names[name] {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.dir, entry.Name())))
		}
	}
	return err
}

// mirror brings the copy in dir up to date.
func (c *Clones) mirror(ctx context.Context, address Address, dir string) error {
	remote := git.Remote{URL: address.given, Protocol: address.scheme, NoRedirects: c.policy != nil}
	err := git.Mirror(ctx, remote, dir)
	if err != nil && redirected(err.Error()) && !strings.HasSuffix(remote.URL, ".git") {
		// This is where GitLab sends an address that lacks the ending.
		remote.URL += ".git"
		err = git.Mirror(ctx, remote, dir)
	}
	return err
}

// fetchError words a failure to get a copy, with its remedy.
func fetchError(address Address, err error) error {
	var local *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &local):
		return fmt.Errorf("could not keep a clone of %s (%w); "+
			"free some space, or set RECOUNT_CACHE_DIR to a folder that can be written", address, local)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("fetching %s took more than %.0f minutes", address, fetchTimeout.Minutes())
	case errors.Is(err, cache.ErrStalled):
		return fmt.Errorf("could not update the clone of %s (%w); end that run, or use --no-cache", address, err)
	}
	said := strings.TrimRight(address.scrub(err.Error()), ". ")
	said, _, _ = strings.Cut(said, " Could not read from remote repository")
	if command, rest, found := strings.Cut(said, ": "); found && strings.HasPrefix(command, "git ") {
		said = rest
	}
	return fmt.Errorf("could not fetch %s (%s); %s", address, said, remedy(said, address))
}

func redirected(message string) bool {
	return strings.Contains(message, "returned error: 30")
}

func remedy(message string, address Address) string {
	switch {
	case redirected(message):
		return "it has moved, so give its new address"
	case strings.Contains(message, "Host key verification failed"):
		return "connect once with ssh to accept the key of " + address.hostname()
	case strings.Contains(message, "Permission denied (") && address.scheme == "ssh":
		return "load a key that may read it with ssh-add"
	case strings.Contains(message, "could not read Username"), strings.Contains(message, "could not read Password"),
		strings.Contains(message, "Authentication failed"):
		return "check the address and, if it is private, give git a credential helper (for GitHub: gh auth setup-git)"
	}
	return "check the address, the network and your access to it"
}
