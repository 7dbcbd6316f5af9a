package table

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	// maxCells is the most cells in a workbook, counting the empty ones that lie
	// to the left of another, since excelize keeps those too.
	maxCells = 2_000_000
	// maxMerges is the most merged ranges, which excelize compares in pairs.
	maxMerges = 20_000
)

var errTooManyCells = errors.New("it is over the limit of 2,000,000 cells or 20,000 merged ranges")

// readWorkbook returns the worksheets, with the values that they show. A hidden one has no rows.
func readWorkbook(data []byte) ([]sheet, error) {
	// A date in the default format shows as the reader's locale has it, so it is read in the one clear order.
	options := excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes, ShortDatePattern: "yyyy-mm-dd"}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	cells, merges := countCells(book)
	if cells > maxCells || merges > maxMerges {
		return nil, errTooManyCells
	}
	var sheets []sheet
	for _, name := range book.GetSheetList() {
		visible, err := book.GetSheetVisible(name)
		if err != nil {
			return nil, err
		}
		if !visible {
			sheets = append(sheets, sheet{name: name, hidden: true})
			continue
		}
		rows, err := readRows(book, name)
		if err != nil {
			return nil, err
		}
		if err := fillMergedCells(book, name, rows); err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet{name: name, rows: rows})
	}
	return sheets, nil
}

// countCells adds up the width of every row, stopping once it is over maxCells.
// A small file can name a far column in each of many rows.
func countCells(book *excelize.File) (cells, merges int) {
	for _, part := range book.Pkg.Range {
		content, _ := part.([]byte)
		decoder := xml.NewDecoder(bytes.NewReader(content))
		for width := 0; cells <= maxCells; {
			token, err := decoder.RawToken()
			if err != nil {
				break
			}
			element, _ := token.(xml.StartElement)
			switch element.Name.Local {
			case "row":
				width = 0
			case "mergeCell":
				merges++
			case "c":
				added := max(1, columnOf(element)-width)
				width += added
				cells += added
			}
		}
	}
	return cells, merges
}

// columnOf returns the number of the column that a cell names, or 0.
func columnOf(cell xml.StartElement) int {
	for _, attribute := range cell.Attr {
		if attribute.Name.Local == "r" {
			column, _, _ := excelize.CellNameToCoordinates(attribute.Value)
			return column
		}
	}
	return 0
}

func readRows(book *excelize.File, name string) ([]Row, error) {
	stream, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	var rows []Row
	for line := 1; stream.Next(); line++ {
		cells, err := stream.Columns()
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			cells[i] = cleanCell(strings.ReplaceAll(cell, "\r", ""))
		}
		cells = trimEmpty(cells)
		if len(cells) > 0 {
			rows = append(rows, Row{Line: line, cells: cells})
		}
	}
	return rows, stream.Error()
}

// fillMergedCells gives each row the value of the merged cells that reach down
// into it, which the file holds only in their first row.
func fillMergedCells(book *excelize.File, name string, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	const withoutValues = true
	merges, err := book.GetMergeCells(name, withoutValues)
	if err != nil {
		return err
	}
	added := 0
	for _, merge := range merges {
		column, firstLine, startErr := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, lastLine, endErr := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if err := cmp.Or(startErr, endErr); err != nil {
			return err
		}
		first, found := slices.BinarySearchFunc(rows, firstLine, func(row Row, line int) int { return row.Line - line })
		if !found || rows[first].Cell(column-1) == "" {
			continue
		}
		for i := first + 1; i < len(rows) && rows[i].Line <= lastLine; i++ {
			padding := max(0, column-len(rows[i].cells))
			added += padding
			if added > maxCells {
				return errTooManyCells
			}
			rows[i].cells = append(rows[i].cells, make([]string, padding)...)
			rows[i].cells[column-1] = rows[first].Cell(column - 1)
		}
	}
	return nil
}
