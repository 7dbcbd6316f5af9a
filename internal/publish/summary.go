package publish

import (
	"fmt"
	"strings"

	"example.com/recount/internal/summary"
	"example.com/recount/internal/text"
)

func loadSummary(data []byte) (*Post, error) {
	r, err := decode[summary.Report](data)
	if err != nil {
		return nil, err
	}
	return &Post{
		Command:       "summarize",
		Head:          r.Head,
		slackSections: summaryForSlack(r),
		markdown:      func(limit int) string { return summaryComment(*r, limit) },
	}, nil
}

// summaryComment makes room by leaving out the reviewers' comments, then the
// diagram, then the last lines.
func summaryComment(r summary.Report, limit int) string {
	// The pull request's page shows the title and the reviewers' comments already.
	reviewers := r.ReviewerComments
	r.Title = ""
	r.ReviewerComments = ""
	body := demoteHeadings(disableAutolinks(summary.Markdown(&r)))
	end := footer("summarize", r.Head)

	const afterArchitecture = "\n### Test Coverage Flag\n"
	withDiagram := body
	if picture := diagram(r.Architecture); picture != "" {
		withDiagram = strings.Replace(body, afterArchitecture, "\n"+picture+afterArchitecture, 1)
	}
	if whole := withDiagram + collapsedComments(reviewers) + end; len(whole) <= limit {
		return whole
	}
	if shorter := withDiagram + cutNotice + end; len(shorter) <= limit {
		return shorter
	}
	return wholeLines(body, limit-len(cutNotice)-len(end)) + cutNotice + end
}

func demoteHeadings(markdown string) string {
	return strings.TrimPrefix(strings.ReplaceAll("\n"+markdown, "\n## ", "\n### "), "\n")
}

func collapsedComments(comments string) string {
	var items strings.Builder
	for line := range strings.Lines(comments) {
		if strings.TrimSpace(line) != "" {
			items.WriteString("* " + escapeLine(line, 500) + "\n")
		}
	}
	if items.Len() == 0 {
		return ""
	}
	return "\n<details><summary>Reviewer Comments</summary>\n\n" + items.String() + "\n</details>\n"
}

func summaryForSlack(r *summary.Report) []string {
	if r.Empty() {
		return []string{summary.NoChanges}
	}
	flag := "✅ Tests modified"
	if r.TestCoverageFlag {
		flag = "⚠️ No test changes detected"
	}
	sections := []string{
		withBullets(r.Summary),
		"Architecture Impact\n" + withBullets(r.ArchitectureImpact),
		fmt.Sprintf("%s\n%s changed, +%s −%s", flag, text.Count(r.Stats.FilesChanged, "file"),
			text.Number(r.Stats.LinesAdded), text.Number(r.Stats.LinesRemoved)),
	}
	if !r.Complete {
		sections = append(sections, "This report is incomplete: "+r.Failure())
	}
	return sections
}

// withBullets puts a bullet before each line of a paragraph but its first.
func withBullets(section string) string {
	paragraphs := strings.Split(strings.ReplaceAll(section, "`", ""), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.ReplaceAll(paragraph, "\n", "\n• ")
	}
	return strings.Join(paragraphs, "\n\n")
}
