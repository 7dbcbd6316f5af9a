package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/git"
	"example.com/recount/internal/text"
)

// bulkAddition is an outsized commit.
type bulkAddition struct {
	*commit
	// lines is the code of it that counts for anybody, and own the part that counts for its author.
	lines, own float64
}

// bulkAdditions returns each member's largest commit, if it is outsized. A commit goes by the
// code that still counts: what its author took out again raises nobody's share.
func (t *tally) bulkAdditions() map[*member]*bulkAddition {
	var sizes []float64
	var large []*commit
	for _, c := range t.commits {
		if c.written > 0 {
			sizes = append(sizes, c.undecided.written)
		}
		if c.written > 0 && sums.Rounded(c.undecided.written) >= bulkLines {
			large = append(large, c)
		}
	}
	slices.Sort(sizes)
	slices.SortStableFunc(large, func(a, b *commit) int { return cmp.Compare(b.undecided.written, a.undecided.written) })
	bulk := map[*member]*bulkAddition{}
	for _, c := range large {
		size, own, median := sums.Rounded(c.undecided.written), c.undecided.byAuthor, sizes[(len(sizes)-1)/2]
		isLarge := size >= largeBulkLines || size >= bulkFactor*median
		rest := sums.Rounded(c.author().Written() - own)
		if bulk[c.author()] == nil && isLarge && size >= min(hugeBulkLines, rest) {
			bulk[c.author()] = &bulkAddition{c, size, own}
		}
	}
	return bulk
}

func flagBulkAddition(p *contrib.Person, c *bulkAddition) {
	// Merged code that is all gone again earns nobody a share.
	if c == nil || c.Merged && c.surviving == 0 {
		return
	}
	shared := ""
	if len(c.writers) > 1 {
		shared = fmt.Sprintf(", shared by %d people,", len(c.writers))
	}
	p.AddFlag(contrib.FlagBulkAddition,
		"Commit %s%s adds %s of code at once, which may have been written elsewhere; %s of them are credited.",
		git.Short(c.ID), shared, text.Count(c.written, "line"), text.Number(c.surviving))
}
