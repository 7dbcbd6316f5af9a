// Package table reads CSV and xlsx files as people save them: with any common
// separator or encoding, titles above the header, and headers in any spelling.
package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/recount/internal/text"
)

const (
	// MaxBytes is the size of the largest file, which for xlsx is taken unpacked.
	MaxBytes = 64 << 20
	// headerRows is how far down the header is looked for.
	headerRows = 50
)

// Column is a column that the caller wants. Headers match without regard to
// letter case, accents, spaces and punctuation.
type Column struct {
	Name string
	// Aliases are other headers for it, in order of preference.
	Aliases  []string
	Required bool
	// Repeats allows several columns to have its header. The first is the one that is matched.
	Repeats bool
}

// Table holds the rows under a header. Empty rows are left out.
type Table struct {
	// Sheet is the worksheet's name, if the file has several.
	Sheet string
	// Header holds the header's cells as written.
	Header []string
	// Separator is the one that a CSV file uses, and a comma for xlsx.
	Separator rune
	Rows      []Row

	columns map[string]int
	// line is the header's, and above holds the rows over it.
	line  int
	above []Row
	// samples is filled in on first use.
	samples []Sample
}

// Row is one row of a Table.
type Row struct {
	// Line is where the row starts in the file, from 1.
	Line int

	cells   []string
	columns map[string]int
}

// Get returns the trimmed cell of a wanted column, or "" if there is none.
func (r Row) Get(column string) string {
	if i, ok := r.columns[column]; ok {
		return r.Cell(i)
	}
	return ""
}

// Cell returns the trimmed cell at a place in the header, or "" if the row is short.
func (r Row) Cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// Has reports whether the file has a wanted column.
func (t *Table) Has(column string) bool {
	return t.Index(column) >= 0
}

// Index returns the place of a wanted column in Header, or -1.
func (t *Table) Index(column string) int {
	if i, ok := t.columns[column]; ok {
		return i
	}
	return -1
}

// sheet is one way to read a file: a worksheet, or a CSV file under one separator.
type sheet struct {
	name      string
	hidden    bool
	separator rune
	rows      []Row
	// err is what stopped the reading after rows.
	err error
}

// Read finds the header that has the most of the wanted columns, and returns
// the rows under it. name is the file's name, for messages.
func Read(name string, data []byte, wanted ...Column) (*Table, error) {
	table, err := read(data, wanted)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return table, nil
}

// load returns a workbook's sheets, or the ways to read a CSV file.
func load(data []byte) ([]sheet, error) {
	switch {
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MB; keep only the rows and columns that are needed",
			MaxBytes>>20)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, fmt.Errorf("this is an old or password-protected Excel file; %s", saveAgain)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		sheets, err := readWorkbook(data)
		if err != nil {
			return nil, fmt.Errorf("this is not a readable xlsx file (%w); %s", err, saveAgain)
		}
		return sheets, nil
	}
	content := string(text.Decode(data))
	if strings.ContainsRune(content, 0) {
		return nil, fmt.Errorf("this is not a text file; %s", saveAgain)
	}
	return readCSV(content), nil
}

func read(data []byte, wanted []Column) (*Table, error) {
	sheets, err := load(data)
	if err != nil {
		return nil, err
	}

	var best sheet
	var header Row
	headerAt := -1
	for _, candidate := range sheets {
		for i, row := range candidate.rows[:min(len(candidate.rows), headerRows)] {
			row.columns = Match(row.cells, wanted)
			if headerAt < 0 || betterHeader(row, header, wanted, candidate.separator != best.separator) {
				best = candidate
				header = row
				headerAt = i
			}
		}
	}
	if best.err != nil {
		return nil, best.err
	}
	if headerAt < 0 {
		if len(sheets) > 0 && sheets[0].err != nil {
			return nil, sheets[0].err
		}
		return nil, emptyFile(wanted)
	}
	if err := checkHeader(header, wanted); err != nil {
		return nil, err
	}
	return tableUnder(header, best.rows[headerAt+1:], best.separator)
}

const saveAgain = "save it as .xlsx or CSV"

func emptyFile(wanted []Column) error {
	return fmt.Errorf("the file is empty; its first row should name the columns, such as %s", wanted[0].Name)
}

func betterHeader(row, best Row, wanted []Column, otherSeparator bool) bool {
	score := func(r Row) int {
		total := len(r.columns)
		for _, column := range wanted {
			if _, ok := r.columns[column.Name]; ok && column.Required {
				total += len(wanted)
			}
		}
		return total
	}
	if score(row) != score(best) {
		return score(row) > score(best)
	}
	// On the same line, prefer the separator that gives more cells.
	return otherSeparator && row.Line == best.Line && len(row.cells) > len(best.cells)
}

// Match finds the wanted columns among cells. No cell serves two columns.
func Match(cells []string, wanted []Column) map[string]int {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		keys[i] = headerKey(cell)
	}
	columns := map[string]int{}
	for _, column := range wanted {
		for _, header := range append([]string{column.Name}, column.Aliases...) {
			// An exact header wins, so that "ID" and "id" can be told apart.
			i := slices.Index(cells, header)
			if key := headerKey(header); (i < 0 || keys[i] == "") && key != "" {
				i = slices.Index(keys, key)
			}
			if i >= 0 {
				columns[column.Name] = i
				keys[i] = ""
				break
			}
		}
	}
	return columns
}

func headerKey(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text.Shorten(header, 200)))
}

func checkHeader(header Row, wanted []Column) error {
	for _, column := range wanted {
		if _, found := header.columns[column.Name]; !found && (column.Required || len(header.columns) == 0) {
			return missingColumn(header, column.Name)
		}
	}
	return checkRepeats(header, wanted)
}

func missingColumn(header Row, name string) error {
	return fmt.Errorf("line %d: no column is named %q; the header has %s. Name the columns in a row above the data",
		header.Line, name, text.Shorten(text.OneLine(text.ListSome(header.cells, 12)), 200))
}

func checkRepeats(header Row, wanted []Column) error {
	for _, column := range wanted {
		i, found := header.columns[column.Name]
		if found && !column.Repeats && slices.Contains(header.cells[i+1:], header.cells[i]) {
			return fmt.Errorf("line %d: two columns are named %q; rename or remove one", header.Line, header.cells[i])
		}
	}
	return nil
}

func tableUnder(header Row, rows []Row, separator rune) (*Table, error) {
	table := &Table{Header: header.cells, Separator: separator, columns: header.columns, line: header.Line}
	if separator == 0 {
		table.Separator = ','
	}
	for _, row := range rows {
		if repeats(row, header) {
			continue
		}
		if filled := len(trimEmpty(row.cells)); separator != 0 && filled > len(header.cells) {
			return nil, fmt.Errorf("line %d has %d cells but the header has %d; put double quotes around a cell that holds %q",
				row.Line, filled, len(header.cells), separator)
		}
		row.columns = header.columns
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// repeats reports whether a row has the header's words in every wanted column,
// as in two exports pasted together, or under a header of merged cells.
func repeats(row, header Row) bool {
	if len(header.columns) == 0 {
		return slices.Equal(trimEmpty(row.cells), trimEmpty(header.cells))
	}
	for _, i := range header.columns {
		if i >= len(row.cells) || row.cells[i] != header.cells[i] {
			return false
		}
	}
	return true
}

func trimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cleanCell drops the spaces and invisible marks that pasting leaves around a value.
func cleanCell(cell string) string {
	isInvisible := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	return norm.NFC.String(strings.TrimFunc(cell, isInvisible))
}
