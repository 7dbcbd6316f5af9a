package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const day = 24 * time.Hour

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string, size int) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(strings.Repeat("x", size)), 0o600))
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	check(t, os.Chtimes(path, time.Now().Add(-by), time.Now().Add(-by)))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// putAged stores an entry of about 100 kB, and returns its path.
func putAged(t *testing.T, s *Store, kind, name string, by time.Duration) string {
	t.Helper()
	s.Put(kind, Key(name), make([]byte, 100_000))
	age(t, s.path(kind, Key(name)), by)
	return s.path(kind, Key(name))
}

func clonePath(s *Store, name string) string {
	return filepath.Join(s.dir, "clones", name+"-0123456789abcdef.git")
}

func TestAVersionSupersedesTheEarlierOne(t *testing.T) {
	store := Open(t.TempDir())
	store.PutVersion("team", Key("a"), "1", []byte("old"))
	store.PutVersion("team", Key("a"), "2", []byte("new"))
	if got, found := store.GetVersion("team", Key("a"), "1"); found {
		t.Errorf("the old version gave %q", got)
	}
	if entries := store.Measure()[Results].Count; entries != 1 {
		t.Errorf("%d entries are kept, want 1", entries)
	}
	section := store.Section("courses", "c")
	section.PutVersion("team", Key("a"), "1", []byte("old"))
	if got, _ := section.GetVersion("team", Key("a"), "2"); string(got) != "new" {
		t.Errorf("the section gave %q, want the shared entry", got)
	}
}

func TestTrimGoesByLastUseAndKeepsAnswersLongest(t *testing.T) {
	store := Open(t.TempDir())
	clone := clonePath(store, "app")
	write(t, filepath.Join(clone, "pack"), 95_000)
	age(t, clone, 8*day)
	inOrder := []string{
		putAged(t, store.Section("courses", "c"), "team", "a", 9*day),
		clone,
		putAged(t, store, "history", "b", 7*day),
		putAged(t, store, "history", "read today", 30*day),
		putAged(t, store, "verdicts-3", "c", 99*day),
		putAged(t, store, "answers", "d", 98*day),
	}
	store.Get("history", Key("read today"))
	for gone := range len(inOrder) + 1 {
		tooSmall := store.Trim(int64(len(inOrder)-gone)*115_000 + 1)
		left := slices.DeleteFunc(slices.Clone(inOrder), func(path string) bool { return !exists(path) })
		if !slices.Equal(left, inOrder[gone:]) || tooSmall != (gone == 4) {
			t.Fatalf("step %d left %q; too small: %v", gone, left, tooSmall)
		}
	}
}

func TestTrimMeasuresOnlyWhenWritesMayHavePassedTheLimit(t *testing.T) {
	const limit = 250_000
	store := Open(t.TempDir())
	store.Trim(limit)
	unrecorded := clonePath(store, "app")
	write(t, filepath.Join(unrecorded, "pack"), 2*limit)
	age(t, unrecorded, 9*day)
	for i, name := range []string{"a", "b", "c"} {
		putAged(t, store.Section("courses", "c"), "team", name, 2*day)
		store.Trim(limit)
		if exists(unrecorded) != (i < 2) {
			t.Fatalf("after entry %d, the clone exists: %v", i, exists(unrecorded))
		}
	}
	check(t, CloneAt(unrecorded).Update(t.Context(), func() error {
		write(t, filepath.Join(unrecorded, "pack"), 2*limit)
		return nil
	}))
	store.Trim(limit)
	if size := store.Measure().Bytes(); size > limit {
		t.Errorf("%d bytes are left after a clone", size)
	}
}

func TestACloneInUseStays(t *testing.T) {
	store := Open(t.TempDir())
	dir := clonePath(store, "app")
	write(t, filepath.Join(dir, "pack"), 500_000)
	write(t, filepath.Join(dir+".tmp-123", "new", "pack"), 1)
	answer := putAged(t, store, "answers", "a", day)
	first, err := CloneAt(dir).Use(t.Context())
	check(t, err)
	second, err := CloneAt(dir).Use(t.Context())
	check(t, err)
	first()
	store.Trim(200_000)
	if _, inUse, err := store.Delete(Clones); err != nil || inUse != 1 || !exists(dir) || !exists(answer) {
		t.Fatalf("in use: %d, %v; the clone stayed: %v; the answer: %v", inUse, err, exists(dir), exists(answer))
	}
	second()
	store.Trim(200_000)
	if left, _ := os.ReadDir(filepath.Dir(dir)); len(left) > 0 {
		t.Errorf("%v is left of a clone that nobody uses", left)
	}
}

func TestOnlyWhatRecountWroteIsDeleted(t *testing.T) {
	store := Open(t.TempDir())
	hashed := Key("x")[:2] + "/" + Key("x")[2:]
	foreign := []string{
		"notes.txt", "history/essay.txt", "answers/ab/sheet.pdf", "objects/" + hashed, "team/" + hashed,
		"clones/mine.git/HEAD", "clones/app-0123456789abcdef.git.tmp-notes", "courses/algebra/week1/plan.md",
	}
	for _, path := range foreign {
		write(t, filepath.Join(store.dir, path), 100)
	}
	elsewhere := Open(t.TempDir())
	linked := putAged(t, elsewhere, "kind", "a", day)
	check(t, os.Symlink(filepath.Join(elsewhere.dir, "kind"), filepath.Join(store.dir, "link")))
	for name, remove := range map[string]func() error{
		"Trim":       func() error { store.Trim(1); return nil },
		"ClearKinds": func() error { return store.ClearKinds("history", "answers", "team") },
		"Delete":     func() error { _, _, err := store.Delete(Results, Clones, Answers); return err },
	} {
		own := []string{putAged(t, store, "history", "a", day), putAged(t, store, "answers", "b", day)}
		write(t, filepath.Join(clonePath(store, "app"), "HEAD"), 1)
		check(t, remove())
		if slices.ContainsFunc(own, exists) || !exists(linked) {
			t.Errorf("%s left entries, or followed a link", name)
		}
		for _, path := range foreign {
			if !exists(filepath.Join(store.dir, path)) {
				t.Fatalf("%s deleted %s", name, path)
			}
		}
	}
}

func TestUpdatesTakeTurns(t *testing.T) {
	clone := CloneAt(filepath.Join(t.TempDir(), "app.git"))
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 5 {
				err := clone.Update(t.Context(), func() error {
					err := os.Mkdir(clone.dir, 0o700)
					time.Sleep(time.Millisecond)
					return errors.Join(err, os.Remove(clone.dir))
				})
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
}

func TestOnlyAHungHolderIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clone := CloneAt(filepath.Join(t.TempDir(), "app.git"))
		wait := func() error {
			ctx, cancel := context.WithTimeout(t.Context(), 3*stallLimit)
			defer cancel()
			return clone.Update(ctx, func() error { return nil })
		}
		if err := clone.Update(t.Context(), wait); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("behind a live holder: got %v, want to wait on", err)
		}
		hung, err := tryLock(clone.updateLock(), exclusive)
		check(t, err)
		defer hung.release()
		if err := wait(); !errors.Is(err, ErrStalled) {
			t.Errorf("behind a hung holder: got %v", err)
		}
	})
}
