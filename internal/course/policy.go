package course

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// Policy limits the repositories that may be named from the web. A nil Policy,
// for the user's own command line, allows all.
type Policy struct {
	// Hosts may be reached over https or ssh. Each is HOST, or HOST:PORT for
	// an unusual port.
	Hosts []string
	// Folders are absolute, with links resolved. Repositories under them may be read.
	Folders []string
}

// Check returns the reason why the address is not allowed, if any.
func (p *Policy) Check(ctx context.Context, address Address) error {
	switch {
	case p == nil:
		return nil
	case !address.Remote():
		return p.checkFolder(ctx, address.path)
	case address.scheme != "https" && address.scheme != "ssh":
		return fmt.Errorf("%s: only https and ssh addresses are allowed", address)
	case address.credentials != "":
		return fmt.Errorf("%s: leave the user name and password out of the address; "+
			"the server uses its own git credentials", address)
	case !slices.ContainsFunc(p.Hosts, func(host string) bool { return strings.EqualFold(host, address.host) }):
		return fmt.Errorf("%s: the server allows only %s; to allow this host, start it with --allow-host %s",
			address, text.List(p.Hosts), address.host)
	}
	return nil
}

func (p *Policy) checkFolder(ctx context.Context, folder string) error {
	// One answer for all failures, so that nothing is told about other folders.
	refusal := fmt.Errorf("%s is neither an https or ssh address "+
		"nor the full path of a repository under a folder named with --allow-folder", folder)
	real, err := filepath.EvalSymlinks(folder)
	if err != nil || !filepath.IsAbs(folder) || !p.holds(real) {
		return refusal
	}
	repo, err := git.Open(ctx, real)
	if errors.Is(err, git.ErrNoRepository) || err == nil && !isRepository(real) {
		err = errors.New("it is not the folder of a clone")
	}
	if repo != nil {
		defer repo.Close()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	// A .git file or link may lead out of the folder.
	if gitDir, err := filepath.EvalSymlinks(repo.GitDir); err != nil || !p.holds(gitDir) {
		return refusal
	}
	return nil
}

func (p *Policy) holds(path string) bool {
	return slices.ContainsFunc(p.Folders, func(folder string) bool {
		relative, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(relative)
	})
}
