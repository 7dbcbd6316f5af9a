package project

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

// contents returns every file and folder below dir but git's own.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		content, _ := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func goodEdits() []Edit {
	return []Edit{
		{Path: ".recount/compiled/new.star", After: []byte("new\n")},
		{Path: ".recount/old.md", Before: []byte("old\n")},
		{Path: ".recount/rules.yaml", Before: []byte("a\nb"), After: []byte("a\nb\nc\n")},
	}
}

func editedRepo(t *testing.T) *gittest.Repo {
	return gittest.New(t).Write(".recount/rules.yaml", "a\nb").Write(".recount/old.md", "old\n")
}

func TestApplyAndPatchAgree(t *testing.T) {
	want := map[string]string{
		".":                          "",
		".recount":                   "",
		".recount/compiled":          "",
		".recount/compiled/new.star": "new\n",
		".recount/rules.yaml":        "a\nb\nc\n",
	}
	applied := editedRepo(t)
	if err := Apply(t.Context(), applied.Dir, goodEdits()); err != nil {
		t.Fatal(err)
	}
	patched := editedRepo(t).Write("change.diff", Patch(goodEdits()))
	patched.Git("apply", "change.diff")
	for _, repo := range []*gittest.Repo{applied, patched.Remove("change.diff")} {
		if got := contents(t, repo.Dir); !maps.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFailedApplyChangesNothing(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range map[string]struct {
		ctx  context.Context
		last Edit
		want string
	}{
		"interrupted": {interrupted, Edit{Path: "x", After: []byte("x")}, "canceled"},
		"edited meanwhile": {
			t.Context(), Edit{Path: "notes", Before: []byte("earlier"), After: []byte("x")}, "changed while",
		},
		"made meanwhile": {t.Context(), Edit{Path: "notes", After: []byte("x")}, "changed while"},
		"outside":        {t.Context(), Edit{Path: ".recount/../../x", After: []byte("x")}, "leads out"},
		"through a link": {t.Context(), Edit{Path: "link/x", After: []byte("x")}, "link is a link"},
		// The second removal fails only after the other files were replaced.
		"halfway": {t.Context(), Edit{Path: ".recount/old.md", Before: []byte("old\n")}, "no such file"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := editedRepo(t).Write("notes", "later")
			if err := os.Symlink(t.TempDir(), filepath.Join(repo.Dir, "link")); err != nil {
				t.Fatal(err)
			}
			before := contents(t, repo.Dir)
			err := Apply(test.ctx, repo.Dir, append(goodEdits(), test.last))
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
			if after := contents(t, repo.Dir); !maps.Equal(before, after) {
				t.Errorf("the folder went from %q to %q", before, after)
			}
		})
	}
}
