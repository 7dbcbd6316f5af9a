package git_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/git/gittest"
)

func TestSearch(t *testing.T) {
	r := gittest.New(t)
	r.Write("app.js", "router").Write("api/a.ts", "router").Write("api/b.ts", "other").Write("api/c.py", "router")
	head := r.Write(".gitattributes", "*.js -diff").Commit("first")
	repo := r.Open()
	for word, want := range map[string]string{"router": "api/a.ts app.js", "": "api/a.ts api/b.ts app.js", "none": ""} {
		paths, err := repo.Search(head, strings.Fields(word), []string{"**/*.{js,ts}"})
		if got := strings.Join(paths, " "); got != want || err != nil {
			t.Errorf("%q: got %q, %v", word, got, err)
		}
	}
}

func TestSearchGoesOnPastAnUnreadableFile(t *testing.T) {
	r := gittest.New(t)
	head := r.Write("a.go", "router one").Write("b.go", "router two").Commit("first")
	loseObject(t, r, "HEAD:a.go")
	paths, err := r.Open().Search(head, []string{"router"}, []string{"*.go"})
	if len(paths) != 1 || paths[0] != "b.go" || err == nil || !strings.Contains(err.Error(), "cannot read a.go") {
		t.Errorf("got %q, %v", paths, err)
	}
}
