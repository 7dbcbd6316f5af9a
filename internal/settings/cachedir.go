package settings

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"example.com/recount/internal/git"
	"example.com/recount/internal/userfile"
)

const (
	defaultCacheSize = 5 * humanize.GByte
	// minCacheSize refuses a number whose unit was forgotten, which would empty the cache.
	minCacheSize = 100 * humanize.KByte
)

// CacheSize is the number of bytes that the cache is kept within.
func (s *Settings) CacheSize() (int64, error) {
	given := s.Get(CacheSizeVariable)
	if given == "" {
		return defaultCacheSize, nil
	}
	size, err := humanize.ParseBytes(given)
	if err != nil || size < minCacheSize {
		return 0, fmt.Errorf("%s is %q; give a size of 100kB or more, such as 500MB or 20GB", CacheSizeVariable, given)
	}
	return int64(min(size, math.MaxInt64)), nil
}

// CacheDir is the cache's folder. openRepo opens the repository that is being read.
func (s *Settings) CacheDir(openRepo func() (*git.Repo, error)) (string, error) {
	dir := s.Get(CacheDirVariable)
	if dir == "" {
		userDir, err := os.UserCacheDir()
		if err != nil {
			return "", errors.New("there is no cache folder for this user; set RECOUNT_CACHE_DIR")
		}
		return filepath.Join(userDir, "recount"), nil
	}
	// A change could plant entries, such as a verdict, in a cache inside the repository.
	dir = userfile.RealPath(dir)
	if repo, err := openRepo(); err == nil && userfile.Within(repo.Root, dir) {
		return "", fmt.Errorf("RECOUNT_CACHE_DIR (%s) is inside the repository; set it to a folder outside", dir)
	}
	return dir, nil
}
