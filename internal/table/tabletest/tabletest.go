// Package tabletest makes workbooks for tests.
package tabletest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// Workbook returns an xlsx file. Each sheet is its name on one line, and then its rows with commas between
// the cells. A sheet called Hidden is hidden.
func Workbook(t *testing.T, sheets ...string) []byte {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book := excelize.NewFile()
	for _, sheet := range sheets {
		lines := strings.Split(sheet, "\n")
		_, err := book.NewSheet(lines[0])
		check(err)
		for i, line := range lines[1:] {
			check(book.SetSheetRow(lines[0], "A"+strconv.Itoa(i+1), new(strings.Split(line, ","))))
		}
		check(book.SetSheetVisible(lines[0], lines[0] != "Hidden"))
	}
	saved, err := book.WriteToBuffer()
	check(err)
	return saved.Bytes()
}
