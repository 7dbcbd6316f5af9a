// Package git is the only package that starts git. It pins every setting that
// would distort a result or run a program, and never changes a repository
// that it reads.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/recount/internal/git/pack"
	"example.com/recount/internal/text"
)

// ErrNoRepository is returned by Open for a folder outside any repository.
var ErrNoRepository = errors.New("not a git repository")

// Repo is an open repository. It is safe for concurrent use, and must be closed.
type Repo struct {
	// Root is the top of the working tree, or GitDir in a bare repository.
	Root   string
	GitDir string
	Bare   bool
	// Shallow is true when the clone lacks part of the history.
	Shallow bool

	sha256     bool
	objectsDir string
	indexFile  string
	ctx        context.Context

	batches *batches
	packs   *pack.Store
	failure atomic.Pointer[error]

	scratchLock sync.Mutex
	scratchDir  string
	// explicit marks a bare repository of recount's own, which git is not left to find.
	explicit bool
}

// Open finds the repository that holds dir. Cancelling ctx stops every git
// process that the Repo has started.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	cmd := command(ctx, dir, "rev-parse", "--is-inside-work-tree", "--is-shallow-repository",
		"--show-object-format", "--absolute-git-dir", "--path-format=absolute", "--git-path", "objects",
		"--git-path", "index", "--show-cdup")
	explicit := isMirror(ctx, dir)
	if explicit {
		cmd.Env = append(cmd.Env, "GIT_DIR="+dir)
	}
	out, err := output(cmd)
	var failure *Error
	if errors.As(err, &failure) && strings.Contains(failure.Stderr, "not a git repository") {
		return nil, fmt.Errorf("%s is %w; run inside one, or name one with -C", dir, ErrNoRepository)
	}
	if failure != nil && strings.Contains(failure.Stderr, "cannot use bare repository") {
		return nil, fmt.Errorf("%s is a bare repository, which git's setting safe.bareRepository forbids; "+
			"use a clone of it or, with contrib, the address file://%[1]s", dir)
	}
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(out), "\n")
	if len(lines) < 7 || strings.HasPrefix(lines[4], "--") {
		return nil, errors.New("this git is too old; install git 2.31 or later")
	}
	repo := &Repo{
		Root: lines[3], GitDir: lines[3], Bare: lines[0] != "true", Shallow: lines[1] == "true",
		sha256: lines[2] == "sha256", objectsDir: lines[4], indexFile: lines[5], ctx: ctx, batches: newBatches(),
		explicit: explicit,
	}
	repo.packs = repo.newPackStore()
	if !repo.Bare {
		if dir, err = filepath.EvalSymlinks(dir); err != nil {
			return nil, err
		}
		repo.Root = filepath.Join(dir, lines[6])
	}
	return repo, nil
}

func (r *Repo) newPackStore() *pack.Store {
	return pack.NewStore(r.objectsDir, len(r.EmptyTree())/2)
}

// Close stops the object reader and removes the scratch objects.
func (r *Repo) Close() error {
	r.batches.stop()
	r.packs.Close()
	r.scratchLock.Lock()
	defer r.scratchLock.Unlock()
	dir := r.scratchDir
	r.scratchDir = ""
	return os.RemoveAll(dir)
}

// command prepares git with the pinned settings, to run in dir. It may reach
// no remote: to clone or fetch, append GIT_ALLOW_PROTOCOL to its Env.
func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	pinned := []string{
		"--no-pager", "--no-replace-objects", "--literal-pathspecs",
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.quotePath=true",
		"-c", "log.showSignature=false", "-c", "i18n.logOutputEncoding=UTF-8",
		"-c", "diff.suppressBlankEmpty=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	}
	cmd := exec.CommandContext(ctx, "git", append(pinned, args...)...)
	cmd.Dir = dir
	// A hook exports GIT_DIR and GIT_WORK_TREE, which would override dir.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIFF_OPTS" || name == "GIT_EXTERNAL_DIFF" || name == "GIT_DIR" || name == "GIT_WORK_TREE" ||
			strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
	})
	// Without GIT_FLUSH=0, git writes each commit or path to a pipe by itself.
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_FLUSH=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	return cmd
}

// command prepares git to run in this repository, seeing its scratch objects.
func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := command(ctx, r.Root, args...)
	if r.explicit {
		// Under safe.bareRepository=explicit, git would not find it.
		cmd.Env = append(cmd.Env, "GIT_DIR="+r.GitDir)
	}
	r.scratchLock.Lock()
	defer r.scratchLock.Unlock()
	if r.scratchDir != "" {
		cmd.Env = append(cmd.Env, "GIT_OBJECT_DIRECTORY="+filepath.Join(r.scratchDir, "objects"))
	}
	return cmd
}

// run returns the output of a git command. A failure is an *Error.
func (r *Repo) run(args ...string) ([]byte, error) {
	return output(r.command(r.ctx, args...))
}

// stream hands the output of a git command to read as it comes. If read
// fails, git is stopped. stdin may be nil.
func (r *Repo) stream(stdin io.Reader, read func(io.Reader) error, args ...string) error {
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stdin = stdin
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return commandError(cmd, err, "")
	}
	readErr := read(stdout)
	if readErr != nil {
		cancel()
	}
	_, _ = io.Copy(io.Discard, stdout)
	err = cmd.Wait()
	// If git failed on its own, its error explains the short read.
	if readErr != nil && cmd.ProcessState.ExitCode() <= 0 {
		return readErr
	}
	return commandError(cmd, err, stderr.String())
}

// Version returns git's version number.
func Version(ctx context.Context) (string, error) {
	out, err := output(command(ctx, "", "version"))
	return strings.TrimPrefix(strings.TrimSpace(string(out)), "git version "), err
}

// Error is a git command that ended in failure.
type Error struct {
	Command  string
	ExitCode int
	Stderr   string
}

// damageWords are git's for an object that it has lost, or cannot inflate.
var damageWords = text.LazyRegexp(`(?i)is corrupt|corrupt loose object|object file .* is empty|bad tree object|` +
	`(unable to|cannot|could not) (read|stream|unpack|parse) (\w+ )*\(?[0-9a-f]{40}`)

func (e *Error) Error() string {
	reason := text.Shorten(text.OneLine(strings.ReplaceAll(e.Stderr, "fatal: ", "")), 500)
	if reason == "" {
		reason = fmt.Sprintf("exit code %d", e.ExitCode)
	}
	switch {
	case strings.Contains(reason, "promisor remote") || strings.Contains(reason, "lazy fetching"):
		reason = errPartial.Error()
	case damageWords().MatchString(e.Stderr) && !strings.Contains(e.Stderr, "remote: "):
		reason += "; " + ErrDamaged.Error()
	}
	return "git " + e.Command + ": " + reason
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	return out, commandError(cmd, err, stderr.String())
}

func commandError(cmd *exec.Cmd, err error, stderr string) error {
	var exit *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("git was not found on PATH; install git 2.31 or later")
	case !errors.As(err, &exit):
		return err
	}
	name := ""
	for i := 1; i < len(cmd.Args) && name == ""; i++ {
		if cmd.Args[i] == "-c" {
			i++
		} else if !strings.HasPrefix(cmd.Args[i], "-") {
			name = cmd.Args[i]
		}
	}
	return &Error{Command: name, ExitCode: exit.ExitCode(), Stderr: stderr}
}

// exitedWith reports whether err is git ending with this code.
func exitedWith(err error, code int) bool {
	var failure *Error
	return errors.As(err, &failure) && failure.ExitCode == code
}
