package outdir

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/contrib/render"
	"example.com/recount/internal/course"
	"example.com/recount/internal/report"
)

// A folder has no manifest if the first release wrote it, or if it was unpacked
// from the server's report.zip. Its files are then told by their content.

// recognised reports whether recount wrote a file that no manifest lists.
// tables is from tablesOf.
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
	return found && slices.Equal(comparableLines(table), comparableLines(data))
}

// comparableLines drops what differs between releases: the byte-order mark, and the order of Needs attention.
func comparableLines(data []byte) []string {
	content := strings.TrimPrefix(string(data), render.ByteOrderMark)
	concerns, rest, found := strings.Cut(content, "\n# Balance of work\n")
	if !found {
		return []string{content}
	}
	return append(slices.Sorted(strings.Lines(concerns)), rest)
}

// savedReport returns the folder's report.json, or nil if that is not a report of contrib's.
func savedReport(dir string) *course.Report {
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
	return &saved
}

// tablesOf returns the files that go with a saved report, which may be nil.
func tablesOf(saved *course.Report) map[string][]byte {
	if saved == nil {
		return nil
	}
	tables, err := saved.Outputs()
	if err != nil {
		return nil
	}
	return tables
}
