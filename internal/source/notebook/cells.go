package notebook

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"example.com/recount/internal/text"
)

// Cell is what somebody wrote in one cell.
type Cell struct {
	// Type is "code", "markdown" or "raw".
	Type   string
	Source string
}

// Cells returns a notebook's cells. ok is false if content is not a notebook of format 4.
func Cells(content []byte) (cells []Cell, ok bool) {
	var notebook struct {
		Cells []struct {
			Type   string         `json:"cell_type"`
			Source jsontext.Value `json:"source"`
		} `json:"cells"`
	}
	err := json.Unmarshal(text.Decode(content), &notebook,
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err != nil || notebook.Cells == nil {
		return nil, false
	}
	for _, cell := range notebook.Cells {
		// A source is a list of lines, or one string.
		var parts []string
		if json.Unmarshal(cell.Source, &parts, jsontext.AllowInvalidUTF8(true)) != nil {
			parts = make([]string, 1)
			_ = json.Unmarshal(cell.Source, &parts[0], jsontext.AllowInvalidUTF8(true))
		}
		if cell.Type != "code" && cell.Type != "markdown" {
			cell.Type = "raw"
		}
		cells = append(cells, Cell{Type: cell.Type, Source: strings.Join(parts, "")})
	}
	return cells, true
}
