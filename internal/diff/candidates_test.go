package diff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSkippingQuietStretchesKeepsTheSameCandidates(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Of 100 lines, about so many are among three frequent ones.
	lines := func(count, frequent int) []uint64 {
		hashes := make([]uint64, count)
		for i := range hashes {
			hashes[i] = random.Uint64()
			if random.IntN(100) < frequent {
				hashes[i] %= 3
			}
		}
		return hashes
	}
	candidates := func(m middle) (kept [2]sequence, harmless bool) {
		var buffers scratch
		harmless = buffers.rate(m)
		for which := range kept {
			if harmless {
				m.candidates(&kept[which], which, buffers.frequencies[which])
			}
		}
		return kept, harmless
	}
	outcomes := map[bool]int{}
	for range 1000 {
		a := lines(600, 50+random.IntN(50))
		b := slices.Clone(a)
		for range 1 + random.IntN(6) {
			at := random.IntN(len(b))
			b = slices.Replace(b, at, min(len(b), at+random.IntN(20)), lines(random.IntN(60), 15)...)
		}
		m := middle{sides: [2]side{{hashes: a}, {hashes: b}}, ends: [2]int{len(a), len(b)}}
		m.sides[0].changed, m.sides[1].changed = make([]byte, len(a)), make([]byte, len(b))
		want, _ := candidates(m)
		m.skipped = m.quietStretches()
		got, harmless := candidates(m)
		outcomes[harmless && len(m.skipped) > 0]++
		same := slices.Equal(got[0].lines, want[0].lines) && slices.Equal(got[1].lines, want[1].lines)
		if harmless && !same {
			t.Fatalf("skipping %v changes the candidates of\n%v\n%v", m.skipped, a, b)
		}
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("the outcomes were only %v", outcomes)
	}
}
