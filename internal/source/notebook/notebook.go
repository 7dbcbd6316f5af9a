// Package notebook reads the cells of a Jupyter notebook, without their output.
package notebook

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/source/linescan"
)

// Is reports whether a path is a notebook's.
func Is(file string) bool {
	return strings.HasSuffix(file, ".ipynb")
}

// Script returns the source of a notebook's cells. Markdown becomes comments, so that they parse as one script.
func Script(content []byte) []byte {
	cells, ok := Cells(content)
	if !ok {
		return scriptByLayout(content)
	}
	var script []byte
	for _, cell := range cells {
		script = appendCell(script, cell.Type == "code", cell.Source)
	}
	return script
}

func appendCell(script []byte, code bool, source string) []byte {
	for line := range strings.Lines(source) {
		if !code && strings.TrimSpace(line) != "" {
			script = append(script, linescan.NotebookProse...)
		}
		script = append(script, strings.TrimSuffix(line, "\n")...)
		script = append(script, '\n')
	}
	return script
}

// scriptByLayout reads a notebook that is not valid JSON, as after a merge that
// left its conflict markers in, by the layout that Jupyter writes.
func scriptByLayout(content []byte) []byte {
	var script []byte
	code := true
	inSource := false
	for line := range bytes.Lines(content) {
		line = bytes.TrimSuffix(bytes.TrimSpace(line), []byte(","))
		var source string
		switch {
		case bytes.HasPrefix(line, []byte(`"cell_type":`)):
			code = bytes.HasSuffix(line, []byte(`"code"`))
			inSource = false
		case string(line) == `"source": [`:
			inSource = true
		case string(line) == "]":
			inSource = false
		case inSource && json.Unmarshal(line, &source) == nil:
			script = appendCell(script, code, source)
		}
	}
	return script
}
