package course

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/git"
)

// fetchTimeout is the longest that one clone or fetch may take.
const fetchTimeout = 20 * time.Minute

// Clones is a folder of bare copies of remote repositories. It is safe for
// concurrent use.
type Clones struct {
	dir    string
	policy *Policy
	// locks holds a *sync.Mutex for each copy, since teams may share a repository.
	locks sync.Map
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

// locate returns the folder in which to read a repository, cloning it if need
// be. When a fetch fails but an earlier copy exists, it returns both the folder
// and the error. A local repository is never changed.
func (c *Clones) locate(ctx context.Context, address Address, fetch bool) (string, error) {
	if err := c.policy.Check(ctx, address); err != nil {
		return "", err
	}
	if !address.Remote() {
		return address.path, nil
	}
	dir, err := filepath.Abs(filepath.Join(c.dir, CloneName(address)))
	if err != nil {
		return "", err
	}
	lock, _ := c.locks.LoadOrStore(dir, &sync.Mutex{})
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	if !fetch && git.Mirrored(dir) {
		return dir, nil
	}
	if err = c.mirror(ctx, address, dir); err != nil && !git.Mirrored(dir) {
		return "", err
	}
	return dir, err
}

func (c *Clones) mirror(ctx context.Context, address Address, dir string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	remote := git.Remote{URL: address.given, Protocol: address.scheme, NoRedirects: c.policy != nil}
	err := git.Mirror(ctx, remote, dir)
	if err != nil && redirected(err.Error()) && !strings.HasSuffix(remote.URL, ".git") {
		// This is where GitLab sends an address that lacks the ending.
		remote.URL += ".git"
		err = git.Mirror(ctx, remote, dir)
	}
	var local *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &local):
		return fmt.Errorf("could not keep a clone of %s (%w); "+
			"free some space, or set RECOUNT_CACHE_DIR to a folder that can be written", address, local)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("fetching %s took more than %.0f minutes", address, fetchTimeout.Minutes())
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
