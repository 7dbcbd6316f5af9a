package format

import (
	"fmt"
	"io"
	"sort"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/report/document"
	"example.com/recount/internal/text"
)

func writeMarkdown(w io.Writer, rep *check.Report, _ bool) error {
	_, err := io.WriteString(w, Markdown(rep))
	return err
}

// Markdown is the whole report, for a comment or a step summary.
func Markdown(rep *check.Report) string {
	return markdown(rep, len(rep.Findings), maxListItems)
}

// MarkdownWithin is Markdown in at most maxBytes. The least important findings
// go first, and the text says how many. The verdict always stays.
func MarkdownWithin(rep *check.Report, maxBytes int) string {
	if whole := Markdown(rep); len(whole) <= maxBytes {
		return whole
	}
	// The other lists leave at least half of the room to the findings.
	maxItems := maxListItems
	for maxItems > 0 && len(markdown(rep, 0, maxItems)) > maxBytes/2 {
		maxItems /= 2
	}
	// No row is shorter than this, which bounds the search in a huge report.
	const shortestRow = 20
	mostRows := min(len(rep.Findings), maxBytes/shortestRow)
	tooMany := sort.Search(mostRows+1, func(rows int) bool { return len(markdown(rep, rows, maxItems)) > maxBytes })
	return markdown(rep, max(tooMany-1, 0), maxItems)
}

// FindingMarkdown is one finding, for a comment on its line.
func FindingMarkdown(f check.Finding) string {
	severity := document.Plain(string(f.Severity))
	var doc document.Markdown
	doc.Paragraph(document.Join(document.Raw("**"), severity, document.Raw("**: "), document.Plain(fullMessage(f))))
	doc.Paragraph(document.Join(document.Raw("Rule "), ruleAndCaveats(f)))
	return strings.TrimSuffix(doc.String(), "\n")
}

// markdown shows the first findings, and at most maxItems of each other list.
func markdown(rep *check.Report, shownFindings, maxItems int) string {
	doc := &document.Markdown{}
	doc.Heading(2, document.Raw(rep.Verdict()))
	if notice := ruleEditsNotice(rep, codeSpan); notice != "" {
		doc.Quote(document.Raw(notice))
	}
	findings := groupFindings(rep.Findings[:shownFindings])
	findingSection(doc, "Blocking", findings.blocking)
	if advice := waiveAdvice(rep, codeSpan); advice != "" {
		doc.Paragraph(document.Raw(advice))
	}
	findingSection(doc, "Not blocking", findings.notBlocking)
	foldedFindingSection(doc, "There before this change", findings.existing)
	foldedFindingSection(doc, "Waived", findings.waived)
	if hidden := len(rep.Findings) - shownFindings; hidden > 0 {
		const notice = "**Left out for lack of room: %s, the least severe.** `recount check` prints them all."
		doc.Paragraph(document.Raw(fmt.Sprintf(notice, text.Count(hidden, "finding"))))
	}
	listSection(doc, "Not evaluated", skippedRules(rep), maxItems, skippedItem)
	listSection(doc, "Waivers", rep.Waivers, maxItems, waiverItem)
	listSection(doc, "Left out", otherOmissions(rep), maxItems, document.Plain)
	if notice := coverageNotice(rep, codeSpan); notice != "" {
		doc.Paragraph(document.Raw(notice))
	}
	doc.Paragraph(document.Join(document.Plain(rep.Scope()), document.Raw(".")))
	return doc.String()
}

// codeSpan is users' text as code, which a CI log does not act on either.
func codeSpan(s string) string {
	return text.ForLog(text.Code(s))
}

func findingSection(doc *document.Markdown, title string, findings []check.Finding) {
	if len(findings) > 0 {
		doc.Heading(3, document.Raw(title))
		doc.Table(findingTable(findings))
	}
}

func foldedFindingSection(doc *document.Markdown, title string, findings []check.Finding) {
	if len(findings) > 0 {
		label := fmt.Sprintf("%s (%s)", title, text.Number(len(findings)))
		doc.Folded(label, func() { doc.Table(findingTable(findings)) })
	}
}

func findingTable(findings []check.Finding) document.Table {
	rows := document.PlainRows([][]string{{"Severity", "Finding", "Where", "Rule"}})
	for _, f := range findings {
		message := document.Plain(fullMessage(f))
		if f.Status == check.StatusWaived {
			message = withRemark(message, "waived", f.Waiver)
		}
		where := document.Code(location(f.Path, f.Line))
		rows = append(rows, []document.Inline{document.Plain(string(f.Severity)), message, where, ruleAndCaveats(f)})
	}
	return document.Table{Rows: rows}
}

func ruleAndCaveats(f check.Finding) document.Inline {
	return document.Join(document.Code(f.Rule), document.Raw(caveats(f)))
}

// withRemark returns "content (label: remark)".
func withRemark(content document.Inline, label, remark string) document.Inline {
	return document.Join(content, document.Raw(" ("+label+": "), document.Plain(remark), document.Raw(")"))
}

// listSection writes a title and the first items, if there are any.
func listSection[T any](doc *document.Markdown, title string, items []T, limit int, content func(T) document.Inline) {
	if len(items) == 0 {
		return
	}
	doc.Heading(3, document.Raw(title))
	for _, item := range items[:min(len(items), limit)] {
		doc.Item(content(item))
	}
	if len(items) > limit {
		doc.Item(document.Raw(text.Number(len(items)-limit) + " more, which the JSON report has"))
	}
}

// skippedItem keeps only the innermost call of a traceback.
func skippedItem(skipped skippedRule) document.Inline {
	reason, traceback, _ := strings.Cut(skipped.Reason, "\n")
	if traceback != "" {
		lastLine := traceback[strings.LastIndex(traceback, "\n")+1:]
		reason += " (" + strings.TrimSpace(lastLine) + ")"
	}
	return document.Join(document.Raw(skipped.label(codeSpan)+": "), document.Plain(reason))
}

func waiverItem(note check.WaiverNote) document.Inline {
	item := document.Join(document.Code(location(note.Path, note.Line)), document.Raw(": "), document.Plain(note.Message))
	return withRemark(item, "reason", note.Reason)
}
