package render

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/text"
)

// WriteText writes the report for a terminal. Of a very large team it shows the largest shares.
func WriteText(w io.Writer, r *Report) error {
	out := &plainText{}
	writeDocument(out, r, true)
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteMarkdown writes the report on everybody.
func WriteMarkdown(w io.Writer, r *Report) error {
	out := &markdown{}
	writeDocument(out, r, false)
	_, err := io.WriteString(w, out.String())
	return err
}

// blocks puts an empty line between blocks, but not between the items of a list.
type blocks struct {
	strings.Builder
	inList bool
}

func (b *blocks) begin(contrib.WorkItem bool) {
	if b.Len() > 0 && (!contrib.WorkItem || !b.inList) {
		b.WriteByte('\n')
	}
	b.inList = contrib.WorkItem
}

type plainText struct{ blocks }

// wrap writes content within 100 columns, after first and then after as many spaces.
func (t *plainText) wrap(first, content string) {
	const width = 100
	t.WriteString(first)
	column := len(first)
	for i, word := range strings.Fields(text.Printable(content)) {
		length := len([]rune(word))
		if i > 0 && column+1+length > width {
			t.WriteString("\n" + strings.Repeat(" ", len(first)))
			column = len(first)
		} else if i > 0 {
			t.WriteByte(' ')
			column++
		}
		t.WriteString(word)
		column += length
	}
	t.WriteByte('\n')
}

func (t *plainText) heading(level int, title string) {
	t.begin(false)
	if title = text.OneLine(title); level == 3 {
		t.WriteString(title + ":\n")
		t.inList = true
		return
	}
	t.WriteString(title + "\n" + strings.Repeat("=-"[level-1:level], min(lipgloss.Width(title), 100)) + "\n")
}

func (t *plainText) paragraph(content string) {
	t.begin(false)
	t.wrap("", content)
}

func (t *plainText) bullet(content string, details ...detail) {
	t.begin(true)
	t.wrap("  - ", content)
	for _, d := range details {
		t.WriteString("      " + strings.ReplaceAll(text.Printable(d.literal), "\n", " "))
		for _, link := range d.commits {
			t.WriteString("  " + link.id)
		}
		t.WriteByte('\n')
	}
}

func (t *plainText) table(rows [][]string) {
	t.begin(false)
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = text.Shorten(text.OneLine(row[i]), 60)
			widths[i] = max(widths[i], lipgloss.Width(row[i]))
		}
	}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			if padding := strings.Repeat(" ", widths[i]-lipgloss.Width(cell)); i == 0 {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		t.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
}

func (t *plainText) verbatim(lines string) {
	t.begin(false)
	t.WriteString(strings.TrimRight(text.Printable(lines), "\n") + "\n")
}

type markdown struct{ blocks }

func (m *markdown) heading(level int, title string) {
	m.begin(false)
	m.WriteString(strings.Repeat("#", level) + " " + text.Markdown(title) + "\n")
}

func (m *markdown) paragraph(content string) {
	m.begin(false)
	m.WriteString(text.Markdown(content) + "\n")
}

func (m *markdown) bullet(content string, details ...detail) {
	m.begin(true)
	m.WriteString("- " + text.Markdown(content) + "\n")
	for _, d := range details {
		m.WriteString("  - " + text.Code(d.literal))
		for _, link := range d.commits {
			if link.url == "" {
				m.WriteString(" " + link.id)
			} else {
				fmt.Fprintf(m, " [%s](<%s>)", link.id, strings.NewReplacer("<", "%3C", ">", "%3E").Replace(link.url))
			}
		}
		m.WriteByte('\n')
	}
}

func (m *markdown) table(rows [][]string) {
	m.begin(false)
	for i, row := range rows {
		for _, cell := range row {
			m.WriteString("| " + text.Markdown(cell) + " ")
		}
		m.WriteString("|\n")
		if i == 0 {
			m.WriteString("|---|" + strings.Repeat("--:|", len(row)-2) + "---|\n")
		}
	}
}

func (m *markdown) verbatim(lines string) {
	m.begin(false)
	lines = strings.TrimRight(text.Printable(lines), "\n")
	fence := "```"
	for strings.Contains(lines, fence) {
		fence += "`"
	}
	m.WriteString(fence + "\n" + lines + "\n" + fence + "\n")
}
