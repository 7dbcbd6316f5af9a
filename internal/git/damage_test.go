package git_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

// loseObject deletes the loose object that name stands for.
func loseObject(t *testing.T, r *gittest.Repo, name string) {
	t.Helper()
	id := strings.TrimSpace(r.Git("rev-parse", name))
	if err := os.Remove(filepath.Join(r.Dir, ".git", "objects", id[:2], id[2:])); err != nil {
		t.Fatal(err)
	}
}

func TestAnUnreadableFileIsNotAbsent(t *testing.T) {
	for _, lost := range []string{"HEAD:a/b/file", "HEAD:a/b", "HEAD:a", "HEAD^{tree}", "HEAD"} {
		t.Run(lost, func(t *testing.T) {
			r := gittest.New(t)
			head := r.Write("a/b/file", "text").Commit("first")
			whole := r.Open()
			for _, absent := range []string{"other", "a/b/other", "x/y/z", "a/b/file/below"} {
				if _, err := whole.Blob(head+":"+absent, 0); !errors.Is(err, git.ErrMissing) || whole.Failure() != nil {
					t.Errorf("%s: got %v, want ErrMissing", absent, err)
				}
			}
			loseObject(t, r, lost)
			damaged := r.Open()
			_, err := damaged.Blob(head+":a/b/file", 0)
			if !errors.Is(err, git.ErrDamaged) || errors.Is(err, git.ErrMissing) || damaged.Failure() == nil {
				t.Errorf("got %v, want ErrDamaged", err)
			}
		})
	}
}

func TestDamageThatGitFindsGetsTheRemedy(t *testing.T) {
	for _, name := range []string{"HEAD:a/file", "HEAD:a", "HEAD~:a/file"} {
		for _, keptBytes := range []int64{-1, 0, 10, 40} {
			r := gittest.New(t)
			r.Write("a/file", strings.Repeat("the first version\n", 50)+r.Dir).Commit("first")
			head := r.Write("a/file", strings.Repeat("the second version\n", 50)+r.Dir).Commit("second")
			id := strings.TrimSpace(r.Git("rev-parse", name))
			file := filepath.Join(r.Dir, ".git", "objects", id[:2], id[2:])
			if keptBytes < 0 {
				loseObject(t, r, name)
			} else if err := errors.Join(os.Chmod(file, 0o600), os.Truncate(file, keptBytes)); err != nil {
				t.Fatal(err)
			}
			repo := r.Open()
			_, err := repo.Tree(head)
			if err == nil {
				_, err = repo.Object(id, 0)
			}
			if err == nil || !strings.HasSuffix(err.Error(), git.ErrDamaged.Error()) {
				t.Errorf("%s with %d bytes: got %v, want the remedy", name, keptBytes, err)
			}
		}
	}
}

func TestADamagedBranchIsNotAbsent(t *testing.T) {
	damages := map[string]func(*gittest.Repo){
		"lost commit": func(r *gittest.Repo) { loseObject(t, r, "main") },
		"emptied ref": func(r *gittest.Repo) { r.Write(".git/refs/heads/main", "") },
	}
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			r := gittest.New(t)
			r.Write("file", "1").Commit("first")
			r.Git("branch", "master")
			r.Write("file", "2").Commit("second")
			damage(r)
			repo := r.Open()
			_, _, defaultErr := repo.DefaultBranch()
			_, rangeErr := repo.Range(git.RangeSpec{Staged: true})
			_, resolveErr := repo.Resolve("main")
			for _, err := range []error{defaultErr, rangeErr, resolveErr} {
				if !errors.Is(err, git.ErrDamaged) {
					t.Errorf("got %v, want ErrDamaged", err)
				}
			}
		})
	}
}

func TestAPartialCloneGetsItsOwnRemedy(t *testing.T) {
	origin := gittest.New(t)
	head := origin.Write("file", "text").Commit("first")
	origin.Git("config", "uploadpack.allowFilter", "true")
	dir := t.TempDir()
	origin.Git("clone", "-q", "--no-checkout", "--filter=blob:none", "file://"+origin.Dir, dir)
	id := strings.TrimSpace(origin.Git("rev-parse", "HEAD:file"))
	read := func() []error {
		repo, err := git.Open(t.Context(), dir)
		if err != nil {
			t.Fatal(err)
		}
		defer repo.Close()
		_, blobErr := repo.Blob(head+":file", 0)
		_, searchErr := repo.Search(head, []string{"text"}, []string{"*"})
		return []error{blobErr, searchErr, repo.StreamBlobs([]string{id}, func(blobs *git.BlobStream) error {
			_, err := blobs.Next(100, nil)
			return err
		})}
	}
	for i, err := range read() {
		if err == nil || !strings.HasSuffix(err.Error(), "git fetch --refetch --no-filter") {
			t.Errorf("read %d: got %v, want the remedy", i, err)
		}
	}
	origin.Git("-C", dir, "fetch", "--refetch", "--no-filter")
	if err := errors.Join(read()...); err != nil {
		t.Errorf("after the remedy: %v", err)
	}
}
