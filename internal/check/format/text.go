package format

import (
	"fmt"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/text"
)

type textWriter struct {
	strings.Builder
	styled bool
}

// Text is the report for a terminal or a log: a line for each finding, in the
// form that editors jump to, and the verdict last.
func Text(rep *check.Report, styled bool) string {
	w := &textWriter{styled: styled}
	w.line(w.paint(plain(rep.Scope())+".", lipgloss.NewStyle().Faint(true)))
	if notice := ruleEditsNotice(rep, plain); notice != "" {
		w.line(w.paint(notice, lipgloss.NewStyle().Foreground(lipgloss.Yellow)))
	}
	var blocking, others, existing, waived, skipped, waivers, omitted []string
	for _, f := range rep.Findings {
		line := w.finding(f)
		switch {
		case f.Blocking:
			blocking = append(blocking, line)
		case f.Status == check.StatusNew:
			others = append(others, line)
		case f.Status == check.StatusExisting:
			existing = append(existing, line)
		default:
			waived = append(waived, line+" (waived: "+plain(f.Waiver)+")")
		}
	}
	for _, group := range skippedRules(rep) {
		lines := strings.Split(group.Reason, "\n")
		for i, line := range lines {
			lines[i] = line[:len(line)-len(strings.TrimLeft(line, " "))] + plain(line)
		}
		skipped = append(skipped, group.label(plain)+": "+strings.Join(lines, "\n    "))
	}
	for _, note := range rep.Waivers {
		waivers = append(waivers, plain(fmt.Sprintf("%s:%d: %s", note.Path, note.Line, note.Message)))
	}
	for _, omission := range otherOmissions(rep) {
		omitted = append(omitted, plain(omission))
	}
	w.section("Blocking", blocking, len(blocking))
	w.section("Not blocking", others, len(others))
	w.section("There before this change", existing, maxListItems)
	w.section("Waived", waived, maxListItems)
	w.section("Not evaluated", skipped, maxListItems)
	w.section("Waivers", waivers, maxListItems)
	w.section("Left out", omitted, maxListItems)
	colour := lipgloss.Yellow
	switch {
	case rep.Gate == check.Pass && !rep.Empty:
		colour = lipgloss.Green
	case rep.Gate == check.Fail:
		colour = lipgloss.Red
	}
	w.line("\n" + w.paint(rep.Verdict()+".", lipgloss.NewStyle().Bold(true).Foreground(colour)))
	return w.String()
}

func (w *textWriter) line(s string) {
	w.WriteString(s + "\n")
}

func (w *textWriter) paint(s string, style lipgloss.Style) string {
	if !w.styled {
		return s
	}
	return style.Render(s)
}

func (w *textWriter) section(title string, lines []string, limit int) {
	if len(lines) == 0 {
		return
	}
	w.line("\n" + w.paint(title, lipgloss.NewStyle().Bold(true)))
	for _, line := range lines[:min(len(lines), limit)] {
		w.line(line)
	}
	if len(lines) > limit {
		w.line(fmt.Sprintf("and %s more; --format json has them all", text.Number(len(lines)-limit)))
	}
}

func (w *textWriter) finding(f check.Finding) string {
	severity, label := string(f.Severity), "["+plain(f.Rule)+caveats(f)+"]"
	if w.styled {
		colour := lipgloss.Blue
		switch f.Severity {
		case rule.Critical:
			colour = lipgloss.Red
		case rule.Important:
			colour = lipgloss.Yellow
		}
		severity, label = w.paint(severity, lipgloss.NewStyle().Foreground(colour)), w.paint(label, lipgloss.NewStyle().Faint(true))
	}
	return fmt.Sprintf("%s: %s: %s %s", plain(location(f.Path, f.Line)), severity, plain(fullMessage(f)), label)
}

func writeText(w io.Writer, rep *check.Report, styled bool) error {
	_, err := io.WriteString(w, Text(rep, styled))
	return err
}
