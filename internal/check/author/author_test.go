package author

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm"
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
	author, err := project.Open(repo.Open())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(author.Close)
	return New(author)
}

func withRules(repo *gittest.Repo, rules string) *gittest.Repo {
	return repo.Write(".recount/config.yaml", eventConfig).Write(".recount/rules.yaml", rules)
}

func smallCatalog(t *testing.T, rules string) *gittest.Repo {
	return withRules(gittest.New(t), rules).Write("people.txt", "a\n").Write("events/a.yaml", "Lead Added: {owner: a}\n")
}

func TestRepeatMeasuresAccuracyAndFlips(t *testing.T) {
	author := open(t, smallCatalog(t, `checks:
  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: "{name}",
     examples: [{name: Thing, after: {}, findings: 1}, {name: Lead Won, after: {}, findings: 0}]}`))
	var asked atomic.Int32
	author.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.User, "Thing") && asked.Add(1) != 2 {
			return llmtest.Reply{Text: `{"findings": [{"rule": "vague", "asset": "Thing", "quote": "Thing"}]}`}
		}
		return llmtest.Reply{Text: `{"findings": []}`}
	}).Client(t, nil)
	rep, err := author.Test(t.Context(), nil, 5)
	if err != nil {
		t.Fatal(err)
	}
	got := rep.Rules[0]
	scored := got.Status == TestFailed && got.Accuracy == 0.9 && got.FlipRate == 0.25
	if !scored || !slices.Equal(got.Examples[0].Found, []int{1, 0, 1, 1, 1}) {
		t.Errorf("got %+v", got)
	}
}

const ownerRule = `checks:
  - {id: owned, handler: deterministic, asset_type: event, severity: MINOR, finding: "{name} has no owner",
     implementation: Report an event that has no owner field.,
     examples: [{name: A, after: {}, findings: 1}, {name: B, after: {owner: a}, findings: 0}]}`

// A tiny model seldom writes a working script, so this does not show that rules
// compile. It shows that a real model's answer is accepted only if it passes.
func TestLiveCompileWritesNothingUnverified(t *testing.T) {
	checkOnlyVerifiedIsWritten(t, llmtest.Live(t))
}

func TestCompileWritesNothingUnverified(t *testing.T) {
	const start = "def check(change, ctx):\n    "
	for name, test := range map[string]struct {
		answer string
		want   Result
	}{
		"right":                {start + `return [] if "owner" in change.after else [{}]`, Written},
		"prose":                {"I would look for an owner.", Failed},
		"reports nothing":      {start + "return []", Failed},
		"reports all":          {start + "return [{}]", Failed},
		"fails on the catalog": {start + `return {"A": [{}], "B": []}[change.name]`, Failed},
	} {
		t.Run(name, func(t *testing.T) {
			server := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: test.answer} })
			if got := checkOnlyVerifiedIsWritten(t, server.Client(t, nil)); got != test.want {
				t.Errorf("the script is %s, want %s", got, test.want)
			}
		})
	}
}

// checkOnlyVerifiedIsWritten compiles ownerRule. The model must have answered,
// and its script must be either written and passing, or rejected and absent.
func checkOnlyVerifiedIsWritten(t *testing.T, model *llm.Client) Result {
	t.Helper()
	repo := smallCatalog(t, ownerRule)
	author := open(t, repo)
	author.Model = model
	rep, edits, err := author.Compile(t.Context(), CompileOptions{Tries: 1})
	if err = errors.Join(err, author.Write(t.Context(), edits)); err != nil {
		t.Fatal(err)
	}
	if !rep.Complete || len(rep.Files) != 1 || rep.Files[0].Tries != 1 {
		t.Fatalf("the model gave no answer to verify:\n%s", rep.Text())
	}
	file := rep.Files[0]
	reopened := open(t, repo)
	switch file.Result {
	case Written:
		tested, err := reopened.Test(t.Context(), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		if tested.Count(TestPassed) != 1 {
			t.Errorf("a script was written that does not pass:\n%s", tested.Text())
		}
	case Failed:
		if len(edits) > 0 || reopened.Catalog.Find("owned").State() != rule.Missing || file.Reason == "" {
			t.Errorf("a rejected script needs a reason and no edits, got %q and %d", file.Reason, len(edits))
		}
	default:
		t.Errorf("the script is %s, neither written nor rejected", file.Result)
	}
	return file.Result
}

func TestExtractScript(t *testing.T) {
	const script = "def check(change, ctx):\n    return []\n"
	for name, answer := range map[string]string{
		"bare":           script,
		"among prose":    "Here:\n```python\n" + script + "```\nDone.",
		"unclosed":       "```\n" + script,
		"tildes":         "~~~\n" + script + "~~~\n",
		"corrected":      "```\ndef check(): pass\n```\nNo, rather:\n```\n" + script + "```",
		"then a use":     "```\n" + script + "```\n```\nrecount check\n```",
		"in a list item": "1. Save:\n   ```\n   def check(change, ctx):\n       return []\n   ```\n",
	} {
		if got := extractScript(answer); got != script {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func FuzzExtractScript(f *testing.F) {
	f.Add("Here:\n```python\ndef check(change, ctx):\n    return []\n```\nDone.")
	f.Add("```\ndef check(a, b): pass")
	f.Fuzz(func(t *testing.T, answer string) {
		for line := range strings.Lines(extractScript(answer)) {
			if !strings.Contains(answer, strings.TrimSpace(line)) {
				t.Errorf("%q is not part of the answer", line)
			}
		}
	})
}

func TestAnInterruptedCompileHasNoEdits(t *testing.T) {
	author := open(t, smallCatalog(t, ownerRule+`
  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: x}`))
	ctx, interrupt := context.WithCancel(t.Context())
	author.Model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		interrupt()
		return llmtest.Reply{Text: "def check(change, ctx):\n    return [] if change.after else [{}]\n"}
	}).Client(t, nil)
	if _, edits, err := author.Compile(ctx, CompileOptions{Tries: 2}); err == nil || len(edits) > 0 {
		t.Errorf("got %d edits and the error %v", len(edits), err)
	}
}
