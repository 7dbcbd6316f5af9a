package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Remote is a repository to copy, with the user's own credentials.
type Remote struct {
	URL string
	// Protocol is the only transport besides https and ssh that git may use.
	Protocol string
	// NoRedirects keeps git on the host that URL names.
	NoRedirects bool

	// env is added to git's environment.
	env []string
}

// listingFile, in a mirror, holds the remote's refs as of the last fetch.
const listingFile = "recount-refs"

// Mirror makes dir a bare copy of the remote's branches, tags and pull requests,
// with the same default branch. With nothing new it costs one listing, unless it is shallow. It may be
// killed at any time, and a failure leaves the earlier copy in place. The URL,
// which may hold a password, is not kept. Only one call at a time may work on dir.
func Mirror(ctx context.Context, remote Remote, dir string) error {
	parent := filepath.Dir(dir)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return err
	}
	args := []string{"ls-remote", "--symref", "--", remote.URL, "HEAD", "refs/heads/*", "refs/tags/*"}
	listing, err := remote.run(ctx, parent, append(args, requestRefs...)...)
	if err != nil {
		return err
	}
	known, err := os.ReadFile(filepath.Join(dir, listingFile))
	if err != nil || !hasItsFiles(dir) {
		return remote.clone(ctx, dir, listing)
	}
	// A shallow remote may have been deepened, which its refs do not show.
	if bytes.Equal(known, listing) && !isShallow(dir) {
		return nil
	}
	err = remote.fetch(ctx, dir, listing)
	if err == nil || errors.Is(err, ErrSilent) || ctx.Err() != nil {
		return err
	}
	// The remote answers, so a fetch that failed points to a damaged copy, such
	// as one with the lock files of a killed git.
	return remote.clone(ctx, dir, listing)
}

// Mirrored reports whether Mirror has completed in dir, and the copy is not known to be damaged.
func Mirrored(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, listingFile))
	return err == nil && hasItsFiles(dir)
}

func (r Remote) clone(ctx context.Context, dir string, listing []byte) error {
	removeAbandoned(dir)
	work, err := os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+".tmp-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	fresh := filepath.Join(work, "new")
	args := []string{"clone", "--progress", "--bare", "--template=", "--origin=origin"}
	for _, refs := range requestRefs {
		args = append(args, "--config=remote.origin.fetch=+"+refs+":"+refs)
	}
	if _, err := r.run(ctx, work, append(args, "--", r.URL, fresh)...); err != nil {
		return err
	}
	if _, err := r.run(ctx, fresh, "--git-dir=.", "config", "--remove-section", "remote.origin"); err != nil {
		return err
	}
	if err := recordMirror(fresh, listing); err != nil {
		return err
	}
	if err := os.Rename(dir, filepath.Join(work, "old")); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	// Where there are no file locks, another run may have made the mirror first. Its copy is as good.
	if err := os.Rename(fresh, dir); err != nil && !Mirrored(dir) {
		return err
	}
	return nil
}

func (r Remote) fetch(ctx context.Context, dir string, listing []byte) error {
	// Invalidate the listing first, so that an interrupted fetch is not taken for a complete one.
	if err := os.WriteFile(filepath.Join(dir, listingFile), []byte("fetching"), 0o600); err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(dir, sizesFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	args := []string{
		"--git-dir=.", "fetch", "--progress", "--prune", "--no-write-fetch-head", "--no-recurse-submodules",
		// Without this, git skips the refs of a remote that has become shallow, and succeeds.
		"--update-shallow",
	}
	if isShallow(dir) {
		args = append(args, "--unshallow")
	}
	args = append(args, "--", r.URL, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
	for _, refs := range requestRefs {
		args = append(args, "+"+refs+":"+refs)
	}
	if _, err := r.run(ctx, dir, args...); err != nil {
		return err
	}
	if target, ok := strings.CutPrefix(string(listing), "ref: refs/heads/"); ok {
		branch, _, _ := strings.Cut(target, "\t")
		if _, err := r.run(ctx, dir, "--git-dir=.", "symbolic-ref", "HEAD", "refs/heads/"+branch); err != nil {
			return err
		}
	}
	return recordMirror(dir, listing)
}

func isShallow(mirror string) bool {
	_, err := os.Stat(filepath.Join(mirror, "shallow"))
	return err == nil
}

// removeAbandoned deletes the temporary clones of dir that killed runs left behind.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(filepath.Dir(dir))
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), filepath.Base(dir)+".tmp-") {
			os.RemoveAll(filepath.Join(filepath.Dir(dir), entry.Name()))
		}
	}
}

type mirrorsKey struct{}

// WithMirrors tells Open that Mirror made the repositories in folder. It names those to
// git outright, since under safe.bareRepository=explicit git would not find them.
func WithMirrors(ctx context.Context, folder string) context.Context {
	return context.WithValue(ctx, mirrorsKey{}, folder)
}

func isMirror(ctx context.Context, dir string) bool {
	return ctx.Value(mirrorsKey{}) == filepath.Dir(dir)
}
