package summary

import (
	"iter"
	"strings"

	"example.com/recount/internal/change"
	"example.com/recount/internal/change/code"
)

// outermost yields the changes except those that only follow from their class
// being added, removed, renamed or moved.
func outermost(changes []code.SymbolChange) iter.Seq[code.SymbolChange] {
	type key struct {
		path, name string
		kind       change.Kind
	}
	return func(yield func(code.SymbolChange) bool) {
		containers := map[key]bool{}
		for _, c := range changes {
			symbol := c.Symbol()
			parent := strings.TrimRight(strings.TrimSuffix(symbol.Name, code.ShortName(symbol.Name)), ". >")
			if c.Kind != change.Modified && !symbol.Kind.Callable() {
				containers[key{c.Path, symbol.Name, c.Kind}] = true
			}
			if !containers[key{c.Path, parent, c.Kind}] && !yield(c) {
				return
			}
		}
	}
}
