package graph

import (
	"bytes"
	"testing"

	"example.com/recount/internal/contrib/history/codec"
	"example.com/recount/internal/git/gittest"
)

func sampleGraph(f *testing.F) *Graph {
	r := gittest.New(f)
	r.Write("a.js", "one()\ntwo()\n").Commit("Start")
	r.Write("a.js", "one(1)\ntwo(\n)\nthree()\n").Commit("Edit\n\nCo-authored-by: Bo <bo@uni.test>")
	r.Git("mv", "a.js", "b.js")
	r.Commit("Rename")
	repo := r.Open()
	refs, err := ReadRefs(repo)
	if err != nil {
		f.Fatal(err)
	}
	g, err := Read(f.Context(), repo, refs, Options{})
	if err != nil {
		f.Fatal(err)
	}
	return g
}

// checkStoredAgain stores what a description has read, which must then read back the same.
func checkStoredAgain(t *testing.T, data []byte, newDescription func() func(*codec.Codec)) {
	t.Helper()
	first, second := newDescription(), newDescription()
	if !codec.Decode(data, first) {
		return
	}
	stored := codec.Encode(nil, first)
	if !codec.Decode(stored, second) || !bytes.Equal(stored, codec.Encode(nil, second)) {
		t.Error("what was read does not survive being stored")
	}
}

func FuzzDecodeGraph(f *testing.F) {
	g := sampleGraph(f)
	f.Add(codec.Encode(nil, func(c *codec.Codec) { codeGraph(c, &g.paths, &g.commits) }))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkStoredAgain(t, data, func() func(*codec.Codec) {
			read := newGraph()
			return func(c *codec.Codec) { codeGraph(c, &read.paths, &read.commits) }
		})
	})
}

func FuzzDecodeEdits(f *testing.F) {
	edited := sampleGraph(f).commits[1]
	f.Add(codec.Encode(nil, func(c *codec.Codec) { codeEdits(c, edited) }))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkStoredAgain(t, data, func() func(*codec.Codec) {
			read := &Commit{}
			for _, file := range edited.Changes {
				read.Changes = append(read.Changes, Change{Blob: file.Blob, Sources: make([]Source, len(file.Sources))})
			}
			return func(c *codec.Codec) { codeEdits(c, read) }
		})
	})
}
