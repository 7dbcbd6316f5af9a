package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// A large file takes several of the arena's chunks, and the files after it reuse the first.
func TestParsesShareNoMemory(t *testing.T) {
	for _, prefix := range []string{"left", "middle", "right"} {
		t.Run(prefix, func(t *testing.T) {
			t.Parallel()
			for _, count := range []int{3, 3000, 1, 200} {
				var src strings.Builder
				for i := range count {
					fmt.Fprintf(&src, "def %s%d(a):\n  if a:\n    return [a, f(a + 1), 'x']\n", prefix, i)
				}
				symbols := mustParse(t, "a.py", src.String()).Symbols
				if len(symbols) != count {
					t.Fatalf("found %d of %d functions", len(symbols), count)
				}
				for i, symbol := range symbols {
					if symbol.Name != fmt.Sprint(prefix, i) || symbol.StartLine != 3*i+1 || symbol.Complexity != 2 {
						t.Fatalf("function %d of %d is %+v", i, count, symbol)
					}
				}
			}
		})
	}
}
