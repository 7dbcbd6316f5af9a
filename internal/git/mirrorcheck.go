package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/recount/internal/atomicfile"
)

// sizesFile, in a mirror, lists the size and the path of each file as of the last fetch.
// Loose objects are too many to look at on every run, and are left to VerifyMirror.
const sizesFile = "recount-sizes"

// recordMirror marks dir as a whole copy of the refs in listing.
func recordMirror(dir string, listing []byte) error {
	var sizes []byte
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && strings.HasPrefix(path, "objects/") && path != "objects/pack":
			return fs.SkipDir
		case entry.IsDir() || path == listingFile:
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			sizes = fmt.Appendf(sizes, "%d %s\n", info.Size(), path)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := atomicfile.WriteUnsynced(filepath.Join(dir, sizesFile), 0o600, atomicfile.Bytes(sizes)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, listingFile), listing, 0o600)
}

// hasItsFiles is false if a file of the mirror was lost or cut short. Git itself
// would not notice a lost branch.
func hasItsFiles(dir string) bool {
	sizes, _ := os.ReadFile(filepath.Join(dir, sizesFile)) // there is none until a fetch completes
	for line := range strings.Lines(string(sizes)) {
		size, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		info, err := os.Stat(filepath.Join(dir, path))
		if err != nil || strconv.FormatInt(info.Size(), 10) != size {
			return false
		}
	}
	return true
}

// VerifyMirror reads every object of a mirror. If one is lost or corrupt, it marks the
// copy as damaged, so that Mirrored is false and Mirror clones it again.
func VerifyMirror(ctx context.Context, dir string) error {
	if !Mirrored(dir) {
		return nil
	}
	// Unlike fsck, this has no quarrel with odd commits, which a new clone would hold too.
	cmd := command(ctx, dir, "--git-dir=.", "rev-list", "--quiet", "--verify-objects", "--all")
	cmd.Env = append(cmd.Env, "GIT_REF_PARANOIA=1")
	_, err := output(cmd)
	var failure *Error
	if !errors.As(err, &failure) || ctx.Err() != nil {
		return err
	}
	return os.Remove(filepath.Join(dir, listingFile))
}
