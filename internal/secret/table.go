package secret

import (
	"path"
	"slices"
	"strings"
)

// secretColumns finds the cells below a secret-like heading, in a CSV file or a
// Markdown table. Later cells go too, since a quoted comma may shift them.
func secretColumns(file, content string) []span {
	isCSV := oneOf(strings.ToLower(path.Ext(file)), ".csv .tsv .psv")
	separators := "|"
	if isCSV {
		separators = ",;\t|"
	} else if kindOf(file) != mixed {
		return nil
	}
	var spans []span
	end := 0
	column := -1
	inTable := false
	for row := range strings.Lines(content) {
		end += len(row)
		switch {
		case !isCSV && !strings.Contains(row, "|"):
			inTable = false
		case strings.Trim(row, "|-: \r\n") == "":
		case !inTable:
			inTable = true
			column = secretColumn(row, separators)
		case column >= 0:
			cells := row
			for skipped := 0; skipped < column && strings.ContainsAny(cells, separators); skipped++ {
				cells = cells[strings.IndexAny(cells, separators)+1:]
			}
			spans = append(spans, span{end - len(cells), end})
		}
	}
	return spans
}

// secretColumn is the index of the first secret-like heading, or -1.
func secretColumn(headings, separators string) int {
	for column := 0; ; column++ {
		end := strings.IndexAny(headings, separators)
		if end < 0 {
			end = len(headings)
		}
		heading := strings.TrimSpace(headings[:end])
		if strings.Count(heading, " ") < 3 && rateName(heading) == strong {
			return column
		}
		if end == len(headings) {
			return -1
		}
		headings = headings[end+1:]
	}
}

// readInsert masks the strings of an SQL INSERT that names a secret column.
func (s *scanner) readInsert(i int) {
	if !strings.EqualFold(s.textOf(i), "values") || s.tokens[i].start < s.blockEnd {
		return
	}
	last := i - 1
	if s.token(last).kind == newline {
		last--
	}
	if !s.isPunct(last, ")") {
		return
	}
	var columns []rating
	for column := last - 1; column > max(last-lookahead, 0) && !s.isPunct(column, "("); column-- {
		if s.token(column).kind == word || s.token(column).kind == quoted {
			columns = append(columns, s.rate(column))
		}
	}
	if !slices.Contains(columns, strong) {
		return
	}
	slices.Reverse(columns)
	depth, column := 0, 0
	for next := i + 1; next < len(s.tokens) && !s.isPunct(next, ";"); next++ {
		s.blockEnd = s.tokens[next].end
		switch {
		case s.isPunct(next, "("):
			depth++
		case s.isPunct(next, ")"):
			depth--
		case depth == 0 && s.tokens[next].kind == word:
			return
		case depth == 0:
			column = 0
		case depth == 1 && s.isPunct(next, ","):
			column++
		case s.tokens[next].kind == quoted && column < len(columns):
			s.maskIfSecret(columns[column], s.tokens[next].span)
		}
	}
}
