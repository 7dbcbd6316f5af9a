package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/cache"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/judge"
	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/source/asset"
)

const judgementRules = ownerRule + `  - {use: taxonomy/event_meaning_conflict, id: conflict}
  - {id: vague, handler: ai, asset_type: event, severity: IMPORTANT, field: note,
     trigger: The note says nothing., finding: "{name} is vague: {note}"}
`

func newJudgedProject(t *testing.T, rules string, more files) *project {
	catalog, err := rule.LoadFolder(
		config.Folder{Files: map[string][]byte{config.ConfigFile: []byte(projectConfig), config.RulesFile: []byte(rules)}},
	)
	if err != nil {
		t.Fatal(err)
	}
	all := files{".recount/rules.yaml": rules}
	for path, content := range catalog.CompileInstructions() {
		all[".recount/"+path] = content
	}
	for path, content := range more {
		all[path] = content
	}
	return newProject(t, all)
}

func answering(t *testing.T, claims ...string) *llmtest.Server {
	return llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		answer := `{"findings": [` + strings.Join(claims, ",") + `]}`
		if !strings.Contains(request.Body, `"match"`) {
			answer = strings.ReplaceAll(answer, `, "values": {"match": ""}`, "")
		}
		return llmtest.Reply{Text: answer}
	})
}

func claim(asset, rule, quote, match string) string {
	return fmt.Sprintf(`{"asset": %q, "rule": %q, "quote": %q, "values": {"match": %q}}`, asset, rule, quote, match)
}

var workingTree = git.RangeSpec{}

func TestAModelsFindingsAreCheckedAgainstTheFacts(t *testing.T) {
	p := newJudgedProject(t, judgementRules, nil)
	p.write(files{"events/b.yaml": "New:\n  note: Does\n    things.\n  owners: [nobody]\nAged: {}"})
	server := answering(t,
		claim("New", "vague", "Does things", ""), claim("Aged", "conflict", "Aged", "Old"),
		claim("New", "vague", "Does things.", ""), // a repeat, which is neither kept nor dropped
		claim("Kept", "vague", "Kept", ""), claim("New", "owner", "nobody", ""), claim("Aged", "vague", "never written", ""),
		claim("Aged", "vague", "", ""), claim("New", "conflict", "New", "Invented"), claim("New", "conflict", "New", "New"))
	report := p.check(workingTree, check.Options{Model: server.Client(t, nil)})
	want := "fail; new vague New events/b.yaml:2; new owner New events/b.yaml:4; new conflict Aged events/b.yaml:5; " +
		"skipped conflict New; skipped vague Aged"
	if outline(report) != want || report.Stats.Dropped != 6 {
		t.Fatalf("got %s, with %d dropped", outline(report), report.Stats.Dropped)
	}
	if got := report.Findings[0].Message; got != "New is vague: Does things." {
		t.Errorf("the message is %q", got)
	}
	requests := server.Requests()
	if len(requests) != 2 || !strings.Contains(requests[0].User, `events: ["Kept","Old"]`) ||
		strings.Contains(requests[0].Body, "ann") || strings.Contains(requests[0].Body, "entities") {
		t.Errorf("want a request and its repeat, with only the lists that its rules name; got %v", requests)
	}
}

func TestAJudgementOnAnUnchangedFieldIsOld(t *testing.T) {
	p := newJudgedProject(t, judgementRules, files{"events/b.yaml": "A: {note: Stuff.}\nB: {note: Clear.}"})
	p.write(files{"events/b.yaml": "A: {note: Stuff., owners: [ann]}\nB: {note: Stuff.}"})
	server := answering(t, claim("A", "vague", "Stuff", ""), claim("B", "vague", "Stuff", ""))
	got := outline(p.check(workingTree, check.Options{Model: server.Client(t, nil)}))
	if got != "fail; new vague B events/b.yaml:2; existing vague A events/b.yaml:1" {
		t.Errorf("got %s", got)
	}
}

func TestASecondPushJudgesOnlyWhatChanged(t *testing.T) {
	p := newJudgedProject(t, judgementRules, nil)
	store := cache.Open(t.TempDir())
	push := func(content string, claims ...string) (string, []llmtest.Request) {
		p.write(files{"events/b.yaml": content})
		server := answering(t, claims...)
		return outline(p.check(workingTree, check.Options{Model: server.Client(t, nil), Cache: store})), server.Requests()
	}
	const found = "fail; new conflict First events/b.yaml:1"
	if got, _ := push("First: {}\nRival: {}", claim("First", "conflict", "First", "Rival")); got != found {
		t.Fatalf("got %s", got)
	}
	if got, requests := push("First: {}\nRival: {}"); got != found || len(requests) > 0 {
		t.Errorf("a rerun gave %s after %d requests", got, len(requests))
	}
	got, requests := push("First: {}\nRival: {}\nSecond: {}")
	if got != found || len(requests) != 1 || strings.Count(requests[0].User, `"change"`) != 1 {
		t.Errorf("a second push gave %s after %v", got, requests)
	}
	if got, requests := push("First: {}\nSecond: {}"); got != "pass" || len(requests) != 1 {
		t.Errorf("with its rival gone, got %s after %d requests", got, len(requests))
	}
}

func TestRequestsStayWithinTheirLimits(t *testing.T) {
	var old, added strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&old, "Screen %d Viewed: {}\n", i)
	}
	for i := range 60 {
		fmt.Fprintf(&added, "Thing %d Done: {note: %s}\n", i, strings.Repeat("word ", 250))
	}
	p := newJudgedProject(t, judgementRules, files{"events/old.yaml": old.String() + "Warranty Claim Opened: {}"})
	p.write(
		files{
			"events/b.yaml": added.String() + "Warranty Claim Filed: {}\nHuge: {note: " + strings.Repeat("word ", 9000) + "}",
		},
	)
	server := answering(t)
	report := p.check(workingTree, check.Options{Model: server.Client(t, nil)})
	judged := 0
	for _, request := range server.Requests() {
		lists, assets, _ := strings.Cut(request.User, "</data>")
		if llm.Tokens(lists) > 2000 || llm.Tokens(assets) > 10_000+20 {
			t.Errorf("a request has %d tokens of lists and %d of assets", llm.Tokens(lists), llm.Tokens(assets))
		}
		if strings.Contains(assets, "Warranty") && !strings.Contains(lists, "Warranty Claim Opened") {
			t.Errorf("the shortlist lacks the nearest name: %s", lists)
		}
		judged += strings.Count(assets, `"change"`)
	}
	got := outline(report)
	if judged != 61 || len(server.Requests()) != 3 || got != "incomplete; skipped conflict Huge; skipped vague Huge" {
		t.Errorf("judged %d assets in %d requests: %s", judged, len(server.Requests()), got)
	}
}

func TestWhenJudgementCannotRun(t *testing.T) {
	const skipped = "; skipped conflict New; skipped vague New"
	refusing := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Status: 401, Text: "{}"} })
	for name, c := range map[string]struct {
		base files
		opts check.Options
		want string
	}{
		"no model":                  {nil, check.Options{}, "incomplete"},
		"no model, on purpose":      {nil, check.Options{NoModel: true}, "pass"},
		"rules below the threshold": {nil, check.Options{FailOn: "CRITICAL"}, "pass"},
		"rules that only report": {
			files{
				".recount/rules.yaml": strings.NewReplacer(
					"id: conflict", "id: conflict, gate: false", "id: vague", "id: vague, gate: false",
				).Replace(judgementRules),
			},
			check.Options{},
			"pass",
		},
		"a required model":   {nil, check.Options{RequireModel: true, FailOn: "CRITICAL"}, "incomplete"},
		"a model that fails": {nil, check.Options{Model: refusing.Client(t, nil)}, "incomplete"},
		"a spent budget": {
			files{".recount/compiled/event.md": strings.Repeat("word ", 2000)},
			check.Options{Model: answering(t).Client(t, nil, "LLM_REQUEST_TOKENS=2000")},
			"incomplete",
		},
		"missing instructions": {
			files{".recount/compiled/event.md": " "}, check.Options{Model: answering(t).Client(t, nil)}, "incomplete",
		},
		"stale instructions": {
			files{".recount/rules.yaml": strings.Replace(judgementRules, "says nothing", "is empty", 1)},
			check.Options{Model: answering(t).Client(t, nil)},
			"incomplete",
		},
	} {
		p := newJudgedProject(t, judgementRules, c.base)
		p.write(files{"events/b.yaml": "New: {}"})
		if got := outline(p.check(workingTree, c.opts)); got != c.want+skipped {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

// A small model may find the fruit, miss it, misquote it or ramble. This proves
// that a real model is reached, and that the gate is true to whichever it did.
func TestLiveJudgementRule(t *testing.T) {
	model := llmtest.Live(t)
	const (
		note  = "Contains the word banana."
		rules = `checks:
  - {id: fruit, handler: ai, asset_type: event, severity: IMPORTANT, field: note,
     trigger: The note mentions a fruit., finding: "{name} mentions fruit"}`
	)
	p := newJudgedProject(t, rules, nil)
	p.write(files{"events/b.yaml": "Snack Eaten: {note: " + note + "}"})
	store := cache.Open(t.TempDir())
	first := p.check(workingTree, check.Options{Model: model.NewRun(), Cache: store})
	t.Logf("%s, with %d dropped", outline(first), first.Stats.Dropped)
	if first.Model.Calls == 0 {
		t.Fatal("the model was not asked")
	}
	switch outline(first) {
	case "fail; new fruit Snack Eaten events/b.yaml:1":
		f := first.Findings[0]
		definition := asset.Of(map[string]string{"note": note})
		if f.Message != "Snack Eaten mentions fruit" || !judge.IsQuoted("Snack Eaten", definition, f.Quote) {
			t.Errorf("kept %+v", f)
		}
	case "pass":
		if first.Stats.Dropped > 0 {
			t.Error("a dropped finding counted as a clean verdict")
		}
	case "incomplete; skipped fruit Snack Eaten":
		// Only the answer may be at fault, never the request or the connection.
		reason := first.NotEvaluated[0].Reason
		causes := []string{llm.ErrCutOff.Error(), llm.ErrBadAnswer.Error(), "finding was dropped"}
		if !slices.ContainsFunc(causes, func(cause string) bool { return strings.Contains(reason, cause) }) {
			t.Errorf("the rule was not evaluated, because %s", reason)
		}
		t.Skip("the answer was unusable and was not taken for a pass; caching a verdict is not proved")
	default:
		t.Fatalf("got %s", outline(first))
	}
	again := p.check(workingTree, check.Options{Model: model.NewRun(), Cache: store})
	if outline(again) != outline(first) || again.Model.Calls > 0 {
		t.Errorf("a rerun gave %s after %d calls", outline(again), again.Model.Calls)
	}
}

func TestAJudgementAfterARenameIsNew(t *testing.T) {
	const note = ": {note: The price of a roof repair.}"
	p := newJudgedProject(t, judgementRules, files{"events/b.yaml": "Roof Price" + note})
	p.write(files{"events/b.yaml": "Value" + note})
	server := answering(t, claim("Value", "vague", "roof repair", ""))
	got := outline(p.check(workingTree, check.Options{Model: server.Client(t, nil)}))
	if got != "fail; new vague Value events/b.yaml:1" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyWhatAnAssetNowSaysIsAQuote(t *testing.T) {
	p := newJudgedProject(t, judgementRules, files{"events/b.yaml": "A: {note: Deleted words.}"})
	p.write(files{"events/b.yaml": `A: {note: 'Says "hello" twice.', tags: [], more: {depth: 3}}`})
	for quote, stands := range map[string]bool{
		"Deleted words": false, "notes": false, `"depth":4`: false, `],"`: false, "no": false,
		"depth": true, "more.depth": true, "more: {depth: 3}": true,
		`"hello" twice`: true, `Says \"hello\"`: true, `"note":"Says`: true, `"tags":[]`: true, `"depth":3`: true,
	} {
		report := p.check(workingTree, check.Options{Model: answering(t, claim("A", "vague", quote, "")).Client(t, nil)})
		if (report.Gate == check.Fail) != stands {
			t.Errorf("%s: got %s", quote, outline(report))
		}
	}
}

func TestADroppedFindingIsNoCleanVerdict(t *testing.T) {
	p := newJudgedProject(t, judgementRules, nil)
	store := cache.Open(t.TempDir())
	for i, content := range []string{"A: {}\nB: {}", "A: {}\nB: {}", "A: {note: Edited.}\nB: {}"} {
		p.write(files{"events/b.yaml": content})
		server := answering(t)
		if i == 0 {
			server = answering(t, claim("B", "vague", "never written", ""), claim("Unknown", "vague", "Unknown", ""))
		}
		report := p.check(workingTree, check.Options{Model: server.Client(t, nil), Cache: store})
		want := "incomplete; skipped vague A; skipped vague B"
		if i == 2 {
			want = "incomplete; skipped vague B"
		}
		if outline(report) != want || report.Stats.Dropped != 2 {
			t.Errorf("run %d gave %s, with %d dropped", i, outline(report), report.Stats.Dropped)
		}
	}
}

func TestADroppedFindingIsAskedForOnceMore(t *testing.T) {
	p := newJudgedProject(t, judgementRules, nil)
	p.write(files{"events/b.yaml": "A: {note: Stuff.}"})
	misquoted := claim("A", "vague", "Things", "")
	for _, c := range []struct{ second, failOn, want string }{
		{claim("A", "vague", "Stuff", ""), "", "fail; new vague A events/b.yaml:1"},
		{"", "", "pass"},
		{misquoted, "", "incomplete; skipped vague A"},
		{claim("A", "vaguer", "Stuff", ""), "", "incomplete; skipped conflict A; skipped vague A"},
		{misquoted, "CRITICAL", "pass; skipped vague A"},
	} {
		server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
			if strings.Contains(request.System, "An earlier answer") {
				return llmtest.Reply{Text: `{"findings": [` + c.second + `]}`}
			}
			return llmtest.Reply{Text: `{"findings": [` + misquoted + `]}`}
		})
		got := outline(p.check(workingTree, check.Options{Model: server.Client(t, nil), FailOn: c.failOn}))
		if got != c.want || len(server.Requests()) != 2 {
			t.Errorf("%s: got %s after %d requests", c.second, got, len(server.Requests()))
		}
	}
}

func TestOnlyARuleWithCodeIsShownSource(t *testing.T) {
	const rules = `checks:
  - {id: plain, handler: ai, asset_type: file, severity: MINOR, trigger: It is large., finding: "{name}"}
  - {id: reads, handler: ai, asset_type: [file, changeset], severity: IMPORTANT, code: true,
     trigger: It prints., finding: "{name}: {quote}"}
`
	p := newJudgedProject(t, rules, nil)
	p.commit(files{
		"a.py":       "print(apples)\npassword = \"tr0ub4dor-and-3\"\n",
		".env":       "COLOUR=periwinkle\n",
		"people.txt": "zebedee\n",
	})
	server := llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.User, `"name":"a.py"`) && strings.Contains(request.User, `"diff"`) {
			return llmtest.Reply{Text: `{"findings": [{"asset": "a.py", "rule": "reads", "quote": "print(apples)"}]}`}
		}
		return llmtest.Reply{Text: `{"findings": []}`}
	})
	got := outline(p.check(lastCommit, check.Options{Model: server.Client(t, nil)}))
	if got != "fail; new reads a.py a.py:1; skipped reads .env; skipped reads people.txt" {
		t.Errorf("got %s", got)
	}
	withSource := 0
	for _, request := range server.Requests() {
		for _, hidden := range []string{"tr0ub4dor", "periwinkle", "zebedee"} {
			if strings.Contains(request.Body, hidden) {
				t.Errorf("%s was sent", hidden)
			}
		}
		withSource += strings.Count(request.User, "apples")
	}
	if withSource != 2 {
		t.Errorf("want the source once for the file and once for the changeset, got it %d times", withSource)
	}
}
