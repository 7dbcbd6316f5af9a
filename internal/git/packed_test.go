package git_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

// Loose objects are read by git, and packed ones are not.
func TestPackingChangesNoAnswer(t *testing.T) {
	r := gittest.New(t)
	first := r.Write("a/a/b", "some text").Write("a/b", "").Write("b", "a file").Write("a b/é", "x").Commit("Add files")
	r.Git("update-index", "--add", "--cacheinfo", "160000,"+first+",a/module")
	r.Git("commit", "-qm", "Add a submodule")
	r.Git("tag", "-m", "A release", "v1")
	roots := strings.Fields(r.Git("rev-parse", "HEAD", "HEAD^{tree}", "HEAD:a", "HEAD:b", "v1"))
	roots = append(roots, "HEAD", first[:12], strings.ToUpper(first), strings.Repeat("1", len(first)))
	parts := []string{"a", "a", "a", "b", "b", "a b", "é", "module", "absent", "", "."}
	answers := func() (all []string) {
		repo := r.Open()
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
	want := answers()
	r.Git("repack", "-adq")
	for i, got := range answers() {
		if got != want[i] {
			t.Errorf("got  %s\nwant %s", got, want[i])
		}
	}
}
