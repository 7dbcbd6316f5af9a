package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/summary/attention"
)

func writing(summary, architecture string) func(llmtest.Request) llmtest.Reply {
	return func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.System, "technical writer") {
			return llmtest.Reply{Text: summary}
		}
		return llmtest.Reply{Text: architecture}
	}
}

func rejecting(sentences ...string) func(llmtest.Question) llmtest.Verdict {
	return func(q llmtest.Question) llmtest.Verdict {
		if slices.Contains(sentences, q.Sentence) {
			return q.Reject()
		}
		return q.Accept()
	}
}

var ovenChange = files{
	"shop/migrations/0003_drop.sql": "ALTER TABLE buyer DROP COLUMN phone;\n",
	"local_oven.py":                 "import os\nhost = os.environ['OVEN_HOST']\nroute('/api/jars/{jarId}/weight')\n",
}

func TestLiesAreDroppedAndFactsStay(t *testing.T) {
	server := llmtest.New(t, writing(
		"Set OVEN_HOST in local_oven.py, and call /api/jars/{jarId}/weight. No migration is needed. It is 40% faster.",
		"It adds a `TurboCache` class. Buyers lose a field. It fixes CVE-2099-0001."))
	server.SetJudge(rejecting("No migration is needed."))
	r := summarize(t, changeOf(t, nil, ovenChange), server.Client(t, nil))
	if r.Summary != "Set `OVEN_HOST` in `local_oven.py`, and call `/api/jars/{jarId}/weight`." ||
		r.ArchitectureImpact != "Buyers lose a field." || len(r.Dropped) != 4 || !r.Complete || r.Model.Calls != 3 {
		t.Errorf("got %+v", r)
	}
	page := Markdown(r)
	_, architecture, _ := strings.Cut(page, "Buyers lose a field.")
	if !strings.Contains(architecture, "phone") || !strings.Contains(page, "4 statements by the model") ||
		strings.Contains(page, "TurboCache") {
		t.Errorf("got:\n%s", page)
	}
}

func TestProseThatCannotBeCheckedIsNotPrinted(t *testing.T) {
	server := llmtest.New(t, writing("Ovens work.", "Buyers lose a field."))
	server.SetJudge(nil)
	r := summarize(t, changeOf(t, nil, ovenChange), server.Client(t, nil))
	if r.Complete || r.SummaryBy != ByFacts || r.ArchitectureBy != ByFacts ||
		!strings.Contains(r.Failure(), "second opinion") {
		t.Errorf("got %+v", r)
	}
	server.SetJudge(llmtest.Question.Reject)
	r = summarize(t, changeOf(t, nil, ovenChange), server.Client(t, nil))
	page := Markdown(r)
	if !r.Complete || strings.Contains(page, "Ovens") || !strings.Contains(page, "passed the checks") {
		t.Errorf("got:\n%s", page)
	}
}

func TestTheArchitectsAttentionItems(t *testing.T) {
	const before = "def _find(db, name):\n    _log(name)\n    return db.run('... ' + name)\n"
	changes := changeOf(t,
		files{"users.py": before, ".env": "A=1\n"},
		files{"users.py": strings.Replace(before, "' + name", "?', name | flags", 1), ".env": "HIDDEN_LINE=true\n"})
	const fix = "Names can no longer inject SQL."
	for lines, want := range map[string]string{
		"ATTENTION | security | " + fix + " | +    return db.run('... ?', name | flags)": "[users.py:3 " + fix + "] 0",
		"- **ATTENTION** | Security | " + fix + " | `db.run('... ' + name)`\n" +
			"ATTENTION | security | The same again. | name | flags)": "[users.py:3 " + fix + "] 0",
		"ATTENTION: none": "[] 0",
		"ATTENTION | security | " + fix + " | _log(name)":                      "[] 1",
		"ATTENTION | security | " + fix + " | name":                            "[] 1",
		"ATTENTION | security | " + fix + " | HIDDEN_LINE=true":                "[] 1",
		"ATTENTION | security | " + fix:                                        "[] 1",
		"ATTENTION | style | " + fix + " | return db.run(":                     "[] 1",
		"ATTENTION | security | It fixes CVE-2099-0001. | return db.run(":      "[] 1",
		"ATTENTION | data_loss | All users are deleted. | return db.run('... ": "[] 1",
	} {
		server := llmtest.New(t, writing("Searches change.", "One query changes.\n"+lines))
		server.SetJudge(rejecting("All users are deleted."))
		r := summarize(t, changes, server.Client(t, nil))
		var items []string
		for _, item := range r.Attention {
			if item.By == attention.ByModel {
				items = append(items, fmt.Sprintf("%s:%d %s", item.Path, item.Line, item.Text))
			}
		}
		if got := fmt.Sprint(items, len(r.Dropped)); got != want || r.ArchitectureImpact != "One query changes." {
			t.Errorf("%s\ngave %s and %q, with %v dropped", lines, got, r.ArchitectureImpact, r.Dropped)
		}
	}
}
