package check_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/llm/llmtest"
)

func TestAModelsWordsAreCheckedAndItsFindingStands(t *testing.T) {
	p := newJudgedProject(t, ownerRule+`  - {id: vague, handler: ai, asset_type: event, severity: IMPORTANT, field: note,
     trigger: The note says nothing., finding: "{name}: {why} Try {better}"}
`, nil)
	p.write(files{"events/b.yaml": "New: {note: Does things., owners: [ann]}"})
	const why = "It names no action. It breaks 97 dashboards. Lawyers forbid it."
	server := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		const answer = `{"findings": [{"asset": "New", "rule": "vague", "quote": "Does things",
			"values": {"why": %q, "better": "order_placed"}}]}`
		return llmtest.Reply{Text: fmt.Sprintf(answer, why)}
	})
	doubtLawyers := func(q llmtest.Question) llmtest.Verdict {
		if strings.HasPrefix(q.Sentence, "Lawyers") {
			return q.Reject()
		}
		return q.Accept()
	}
	for want, judge := range map[string]func(llmtest.Question) llmtest.Verdict{
		"New: It names no action. Try order_placed": doubtLawyers,
		"New: (not verified) Try order_placed":      nil,
	} {
		server.SetJudge(judge)
		report := p.check(workingTree, check.Options{Model: server.Client(t, nil)})
		if got := outline(report); got != "fail; new vague New events/b.yaml:1" || report.Findings[0].Message != want {
			t.Errorf("got %s: %v", got, report.Findings)
		}
		if !strings.Contains(fmt.Sprint(report.Omissions), "left out") {
			t.Errorf("the omissions are %v", report.Omissions)
		}
	}
}
