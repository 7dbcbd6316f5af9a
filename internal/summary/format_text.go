package summary

import (
	"io"

	"example.com/recount/internal/report/document"
)

// textFormat is laid out for a terminal, and is Markdown anywhere else.
var textFormat = Format{Name: "text", Write: writeText, LogsProgress: true}

func writeText(w io.Writer, r *Report, to Destination) error {
	var rendered string
	switch {
	case to.TerminalWidth > 0:
		rendered = r.render(document.NewTerminal(to.TerminalWidth, to.Colour))
	case to.IsFile, r.Empty():
		rendered = Markdown(r)
	default:
		rendered = "\n" + Markdown(r) + "\n" // set off from the two log lines
	}
	_, err := io.WriteString(w, rendered)
	return err
}
