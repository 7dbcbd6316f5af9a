package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/recount/internal/text"
)

// Note says what a reader made of a file. Its texts quote the file, so pages escape them.
type Note struct {
	// Found is what the file gave, such as "24 people in 6 teams".
	Found string `json:"found"`
	// Read names the columns that were read, one entry a sheet, and how any unusual cells were taken.
	Read []string `json:"read"`
	// Unused names the sheets, columns, rows and cells that were not used.
	Unused []string `json:"unused"`
	// Warnings holds what is probably a mistake in the file.
	Warnings []string `json:"warnings"`
}

// maxListed is how many rows or columns one entry of a Note names.
const maxListed = 40

// Skip adds to Unused.
func (n *Note) Skip(format string, args ...any) {
	n.Unused = append(n.Unused, fmt.Sprintf(format, args...))
}

// SkipPlaces adds some rows or cells to Unused, if there are any.
func (n *Note) SkipPlaces(what string, places []string) {
	if len(places) > 0 {
		n.Skip("%s: %s", what, text.ListSome(places, maxListed))
	}
}

// AddTable records a table that was read. uses says, by their places, what its columns were read as.
func (n *Note) AddTable(t *Table, uses map[int]string) {
	var read, unused, above []string
	for i, heading := range t.Header {
		label := Quote(heading)
		if heading == "" {
			label, _ = excelize.ColumnNumberToName(i + 1)
		}
		switch use := uses[i]; {
		case use == "" && len(t.Sample(i)) > 0:
			unused = append(unused, label)
		case use != "" && headerKey(heading) == headerKey(use):
			read = append(read, label)
		case use != "":
			read = append(read, label+" as "+use)
		}
	}
	where := ""
	if t.Sheet != "" {
		where = " of the sheet " + Quote(t.Sheet)
	}
	n.Read = append(n.Read, columnList(read, where))
	if len(unused) > 0 {
		n.Unused = append(n.Unused, columnList(unused, where))
	}
	for _, row := range t.above {
		above = append(above, t.Place(row))
	}
	n.SkipPlaces("what stands above the header", above)
}

func columnList(labels []string, where string) string {
	if len(labels) == 1 {
		return "the column " + labels[0] + where
	}
	return "the columns " + text.ListSome(labels, maxListed) + where
}

// Lines returns all but the warnings, as a terminal shows them.
func (n Note) Lines() []string {
	lines := []string{n.Found + ", from " + strings.Join(n.Read, "; ")}
	for _, unused := range slices.Compact(slices.Clone(n.Unused)) {
		lines = append(lines, "not used: "+unused)
	}
	return lines
}

// Quote makes a heading or a cell fit into a message.
func Quote(cell string) string {
	return `"` + text.Shorten(text.OneLine(cell), 60) + `"`
}
