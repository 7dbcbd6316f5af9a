package course

import (
	"cmp"
	"math"
	"slices"

	"example.com/recount/internal/contrib"
)

// Members returns those who take a share, the largest first.
func Members(team *contrib.Team) []*contrib.Person {
	var members []*contrib.Person
	for i := range team.People {
		if team.People[i].TakesShare() {
			members = append(members, &team.People[i])
		}
	}
	slices.SortStableFunc(members, func(a, b *contrib.Person) int {
		return cmp.Or(cmp.Compare(b.CreditedLines, a.CreditedLines), cmp.Compare(b.WrittenShare, a.WrittenShare))
	})
	return members
}

// Balance says how evenly a team's credited lines are spread: 1 for equal
// shares, 0 when one person has them all. It falls in proportion to the lines
// that would have to change hands to make the shares equal. ok is false for a
// team of one, or with no credited lines.
func Balance(team *contrib.Team) (balance float64, ok bool) {
	var credited []float64
	for _, p := range Members(team) {
		credited = append(credited, p.CreditedLines)
	}
	return BalanceOf(credited)
}

// BalanceOf is Balance, given each member's credited lines.
func BalanceOf(credited []float64) (balance float64, ok bool) {
	total := 0.0
	for _, lines := range credited {
		total += lines
	}
	if len(credited) < 2 || total == 0 {
		return 0, false
	}
	equal := 1 / float64(len(credited))
	surplus := 0.0
	for _, lines := range credited {
		surplus += math.Max(0, lines/total-equal)
	}
	return math.Max(0, 1-surplus/(1-equal)), true
}
