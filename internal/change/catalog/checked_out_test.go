package catalog_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

func TestLargeFileIsReadAsCommittedWhateverIsCheckedOut(t *testing.T) {
	version := func(name string) string { return `{"` + name + `": {"text": "` + strings.Repeat("x", 1<<20) + `"}}` }
	repo := gittest.New(t)
	commit := commitTree(repo, tree{"c.json": version("kept")})
	for _, checkedOut := range []string{"kept", "edit"} {
		repo.Write("c.json", version(checkedOut))
		reader := readerFor(t, repo, `assets: {thing: {files: c.json, select: "$.*", name: "{@key}"}}`)
		snapshot := reader.At(t.Context(), commit)
		all, err := snapshot.Assets("thing")
		if err != nil || len(all.Assets) != 1 || all.Assets[0].Name != "kept" {
			t.Fatalf("with %s checked out: %v", checkedOut, err)
		}
		if unedited := snapshot.KnownUnedited(); (len(unedited) == 1) != (checkedOut == "kept") {
			t.Errorf("with %s checked out, the unedited files are %q", checkedOut, unedited)
		}
		committed, err := repo.Open().Object(commit+":c.json", 0)
		if isSame := repo.Open().LargeCheckedOut("c.json", 2<<20).ID == committed.ID; err != nil ||
			isSame != (checkedOut == "kept") {
			t.Errorf("with %s checked out, the ids are the same: %v, %v", checkedOut, isSame, err)
		}
	}
}

func TestUncommittedPathsLeavesOutOnlyTheNamedFiles(t *testing.T) {
	repo := gittest.New(t)
	for _, path := range []string{"a.json", "[a].json", "data/[a].json"} {
		repo.Write(path, "{}")
	}
	paths, err := repo.Open().UncommittedPaths(true, "[a].json")
	if want := []string{"a.json", "data/[a].json"}; err != nil || !slices.Equal(paths, want) {
		t.Errorf("got %q, %v; want %q", paths, err, want)
	}
}
