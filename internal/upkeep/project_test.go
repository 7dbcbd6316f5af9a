package upkeep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/recount/internal/check/rule"
	"example.com/recount/internal/config"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/llm/llmtest"
	"example.com/recount/internal/source/asset"
)

const eventConfig = `
assets:
  event: {files: ["events/*.yaml"], select: "$.*", name: "{@key}"}
reference:
  people: {file: people.txt}
`

func open(t *testing.T, repo *gittest.Repo) *Project {
	t.Helper()
	project, err := Open(repo.Open())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(project.Close)
	return project
}

func withRules(repo *gittest.Repo, rules string) *gittest.Repo {
	return repo.Write(".recount/config.yaml", eventConfig).Write(".recount/rules.yaml", rules)
}

func smallCatalog(t *testing.T, rules string) *gittest.Repo {
	return withRules(gittest.New(t), rules).Write("people.txt", "a\n").Write("events/a.yaml", "Lead Added: {owner: a}\n")
}

func TestBacktestFollowsEachFinding(t *testing.T) {
	repo := gittest.New(t).Write("people.txt", "a\n").Write("events/a.yaml", "Enum: {values: [x, y]}\nGone: {note: one}\nBack: {note: two}\n")
	repo.Commit("Start")
	repo.Write("events/a.yaml", "Enum: {values: [x]}\n").Write("events/b.yaml", `
Fixed: {owner: b}
Hired: {owner: c}
Dropped: {owner: d}
Swapped: {owner: e}
Old Name: {owner: f, description: A text long enough to show a rename.}
`).Commit("Break rules")
	renamed := "\nSwapped: {owner: g}\nHired: {owner: c}\nNew Name: {owner: %s, description: A text long enough to show a rename.}\n"
	repo.Write("events/a.yaml", "Enum: {values: [x], note: still narrow}\nBack: {note: two}\n").Remove("events/b.yaml")
	third := repo.Write("events/c.yaml", "Fixed: {owner: a}"+fmt.Sprintf(renamed, "f")).Commit("Mend some")
	fourth := repo.Write("events/c.yaml", "Fixed: {owner: a}"+fmt.Sprintf(renamed, "a")).Write("people.txt", "a\nc\n").Commit("Mend more")
	repo.Write("README.md", "x").Commit("Write docs")
	withRules(repo, `checks:
  - {id: owner, handler: deterministic, asset_type: event, severity: IMPORTANT, finding: "{name}: {owner}"}
  - {id: narrowed, handler: deterministic, asset_type: event, severity: MINOR, on: [modified], finding: "{name} narrowed"}
  - {id: removed, handler: deterministic, asset_type: event, severity: MINOR, on: [removed], finding: "{name} removed"}
`)
	for id, test := range map[string]string{
		"owner": `change.after.get("owner", "a") not in ctx.reference["people"]`, "removed": `"note" in change.before`,
		"narrowed": `len(change.after.get("values", [])) < len(change.before.get("values", []))`,
	} {
		repo.Write(".recount/compiled/"+id+".star", "def check(change, ctx):\n    return [{}] if "+test+" else []\n")
	}
	backtest, err := open(t, repo).NewBacktest(t.Context(), BacktestOptions{Last: 10})
	if err != nil {
		t.Fatal(err)
	}
	rep, err := backtest.Run(t.Context(), func() {})
	if err != nil || !rep.Complete {
		t.Fatal(err, rep)
	}
	got := map[string]string{}
	for _, commit := range rep.Runs[0].Commits {
		for _, finding := range commit.Findings {
			got[finding.Message] = string(finding.Outcome) + " " + finding.SettledIn
		}
	}
	want := map[string]string{
		"Fixed: b": "mended " + third, "Hired: c": "mended ", "Dropped: d": "removed " + third, "Old Name: f": "mended " + fourth,
		"Swapped: e": "open ", "Swapped: g": "open ", "Enum narrowed": "open ", "Gone removed": "open ", "Back removed": "mended " + third,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if rep.FilesParsed != 6 || rep.Runs[0].Total.Blocked != 2 {
		t.Errorf("parsed %d of 6 file versions, and blocked %d of 2 commits", rep.FilesParsed, rep.Runs[0].Total.Blocked)
	}
}

func TestRepeatMeasuresAccuracyAndFlips(t *testing.T) {
	project := open(t, smallCatalog(t, `checks:
  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: "{name}",
     examples: [{name: Thing, after: {}, findings: 1}, {name: Lead Won, after: {}, findings: 0}]}`))
	var asked atomic.Int32
	project.Model = llmtest.New(t, func(request llmtest.Request) llmtest.Reply {
		if strings.Contains(request.User, "Thing") && asked.Add(1) != 2 {
			return llmtest.Reply{Text: `{"findings": [{"rule": "vague", "asset": "Thing", "quote": "Thing"}]}`}
		}
		return llmtest.Reply{Text: `{"findings": []}`}
	}).Client(t, nil)
	rep, err := project.Test(t.Context(), nil, 5)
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
	project := open(t, repo)
	project.Model = llmtest.Live(t)
	rep, edits, err := project.Compile(t.Context(), CompileOptions{Tries: 1})
	if err = errors.Join(err, project.Write(t.Context(), edits)); err != nil {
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

func validate(t *testing.T, name string, content []byte) error {
	t.Helper()
	source, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema(name)))
	compiler := jsonschema.NewCompiler()
	if err = errors.Join(err, compiler.AddResource("schema.json", source)); err != nil {
		t.Fatal(err)
	}
	document, err := asset.Parse(content, asset.YAML)
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := document.Root().MarshalJSON()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	return errors.Join(err, compiler.MustCompile("schema.json").Validate(value))
}

func TestSchemasAcceptThePacksAndWhatInitWrites(t *testing.T) {
	setup, err := Propose(t.Context(), gittest.New(t).Write("events/a.yaml", "Lead Added: {description: A}\n").Open())
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string]map[string][]byte{"init": {}}
	for _, edit := range setup.edits {
		folders["init"][strings.TrimPrefix(edit.Path, config.Dir+"/")] = edit.After
	}
	for _, pack := range rule.Packs() {
		folder, _ := rule.Pack(pack)
		folders[pack] = folder.Files
	}
	for origin, files := range folders {
		for _, name := range SchemaNames() {
			if err := validate(t, name, files[name+".yaml"]); err != nil {
				t.Errorf("%s.yaml of %s: %v", name, origin, err)
			}
		}
	}
	for name, wrong := range map[string]string{"config": "assets: {a: {name: x}}", "rules": "checks: [{use: a/b, severity: HIGH}]", "waivers": "waivers: [{rule: a}]"} {
		if validate(t, name, []byte(wrong)) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
}

func TestEveryKeyOfTheSchemasIsOneThatLoads(t *testing.T) {
	for _, test := range []struct{ file, definition, content string }{
		{"config", "source", "assets: {a: {%s: null}}"}, {"config", "list", "reference: {a: {%s: null}}"},
		{"rules", "rule", "checks: [{%s: null}]"}, {"rules", "example", "checks: [{examples: [{%s: null}]}]"},
		{"waivers", "waiver", "waivers: [{%s: null}]"},
	} {
		document, _ := asset.Parse(Schema(test.file), asset.JSON)
		keys := []string{"misspelt"}
		for key := range document.Root().Lookup("definitions." + test.definition + ".properties").Fields() {
			keys = append(keys, key)
		}
		for _, key := range keys {
			folder := config.Folder{Files: map[string][]byte{test.file + ".yaml": fmt.Appendf(nil, test.content, key)}}
			_, rulesErr := rule.LoadFolder(folder)
			_, waiversErr := config.LoadWaivers(folder)
			if refused := strings.Contains(fmt.Sprint(rulesErr, waiversErr), "unknown key"); refused != (key == "misspelt") || len(keys) < 5 {
				t.Errorf("%s of a %s: %v %v", key, test.definition, rulesErr, waiversErr)
			}
		}
	}
}

func TestTheSkillOnlyRunsCheck(t *testing.T) {
	commands := regexp.MustCompile("(?m)(?:`|^ +|\\()recount (\\w+)").FindAllStringSubmatch(string(Skill()), -1)
	if len(commands) == 0 || slices.ContainsFunc(commands, func(command []string) bool { return command[1] != "check" }) {
		t.Errorf("the skill runs %q", commands)
	}
}

func TestBacktestUsesTodaysListWhereHistoryHasNone(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("events/a.yaml", "A: {owner: b}\n").Commit("Add")
	mend := repo.Write("events/a.yaml", "A: {owner: a}\n").Commit("Mend")
	withRules(repo, `checks: [{id: owner, handler: deterministic, asset_type: event, severity: IMPORTANT, finding: "{name}", watch: [people]}]`).
		Write("people.txt", "a\n").
		Write(".recount/compiled/owner.star", "def check(change, ctx):\n    return [] if change.after[\"owner\"] in ctx.reference[\"people\"] else [{}]\n")
	backtest, err := open(t, repo).NewBacktest(t.Context(), BacktestOptions{Last: 10})
	if err != nil {
		t.Fatal(err)
	}
	rep, err := backtest.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	if flagged := rep.Runs[0].Commits; !rep.Complete || len(flagged) != 1 || flagged[0].Findings[0].SettledIn != mend {
		t.Error(rep.Text())
	}
}

func TestAnInterruptedCompileHasNoEdits(t *testing.T) {
	project := open(t, smallCatalog(t, ownerRule+"\n  - {id: vague, handler: ai, asset_type: event, severity: MINOR, trigger: Vague., finding: x}"))
	ctx, interrupt := context.WithCancel(t.Context())
	project.Model = llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		interrupt()
		return llmtest.Reply{Text: "def check(change, ctx):\n    return [] if change.after else [{}]\n"}
	}).Client(t, nil)
	if _, edits, err := project.Compile(ctx, CompileOptions{Tries: 2}); err == nil || len(edits) > 0 {
		t.Errorf("got %d edits and the error %v", len(edits), err)
	}
}
