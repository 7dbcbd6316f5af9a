package upkeep

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// lines builds a report for people, in which users' text stays text.
type lines struct {
	strings.Builder
}

// add writes one line, whatever its arguments hold.
func (l *lines) add(format string, args ...any) {
	l.WriteString(inert(strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ")) + "\n")
}

// inert keeps a terminal or a CI log from acting on a line.
func inert(line string) string {
	line = strings.ReplaceAll(text.Printable(line), "##[", "## [")
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ": :", 1)
	}
	return strings.TrimRight(line, " ")
}

// block writes several lines, indented.
func (l *lines) block(indent, content string) {
	for line := range strings.SplitSeq(strings.TrimRight(content, "\n"), "\n") {
		l.add("%s%s", indent, line)
	}
}

// section starts a part of the report.
func (l *lines) section(format string, args ...any) {
	l.WriteString("\n")
	l.add(format, args...)
}

func (l *lines) table(indent string, rows [][]string) {
	var aligned strings.Builder
	writer := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(writer, text.OneLine(cell), "\t")
		}
		fmt.Fprintln(writer)
	}
	_ = writer.Flush() // a builder cannot fail
	l.block(indent, aligned.String())
}

func (l *lines) omissions(omissions []report.Omission) {
	const limit = 10
	for _, omission := range omissions[:min(len(omissions), limit)] {
		l.add("Left out: %s: %s", omission.Subject, omission.Reason)
	}
	if len(omissions) > limit {
		l.add("Left out: %d more, which --format json lists", len(omissions)-limit)
	}
}

func (l *lines) usage(usage *llm.Usage) {
	if usage != nil && usage.Calls+usage.CachedCalls > 0 {
		l.add("Model %s: %s, %d cached, %s tokens in and %s out.", usage.Name, text.Count(usage.Calls, "call"), usage.CachedCalls,
			text.Number(usage.InputTokens), text.Number(usage.OutputTokens))
	}
}
