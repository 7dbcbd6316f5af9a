package table

import (
	"fmt"
	"strings"
)

// readCSV reads content once for each separator that it may use.
func readCSV(content string) []sheet {
	content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	content = strings.TrimSuffix(content, "\x1a")
	var sheets []sheet
	for _, separator := range []byte(",;\t|") {
		if separator == ',' || strings.IndexByte(content[:min(len(content), 1<<16)], separator) >= 0 {
			sheets = append(sheets, split(content, separator))
		}
	}
	return sheets
}

// split is more tolerant than encoding/csv of spaces around quotes and quotes
// inside cells, but rejects an unclosed quote that would take in the following rows.
func split(content string, separator byte) sheet {
	result := sheet{separator: rune(separator)}
	ends := string([]byte{separator, '\n'})
	for line := 1; content != ""; line++ {
		row := Row{Line: line}
		for more := true; more; {
			var cell string
			// A spreadsheet writes ="007" to keep leading zeros.
			opening := strings.TrimPrefix(strings.TrimLeft(content, " "), "=")
			if strings.HasPrefix(opening, `"`) {
				var closed bool
				cell, content, closed = unquote(opening[1:])
				after := strings.TrimLeft(content, " ")
				spilled := strings.Contains(cell, "\n") && after != "" && !strings.ContainsAny(after[:1], ends)
				if !closed || spilled {
					result.err = fmt.Errorf("line %d: a double quote is opened and never closed; close or remove it", line)
					return result
				}
				line += strings.Count(cell, "\n")
			}
			end := strings.IndexAny(content, ends)
			if end < 0 {
				end = len(content)
			}
			row.cells = append(row.cells, cleanCell(cell+content[:end]))
			more = end < len(content) && content[end] == separator
			content = content[min(end+1, len(content)):]
		}
		// A table pasted from a chat keeps its code fence.
		filled := len(trimEmpty(row.cells))
		if filled > 1 || filled == 1 && !strings.HasPrefix(row.cells[0], "```") {
			result.rows = append(result.rows, row)
		}
	}
	return result
}

// unquote reads up to the closing quote.
func unquote(s string) (cell, rest string, closed bool) {
	for i := 0; i < len(s); i++ {
		if s[i] != '"' {
			continue
		}
		if i+1 == len(s) || s[i+1] != '"' {
			return strings.ReplaceAll(s[:i], `""`, `"`), s[i+1:], true
		}
		i++
	}
	return "", "", false
}
