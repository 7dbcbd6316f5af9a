package course

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/handout"
	"example.com/recount/internal/git"
)

// maxSilences is how many fetches in a row a host may leave unanswered before
// the run stops asking it. Each costs a minute.
const maxSilences = 3

// clonesInUse is one run's use of Clones. The cache keeps the run's copies until release.
type clonesInUse struct {
	*Clones
	// folder is the absolute path of Clones.dir.
	folder string

	lock     sync.Mutex
	releases []func()
	// silences counts, by scheme and host, the latest fetches that went unanswered.
	silences map[string]int
}

// use starts a run, which must open the copies with the context that it returns.
func (c *Clones) use(ctx context.Context) (context.Context, *clonesInUse) {
	used := &clonesInUse{Clones: c, silences: map[string]int{}}
	if c == nil || c.dir == "" {
		return ctx, used
	}
	used.folder = c.dir
	if folder, err := filepath.Abs(c.dir); err == nil {
		used.folder = folder
	}
	return git.WithMirrors(ctx, used.folder), used
}

func (c *clonesInUse) release() {
	for _, release := range c.releases {
		release()
	}
}

func (c *clonesInUse) dirOf(address Address) string {
	return filepath.Join(c.folder, CloneName(address))
}

// locate returns the folder in which to read a repository, cloning it if need
// be. When a fetch fails but an earlier copy exists, it returns both the folder
// and the error. A local repository is never changed.
func (c *clonesInUse) locate(ctx context.Context, address Address, fetch bool) (string, error) {
	if err := c.policy.Check(ctx, address); err != nil {
		return "", err
	}
	if !address.Remote() {
		return address.path, nil
	}
	dir := c.dirOf(address)
	release, err := cache.CloneAt(dir).Use(ctx)
	if err != nil {
		return "", fetchError(address, err)
	}
	c.lock.Lock()
	c.releases = append(c.releases, release)
	c.lock.Unlock()
	if !fetch && git.Mirrored(dir) {
		return dir, nil
	}
	err = update(ctx, dir, func(ctx context.Context) error { return c.fetch(ctx, address, dir) })
	if err != nil && !git.Mirrored(dir) {
		dir = ""
	}
	return dir, fetchError(address, err)
}

// update calls change while no other run changes the copy. The wait counts towards fetchTimeout.
func update(ctx context.Context, dir string, change func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	return cache.CloneAt(dir).Update(ctx, func() error { return change(ctx) })
}

func (c *clonesInUse) fetch(ctx context.Context, address Address, dir string) error {
	host := address.scheme + "://" + address.host
	c.lock.Lock()
	givenUp := c.silences[host] >= maxSilences
	c.lock.Unlock()
	if givenUp {
		return git.ErrSilent
	}
	err := c.mirror(ctx, address, dir)
	c.lock.Lock()
	defer c.lock.Unlock()
	if errors.Is(err, git.ErrSilent) {
		c.silences[host]++
	} else {
		delete(c.silences, host)
	}
	return err
}

// readHealing is read, which is tried again if a copy was damaged.
func (r *runner) readHealing(
	ctx context.Context, team Team, result *TeamReport,
) (in contrib.Input, holdings handout.Holdings, err error) {
	err = r.clones.healing(ctx, team.Repos, result, func() error {
		in, holdings, err = r.read(ctx, team, result)
		return err
	})
	return in, holdings, err
}

// countHealing is count, which is tried again if a copy was damaged.
func (r *runner) countHealing(ctx context.Context, team Team, in contrib.Input, result *TeamReport) error {
	return r.clones.healing(ctx, team.Repos, result, func() error { return r.count(ctx, in, result) })
}

// healing calls read, which works on the copies of repos and fills in result. If that fails or falls
// short because a copy was damaged, it clones the copy again, puts result back and calls read once more.
func (c *clonesInUse) healing(ctx context.Context, repos []Address, result *TeamReport, read func() error) error {
	copies := map[Address]os.FileInfo{}
	for _, address := range repos {
		if !address.Remote() {
			continue
		}
		if info, err := os.Stat(c.dirOf(address)); err == nil {
			copies[address] = info
		}
	}
	before := *result
	err := read()
	if err == nil && len(result.Omissions) == len(before.Omissions) {
		return nil
	}
	replaced := false
	for address, seen := range copies {
		replaced = c.heal(ctx, address, seen) || replaced
	}
	if !replaced {
		return err
	}
	*result = before
	return read()
}

// heal clones a copy again if it is damaged. It reports whether the folder is now
// another than seen, which may also be another run's doing.
func (c *clonesInUse) heal(ctx context.Context, address Address, seen os.FileInfo) bool {
	dir := c.dirOf(address)
	err := update(ctx, dir, func(ctx context.Context) error {
		if err := git.VerifyMirror(ctx, dir); err != nil || git.Mirrored(dir) {
			return err
		}
		if err := c.policy.Check(ctx, address); err != nil {
			return err
		}
		return c.fetch(ctx, address, dir)
	})
	if err != nil {
		return false
	}
	now, err := os.Stat(dir)
	return err == nil && !os.SameFile(seen, now)
}
