package document

import (
	"cmp"
	"strings"

	"example.com/recount/internal/text"
)

// Markdown is a Writer of GitHub-flavoured Markdown. The zero value is ready to use.
type Markdown struct {
	// Bullet marks the items of a list. The default is "-".
	Bullet string

	blocks
}

// Heading implements Writer.
func (m *Markdown) Heading(level int, title Inline) {
	m.block(strings.Repeat("#", level) + " " + title.Markdown())
}

// Paragraph implements Writer.
func (m *Markdown) Paragraph(content Inline) {
	m.block(content.Markdown())
}

// Note implements Writer.
func (m *Markdown) Note(content Inline) {
	m.block("_" + content.Markdown() + "_")
}

// Status implements Writer.
func (m *Markdown) Status(content Inline, _ Tone) {
	m.Paragraph(content)
}

// Item implements Writer.
func (m *Markdown) Item(content Inline, details ...Inline) {
	bullet := cmp.Or(m.Bullet, "-") + " "
	m.startItem()
	m.line(bullet + content.Markdown())
	for _, detail := range details {
		m.line("  " + bullet + detail.Markdown())
	}
}

// Quote implements Writer.
func (m *Markdown) Quote(lines ...Inline) {
	m.startBlock()
	for i, line := range lines {
		content := line.Markdown()
		switch {
		case content == "":
			m.line(">")
		case i+1 < len(lines) && lines[i+1].Markdown() != "":
			m.line("> " + content + "  ") // two spaces keep the line break
		default:
			m.line("> " + content)
		}
	}
}

// Table implements Writer.
func (m *Markdown) Table(table Table) {
	cells := table.cells(func(cell Inline) string { return cell.render(span.markdownCell) })
	if table.Padded {
		table.pad(cells)
	}
	m.startBlock()
	for i, row := range cells {
		m.line("| " + strings.Join(row, " | ") + " |")
		if i == 0 {
			m.line(delimiterRow(table, row))
		}
	}
}

// delimiterRow is the row of dashes that follows a table's header.
func delimiterRow(table Table, header []string) string {
	row := "|"
	for column, cell := range header {
		dashes := "--"
		if table.Padded {
			dashes = strings.Repeat("-", len(cell)+1)
		}
		if table.alignsRight(column) {
			row += dashes + ":|"
		} else {
			row += dashes + "-|"
		}
	}
	return row
}

// Verbatim implements Writer.
func (m *Markdown) Verbatim(lines string) {
	lines = strings.TrimRight(text.Printable(lines), "\n")
	fence := "```"
	for strings.Contains(lines, fence) {
		fence += "`"
	}
	m.block(fence + "\n" + lines + "\n" + fence)
}

// Folded hides the blocks that write adds until the reader opens them. The
// label is HTML, so it must be the program's own words.
func (m *Markdown) Folded(label string, write func()) {
	m.block("<details><summary>" + label + "</summary>")
	write()
	m.block("</details>")
}

// Markdown returns the content as one line of Markdown.
func (content Inline) Markdown() string {
	return content.render(span.markdown)
}

var urlEscaper = strings.NewReplacer("<", "%3C", ">", "%3E")

func (s span) markdown() string {
	switch s.kind {
	case rawSpan:
		return s.text
	case codeSpan:
		return text.Code(s.text)
	case proseSpan:
		return renderProse(s.text, escapeKeepingSpaces, text.Code)
	case linkSpan:
		if s.url == "" {
			return " " + text.Markdown(s.text)
		}
		return " [" + text.Markdown(s.text) + "](<" + urlEscaper.Replace(s.url) + ">)"
	}
	return text.Markdown(s.text)
}

// markdownCell also escapes the bars in code, where they would end the cell.
func (s span) markdownCell() string {
	switch s.kind {
	case codeSpan:
		return text.CodeCell(s.text)
	case proseSpan:
		return renderProse(s.text, escapeKeepingSpaces, text.CodeCell)
	}
	return s.markdown()
}

// escapeKeepingSpaces is text.Markdown without the trimming, for the words
// before and after a name.
func escapeKeepingSpaces(s string) string {
	rest := strings.TrimLeft(s, " ")
	words := strings.TrimRight(rest, " ")
	leading := s[:len(s)-len(rest)]
	trailing := rest[len(words):]
	return leading + text.Markdown(words) + trailing
}
