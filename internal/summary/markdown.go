package summary

import (
	"strings"

	"example.com/recount/internal/text"
)

// Markdown renders the report. Nothing that users or a model wrote takes
// effect as markup, apart from names in code spans.
func Markdown(r *Report) string {
	if r.Empty() {
		return NoChanges + "\n"
	}
	var p markdownPage
	r.layOut(&p)
	return strings.Join(p.blocks, "\n\n") + "\n"
}

type markdownPage struct {
	blocks []string
}

func inline(s string) string {
	return withNames(s, func(plain string) string {
		// Escaping trims, but the spaces around a name matter.
		start := len(plain) - len(strings.TrimLeft(plain, " "))
		return plain[:start] + text.Markdown(plain) + plain[max(len(strings.TrimRight(plain, " ")), start):]
	}, text.Code)
}

func (p *markdownPage) add(block string)      { p.blocks = append(p.blocks, block) }
func (p *markdownPage) title(s string)        { p.add("# " + inline(s)) }
func (p *markdownPage) heading(s string)      { p.add("## " + s) }
func (p *markdownPage) paragraph(s string)    { p.add(inline(s)) }
func (p *markdownPage) note(s string)         { p.add("_" + inline(s) + "_") }
func (p *markdownPage) flag(s string, _ bool) { p.add(s) }

// list uses stars, so that no line of a report looks like a line of a diff.
func (p *markdownPage) list(items []string) {
	p.add("* " + strings.Join(each(items, inline), "\n* "))
}

func (p *markdownPage) quote(lines []string) {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		if quoted[i] = strings.TrimSpace("> " + inline(line)); i+1 < len(lines) && quoted[i] != ">" && strings.TrimSpace(lines[i+1]) != "" {
			quoted[i] += "  " // keeps the line break
		}
	}
	p.add(strings.Join(quoted, "\n"))
}

func (p *markdownPage) table(rows [][]string) {
	var lines []string
	for i, row := range aligned(rows) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		if i == 0 {
			rule := "|" + strings.Repeat("-", len(row[0])+2)
			for _, cell := range row[1:] {
				rule += "|" + strings.Repeat("-", len(cell)+1) + ":"
			}
			lines = append(lines, rule+"|")
		}
	}
	p.add(strings.Join(lines, "\n"))
}

// aligned pads a table's cells: the first column to the left, numbers to the right.
func aligned(rows [][]string) [][]string {
	for column := range rows[0] {
		width := 0
		for _, row := range rows {
			width = max(width, len(row[column]))
		}
		for _, row := range rows {
			if padding := strings.Repeat(" ", width-len(row[column])); column == 0 {
				row[column] += padding
			} else {
				row[column] = padding + row[column]
			}
		}
	}
	return rows
}
