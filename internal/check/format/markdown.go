package format

import (
	"fmt"
	"io"
	"sort"
	"strings"

	"example.com/recount/internal/check"
	"example.com/recount/internal/text"
)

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
	aside := maxListItems
	for aside > 0 && len(markdown(rep, 0, aside)) > maxBytes/2 {
		aside /= 2
	}
	// No row is shorter than this, which bounds the search in a huge report.
	const shortestRow = 20
	tooMany := sort.Search(min(len(rep.Findings), maxBytes/shortestRow)+1, func(n int) bool { return len(markdown(rep, n, aside)) > maxBytes })
	return markdown(rep, max(tooMany-1, 0), aside)
}

// markdown shows the first findings, and at most aside lines of each other list.
func markdown(rep *check.Report, findings, aside int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n", rep.Verdict())
	if notice := ruleEditsNotice(rep, text.Code); notice != "" {
		fmt.Fprintf(&out, "\n> %s\n", notice)
	}
	var blocking, others, existing, waived []check.Finding
	for _, f := range rep.Findings[:findings] {
		switch {
		case f.Blocking:
			blocking = append(blocking, f)
		case f.Status == check.StatusNew:
			others = append(others, f)
		case f.Status == check.StatusExisting:
			existing = append(existing, f)
		default:
			waived = append(waived, f)
		}
	}
	findingTable(&out, "Blocking", blocking, false)
	findingTable(&out, "Not blocking", others, false)
	findingTable(&out, "There before this change", existing, true)
	findingTable(&out, "Waived", waived, true)
	if hidden := len(rep.Findings) - findings; hidden > 0 {
		fmt.Fprintf(&out, "\n**Left out for lack of room: %s, the least severe.** `recount check` prints them all.\n", text.Count(hidden, "finding"))
	}
	var skipped, waivers, omitted []string
	for _, group := range skippedRules(rep) {
		reason, traceback, _ := strings.Cut(group.Reason, "\n")
		if lines := strings.Split(traceback, "\n"); traceback != "" {
			reason += " (" + strings.TrimSpace(lines[len(lines)-1]) + ")"
		}
		skipped = append(skipped, group.label(text.Code)+": "+text.Markdown(reason))
	}
	for _, note := range rep.Waivers {
		waivers = append(waivers, fmt.Sprintf("%s: %s (reason: %s)", text.Code(fmt.Sprintf("%s:%d", note.Path, note.Line)), text.Markdown(note.Message), text.Markdown(note.Reason)))
	}
	for _, omission := range otherOmissions(rep) {
		omitted = append(omitted, text.Markdown(omission))
	}
	bulletList(&out, "Not evaluated", skipped, aside)
	bulletList(&out, "Waivers", waivers, aside)
	bulletList(&out, "Left out", omitted, aside)
	fmt.Fprintf(&out, "\n%s.\n", text.Markdown(rep.Scope()))
	return out.String()
}

func findingTable(out *strings.Builder, title string, findings []check.Finding, folded bool) {
	if len(findings) == 0 {
		return
	}
	if folded {
		fmt.Fprintf(out, "\n<details><summary>%s (%s)</summary>\n\n", title, text.Number(len(findings)))
		defer out.WriteString("\n</details>\n")
	} else {
		fmt.Fprintf(out, "\n### %s\n\n", title)
	}
	out.WriteString("| Severity | Finding | Where | Rule |\n|---|---|---|---|\n")
	for _, f := range findings {
		message := text.Markdown(fullMessage(f))
		if f.Status == check.StatusWaived {
			message += " (waived: " + text.Markdown(f.Waiver) + ")"
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s%s |\n", text.Markdown(string(f.Severity)), message, text.CodeCell(location(f.Path, f.Line)), text.CodeCell(f.Rule), caveats(f))
	}
}

func bulletList(out *strings.Builder, title string, items []string, limit int) {
	if len(items) == 0 {
		return
	}
	fmt.Fprintf(out, "\n### %s\n\n", title)
	for _, item := range items[:min(len(items), limit)] {
		fmt.Fprintf(out, "- %s\n", item)
	}
	if len(items) > limit {
		fmt.Fprintf(out, "- %s more, which the JSON report has\n", text.Number(len(items)-limit))
	}
}

// FindingMarkdown is one finding, for a comment on its line.
func FindingMarkdown(f check.Finding) string {
	return fmt.Sprintf("**%s**: %s\n\nRule %s%s", text.Markdown(string(f.Severity)), text.Markdown(fullMessage(f)), text.Code(f.Rule), caveats(f))
}

func writeMarkdown(w io.Writer, rep *check.Report, _ bool) error {
	_, err := io.WriteString(w, Markdown(rep))
	return err
}
