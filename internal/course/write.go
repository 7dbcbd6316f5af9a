package course

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/contrib"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error {
	return report.JSON(w, r)
}

// WriteMarkdown writes the report on every team, after an overview if there are several.
func (r *Report) WriteMarkdown(w io.Writer) error {
	if !r.OneTeam() {
		var out strings.Builder
		out.WriteString("# Needs attention\n\n")
		for _, line := range r.concernLines() {
			out.WriteString("- " + text.Markdown(line) + "\n")
		}
		out.WriteString("\n# Balance of work\n\n")
		for i, row := range r.balanceRows() {
			for _, cell := range row {
				out.WriteString("| " + text.Markdown(cell) + " ")
			}
			if out.WriteString("|\n"); i == 0 {
				out.WriteString("|---|--:|--:|---|\n")
			}
		}
		if _, err := fmt.Fprintf(w, "%s\n%s\n\n", out.String(), balanceNote); err != nil {
			return err
		}
	}
	return contrib.WriteMarkdown(w, r.teamsOnly())
}

// WriteText writes one team's report or, of several, only the overview: the
// rest would scroll it out of sight.
func (r *Report) WriteText(w io.Writer) error {
	if r.OneTeam() {
		return contrib.WriteText(w, r.teamsOnly())
	}
	var out strings.Builder
	out.WriteString("Needs attention\n===============\n\n")
	for _, line := range r.concernLines() {
		out.WriteString("  - " + text.OneLine(line) + "\n")
	}
	out.WriteString("\nBalance of work\n===============\n\n")
	rows, width := r.balanceRows(), 0
	for _, row := range rows {
		row[0] = text.Shorten(text.OneLine(row[0]), 40)
		width = max(width, lipgloss.Width(row[0]))
	}
	for _, row := range rows {
		fmt.Fprintf(&out, "%s%*s  %7s  %8s  %s\n", row[0], width-lipgloss.Width(row[0]), "", row[1], row[2], text.OneLine(row[3]))
	}
	fmt.Fprintf(&out, "\n%s\n", balanceNote)
	fmt.Fprintf(&out, "For each team's own report, use --output-dir or --format markdown.\n\n%s\n", r.Notice)
	_, err := io.WriteString(w, out.String())
	return err
}

const balanceNote = "Balance is 100% for equal shares of the credited lines, and 0% when one person has them all."

// OneTeam reports whether there is nothing to say but one team's report.
func (r *Report) OneTeam() bool {
	return len(r.Teams) == 1 && len(r.Failed) == 0 && len(r.Absent) == 0
}

// Outputs returns the files of --output-dir by name, apart from the pages.
func (r *Report) Outputs() (map[string][]byte, error) {
	files, err := contrib.Tables(r.teamsOnly())
	if err != nil {
		return nil, err
	}
	for name, write := range map[string]func(io.Writer) error{"report.json": r.WriteJSON, "report.md": r.WriteMarkdown} {
		var out bytes.Buffer
		if err := write(&out); err != nil {
			return nil, err
		}
		files[name] = out.Bytes()
	}
	return files, nil
}

// teamsOnly is the report as contrib's own writers take it.
func (r *Report) teamsOnly() *contrib.Report {
	plain := &contrib.Report{Header: r.Header, Model: r.Model, Notice: r.Notice}
	for _, team := range r.Teams {
		plain.Teams = append(plain.Teams, team.Team)
	}
	for _, absentee := range r.Absent {
		plain.Unreported = append(plain.Unreported, contrib.Unreported{Team: absentee.Team, Name: absentee.Name, ID: absentee.ID, Flag: absentee.Flag()})
	}
	plain.Appendix = func(team int) string { return weeklyText(r.Teams[team].Weekly) }
	return plain
}

func (r *Report) concernLines() []string {
	var lines []string
	for _, concern := range r.Concerns() {
		who := concern.Team + concern.Person
		if concern.Team != "" && concern.Person != "" {
			who = fmt.Sprintf("%s (%s)", concern.Person, concern.Team)
		}
		texts := make([]string, len(concern.Flags))
		for i, flag := range concern.Flags {
			texts[i] = flag.Text
		}
		lines = append(lines, who+": "+strings.Join(texts, " "))
	}
	if len(lines) == 0 {
		return []string{"Nothing in the history calls for attention."}
	}
	return lines
}

func (r *Report) balanceRows() [][]string {
	rows := [][]string{{"Team", "Balance", "Credited", "Shares"}}
	for i := range r.Teams {
		team := &r.Teams[i].Team
		total, shares, balance := 0.0, []string{}, "-"
		for _, p := range Members(team) {
			total, shares = total+p.CreditedLines, append(shares, p.Name+" "+Share(p.Share, p.CreditedLines))
		}
		if value, ok := Balance(team); ok {
			balance = Percent(value)
		}
		if len(shares) > 8 {
			shares = append(slices.Clip(shares[:7]), text.Number(len(shares)-7)+" more")
		}
		rows = append(rows, []string{team.Name, balance, Lines(total), strings.Join(shares, ", ")})
	}
	return rows
}

func weeklyText(weeks []WeekReport) string {
	var out strings.Builder
	for _, week := range weeks {
		fmt.Fprintf(&out, "Week from %s to %s\n%s\n", week.Since, week.Until, text.OneLine(week.Summary))
		for _, p := range week.People {
			fmt.Fprintf(&out, "  %s: %s credited (%s), %s unmerged, %s\n    %s\n", text.OneLine(p.Name), Lines(p.CreditedLines), Share(p.Share, p.CreditedLines),
				Lines(p.UnmergedLines), text.Count(p.Commits+p.CoAuthoredCommits, "commit"), text.OneLine(p.Summary))
		}
		out.WriteString("\n")
	}
	return out.String()
}

// Lines words a figure that co-authors may have split. Some work never shows as none.
func Lines(n float64) string {
	if n > 0 && n < 0.5 {
		return "<1"
	}
	return text.Number(int(math.Round(n)))
}

// Share words a report's share, which is rounded, so that some lines never show as none.
func Share(rounded, lines float64) string {
	if rounded == 0 && lines > 0 {
		return "<1%"
	}
	return Percent(rounded)
}

// Percent words a share. Some work never shows as none.
func Percent(share float64) string {
	if share > 0 && share < 0.005 {
		return "<1%"
	}
	return text.Number(int(math.Round(share*100))) + "%"
}
