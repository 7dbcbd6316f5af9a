package code

import (
	"context"
	"slices"

	"example.com/recount/internal/text"
)

// definedWord captures a word that stands as a name does where it is defined, in most languages.
var definedWord = text.LazyRegexp(`(?m)(?:^|[^.\pL\d_$])([\pL_$][\pL\d_$]*)[ \t]*[:=({]`)

// markRemainingNames is the contentReader that sets MayRemain.
func markRemainingNames(_ context.Context, f *File, content sides, depth Depth) error {
	isRemoved := func(c SymbolChange) bool { return c.After == nil }
	if depth.ForRules || !slices.ContainsFunc(f.symbols, isRemoved) {
		return nil
	}
	defined := map[string]bool{}
	collect := func(code []byte) {
		for _, match := range definedWord().FindAllSubmatch(code, -1) {
			defined[string(match[1])] = true
		}
	}
	if content.unavailable == nil {
		collect(content.after)
	} else {
		for line := range f.ChangedLines() {
			if line.Mark == '+' {
				collect(line.Text)
			}
		}
	}
	for i, c := range f.symbols {
		f.symbols[i].MayRemain = isRemoved(c) && defined[ShortName(c.Before.Name)]
	}
	return nil
}
