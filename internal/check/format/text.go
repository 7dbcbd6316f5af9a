package format

import (
	"io"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

func writeText(w io.Writer, rep *check.Report, styled bool) error {
	_, err := io.WriteString(w, Text(rep, styled))
	return err
}

// Text is the report for a terminal or a log: a line for each finding, in the
// form that editors jump to, and the verdict last.
func Text(rep *check.Report, styled bool) string {
	log := &document.Log{Colour: styled}
	log.Line(document.Plain(rep.Scope() + ".").In(document.Faint))
	if notice := ruleEditsNotice(rep, plain); notice != "" {
		log.Line(document.Raw(notice).In(document.Yellow))
	}
	findings := groupFindings(rep.Findings)
	textSection(log, "Blocking", findings.blocking, len(findings.blocking), findingLine)
	textSection(log, "Not blocking", findings.notBlocking, len(findings.notBlocking), findingLine)
	textSection(log, "There before this change", findings.existing, maxListItems, findingLine)
	textSection(log, "Waived", findings.waived, maxListItems, waivedLine)
	textSection(log, "Not evaluated", skippedRules(rep), maxListItems, skippedLines)
	textSection(log, "Waivers", rep.Waivers, maxListItems, waiverLine)
	textSection(log, "Left out", otherOmissions(rep), maxListItems, pathFirst)
	log.Blank()
	for _, notice := range []string{CoverageNotice(rep), waiveAdvice(rep, backticked)} {
		if notice != "" {
			log.Line(document.Raw(notice))
		}
	}
	log.Line(document.Raw(rep.Verdict() + ".").In(document.Bold | verdictTone(rep)))
	return log.String()
}

// WithIDs lists findings, each after the id that `recount waive` takes.
func WithIDs(findings []check.Finding) string {
	log := &document.Log{}
	for _, f := range findings {
		log.Line(document.Join(document.Raw(f.ShortID()+"  "), findingLine(f)))
	}
	return log.String()
}

// textSection writes a title and a line for each of the first items, if there are any.
func textSection[T any](log *document.Log, title string, items []T, limit int, line func(T) document.Inline) {
	if len(items) == 0 {
		return
	}
	log.Blank()
	log.Line(document.Raw(title).In(document.Bold))
	for _, item := range items[:min(len(items), limit)] {
		log.Line(line(item))
	}
	if len(items) > limit {
		log.Linef("and %s more; --format json has them all", text.Number(len(items)-limit))
	}
}

// pathFirst is document.Plain for text that may start with a path.
func pathFirst(s string) document.Inline {
	return document.Raw(plain(s))
}

func findingLine(f check.Finding) document.Inline {
	return document.Join(
		pathFirst(location(f.Path, f.Line)),
		document.Raw(": "),
		document.Plain(string(f.Severity)).In(severityTone(f.Severity)),
		document.Raw(": "),
		pathFirst(fullMessage(f)),
		document.Raw(" "),
		document.Plain("["+f.Rule+caveats(f)+"]").In(document.Faint),
	)
}

func waivedLine(f check.Finding) document.Inline {
	return document.Join(findingLine(f), document.Raw(" (waived: "), document.Plain(f.Waiver), document.Raw(")"))
}

func waiverLine(note check.WaiverNote) document.Inline {
	return pathFirst(location(note.Path, note.Line) + ": " + note.Message)
}

// skippedLines keeps the lines and the indentation of a traceback.
func skippedLines(skipped skippedRule) document.Inline {
	lines := strings.Split(skipped.Reason, "\n")
	for i, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		lines[i] = line[:indent] + plain(line)
	}
	return document.Raw(skipped.label(plain) + ": " + strings.Join(lines, "\n    "))
}

func severityTone(severity rule.Severity) document.Tone {
	switch severity {
	case rule.Critical:
		return document.Red
	case rule.Important:
		return document.Yellow
	}
	return document.Blue
}

func verdictTone(rep *check.Report) document.Tone {
	switch {
	case rep.Gate == check.Pass && !rep.Empty:
		return document.Green
	case rep.Gate == check.Fail:
		return document.Red
	}
	return document.Yellow
}
