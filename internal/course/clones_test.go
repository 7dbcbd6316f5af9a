package course

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"example.com/recount/internal/course/coursetest"
)

func TestADamagedCloneIsClonedAgain(t *testing.T) {
	cut := func(content []byte) []byte { return content[:len(content)/2] }
	// The size stays, so that only reading shows it.
	garble := func(content []byte) []byte {
		half := len(content) / 2
		return append(content[:half], bytes.Repeat([]byte{'?'}, len(content)-half)...)
	}
	garbleSome := func(content []byte) []byte {
		copy(content[len(content)-40:], "????????")
		return content
	}
	damages := []struct {
		name, files string
		change      func([]byte) []byte
	}{
		{"a cut pack", "objects/pack/*.pack", cut},
		{"a garbled pack", "objects/pack/*.pack", garble},
		{"one garbled file in a pack", "objects/pack/*.pack", garbleSome},
		{"a garbled index", "objects/pack/*.idx", garble},
		{"lost branches", "packed-refs", func([]byte) []byte { return nil }},
		{"a garbled HEAD", "HEAD", func(head []byte) []byte { return bytes.Repeat([]byte{0}, len(head)) }},
	}
	list := "T,file://" + coursetest.Team(t, "shop", "Ana Lima", "Bo Chen").Dir + "\n"
	dir := t.TempDir()
	options := Options{Clones: NewClones(dir, nil)}
	want := credits(run(t, options, list).Teams[0])
	for _, damage := range damages {
		paths, _ := filepath.Glob(filepath.Join(dir, "*", damage.files))
		if len(paths) != 1 {
			t.Fatalf("%s: found %q", damage.name, paths)
		}
		content, err := os.ReadFile(paths[0])
		err = errors.Join(err, os.Remove(paths[0]), os.WriteFile(paths[0], damage.change(content), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		if got := run(t, options, list); !got.Complete || credits(got.Teams[0]) != want {
			t.Fatalf("%s: complete: %v, failed: %v", damage.name, got.Complete, got.Failed)
		}
	}
}

func TestRunsShareOneClone(t *testing.T) {
	list := "T,file://" + coursetest.Team(t, "shop", "Ana Lima").Dir + "\n"
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			if got := run(t, Options{Clones: NewClones(dir, nil)}, list); !got.Complete {
				t.Errorf("failed: %v", got.Failed)
			}
		})
	}
	runs.Wait()
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v, want one clone", left)
	}
}
