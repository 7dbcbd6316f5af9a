package document

import (
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/text"
)

const (
	textWidth     = 100
	textCellWidth = 60
)

// Text is a Writer of plain text, 100 columns wide, which suits a file as well
// as a terminal. The zero value is ready to use.
type Text struct {
	blocks
}

// Heading implements Writer. A level 3 heading leads straight into a list.
func (t *Text) Heading(level int, title Inline) {
	words := title.unstyled()
	if level >= 3 {
		t.block(words + ":")
		t.inList = true
		return
	}
	underline := "-"
	if level == 1 {
		underline = "="
	}
	t.block(words)
	t.line(strings.Repeat(underline, min(lipgloss.Width(words), textWidth)))
}

// Paragraph implements Writer.
func (t *Text) Paragraph(content Inline) {
	t.startBlock()
	t.wrap("", content)
}

// Note implements Writer.
func (t *Text) Note(content Inline) {
	t.Paragraph(content)
}

// Status implements Writer.
func (t *Text) Status(content Inline, _ Tone) {
	t.Paragraph(content)
}

// Item implements Writer.
func (t *Text) Item(content Inline, details ...Inline) {
	t.startItem()
	t.wrap("  - ", content)
	for _, detail := range details {
		t.line("      " + detail.unstyled())
	}
}

// Quote implements Writer.
func (t *Text) Quote(lines ...Inline) {
	t.startBlock()
	for _, line := range lines {
		t.wrap("  > ", line)
	}
}

// Table implements Writer. It shortens long cells.
func (t *Text) Table(table Table) {
	cells := table.cells(func(cell Inline) string { return text.Shorten(cell.unstyled(), textCellWidth) })
	table.pad(cells)
	t.startBlock()
	for _, row := range cells {
		t.line(strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

// Verbatim implements Writer.
func (t *Text) Verbatim(lines string) {
	t.block(strings.TrimRight(text.Printable(lines), "\n"))
}

// wrap writes prefix and then content, whose later lines are indented to match.
// It never breaks a word, so that paths can be copied.
func (t *Text) wrap(prefix string, content Inline) {
	t.out.WriteString(prefix)
	column := len(prefix)
	for i, word := range strings.Fields(content.unstyled()) {
		length := utf8.RuneCountInString(word)
		if i > 0 && column+1+length > textWidth {
			t.out.WriteString("\n" + strings.Repeat(" ", len(prefix)))
			column = len(prefix)
		} else if i > 0 {
			t.out.WriteByte(' ')
			column++
		}
		t.out.WriteString(word)
		column += length
	}
	t.out.WriteByte('\n')
}
