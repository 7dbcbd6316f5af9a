package roster

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/table/heading"
)

// fillTeams gives each team the rows under its name, if the teams are written as
// merged cells come out in CSV: each once, most with blanks beneath. It reports whether it did.
func fillTeams(entries []Entry) bool {
	seen := map[string]bool{}
	followed := 0
	for i, entry := range entries {
		switch {
		case entry.Staff:
		case entry.Team == "" && len(seen) == 0, seen[entry.Team]:
			return false
		case entry.Team != "":
			seen[entry.Team] = true
		case entries[i-1].Team != "":
			followed++
		}
	}
	if followed < 2 || followed*2 <= len(seen) {
		return false
	}
	team := ""
	for i := range entries {
		if !entries[i].Staff {
			team = cmp.Or(entries[i].Team, team)
			entries[i].Team = team
		}
	}
	return true
}

// chooseGroups handles cells that list all of a person's groups, as Moodle's "Lab A, Owls" does: the
// smallest group is their team. It reports whether it found any such cell.
func chooseGroups(entries []Entry) (found bool) {
	sizes := map[string]int{}
	cells := map[string]int{}
	for _, entry := range entries {
		cells[entry.Team]++
		for group := range strings.SplitSeq(entry.Team, ", ") {
			sizes[group]++
		}
	}
	rank := func(group string) int {
		if heading.New(group).Has(heading.Team) {
			return 0
		}
		return 1
	}
	for i, entry := range entries {
		groups := strings.Split(entry.Team, ", ")
		// A team's own name may hold a comma, but then its parts stand nowhere else.
		standsElsewhere := func(group string) bool { return sizes[group] > cells[entry.Team] }
		if len(groups) > 1 && slices.ContainsFunc(groups, standsElsewhere) {
			entries[i].Team = slices.MinFunc(groups, func(a, b string) int {
				return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(rank(a), rank(b)))
			})
			found = true
		}
	}
	return found
}
