package ledger

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/recount/internal/contrib/sums"
	"example.com/recount/internal/text"
)

// Figure words lines that co-authors may have split, with their decimals.
func Figure(lines float64) string {
	_, decimals, split := strings.Cut(strconv.FormatFloat(lines, 'f', -1, 64), ".")
	whole := text.Number(int(math.Floor(lines)))
	if split {
		return whole + "." + decimals
	}
	return whole
}

// listHolders words the first few: "Ana Lima (20) and Bo Chen (20)".
func listHolders(holders []Holder) string {
	const shown = 6
	var parts []string
	for _, holder := range holders {
		parts = append(parts, fmt.Sprintf("%s (%s)", holder.Name, Figure(holder.Lines)))
	}
	return text.ListSome(parts, shown)
}

// Label is the fate's id as a title.
func Label(fate string) string {
	return strings.ToUpper(fate[:min(1, len(fate))]) + fate[min(1, len(fate)):]
}

// Describe says what the fate means, who has the credit unless that goes without saying, and who took the lines out.
func (f Fate) Describe() string {
	words := f.Text + "."
	if len(f.Holders) > 1 || len(f.Holders) == 1 && !Earns(f.Fate) {
		rest := float64(f.Lines)
		for _, holder := range f.Holders {
			rest -= holder.Lines
		}
		subject := " The originals"
		if Earns(f.Fate) || f.Fate == Corrected {
			subject = " They"
		}
		words += subject + " count for " + listHolders(f.Holders)
		if rest >= 1 {
			words += fmt.Sprintf("; the other %s for nobody", Figure(sums.Rounded(rest)))
		}
		words += "."
	}
	if len(f.RemovedBy) > 0 {
		words += " Taken out by " + listHolders(f.RemovedBy) + "."
	}
	return words
}

// NeedsCreditExplained reports whether the credited lines are more than the fate of that name.
func (l *Ledger) NeedsCreditExplained() bool {
	return slices.ContainsFunc(l.Credit, func(credit Credit) bool { return credit.Source != Credited })
}

// Describe words a split: "20 of 40 lines, split between Ana Lima and Bo Chen".
func (s Split) Describe() string {
	if len(s.Between) < 2 {
		return text.Count(s.Of, "line")
	}
	return fmt.Sprintf("%s of %s, split between %s", Figure(s.Lines), text.Count(s.Of, "line"), text.List(s.Between))
}
