package git_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

func TestLargeObjectsAreReadAtOnce(t *testing.T) {
	files := map[string]string{"a": strings.Repeat("a\n", 1<<20), "b": strings.Repeat("b\n", 3<<20), "small": "c\n"}
	fixture := gittest.New(t)
	for name, content := range files {
		fixture.Write(name, content)
	}
	fixture.Commit("Start")
	repo := fixture.Open()
	var all sync.WaitGroup
	for name, want := range files {
		all.Go(func() {
			for range 3 {
				if _, err := repo.Blob("HEAD:"+name, 1); !errors.Is(err, git.ErrTooLarge) {
					t.Errorf("%s over the limit: %v", name, err)
				}
				if got, err := repo.Blob("HEAD:"+name, 0); err != nil || string(got) != want {
					t.Errorf("%s: %d bytes, %v", name, len(got), err)
				}
			}
		})
	}
	// This restarts the readers while they are in use.
	if _, err := repo.WorktreeTree(); err != nil {
		t.Error(err)
	}
	all.Wait()
}
