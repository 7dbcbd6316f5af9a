package author

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
)

const eventConfig = `
assets:
  event: {files: ["events/*.yaml"], select: "$.*", name: "{@key}"}
reference:
  people: {file: people.txt}
`

func open(t *testing.T, repo *gittest.Repo) *Author {
	t.Helper()
	proj, err := project.Open(repo.Open())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proj.Close)
	return New(proj)
}

func withRules(repo *gittest.Repo, rules string) *gittest.Repo {
	return repo.Write(".recount/config.yaml", eventConfig).Write(".recount/rules.yaml", rules)
}

func smallCatalog(t *testing.T, rules string) *gittest.Repo {
	return withRules(gittest.New(t), rules).Write("people.txt", "a\n").Write("events/a.yaml", "Lead Added: {owner: a}\n")
}

func TestRepeatMeasuresAccuracyAndFlips(t *testing.T) {
	proj := open(t, smallCatalog(t, `checks:
  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: "{name}",
     examples: [{name: Thing, after: {}, findings: 1}, {name: Lead Won, after: {}, findings: 0}]}`))
	var asked atomic.Int32
	proj.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.User, "Thing") && asked.Add(1) != 2 {
			return llmtest.Reply{Text: `{"findings": [{"rule": "vague", "asset": "Thing", "quote": "Thing"}]}`}
		}
		return llmtest.Reply{Text: `{"findings": []}`}
	}).Client(t, nil)
	rep, err := proj.Test(t.Context(), nil, 5)
	if err != nil {
		t.Fatal(err)
	}
	if got := rep.Rules[0]; got.Status != TestFailed || got.Accuracy != 0.9 || got.FlipRate != 0.25 || !slices.Equal(got.Examples[0].Found, []int{1, 0, 1, 1, 1}) {
		t.Errorf("got %+v", got)
	}
}

const ownerRule = `checks:
  - {id: owned, handler: deterministic, asset_type: event, severity: MINOR, finding: "{name} has no owner",
     implementation: Report an event that has no owner field.,
     examples: [{name: A, after: {}, findings: 1}, {name: B, after: {owner: a}, findings: 0}]}`

// Whatever the model writes, a script is written only if it passes.
func TestLiveCompile(t *testing.T) {
	repo := smallCatalog(t, ownerRule)
	proj := open(t, repo)
	proj.Model = llmtest.Live(t)
	rep, edits, err := proj.Compile(t.Context(), CompileOptions{Tries: 1})
	if err = errors.Join(err, proj.Write(t.Context(), edits)); err != nil {
		t.Fatal(err)
	}
	t.Log(rep.Text())
	tested, err := open(t, repo).Test(t.Context(), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	if written := rep.Count(Written) == 1; written != (len(edits) == 1) || written != (tested.Count(TestPassed) == 1) {
		t.Errorf("%d edits, yet:\n%s", len(edits), tested.Text())
	}
}

func FuzzCodeIn(f *testing.F) {
	f.Add("Here:\n```python\ndef check(change, ctx):\n    return []\n```\nDone.")
	f.Add("```\ndef check(a, b): pass")
	f.Fuzz(func(t *testing.T, answer string) {
		if code := strings.TrimSpace(codeIn(answer)); !strings.Contains(answer, code) {
			t.Errorf("%q is not part of the answer", code)
		}
	})
}

func TestAnInterruptedCompileHasNoEdits(t *testing.T) {
	proj := open(t, smallCatalog(t, ownerRule+"\n  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: x}"))
	ctx, interrupt := context.WithCancel(t.Context())
	proj.Model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		interrupt()
		return llmtest.Reply{Text: "def check(change, ctx):\n    return [] if change.after else [{}]\n"}
	}).Client(t, nil)
	if _, edits, err := proj.Compile(ctx, CompileOptions{Tries: 2}); err == nil || len(edits) > 0 {
		t.Errorf("got %d edits and the error %v", len(edits), err)
	}
}
