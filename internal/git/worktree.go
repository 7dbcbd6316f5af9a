package git

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IndexTree returns a tree that holds the staged files. It lives in a scratch
// object store until Close, so the repository is not changed.
func (r *Repo) IndexTree() (string, error) {
	return r.scratchTree(false)
}

// WorktreeTree is IndexTree for the working tree, unignored new files included.
func (r *Repo) WorktreeTree() (string, error) {
	return r.scratchTree(true)
}

// NotCheckedOut lists the tracked files under the given paths that a sparse checkout
// leaves out of the working tree.
func (r *Repo) NotCheckedOut(under ...string) ([]Entry, error) {
	out, err := r.run(append([]string{"ls-files", "-z", "-t", "--stage", "--"}, under...)...)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for record := range strings.SplitSeq(string(out), "\x00") {
		info, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(info)
		if len(fields) != 4 || fields[0] != "S" {
			continue
		}
		if _, err := os.Lstat(filepath.Join(r.Root, path)); errors.Is(err, fs.ErrNotExist) {
			entries = append(entries, Entry{Path: path, Mode: fields[1], ID: fields[2]})
		}
	}
	return entries, nil
}

func (r *Repo) scratchTree(addWorktree bool) (string, error) {
	if r.Bare {
		return "", errors.New("a bare repository has no working tree")
	}
	index, err := r.scratchIndex()
	if err != nil {
		return "", fmt.Errorf("copying the index to a temporary folder: %w", err)
	}
	var env []string
	run := func(args ...string) ([]byte, error) {
		cmd := r.command(r.ctx, append([]string{"-c", "core.splitIndex=false", "-c", "core.safecrlf=false",
			"-c", "core.looseCompression=0"}, args...)...)
		cmd.Env = append(append(cmd.Env, env...), "GIT_INDEX_FILE="+index)
		return output(cmd)
	}
	if addWorktree {
		if env, err = r.withoutFilters(); err != nil {
			return "", err
		}
		_, err := run("add", "--all", "--ignore-errors")
		// Only a git that has --sparse leaves out files beyond a sparse checkout.
		if failure, ok := errors.AsType[*Error](err); ok && strings.Contains(failure.Stderr, "sparse-checkout") {
			_, err = run("add", "--all", "--ignore-errors", "--sparse")
		}
		// A nested repository with no commit has nothing to compare.
		if err != nil && !onlyEmptyRepositories(err) {
			return "", err
		}
	}
	out, err := run("write-tree", "--missing-ok")
	if err != nil && strings.Contains(err.Error(), "unmerged") {
		return "", errors.New("the index has unresolved conflicts; resolve and stage them first")
	}
	return strings.TrimSpace(string(out)), err
}

func onlyEmptyRepositories(err error) bool {
	var failure *Error
	if !errors.As(err, &failure) || failure.ExitCode != 1 {
		return false
	}
	for line := range strings.Lines(failure.Stderr) {
		aboutFolder := strings.Contains(line, "/'")
		if strings.HasPrefix(line, "error:") && !aboutFolder {
			return false
		}
	}
	return true
}

// withoutFilters returns the environment that switches off every configured
// filter, since adding a file would run it.
func (r *Repo) withoutFilters() ([]string, error) {
	out, err := r.run("config", "-z", "--name-only", "--get-regexp", `^filter\..*\.(clean|process|required)$`)
	if exitedWith(err, 1) {
		return nil, nil
	}
	var settings [][2]string
	for key := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		settings = append(settings, [2]string{key, ""})
	}
	return configEnvironment(settings), err
}

// scratchIndex returns the path of a fresh copy of the index.
func (r *Repo) scratchIndex() (string, error) {
	scratch, err := r.makeScratch()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(scratch, "index-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "index")
	info, err := os.Stat(r.indexFile)
	if errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	data, err := os.ReadFile(r.indexFile)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return "", err
	}
	// Git trusts a file's recorded state only if the index is newer than it.
	return path, os.Chtimes(path, info.ModTime(), info.ModTime())
}

func (r *Repo) makeScratch() (string, error) {
	// A reader started earlier would not see the scratch objects.
	defer r.batches.stop()
	r.scratchLock.Lock()
	defer r.scratchLock.Unlock()
	if r.scratchDir != "" {
		return r.scratchDir, nil
	}
	dir, err := os.MkdirTemp("", "recount-")
	if err != nil {
		return "", err
	}
	r.scratchDir = dir
	info := filepath.Join(dir, "objects", "info")
	if err := os.MkdirAll(info, 0o700); err != nil {
		return "", err
	}
	return dir, os.WriteFile(filepath.Join(info, "alternates"), []byte(r.objectsDir+"\n"), 0o600)
}
