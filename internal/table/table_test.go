package table

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

var wanted = []Column{{Name: "name", Required: true}, {Name: "email", Aliases: []string{"mail"}}, {Name: "team"}}

func cellsOf(t *testing.T, data []byte) []string {
	t.Helper()
	table, err := Read("people.csv", data, wanted...)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range table.Rows {
		got = append(got, row.Get("name")+"/"+row.Get("email")+"/"+row.Get("team"))
	}
	return got
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []string{"Zoë, A/a@x.org;b@x.org/", "Bo//"}
	for name, content := range map[string]string{
		"clean":      "name,email\n\"Zoë, A\",a@x.org;b@x.org\nBo,\n",
		"semicolons": "\ufeffNAME;E-mail\r\nZoë, A;\"a@x.org;b@x.org\"\r\nBo\r\n;\r\n",
		"fenced":     "```csv\nname,email\n\"Zoë, A\",a@x.org;b@x.org\nBo\n```\n",
		"sep line":   "sep=;\nname;email\nZoë, A;\"a@x.org;b@x.org\"\nBo;",
		"tabs":       "Class list\n\n Mail \tName\na@x.org;b@x.org\tZoë, A\n\tBo\u00a0\n",
		"latin-1":    "name,email\r \"Zo\xeb, A\" , a@x.org;b@x.org\rBo",
		"two pasted": "name,email,\n\"Zoe\u0308, A\",a@x.org;b@x.org,\nname,email,\nBo,,,\n",
		"title":      "Team,,\n,name,email\n,\"Zoë, A\",a@x.org;b@x.org\n,Bo\n",
	} {
		if got := cellsOf(t, []byte(content)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWorkbookWithTheTableOnALaterSheet(t *testing.T) {
	book := excelize.NewFile()
	_ = book.SetCellStr("Sheet1", "A1", "Notes")
	_, _ = book.NewSheet("People")
	_ = book.SetSheetRow("People", "B3", &[]string{"Name", "Team"})
	_ = book.SetCellStr("People", "B4", "Bo ")
	_ = book.SetCellInt("People", "C4", 7)
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if got := cellsOf(t, saved.Bytes()); !slices.Equal(got, []string{"Bo//7"}) {
		t.Errorf("got %q", got)
	}
}

func TestMergedCellsReachEveryRow(t *testing.T) {
	book := excelize.NewFile()
	cells := [][]string{
		{"Class"}, {"Name", "Team", "Marks"}, {"", "", "Sprint 1"}, {"Ana", "Red"}, {"Bo"}, {}, {"Cy"}, {"Di"},
	}
	for i, row := range cells {
		_ = book.SetSheetRow("Sheet1", "A"+strconv.Itoa(i+1), &row)
	}
	for _, cells := range [][2]string{{"A1", "C1"}, {"A2", "A3"}, {"B2", "B3"}, {"B4", "B7"}} {
		_ = book.MergeCell("Sheet1", cells[0], cells[1])
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if got := cellsOf(t, saved.Bytes()); !slices.Equal(got, []string{"Ana//Red", "Bo//Red", "Cy//Red", "Di//"}) {
		t.Errorf("got %q", got)
	}
}

func TestNumbersInAWorkbookReadAsTheyShow(t *testing.T) {
	book := excelize.NewFile()
	_ = book.SetSheetRow("Sheet1", "A1", &[]string{"Name", "Team"})
	_ = book.SetCellDefault("Sheet1", "A2", "2.01900012345E11")
	_ = book.SetCellDefault("Sheet1", "B2", "7.0")
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if got := cellsOf(t, saved.Bytes()); !slices.Equal(got, []string{"201900012345//7"}) {
		t.Errorf("got %q", got)
	}
}

func TestSparseWorkbookIsRefusedBeforeItIsExpanded(t *testing.T) {
	book := excelize.NewFile()
	stream, err := book.NewStreamWriter("Sheet1")
	if err != nil {
		t.Fatal(err)
	}
	for line := 1; line <= 200; line++ {
		_ = stream.SetRow("XFD"+strconv.Itoa(line), []any{1})
	}
	_ = stream.Flush()
	saved, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Read("people.xlsx", saved.Bytes(), wanted...); err == nil || !strings.Contains(err.Error(), "2,000,000") {
		t.Errorf("got %v", err)
	}
}

func TestBadFilesNameThePlaceAndTheRemedy(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "people.csv: the file is empty",
		"who,email\nBo,b@x.org":          `line 1: no column is named "name"; the header has who and email`,
		"name,email\n\"Bo,b\nAl,a":       "line 2: a double quote is opened",
		"name,email\n\"Bo,b\n\"Al\",a":   "line 2: a double quote is opened",
		"name,email\nAl,a\nLee, Bo,b@x":  "line 3 has 3 cells but the header has 2",
		"name,email,email\nBo,a,b":       `two columns are named "email"`,
		"\xd0\xcf\x11\xe0\xa1\xb1":       "old or password-protected",
		"PK\x03\x04 and nothing further": "not a readable xlsx file",
	} {
		if _, err := Read("people.csv", []byte(content), wanted...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("title\nname;email\n\"a\"\"b\" ;=\"c\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if table, err := Read("f", data, wanted...); err == nil && !table.Has("name") {
			t.Error("a table lacks its required column")
		}
	})
}
