package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsPermissionsAndLeavesNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	for _, perm := range []os.FileMode{0o600, 0o644} {
		if err := Write(path, perm, Bytes([]byte("content"))); err != nil {
			t.Fatal(err)
		}
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	if info, _ := os.Stat(path); len(entries) != 1 || info.Mode().Perm() != 0o600 {
		t.Errorf("folder holds %v, mode %v", entries, info.Mode())
	}
}
