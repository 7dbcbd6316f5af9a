package history

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// prosePrefix turns a notebook's Markdown into comments, so that the cells
// parse as one script, and still tells it from the code's own comments.
const prosePrefix = "#: "

func isNotebook(file string) bool {
	return strings.HasSuffix(file, ".ipynb")
}

// notebookCells returns the source of a notebook's cells.
func notebookCells(content []byte) []byte {
	var notebook struct {
		Cells []struct {
			Type   string         `json:"cell_type"`
			Source jsontext.Value `json:"source"`
		} `json:"cells"`
	}
	if json.Unmarshal(content, &notebook, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) != nil {
		return salvageCells(content)
	}
	var script []byte
	for _, cell := range notebook.Cells {
		var parts []string
		if json.Unmarshal(cell.Source, &parts) != nil {
			parts = make([]string, 1)
			_ = json.Unmarshal(cell.Source, &parts[0])
		}
		script = appendCell(script, cell.Type == "code", strings.Join(parts, ""))
	}
	return script
}

func appendCell(script []byte, code bool, source string) []byte {
	for line := range strings.Lines(source) {
		if !code && strings.TrimSpace(line) != "" {
			script = append(script, prosePrefix...)
		}
		script = append(append(script, strings.TrimSuffix(line, "\n")...), '\n')
	}
	return script
}

// salvageCells reads a notebook that is no longer JSON, as after a merge that
// left its conflict markers in, by the layout that Jupyter writes.
func salvageCells(content []byte) []byte {
	var script []byte
	code, inSource := true, false
	for line := range bytes.Lines(content) {
		line = bytes.TrimSuffix(bytes.TrimSpace(line), []byte(","))
		var source string
		switch {
		case bytes.HasPrefix(line, []byte(`"cell_type":`)):
			code, inSource = bytes.HasSuffix(line, []byte(`"code"`)), false
		case string(line) == `"source": [`, string(line) == "]":
			inSource = len(line) > 1
		case inSource && json.Unmarshal(line, &source) == nil:
			script = appendCell(script, code, source)
		}
	}
	return script
}
