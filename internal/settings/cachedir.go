package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/recount/internal/git"
	"example.com/recount/internal/userfile"
)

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
