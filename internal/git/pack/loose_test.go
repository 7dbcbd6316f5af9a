package pack_test

import (
	"bytes"
	"compress/zlib"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/git/pack"
)

func TestLooseObjectsAreThoseThatGitReads(t *testing.T) {
	r := gittest.New(t)
	r.Write("empty", "").Write("src/small", "text").Write("large", strings.Repeat("x", pack.MaxObjectBytes+1))
	r.Commit("Add files")
	r.Git("tag", "-m", "A release", "v1")
	store := pack.NewStore(objectsDir(r), 20)
	for _, want := range objectsOf(t, r) {
		kind, content, ok := store.ReadLoose(want.id, 2*pack.MaxObjectBytes)
		if !ok || content == nil || kind != want.kind || string(content) != want.content {
			t.Errorf("the %s %s was read as a %q of %d bytes", want.kind, want.id, kind, len(content))
		}
		if _, _, ok := store.ReadLoose(want.id, 1); ok != (len(want.content) <= pack.MaxObjectBytes) {
			t.Errorf("under a low limit, reading %d bytes gave %t", len(want.content), ok)
		}
	}
}

func deflated(content string) []byte {
	var out bytes.Buffer
	writer := zlib.NewWriter(&out)
	_, _ = writer.Write([]byte(content))
	_ = writer.Close()
	return out.Bytes()
}

// readStored reads file as a loose object.
func readStored(t *testing.T, dir string, file []byte) (content []byte, ok bool) {
	id := strings.Repeat("a", 40)
	if err := os.MkdirAll(filepath.Join(dir, id[:2]), 0o755); err != nil {
		t.Fatal(err)
	}
	replace(t, filepath.Join(dir, id[:2], id[2:]), file)
	_, content, ok = pack.NewStore(dir, 20).ReadLoose(id, 0)
	return content, ok
}

func TestADamagedLooseObjectIsLeftToGit(t *testing.T) {
	dir, whole := t.TempDir(), deflated("blob 4\x00text")
	if content, ok := readStored(t, dir, whole); !ok || string(content) != "text" {
		t.Fatalf("the whole object was read as %q", content)
	}
	wrongSum := bytes.Clone(whole)
	wrongSum[len(whole)-1]++
	damaged := [][]byte{wrongSum}
	for _, header := range []string{"blob 3", "blob 5", "blob -4", "blob +4", "blob", " 4", "file 4", "blob 9999999999"} {
		damaged = append(damaged, deflated(header+"\x00text"))
	}
	for size := range len(whole) {
		damaged = append(damaged, whole[:size])
	}
	for _, file := range damaged {
		if content, ok := readStored(t, dir, file); ok {
			t.Errorf("%x was read as %q", file, content)
		}
	}
}

func FuzzReadLoose(f *testing.F) {
	f.Add("blob 4\x00text")
	f.Add("tree 0\x00")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, stored string) {
		content, ok := readStored(t, dir, deflated(stored))
		if _, want, _ := strings.Cut(stored, "\x00"); ok && string(content) != want {
			t.Errorf("%q was read as %q", stored, content)
		}
	})
}
