package course

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/contrib/render"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// WriteText writes one team's report or, of several, only the overview: the
// rest would scroll it out of sight.
func (r *Report) WriteText(w io.Writer) error {
	var out document.Text
	if r.OneTeam() {
		render.Brief(&out, r.forRender())
	} else {
		r.writeTextOverview(&out)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// writeTextOverview gives each concern and each team one line, which is neither wrapped nor cut.
func (r *Report) writeTextOverview(out document.Writer) {
	var concerns strings.Builder
	for _, line := range r.concernLines() {
		concerns.WriteString("  - " + text.OneLine(line) + "\n")
	}
	out.Heading(1, document.Plain("Needs attention"))
	out.Verbatim(concerns.String())
	out.Heading(1, document.Plain("Balance of work"))
	out.Verbatim(alignBalance(r.balanceRows()))
	advice := "For each team's own report, use --output-dir or --format markdown."
	if r.HasPages {
		advice = "For each team's own report, open index.html in the output folder."
	}
	out.Verbatim(balanceNote + "\n" + advice)
	r.writeSprintLines(out)
	for i := range r.Teams {
		for _, applied := range r.Teams[i].Corrections {
			out.Paragraph(document.Plain("Correction in " + r.Teams[i].Name + ": " + applied.Text))
		}
	}
	out.Verbatim(r.Notice)
}

func alignBalance(rows [][]string) string {
	width := 0
	for _, row := range rows {
		row[0] = text.Shorten(text.OneLine(row[0]), 40)
		width = max(width, lipgloss.Width(row[0]))
	}
	var out strings.Builder
	for _, row := range rows {
		padding := strings.Repeat(" ", width-lipgloss.Width(row[0]))
		fmt.Fprintf(&out, "%s%s  %7s  %8s  %s\n", row[0], padding, row[1], row[2], text.OneLine(row[3]))
	}
	return out.String()
}
