package cache

import (
	"bytes"
	"os"
	"sync"
	"testing"
)

func TestDamagedEntryIsAMiss(t *testing.T) {
	store := Open(t.TempDir())
	key := Key("a")
	store.Put("kind", key, []byte("whole answer"))
	if got, ok := store.Get("kind", key); !ok || string(got) != "whole answer" {
		t.Fatalf("got %q, %v", got, ok)
	}
	if err := os.Truncate(store.path("kind", key), 7); err != nil {
		t.Fatal(err)
	}
	if got, ok := store.Get("kind", key); ok {
		t.Errorf("a cut entry gave %q", got)
	}
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") {
		t.Error("different parts gave one key")
	}
}

func TestSharedCacheNeverShowsAMixedEntry(t *testing.T) {
	dir := t.TempDir()
	key := Key("shared")
	var runs sync.WaitGroup
	for run := range byte(4) {
		runs.Go(func() {
			store := Open(dir)
			for range 20 {
				store.Put("kind", key, bytes.Repeat([]byte{run}, 1<<16))
				if got, ok := store.Get("kind", key); !ok || bytes.Count(got, got[:1]) != 1<<16 {
					t.Errorf("read %d bytes, found: %v", len(got), ok)
				}
			}
		})
	}
	runs.Wait()
}
