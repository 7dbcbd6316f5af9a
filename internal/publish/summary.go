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
// walkthrough, then the diagram, then the last lines. It says what it left out.
func summaryComment(r summary.Report, limit int) string {
	// The pull request's page shows the title and the reviewers' comments already.
	reviewers := collapsedComments(r.ReviewerComments)
	walkthrough := foldedWalkthrough(&r)
	r.Title = ""
	r.ReviewerComments = ""
	r.Walkthrough = nil
	body := demoteHeadings(disableAutolinks(summary.Markdown(&r)))
	end := footer("summarize", r.Head)

	const afterArchitecture = "\n### Test Coverage Flag\n"
	withDiagram := body
	if picture := diagram(r.Architecture); picture != "" {
		withDiagram = strings.Replace(body, afterArchitecture, "\n"+picture+afterArchitecture, 1)
	}
	whole := withDiagram + walkthrough + reviewers
	if len(whole+end) <= limit {
		return whole + end
	}
	finish := func(kept string) string {
		cut := strings.Count(whole, "\n") - strings.Count(kept, "\n")
		const notice = "\n_Cut to fit the size of a comment, by %s. The job's output has the whole report._\n"
		return kept + fmt.Sprintf(notice, text.Count(cut, "line")) + end
	}
	for _, kept := range []string{withDiagram + walkthrough, withDiagram} {
		if shorter := finish(kept); len(shorter) <= limit {
			return shorter
		}
	}
	return finish(wholeLines(body, limit-len(finish(""))))
}

// demoteHeadings makes every heading below the title one level deeper.
func demoteHeadings(markdown string) string {
	return strings.TrimPrefix(strings.ReplaceAll("\n"+markdown, "\n##", "\n###"), "\n")
}

func foldedWalkthrough(r *summary.Report) string {
	groups := summary.WalkthroughMarkdown(r)
	if groups == "" {
		return ""
	}
	return fmt.Sprintf("\n<details><summary>Walkthrough of %s</summary>\n\n%s\n</details>\n",
		text.Count(len(r.Files), "file"), demoteHeadings(disableAutolinks(groups)))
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
	sections := append(attentionForSlack(r),
		withBullets(r.Summary),
		"Architecture Impact\n"+withBullets(r.ArchitectureImpact),
		fmt.Sprintf("%s\n%s changed, +%s −%s", flag, text.Count(r.Stats.FilesChanged, "file"),
			text.Number(r.Stats.LinesAdded), text.Number(r.Stats.LinesRemoved)),
	)
	if r.Range != "" {
		sections[len(sections)-1] += "\nRange: " + r.Range
	}
	if !r.Complete {
		sections = append(sections, "This report is incomplete: "+r.Failure())
	}
	return sections
}

// attentionForSlack gives each kind a section, so that many items of one cannot crowd out another.
func attentionForSlack(r *summary.Report) []string {
	// Slack takes 3,000 characters in a section.
	const maxItems, maxItemLength = 7, 400
	var sections []string
	for _, items := range summary.AttentionByKind(r) {
		var lines []string
		if len(sections) == 0 {
			lines = append(lines, "Needs attention")
		}
		for _, item := range items[:min(len(items), maxItems)] {
			lines = append(lines, "• "+text.Shorten(text.OneLine(strings.ReplaceAll(item, "`", "")), maxItemLength))
		}
		if len(items) > maxItems {
			lines = append(lines, "• And "+text.Number(len(items)-maxItems)+" more of this kind.")
		}
		sections = append(sections, strings.Join(lines, "\n"))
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
