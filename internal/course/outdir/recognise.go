package outdir

import (
	"bytes"
	"path"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/course"
	"example.com/recount/internal/report"
)

// A folder has no manifest if the first release wrote it, or if it was unpacked
// from the server's report.zip. Its files are then told by their content.

// recognised reports whether recount wrote a file that no manifest lists.
// tables is from tablesOfSavedReport.
func recognised(name string, data []byte, tables map[string][]byte) bool {
	switch path.Ext(name) {
	case ".html":
		return bytes.HasPrefix(data, []byte("<!doctype html>\n<html lang=\"en\">\n")) &&
			bytes.Contains(data, []byte(" · recount</title>\n")) &&
			bytes.HasSuffix(data, []byte("</p></footer>\n</body>\n</html>\n"))
	case ".json":
		return tables != nil
	}
	// A header would not do: people.csv keeps it when an instructor types marks into it.
	table, found := tables[name]
	return found && bytes.Equal(table, data)
}

// tablesOfSavedReport returns the files that go with the folder's report.json,
// or nil if that is not a report of contrib's.
func tablesOfSavedReport(dir string) map[string][]byte {
	data, err := readPlainFile(dir, "report.json")
	if err != nil {
		return nil
	}
	var saved course.Report
	if err := json.Unmarshal(data, &saved, json.RejectUnknownMembers(true)); err != nil {
		return nil
	}
	if saved.Schema != report.Schema || saved.Command != "contrib" {
		return nil
	}
	tables, err := saved.Outputs()
	if err != nil {
		return nil
	}
	return tables
}
