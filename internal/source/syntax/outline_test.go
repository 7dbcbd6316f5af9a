package syntax

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// Cut samples also make the parser recover from errors, and so free and reuse the blocks of its arena.
func TestOutlineIsParseWithoutTheDetails(t *testing.T) {
	for path, src := range samples(t) {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 2))
			for range 5 {
				want, err := Parse(t.Context(), path, src)
				if err != nil {
					t.Fatal(err)
				}
				want.Names, want.ListsExports = nil, false
				for i := range want.Symbols {
					s := &want.Symbols[i]
					s.Signature, s.Deprecated, s.Hash, s.NamelessHash = "", false, 0, 0
				}
				if got, err := Outline(t.Context(), path, src); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("got %+v and the error %v\nwant %+v", got, err, want)
				}
				cut := random.IntN(len(src))
				src = slices.Concat(src[:cut], src[min(len(src), cut+random.IntN(20)):])
			}
		})
	}
}
