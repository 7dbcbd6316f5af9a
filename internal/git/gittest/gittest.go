// Package gittest builds repositories for tests, with fixed authors and dates.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/git"
)

// Repo is a repository in a temporary folder, on the branch main.
type Repo struct {
	Dir string
	// Name, Email and Date are those of the next commit. Each commit moves
	// Date on by an hour.
	Name, Email string
	Date        time.Time

	t testing.TB
}

// New makes an empty repository.
func New(t testing.TB) *Repo {
	t.Helper()
	date := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	r := &Repo{Dir: t.TempDir(), Name: "Author", Email: "author@example.com", Date: date, t: t}
	r.Git("init", "-q", "-b", "main", "--template=")
	return r
}

// As sets the author of the next commits.
func (r *Repo) As(name, email string) *Repo {
	r.Name, r.Email = name, email
	return r
}

// Git runs git away from the user's settings, and returns its output as is.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.Dir, "LC_ALL=C",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
	}
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		cmd.Env = append(cmd.Env, role+"NAME="+r.Name, role+"EMAIL="+r.Email, role+"DATE="+r.Date.Format(time.RFC3339))
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s%s", strings.Join(args, " "), err, out, stderr.String())
	}
	return string(out)
}

// Write puts a file in the working tree.
func (r *Repo) Write(path, content string) *Repo {
	r.t.Helper()
	path = filepath.Join(r.Dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		r.t.Fatal(err)
	}
	return r
}

// Remove deletes a file or folder from the working tree.
func (r *Repo) Remove(path string) *Repo {
	r.t.Helper()
	if err := os.RemoveAll(filepath.Join(r.Dir, path)); err != nil {
		r.t.Fatal(err)
	}
	return r
}

// Commit commits the whole working tree and returns the commit's id.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	r.Date = r.Date.Add(time.Hour)
	return strings.TrimSpace(r.Git("rev-parse", "HEAD"))
}

// Open opens the repository until the test ends.
func (r *Repo) Open() *git.Repo {
	r.t.Helper()
	repo, err := git.Open(r.t.Context(), r.Dir)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { repo.Close() })
	return repo
}
