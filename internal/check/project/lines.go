package project

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"example.com/recount/internal/llm"
	"example.com/recount/internal/report"
	"example.com/recount/internal/text"
)

// Lines builds a report for people, in which users' text stays text.
type Lines struct {
	strings.Builder
}

// Add writes one line, whatever its arguments hold.
func (l *Lines) Add(format string, args ...any) {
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

// Block writes several lines, indented.
func (l *Lines) Block(indent, content string) {
	for line := range strings.SplitSeq(strings.TrimRight(content, "\n"), "\n") {
		l.Add("%s%s", indent, line)
	}
}

// Section starts a part of the report.
func (l *Lines) Section(format string, args ...any) {
	l.WriteString("\n")
	l.Add(format, args...)
}

func (l *Lines) Table(indent string, rows [][]string) {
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

func (l *Lines) Omissions(omissions []report.Omission) {
	const limit = 10
	for _, omission := range omissions[:min(len(omissions), limit)] {
		l.Add("Left out: %s: %s", omission.Subject, omission.Reason)
	}
	if len(omissions) > limit {
		l.Add("Left out: %d more, which --format json lists", len(omissions)-limit)
	}
}

func (l *Lines) Usage(usage *llm.Usage) {
	if usage != nil && usage.Calls+usage.CachedCalls > 0 {
		l.Add("Model %s: %s, %d cached, %s tokens in and %s out.", usage.Name, text.Count(usage.Calls, "call"), usage.CachedCalls,
			text.Number(usage.InputTokens), text.Number(usage.OutputTokens))
	}
}
