package document

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Table is rows of equal length, the header first.
type Table struct {
	Rows [][]Inline
	// Numbers is how many columns, after the first, are aligned to the right.
	Numbers int
	// HasTotal says that the last row adds up the others.
	HasTotal bool
	// Padded lines up the columns in Markdown too, for those who read it unrendered.
	Padded bool
}

// PlainRows makes every cell Plain.
func PlainRows(rows [][]string) [][]Inline {
	cells := make([][]Inline, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			cells[i] = append(cells[i], Plain(cell))
		}
	}
	return cells
}

func (t Table) alignsRight(column int) bool {
	return column >= 1 && column <= t.Numbers
}

// cells returns what format makes of each cell.
func (t Table) cells(format func(Inline) string) [][]string {
	cells := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		for _, cell := range row {
			cells[i] = append(cells[i], format(cell))
		}
	}
	return cells
}

// pad widens each cell, in place, to the width of its column.
func (t Table) pad(cells [][]string) {
	if len(cells) == 0 {
		return
	}
	for column := range cells[0] {
		width := 0
		for _, row := range cells {
			width = max(width, lipgloss.Width(row[column]))
		}
		for _, row := range cells {
			padding := strings.Repeat(" ", width-lipgloss.Width(row[column]))
			if t.alignsRight(column) {
				row[column] = padding + row[column]
			} else {
				row[column] += padding
			}
		}
	}
}
