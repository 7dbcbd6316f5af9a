package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

// ReadSheets returns the table of every visible sheet, the one with the most wanted columns first, and a
// note that names the sheets left out. Unlike Read, it takes a header that has none of the wanted
// columns, so that the caller can tell them by what they hold.
func ReadSheets(name string, data []byte, wanted ...Column) ([]*Table, Note, error) {
	var note Note
	sheets, err := load(data)
	if err != nil {
		return nil, note, fmt.Errorf("%s: %w", name, err)
	}
	if len(sheets) > 0 && sheets[0].separator != 0 {
		sheets = []sheet{chooseSeparator(sheets, wanted)}
	}
	var tables []*Table
	var firstErr error
	for _, s := range sheets {
		if s.hidden {
			note.Skip("the sheet %s, which is hidden", Quote(s.name))
		}
		if len(s.rows) == 0 && s.err == nil {
			continue
		}
		table, err := s.table(wanted)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			note.Skip("the sheet %s (%v)", Quote(s.name), err)
			continue
		}
		if len(sheets) > 1 {
			table.Sheet = s.name
		}
		tables = append(tables, table)
	}
	if len(tables) == 0 {
		return nil, note, fmt.Errorf("%s: %w", name, cmp.Or(firstErr, emptyFile(wanted)))
	}
	slices.SortStableFunc(tables, func(a, b *Table) int { return cmp.Compare(len(b.columns), len(a.columns)) })
	return tables, note, nil
}

// chooseSeparator picks the reading of a CSV file whose header has the most wanted columns, or else the most cells.
func chooseSeparator(readings []sheet, wanted []Column) sheet {
	return slices.MaxFunc(readings, func(a, b sheet) int {
		first, _ := a.header(wanted)
		second, _ := b.header(wanted)
		return cmp.Or(cmp.Compare(len(first.columns), len(second.columns)), cmp.Compare(first.filled(), second.filled()))
	})
}

// header returns the first row with the most wanted columns and its index. If no row has any, it is
// the first of the widest, which titles are not.
func (s sheet) header(wanted []Column) (best Row, at int) {
	for i, row := range s.rows[:min(len(s.rows), headerRows)] {
		// A row of data may hold a word such as "Student".
		if !row.hasAddress() {
			row.columns = Match(row.cells, wanted)
		}
		isWider := len(best.columns) == 0 && row.filled() > best.filled() && (!row.hasAddress() || best.filled() < 2)
		if i == 0 || len(row.columns) > len(best.columns) || isWider {
			best, at = row, i
		}
	}
	return best, at
}

func (s sheet) table(wanted []Column) (*Table, error) {
	if s.err != nil {
		return nil, s.err
	}
	header, at := s.header(wanted)
	if header.hasAddress() {
		return nil, missingColumn(header, wanted[0].Name)
	}
	if err := checkRepeats(header, wanted); err != nil {
		return nil, err
	}
	table, err := tableUnder(header, s.rows[at+1:], s.separator)
	if err != nil {
		return nil, err
	}
	table.above = s.rows[:at]
	// A worksheet's header ends at its last heading, and its rows may go on.
	for _, row := range table.Rows {
		table.Header = append(table.Header, make([]string, max(0, len(trimEmpty(row.cells))-len(table.Header)))...)
	}
	return table, nil
}

func (r Row) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

var addressPattern = text.LazyRegexp(`^(https?://\S+|[^\s@,;]+@[^\s@,;]+\.\S+)$`)

// hasAddress reports whether a cell is an email address or a URL, which no heading is.
func (r Row) hasAddress() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		return strings.ContainsAny(cell, "@:") && addressPattern().MatchString(cell)
	})
}

// blanks are what people type, or platforms write, for no value.
var blanks = []string{"-", "–", "—", "n/a", "#n/a", "null", "none", "?", "tbd", "no groups"}

// Value is Cell, but empty for a cell such as "n/a".
func (r Row) Value(i int) string {
	cell := r.Cell(i)
	if slices.ContainsFunc(blanks, func(blank string) bool { return strings.EqualFold(cell, blank) }) {
		return ""
	}
	// A cell that was guarded against being run as a formula keeps its apostrophe.
	return strings.TrimPrefix(cell, "'")
}

// Sample is the first values of a column, without the empty ones.
type Sample []string

// Sample returns enough of a column to tell what it holds.
func (t *Table) Sample(i int) Sample {
	const size = 500
	if t.samples == nil {
		t.samples = make([]Sample, len(t.Header))
		for _, row := range t.Rows {
			for at := range min(len(row.cells), len(t.Header)) {
				if len(t.samples[at]) < size && row.Value(at) != "" {
					t.samples[at] = append(t.samples[at], row.Value(at))
				}
			}
		}
	}
	return t.samples[i]
}

// Mostly reports whether over half of the values fit.
func (s Sample) Mostly(fits func(string) bool) bool {
	count := 0
	for _, value := range s {
		if fits(value) {
			count++
		}
	}
	return count*2 > len(s)
}

// Distinct counts the different values.
func (s Sample) Distinct() int {
	return len(slices.Compact(slices.Sorted(slices.Values(s))))
}

// Place names a row for a message.
func (t *Table) Place(row Row) string {
	if t.Sheet == "" {
		return fmt.Sprintf("line %d", row.Line)
	}
	return fmt.Sprintf("line %d of the sheet %s", row.Line, Quote(t.Sheet))
}

// Missing is the error for a column that the table cannot do without.
func (t *Table) Missing(column string) error {
	return missingColumn(Row{Line: t.line, cells: t.Header}, column)
}
