package document

import (
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/text"
)

// maxTerminalWidth keeps lines readable in a wide window.
const maxTerminalWidth = 96

// Terminal is a Writer that fits a terminal's width and may use colour.
type Terminal struct {
	out    strings.Builder
	width  int
	colour bool
	// underHeading is true where a paragraph needs no empty line before it.
	underHeading bool
}

// NewTerminal returns a Writer for a terminal that is width columns wide.
func NewTerminal(width int, colour bool) *Terminal {
	return &Terminal{width: min(width, maxTerminalWidth), colour: colour}
}

// String returns the document so far, with an empty line to set off the prompt.
func (t *Terminal) String() string {
	return t.out.String() + "\n"
}

// Heading implements Writer.
func (t *Terminal) Heading(level int, title Inline) {
	t.out.WriteString("\n")
	if level == 1 {
		t.wrap("", "", title, Bold)
		return
	}
	t.out.WriteString(t.paint(title, Bold|Blue) + "\n")
	t.underHeading = true
}

// Paragraph implements Writer.
func (t *Terminal) Paragraph(content Inline) {
	t.paragraph(content, 0)
}

// Note implements Writer.
func (t *Terminal) Note(content Inline) {
	t.paragraph(content, Faint)
}

// Status implements Writer.
func (t *Terminal) Status(content Inline, tone Tone) {
	t.paragraph(content, tone)
	t.underHeading = true
}

// Item implements Writer.
func (t *Terminal) Item(content Inline, details ...Inline) {
	t.wrap("  • ", "    ", content, 0)
	for _, detail := range details {
		t.out.WriteString("      " + t.paint(detail, 0) + "\n")
	}
	t.underHeading = false
}

// Quote implements Writer.
func (t *Terminal) Quote(lines ...Inline) {
	const bar = "  │ "
	for _, line := range lines {
		t.wrap(bar, bar, line, 0)
	}
}

// Table implements Writer.
func (t *Terminal) Table(table Table) {
	cells := table.cells(Inline.unstyled)
	table.pad(cells)
	for i, row := range cells {
		var tone Tone
		if i == 0 {
			tone = Faint
		} else if table.HasTotal && i == len(cells)-1 {
			tone = Bold
		}
		t.out.WriteString("  " + tone.paint(strings.Join(row, "   "), t.colour) + "\n")
	}
	t.underHeading = false
}

// Verbatim implements Writer.
func (t *Terminal) Verbatim(lines string) {
	for line := range strings.SplitSeq(strings.TrimRight(text.Printable(lines), "\n"), "\n") {
		t.out.WriteString("  " + line + "\n")
	}
	t.underHeading = false
}

func (t *Terminal) paragraph(content Inline, tone Tone) {
	if !t.underHeading {
		t.out.WriteString("\n")
	}
	t.underHeading = false
	t.wrap("  ", "  ", content, tone)
}

// wrap writes content with one prefix on its first line and another on the rest.
func (t *Terminal) wrap(firstPrefix, laterPrefix string, content Inline, tone Tone) {
	room := t.width - lipgloss.Width(firstPrefix) - 1
	prefix := firstPrefix
	for line := range strings.SplitSeq(lipgloss.Wrap(t.paint(content, tone), room, ""), "\n") {
		t.out.WriteString(prefix + line + "\n")
		prefix = laterPrefix
	}
}

// paint returns content in the tone of its block, with names and code in cyan.
func (t *Terminal) paint(content Inline, blockTone Tone) string {
	return content.render(func(s span) string {
		tone := blockTone | s.tone
		words := func(words string) string { return tone.paint(words, t.colour) }
		code := func(code string) string { return (tone | Cyan).paint(code, t.colour) }
		switch s.kind {
		case proseSpan:
			return renderProse(s.text, words, code)
		case codeSpan:
			return code(s.unstyled())
		}
		return words(s.unstyled())
	})
}
