package pack_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/git/pack"
)

type object struct{ id, kind, content string }

// packedHistory makes a repository with one pack, in which files of up to maxLines change at random.
func packedHistory(t testing.TB, format string, commits, maxLines int, settings ...string) *gittest.Repo {
	r := gittest.New(t).Remove(".git")
	r.Git("init", "-q", "--template=", "--object-format="+format)
	random := rand.New(rand.NewPCG(1, 2))
	files := map[string][]string{}
	for range commits {
		for _, size := range []int{0, 10, maxLines} {
			name := fmt.Sprint("src/", size)
			lines := files[name]
			for len(lines) < size {
				lines = slices.Insert(lines, random.IntN(len(lines)+1), fmt.Sprintln("line", random.Int()))
			}
			r.Write(name, strings.Join(lines, ""))
			cut := random.IntN(size + 1)
			files[name] = slices.Delete(lines, cut, min(size, cut+3))
		}
		r.Commit("Change the files")
	}
	r.Git("tag", "-m", "A release", "v1")
	r.Git(append(settings, "repack", "-adfq")...)
	return r
}

// objectsOf returns all objects as git reads them.
func objectsOf(t testing.TB, r *gittest.Repo) []object {
	var all []object
	for out := r.Git("cat-file", "--batch-all-objects", "--batch"); out != ""; {
		header, rest, _ := strings.Cut(out, "\n")
		var next object
		var size int
		if _, err := fmt.Sscan(header, &next.id, &next.kind, &size); err != nil {
			t.Fatal(err)
		}
		next.content, out = rest[:size], rest[size+1:]
		all = append(all, next)
	}
	return all
}

func objectsDir(r *gittest.Repo) string { return filepath.Join(r.Dir, ".git", "objects") }

func packFile(t testing.TB, r *gittest.Repo, extension string) (path string, content []byte) {
	paths, _ := filepath.Glob(filepath.Join(objectsDir(r), "pack", "*"+extension))
	content, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return paths[0], content
}

func replace(t testing.TB, path string, content []byte) {
	// Git makes its packs read-only.
	_ = os.Remove(path)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func checkReads(t *testing.T, dir string, all []object) {
	t.Helper()
	store := pack.NewStore(dir, len(all[0].id)/2)
	defer store.Close()
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 3 {
		for _, i := range random.Perm(len(all)) {
			kind, content, ok := store.Read(all[i].id, nil)
			if !ok || content == nil || kind != all[i].kind || string(content) != all[i].content {
				t.Fatalf("the %s %s was read as a %q of %d bytes", all[i].kind, all[i].id, kind, len(content))
			}
			clear(content)
		}
		if round == 1 {
			store.Close()
		}
	}
	if store.Has(strings.Repeat("0", len(all[0].id))) || store.Has(all[0].id[:20]) || store.Has("HEAD") {
		t.Error("the store has an object by a name that is no id of one")
	}
}

func TestObjectsAreThoseThatGitReads(t *testing.T) {
	for _, c := range []struct{ format, setting string }{
		{"sha1", "pack.depth=50"},
		{"sha1", "pack.compression=0"},
		{"sha1", "repack.useDeltaBaseOffset=false"},
		{"sha256", "repack.useDeltaBaseOffset=false"},
	} {
		t.Run(c.format+" "+c.setting, func(t *testing.T) {
			t.Parallel()
			// So many lines give copies of 64 KB, whose size a delta leaves out.
			r := packedHistory(t, c.format, 12, 6000, "-c", c.setting)
			checkReads(t, objectsDir(r), objectsOf(t, r))
		})
	}
}

func TestLargeOffsetsAndBorrowedPacks(t *testing.T) {
	r := packedHistory(t, "sha1", 5, 100)
	data, _ := packFile(t, r, ".pack")
	index, _ := packFile(t, r, ".idx")
	if err := os.Remove(index); err != nil {
		t.Fatal(err)
	}
	// Git then treats offsets beyond 64 as it does those beyond 2 GB.
	r.Git("index-pack", "--index-version=2,64", data)
	r.Git("clone", "-q", "--bare", "--shared", ".", "borrower")
	r.Write("relative/info/alternates", "../borrower/objects\n")
	checkReads(t, filepath.Join(r.Dir, "relative"), objectsOf(t, r))
}

func TestGitStepsInForWhatIsNotRead(t *testing.T) {
	r := packedHistory(t, "sha1", 3, 100)
	r.Write("large", strings.Repeat("x", pack.MaxObjectBytes+1)).Commit("Add a large file")
	r.Git("repack", "-dq")
	r.Write("loose", "not in a pack").Commit("Add a file")
	blobs := slices.DeleteFunc(objectsOf(t, r), func(o object) bool { return o.kind != "blob" })
	blobs = append(blobs, blobs...)
	var ids []string
	for _, blob := range blobs {
		ids = append(ids, blob.id)
	}
	for _, limit := range []int64{50, 2 * pack.MaxObjectBytes} {
		err := r.Open().StreamBlobs(ids, func(stream *git.BlobStream) error {
			for _, want := range blobs {
				got, err := stream.Next(limit, nil)
				tooLarge := int64(len(want.content)) > limit
				if errors.Is(err, git.ErrTooLarge) != tooLarge || !tooLarge && (err != nil || string(got) != want.content) {
					t.Errorf("%s: got %d of %d bytes, and the error %v", want.id, len(got), len(want.content), err)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Like git, the store checks zlib's checksums and not the id, so one flipped bit can still change an object's type.
func TestADamagedPackGivesNoWrongContent(t *testing.T) {
	r := packedHistory(t, "sha1", 8, 100)
	all := objectsOf(t, r)
	path, whole := packFile(t, r, ".pack")
	random := rand.New(rand.NewPCG(5, 6))
	refused := 0
	for range 300 {
		damaged := bytes.Clone(whole)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		replace(t, path, damaged)
		store := pack.NewStore(objectsDir(r), 20)
		for _, want := range all {
			_, content, ok := store.Read(want.id, nil)
			if !ok {
				refused++
			} else if string(content) != want.content {
				t.Errorf("%s was read wrongly", want.id)
			}
		}
		store.Close()
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func FuzzRead(f *testing.F) {
	r := packedHistory(f, "sha1", 3, 20, "-c", "pack.compression=0")
	all := objectsOf(f, r)
	indexPath, index := packFile(f, r, ".idx")
	dataPath, data := packFile(f, r, ".pack")
	f.Add(index, data)
	f.Add(index[:len(index)/2], data[:len(data)/2])
	f.Fuzz(func(t *testing.T, index, data []byte) {
		replace(t, indexPath, index)
		replace(t, dataPath, data)
		store := pack.NewStore(objectsDir(r), 20)
		defer store.Close()
		for _, want := range all {
			if _, content, _ := store.Read(want.id, nil); len(content) > pack.MaxObjectBytes {
				t.Errorf("read %d bytes", len(content))
			}
		}
	})
}
