package publish

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/summary"
	"example.com/recount/internal/summary/attention"
	"example.com/recount/internal/summary/walkthrough"
)

func reportWithWalkthrough() summary.Report {
	r := summary.Report{Summary: "Adds a cart.", Stats: summary.Stats{FilesChanged: 50}}
	group := walkthrough.Group{Title: "</details> @team"}
	for i := range 50 {
		path := fmt.Sprintf("%s/cart%d.py", strings.Repeat("deep/", 20), i)
		r.Files = append(r.Files, summary.File{Path: path})
		group.Files = append(group.Files, walkthrough.File{Path: path, Line: 1})
	}
	r.Walkthrough = []walkthrough.Group{group}
	for range 9 {
		r.Attention = append(r.Attention, attention.Item{Kind: attention.Security, Text: "Drops a guard."})
	}
	r.Attention = append(r.Attention, attention.Item{Kind: attention.DataLoss, Text: "Drops `soil`.", Path: "a.sql"})
	return r
}

func TestWalkthroughIsFoldedAndGoesFirstWhenCut(t *testing.T) {
	whole := summaryComment(reportWithWalkthrough(), 65536)
	_, folded, _ := strings.Cut(whole, "<details><summary>Walkthrough of 50 files</summary>")
	if !strings.HasPrefix(whole, "### Needs attention") || !strings.Contains(folded, "And 10 more files") {
		t.Errorf("got %s", whole)
	}
	hasLiveMarkup := strings.Contains(whole, "# </details>") || strings.Contains(whole, "@team")
	if strings.Count(whole, "cart0.py") != 1 || hasLiveMarkup {
		t.Errorf("got %s", whole)
	}
	cut := summaryComment(reportWithWalkthrough(), MinLimit)
	if len(cut) > MinLimit || !strings.Contains(cut, "Diff Stats") || !strings.Contains(cut, "by 48 lines") {
		t.Errorf("got %s", cut)
	}
}

func TestSlackLeadsWithAttention(t *testing.T) {
	sections := summaryForSlack(new(reportWithWalkthrough()))
	if !strings.HasPrefix(sections[0], "Needs attention\n• Security: Drops a guard.") ||
		!strings.HasSuffix(sections[0], "And 2 more of this kind.") || sections[1] != "• Data loss: Drops soil. (a.sql)" {
		t.Errorf("got %q", sections)
	}
}
