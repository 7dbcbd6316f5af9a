package git_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func TestObjectsReadDirectlyAreAsGitReadsThem(t *testing.T) {
	r := gittest.New(t)
	first := r.Write("a/a/b", "some text").Write("a/b", "").Write("b", "a file").Write("a b/é", "x").Commit("Add files")
	r.Git("update-index", "--add", "--cacheinfo", "160000,"+first+",a/module")
	r.Git("commit", "-qm", "Add a submodule")
	r.Git("tag", "-m", "A release", "v1")
	roots := strings.Fields(r.Git("rev-parse", "HEAD", "HEAD^{tree}", "HEAD:a", "HEAD:b", "v1"))
	roots = append(roots, "HEAD", first[:12], strings.ToUpper(first), strings.Repeat("1", len(first)))
	parts := []string{"a", "a", "a", "b", "b", "a b", "é", "module", "absent", "", "."}
	answers := func(repo *git.Repo) (all []string) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 600 {
			name := roots[random.IntN(len(roots))]
			for _, separator := range []string{":", "/", "/"}[:random.IntN(4)] {
				name += separator + parts[random.IntN(len(parts))]
			}
			object, err := repo.Object(name, int64(random.IntN(2)*6))
			all = append(all, fmt.Sprint(name, " ", object, err))
		}
		return all
	}
	slow := r.Open()
	git.AskOnlyGit(t, slow)
	want, loose := answers(slow), answers(r.Open())
	r.Git("repack", "-adq")
	for i, packed := range answers(r.Open()) {
		if loose[i] != want[i] || packed != want[i] {
			t.Errorf("loose  %s\npacked %s\nwant   %s", loose[i], packed, want[i])
		}
	}
}

func TestStartsAsBinaryAgreesWithGit(t *testing.T) {
	r := gittest.New(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i, nulAt := range []int{0, 7999, 8000, 60000, random.IntN(8000), 8000 + random.IntN(8000)} {
		content := make([]byte, 70000)
		for at := range content {
			content[at] = byte(1 + random.IntN(255))
		}
		content[nulAt] = 0
		r.Write(fmt.Sprint("file", i), string(content))
	}
	commit := r.Commit("Add files")
	r.Git("repack", "-adq")
	repo := r.Open()
	counts, err := repo.AddedLines([]string{commit})
	if err != nil || len(counts[commit]) != 6 {
		t.Fatal(counts, err)
	}
	for _, added := range counts[commit] {
		blob := strings.TrimSpace(r.Git("rev-parse", "HEAD:"+added.Path))
		if repo.StartsAsBinary(blob) != (added.Lines == 0) {
			t.Errorf("git counts %d lines in %s", added.Lines, added.Path)
		}
	}
}
