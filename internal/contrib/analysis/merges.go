package analysis

import (
	"fmt"
	"slices"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/identity"
	"example.com/recount/internal/contrib/roster"
	"example.com/recount/internal/contrib/sums"
)

// resolveMerges ties the merges to rows of the roster.
func (t *tally) resolveMerges(entries []roster.Entry) (merges []identity.Merge) {
	for _, merge := range t.in.Merges {
		resolved := identity.Merge{Name: merge.Name, Row: identity.NoRow}
		for _, who := range merge.Identities {
			resolved.Signatures = append(resolved.Signatures, identity.Signature(who))
		}
		if merge.RosterOnly {
			resolved.Row = rowOf(merge, entries, t.in.Name)
			if resolved.Row == identity.NoRow && len(entries) > 0 {
				t.Omit("merge into "+merge.Name, "the roster no longer has them, so it was not applied; undo it and merge again")
				continue
			}
		}
		merges = append(merges, resolved)
	}
	return merges
}

// rowOf returns the index of the one entry that fits the merge's person, or identity.NoRow.
func rowOf(m contrib.Merge, entries []roster.Entry, team string) int {
	for _, fits := range []func(roster.Entry) bool{
		func(e roster.Entry) bool { return m.ID != "" && e.ID == m.ID && roster.SameName(e.Team, team) },
		func(e roster.Entry) bool { return e.HasEmail(m.Emails) },
		func(e roster.Entry) bool { return roster.SameName(e.Name, m.Name) && roster.SameName(e.Team, team) },
		func(e roster.Entry) bool { return m.ID != "" && e.ID == m.ID },
		func(e roster.Entry) bool { return roster.SameName(e.Name, m.Name) },
	} {
		if i := slices.IndexFunc(entries, fits); i >= 0 && !slices.ContainsFunc(entries[i+1:], fits) {
			return i
		}
	}
	return identity.NoRow
}

// noteOverruledMerges says where the roster has kept merged people apart.
func (t *tally) noteOverruledMerges(merges []identity.Merge, entries []roster.Entry) {
	for _, merge := range merges {
		var rows []*roster.Entry
		if merge.Row >= 0 {
			rows = append(rows, &entries[merge.Row])
		}
		for _, who := range merge.Signatures {
			if m := t.bySignature[who]; m != nil && m.entry != nil {
				rows = append(rows, m.entry)
			}
		}
		rows = sums.Distinct(rows)
		if len(rows) > 1 {
			t.Omit("merge into "+merge.Name, fmt.Sprintf("the roster has %s and %s on different rows, "+
				"so it was not applied; undo it, or fix the roster", rows[0].Name, rows[1].Name))
		}
	}
}
