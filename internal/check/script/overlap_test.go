package script

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestOverlapsEqualComparingWithEveryAsset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someValues := func() []string {
		var values []string
		for range random.IntN(9) {
			values = append(values, fmt.Sprint(random.IntN([]int{3, 8, 300}[random.IntN(3)])))
		}
		return slices.Compact(slices.Sorted(slices.Values(values)))
	}
	assets := make([][]string, 500)
	p := newPostings(make([]string, len(assets)))
	for i := range assets {
		assets[i] = someValues()
		for _, value := range assets[i] {
			p.add(int32(i), value)
		}
	}
	for range 1000 {
		values := someValues()
		minShared, minSize, limit := 1+random.IntN(4), random.IntN(7), random.IntN(60)
		var want []sharedValues
		for i, own := range assets {
			isOther := func(value string) bool { return !slices.Contains(values, value) }
			shared := len(slices.DeleteFunc(slices.Clone(own), isOther))
			if shared >= minShared && len(own) >= minSize {
				want = append(want, sharedValues{int32(i), int32(shared)})
			}
		}
		slices.SortStableFunc(want, func(a, b sharedValues) int {
			return cmp.Or(int(b.shared-a.shared), len(assets[a.index])-len(assets[b.index]))
		})
		want = want[:min(limit, len(want))]
		if got := p.overlaps(values, minShared, minSize, limit); !slices.Equal(got, want) {
			t.Fatalf("%v, %d shared, size %d, limit %d:\n got %v\nwant %v", values, minShared, minSize, limit, got, want)
		}
	}
}

// With one of these among its imports, the worker would start only after the slowest libraries have.
func TestWorkerStartsEarly(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, late := range []string{"net/http", "text/template", "github.com/santhosh-tekuri/jsonschema/v6"} {
		if slices.Contains(strings.Fields(string(imports)), late) {
			t.Errorf("the package imports %s", late)
		}
	}
}
