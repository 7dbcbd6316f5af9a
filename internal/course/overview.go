package course

import (
	"fmt"
	"math"
	"strings"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/text"
)

const balanceNote = "Balance is 100% for equal shares of the credited lines, and 0% when one person has them all."

// OneTeam reports whether there is nothing to say but one team's report.
func (r *Report) OneTeam() bool {
	return len(r.Teams) == 1 && len(r.Failed) == 0 && len(r.Absent) == 0
}

func (r *Report) concernLines() []string {
	var lines []string
	for _, concern := range r.Concerns() {
		who := concern.Team + concern.Person
		if concern.Team != "" && concern.Person != "" {
			who = fmt.Sprintf("%s (%s)", concern.Person, concern.Team)
		}
		texts := make([]string, len(concern.Flags))
		for i, flag := range concern.Flags {
			texts[i] = flag.Text
		}
		lines = append(lines, who+": "+strings.Join(texts, " "))
	}
	if len(lines) == 0 {
		return []string{"Nothing in the history calls for attention."}
	}
	return lines
}

func (r *Report) balanceRows() [][]string {
	const maxShares = 8
	rows := [][]string{{"Team", "Balance", "Credited", "Shares"}}
	for i := range r.Teams {
		team := &r.Teams[i].Team
		var total float64
		var shares []string
		for _, p := range Members(team) {
			total += p.CreditedLines
			shares = append(shares, p.Name+" "+Share(p.Share, p.CreditedLines))
		}
		if len(shares) > maxShares {
			const shown = maxShares - 1
			shares = append(shares[:shown], text.Number(len(shares)-shown)+" more")
		}
		balance := "-"
		if value, ok := Balance(team); ok {
			balance = contrib.Percent(value)
		}
		rows = append(rows, []string{team.Name, balance, Lines(total), strings.Join(shares, ", ")})
	}
	return rows
}

// Lines words a figure that co-authors may have split. Some work never shows as none.
func Lines(n float64) string {
	if n > 0 && n < 0.5 {
		return "<1"
	}
	return text.Number(int(math.Round(n)))
}

// Share words a report's share, which is rounded, so that some lines never show as none.
func Share(rounded, lines float64) string {
	if rounded == 0 && lines > 0 {
		return contrib.Percent(math.SmallestNonzeroFloat64)
	}
	return contrib.Percent(rounded)
}
