package document

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/recount/internal/text"
)

// Log writes lines that are never wrapped, so that editors and grep can read
// them, and that neither a terminal nor a CI log acts on. The zero value is
// ready to use.
type Log struct {
	// Colour turns on the tones of content.
	Colour bool

	out strings.Builder
}

// String returns the lines so far.
func (l *Log) String() string {
	return l.out.String()
}

// Line writes content on one line.
func (l *Log) Line(content Inline) {
	l.out.WriteString(content.render(func(s span) string {
		words := s.unstyled()
		if s.kind != rawSpan {
			words = text.ForLog(words)
		}
		return s.tone.paint(words, l.Colour)
	}))
	l.out.WriteByte('\n')
}

// Linef writes one line, whatever its arguments hold. It keeps runs of spaces.
func (l *Log) Linef(format string, args ...any) {
	line := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ")
	l.out.WriteString(strings.TrimRight(text.ForLog(text.Printable(line)), " ") + "\n")
}

// Blank writes an empty line.
func (l *Log) Blank() {
	l.out.WriteByte('\n')
}

// Sectionf is Linef after an empty line.
func (l *Log) Sectionf(format string, args ...any) {
	l.Blank()
	l.Linef(format, args...)
}

// Block writes each line of content after indent.
func (l *Log) Block(indent, content string) {
	for line := range strings.SplitSeq(strings.TrimRight(content, "\n"), "\n") {
		l.Linef("%s%s", indent, line)
	}
}

// Table writes rows after indent, with every column aligned to the left.
func (l *Log) Table(indent string, rows [][]string) {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(writer, text.OneLine(cell), "\t")
		}
		fmt.Fprintln(writer)
	}
	_ = writer.Flush() // a builder cannot fail
	l.Block(indent, aligned.String())
}
