package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"unicode"

	"example.com/recount/internal/text"
)

// maxColumns is how far to the right a worksheet is read.
const maxColumns = 1024

// workbook reads the few parts of an xlsx file that hold values. A full
// spreadsheet library would add a quarter to the start-up of every command.
type workbook struct {
	archive *zip.Reader
	// budget is the number of unpacked bytes that may still be read.
	budget int64
	shared []richText
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string {
	return strings.ReplaceAll(t.Plain+strings.Join(t.Runs, ""), "_x000D_", "")
}

// readWorkbook returns the visible worksheets, with the values last calculated.
func readWorkbook(data []byte) ([]sheet, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	book := &workbook{archive: archive, budget: MaxBytes}
	var index struct {
		Sheets []struct {
			Link  string `xml:"id,attr"`
			State string `xml:"state,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decodePart(book, "workbook.xml", &index); err != nil {
		return nil, err
	}
	if err := decodePart(book, "_rels/workbook.xml.rels", &links); err != nil {
		return nil, err
	}
	targets := map[string]string{}
	for _, link := range links.All {
		targets[link.ID] = link.Target
		if strings.HasSuffix(link.Type, "/sharedStrings") {
			var shared struct {
				Items []richText `xml:"si"`
			}
			if err := decodePart(book, link.Target, &shared); err != nil {
				return nil, err
			}
			book.shared = shared.Items
		}
	}
	var sheets []sheet
	for _, entry := range index.Sheets {
		if entry.State != "" && entry.State != "visible" {
			continue
		}
		found, err := book.sheet(targets[entry.Link])
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, found)
	}
	return sheets, nil
}

func decodePart[T any](book *workbook, target string, into *T) error {
	name, absolute := strings.CutPrefix(target, "/")
	if !absolute {
		name = path.Join("xl", target)
	}
	part, err := book.archive.Open(name)
	if err != nil {
		return fmt.Errorf("it has no %s", text.OneLine(name))
	}
	defer part.Close()
	info, err := part.Stat()
	if err != nil {
		return err
	}
	if book.budget -= info.Size(); book.budget < 0 || info.Size() < 0 {
		return fmt.Errorf("it unpacks to over %d MB", MaxBytes>>20)
	}
	return xml.NewDecoder(io.LimitReader(part, info.Size())).Decode(into)
}

func (b *workbook) sheet(target string) (sheet, error) {
	var content struct {
		Rows []struct {
			Number int `xml:"r,attr"`
			Cells  []struct {
				Place  string   `xml:"r,attr"`
				Type   string   `xml:"t,attr"`
				Value  string   `xml:"v"`
				Inline richText `xml:"is"`
			} `xml:"c"`
		} `xml:"sheetData>row"`
		Merged []struct {
			Range string `xml:"ref,attr"`
		} `xml:"mergeCells>mergeCell"`
	}
	if err := decodePart(b, target, &content); err != nil {
		return sheet{}, err
	}
	var found sheet
	merged := mergedCells{}
	for _, cells := range content.Merged {
		merged.add(cells.Range)
	}
	for i, stored := range content.Rows {
		row, column := Row{Line: max(stored.Number, i+1)}, -1
		for _, cell := range stored.Cells {
			column = max(column+1, columnOf(cell.Place))
			value := cell.Value + cell.Inline.String()
			if n, err := strconv.Atoi(value); cell.Type == "s" && err == nil && n >= 0 && n < len(b.shared) {
				value = b.shared[n].String()
			} else if n, err := strconv.ParseFloat(value, 64); (cell.Type == "" || cell.Type == "n") && err == nil && strings.ContainsAny(value, ".Ee") {
				value = strconv.FormatFloat(n, 'f', -1, 64)
			}
			if value = cleanCell(value); value != "" && column < maxColumns {
				row.cells = append(append(row.cells, make([]string, column-len(row.cells))...), value)
			}
		}
		if len(row.cells) > 0 {
			found.rows = append(found.rows, row)
		}
	}
	merged.fillDown(found.rows)
	return found, nil
}

// mergedCells holds the last line of each merged range, by its first cell.
type mergedCells map[cellPlace]int

type cellPlace struct{ line, column int }

// add takes a range such as "C2:C5".
func (m mergedCells) add(reference string) {
	lineOf := func(place string) int {
		line, _ := strconv.Atoi(strings.TrimLeftFunc(place, unicode.IsLetter))
		return line
	}
	if first, last, _ := strings.Cut(reference, ":"); lineOf(last) > lineOf(first) {
		m[cellPlace{lineOf(first), columnOf(first)}] = lineOf(last)
	}
}

// fillDown gives each row the value of the merged cells that reach into it,
// which the file holds only in their first row.
func (m mergedCells) fillDown(rows []Row) {
	type reach struct {
		value string
		last  int
	}
	open := map[int]reach{}
	for i := 0; len(m) > 0 && i < len(rows); i++ {
		row := &rows[i]
		for column, above := range open {
			if row.Line > above.last {
				delete(open, column)
				continue
			}
			row.cells = append(row.cells, make([]string, max(0, column+1-len(row.cells)))...)
			row.cells[column] = above.value
		}
		for column, value := range row.cells {
			if last, starts := m[cellPlace{row.Line, column}]; starts && value != "" {
				open[column] = reach{value, last}
			}
		}
	}
}

// columnOf turns "C7" into 2, and no place into -1.
func columnOf(place string) int {
	column := 0
	for _, letter := range place[:min(len(place), 3)] {
		if letter >= 'A' && letter <= 'Z' {
			column = column*26 + int(letter-'A') + 1
		}
	}
	return column - 1
}
