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
		Command: "summarize", Head: r.Head, slack: summaryForSlack(r),
		markdown: func(limit int) string { return summaryComment(*r, limit) },
	}, nil
}

func summaryComment(r summary.Report, limit int) string {
	// The page shows the title and the comments already.
	reviewers := r.ReviewerComments
	r.Title, r.ReviewerComments = "", ""
	body := strings.ReplaceAll("\n"+inert(summary.Markdown(&r)), "\n## ", "\n### ")[1:]
	end := footer("summarize", r.Head)

	const afterArchitecture = "\n### Test Coverage Flag\n"
	drawn := body
	if picture := diagram(r.Architecture); picture != "" {
		drawn = strings.Replace(body, afterArchitecture, "\n"+picture+afterArchitecture, 1)
	}
	if whole := drawn + foldedComments(reviewers) + end; len(whole) <= limit {
		return whole
	}
	if shorter := drawn + cutNotice + end; len(shorter) <= limit {
		return shorter
	}
	return wholeLines(body, limit-len(cutNotice)-len(end)) + cutNotice + end
}

func foldedComments(comments string) string {
	var items strings.Builder
	for line := range strings.Lines(comments) {
		if strings.TrimSpace(line) != "" {
			items.WriteString("* " + plain(line, 500) + "\n")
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

// withBullets marks a paragraph's later lines, which are its list.
func withBullets(section string) string {
	paragraphs := strings.Split(strings.ReplaceAll(section, "`", ""), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.ReplaceAll(paragraph, "\n", "\n• ")
	}
	return strings.Join(paragraphs, "\n\n")
}
