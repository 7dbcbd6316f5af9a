package syntax

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/recount/internal/source/lang"
)

func TestDenseTablesGiveTheSameTrees(t *testing.T) {
	for path, src := range samples(t) {
		if lang.Of(path).Page {
			continue
		}
		loaded := grammars[lang.Of(path).Name].load()
		if loaded.dense() == loaded.pointer {
			t.Errorf("%s: dense.c does not know the grammar's version", path)
		}
		nodes := func(denseFromBytes int64) []rawNode {
			g := &grammar{pointer: loaded.pointer, dense: loaded.dense, denseFromBytes: denseFromBytes}
			parsed, err := parseTree(t.Context(), g, src, MaxTime)
			if err != nil {
				t.Fatal(err)
			}
			defer parsed.release()
			return slices.Clone(parsed.nodes)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for range 10 {
			if !slices.Equal(nodes(0), nodes(math.MaxInt64)) {
				t.Fatalf("%s: the trees differ for\n%s", path, src)
			}
			cut := random.IntN(len(src))
			src = slices.Concat(src[:cut], src[min(len(src), cut+random.IntN(20)):])
		}
	}
}
