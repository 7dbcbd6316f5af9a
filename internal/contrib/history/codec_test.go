package history

import (
	"slices"
	"testing"

	"example.com/recount/internal/contrib/history/linediff"
	"example.com/recount/internal/diff"
)

func FuzzDecodeGraph(f *testing.F) {
	g := newGraph()
	g.add(&Commit{ID: "a", Authored: -1, changes: []change{{
		path:    g.intern("p"),
		sources: []source{{edits: make([]diff.Edit, 1)}},
		diff:    &linediff.Result{Added: []linediff.Line{{Key: 7}}},
	}}})
	f.Add(g.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		first, ok := decodeGraph(data)
		if !ok {
			return
		}
		second, ok := decodeGraph(first.encode())
		if !ok || !slices.Equal(first.encode(), second.encode()) {
			t.Error("a graph does not survive being stored")
		}
	})
}
