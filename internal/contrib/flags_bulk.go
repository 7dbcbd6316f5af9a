package contrib

import (
	"cmp"
	"fmt"
	"slices"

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
	lines := map[*commit]float64{}
	own := map[*commit]float64{}
	for _, p := range t.pieces {
		if !t.confirmed(p.commit, p.file.Path) {
			lines[p.commit] += p.Written()
			if p.member == t.bySignature[p.commit.Author] {
				own[p.commit] += p.Written()
			}
		}
	}
	commits := slices.DeleteFunc(slices.Clone(t.commits), func(c *commit) bool { return c.written == 0 })
	slices.SortStableFunc(commits, func(a, b *commit) int { return cmp.Compare(lines[b], lines[a]) })
	bulk := map[*member]*bulkAddition{}
	for _, c := range commits {
		size := rounded(lines[c])
		author := t.bySignature[c.Author]
		isLarge := size >= largeBulkLines || size >= bulkLines && size >= bulkFactor*lines[commits[len(commits)/2]]
		rest := rounded(author.Written() - own[c])
		if bulk[author] == nil && isLarge && size >= min(hugeBulkLines, rest) {
			bulk[author] = &bulkAddition{c, size, own[c]}
		}
	}
	return bulk
}

func flagBulkAddition(p *Person, c *bulkAddition) {
	// Merged code that is all gone again earns nobody a share.
	if c == nil || c.Merged && c.surviving == 0 {
		return
	}
	shared := ""
	if len(c.writers) > 1 {
		shared = fmt.Sprintf(", shared by %d people,", len(c.writers))
	}
	p.flag(FlagBulkAddition,
		"Commit %s%s adds %s of code at once, which may have been written elsewhere; %s of them are credited.",
		git.Short(c.ID), shared, text.Count(c.written, "line"), text.Number(c.surviving))
}
