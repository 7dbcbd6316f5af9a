package render

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/contrib/ledger"
	"example.com/recount/internal/git"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

// Listings writes files by writer.
func Listings(out document.Writer, listings []ledger.Listing) {
	for _, listing := range listings {
		title := listing.Repo + ": " + listing.Path
		if listing.Team != listing.Repo {
			title = listing.Team + ", " + title
		}
		out.Heading(1, document.Plain(title))
		switch {
		case listing.Excluded != "":
			out.Paragraph(document.Plain(contrib.Explain(listing.Excluded) +
				". None of its lines count; --include makes a text file count."))
		case len(listing.Lines) == 0:
			out.Paragraph(document.Plain("The file is empty."))
		default:
			out.Verbatim(alignLines(listing.Lines))
			writeLegend(out, listing.Lines)
		}
	}
}

func alignLines(lines []ledger.Line) string {
	const maxWriters = 40
	rows := [][]string{{"Line", "Writer", "Commit", "Fate"}}
	for _, line := range lines {
		fate := line.Fate
		if passedThroughOthers(line) {
			fate += ", via " + text.Shorten(line.ViaAuthor, maxWriters)
		}
		writers := text.Shorten(strings.Join(line.Writers, ", "), maxWriters)
		rows = append(rows, []string{strconv.Itoa(line.Number), writers, git.Short(line.Commit), fate})
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	var out strings.Builder
	for number, row := range rows {
		for i, cell := range row {
			out.WriteString(cell + strings.Repeat(" ", widths[i]-lipgloss.Width(cell)+2))
		}
		out.WriteString("|")
		if number > 0 && lines[number-1].Text != "" {
			out.WriteString(" " + text.Printable(strings.ReplaceAll(lines[number-1].Text, "\r", " ")))
		}
		out.WriteString("\n")
	}
	return out.String()
}

func passedThroughOthers(line ledger.Line) bool {
	return line.Via != "" && !slices.Contains(line.Writers, line.ViaAuthor)
}

// writeLegend explains the fates that some lines have.
func writeLegend(out document.Writer, lines []ledger.Line) {
	counts := map[string]int{}
	for _, line := range lines {
		counts[line.Fate]++
	}
	for _, fate := range slices.Sorted(maps.Keys(counts)) {
		entry := fmt.Sprintf("%s: %s. %s.", ledger.Label(fate), text.Number(counts[fate]), contrib.ExplainFate(fate))
		out.Item(document.Plain(entry))
	}
	if slices.ContainsFunc(lines, passedThroughOthers) {
		out.Item(document.Plain(`"Via" names somebody who later moved, copied or reformatted the line.`))
	}
}
