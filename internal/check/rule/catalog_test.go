package rule

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/change"
	"example.com/recount/internal/config"
	"example.com/recount/internal/llm"
	"example.com/recount/internal/source/asset"
)

const testConfig = `assets:
  event: [{files: [events.yaml], select: "$.*", name: "{@key}"}]
reference:
  events: {assets: event}
  employee_directory: {file: people.txt, private: true}
`

func load(rules string, files ...string) (*Catalog, error) {
	folder := config.Folder{
		Files: map[string][]byte{config.ConfigFile: []byte(testConfig), config.RulesFile: []byte("checks:\n" + rules)},
	}
	for i := 0; i < len(files); i += 2 {
		folder.Files[files[i]] = []byte(files[i+1])
	}
	return LoadFolder(folder)
}

func mustLoad(t *testing.T, rules string, files ...string) *Catalog {
	t.Helper()
	catalog, err := load(rules, files...)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

const validRule = `  - id: owners
    handler: deterministic
    asset_type: event
    severity: MINOR
    finding: "{name} lacks {what}"
    implementation: Each event has an owner.
`

const validJudgement = `  - id: vague
    handler: ai
    asset_type: event
    severity: MINOR
    finding: "{name} is vague"
    trigger: The name is vague.
`

func TestMistakesNameTheLineAndTheRemedy(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(validRule, from, to, 1) }
	for _, c := range []struct{ rules, want string }{
		{edit("severity", "severty"), `rules.yaml:5: unknown key "severty"; did you mean "severity"?`},
		{edit("MINOR", "minor"), `rules.yaml:5: unknown severity "minor"; did you mean "MINOR"?`},
		{edit("type: event", "type: [events]"), `rules.yaml:4: unknown asset type "events"; did you mean "event"?`},
		{edit("id: owners", "id: ../x"), `rules.yaml:2: the id "../x" may hold only`},
		{edit(`"{name} lacks {what}"`, "{name}"), `rules.yaml:6: finding must be text; put it in quotes`},
		{edit("    handler: deterministic\n", ""), `rules.yaml:2: the rule owners needs the key "handler"`},
		{validRule + edit("owners", "Owners"), `rules.yaml:8: duplicate id "Owners", already used on line 2`},
		{validRule + "    watch: [evnts]", `rules.yaml:8: unknown list or asset type "evnts"; did you mean "events"?`},
		{validRule + "    on: [deleted]", `rules.yaml:8: unknown change "deleted"`},
		{validRule + "    gate: no", `rules.yaml:8: gate must be true or false`},
		{validRule + "    severity: CRITICAL", `rules.yaml:8: the key checks.severity is already set on line 5`},
		{validRule + "    examples: [{name: x, findings: 1}]", `rules.yaml:8: an example needs after, before or both`},
		{validJudgement + "    reference: [event]", `rules.yaml:8: unknown reference list "event"; did you mean "events"?`},
		{validJudgement + "    reference: [employee_directory]", `rules.yaml:8: the list employee_directory is private`},
		{
			"  - use: taxonomy/missing_onwer",
			`rules.yaml:2: unknown pack rule "taxonomy/missing_onwer"; did you mean "taxonomy/missing_owner"?`,
		},
		{"  - use: taxonomy/enum_overlap", `rules.yaml:2: unknown asset type "attribute"`},
		{
			"  - {use: code/function_complexity, params: {limt: 9}}",
			`rules.yaml:2: unknown param "limt"; did you mean "limit"?`,
		},
	} {
		if _, err := load(c.rules); err == nil || !strings.HasPrefix(err.Error(), ".recount/"+c.want) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v\nwant only %s", err, c.want)
		}
	}
}

func TestMissingScriptSuggestsAnUnusedOne(t *testing.T) {
	err := mustLoad(t, validRule, "compiled/owner.star", "x").RequireScripts()
	if err == nil || !strings.Contains(err.Error(), "rules.yaml:2: the rule owners has no script") ||
		!strings.Contains(err.Error(), "compiled/owner.star") {
		t.Errorf("got %v", err)
	}
}

func TestQuotedBlockBecomesOneCleanLine(t *testing.T) {
	r := mustLoad(t, strings.Replace(validRule, `"{name} lacks {what}"`, `|
      "{name}.note: too long by {extra};
      shorten it (found: \"{note}\", {absent}, {1,3})."`, 1)).Rules[0]
	c := change.New(
		"event",
		nil,
		&asset.Asset{Name: "Lead {extra}", Definition: asset.Of(map[string]any{"note": "two\nlines", "extra": "shadowed"})},
	)
	got := r.Message(&c, map[string]string{"extra": "4"})
	want := `Lead {extra}.note: too long by 4; shorten it (found: "two lines", (none), {1,3}).`
	if got.Text != want || fmt.Sprint(got.Unfilled) != "[absent]" {
		t.Errorf("got %+v", got)
	}
	if template := `"{name}" is not "{other}"`; cleanTemplate(template) != template {
		t.Errorf("two quoted words lost their quotes: %s", cleanTemplate(template))
	}
}

func TestStaleness(t *testing.T) {
	const source = "def check(change, ctx):\n    return []\n"
	stamped := mustLoad(t, validRule).Rules[0].Stamp(source)
	// Committed scripts hold this hash, so it must never change.
	if first, _, _ := strings.Cut(stamped, "\n"); first != "# recount: compiled from prose 5c95bfd4017d2e09" {
		t.Errorf("the stamp is %s", first)
	}
	for _, c := range []struct {
		from, to, script string
		want             State
	}{
		{"", "", strings.ReplaceAll(stamped, "\n", "\r\n"), Fresh},
		{"Each event has", "|\n      Each event\n      has", stamped, Fresh},
		{"lacks", "needs", stamped, Fresh},
		{"an owner", "two owners", stamped, Stale},
		{"{what}", "{which}", stamped, Stale},
		{"an owner", "two owners", source, HandWritten},
		{"", "", "\n", Missing},
	} {
		got := mustLoad(t, strings.Replace(validRule, c.from, c.to, 1), ScriptPath("owners"), c.script).Rules[0].State()
		if got != c.want {
			t.Errorf("%q to %q: got %s, want %s", c.from, c.to, got, c.want)
		}
	}
}

func TestInstructions(t *testing.T) {
	var rules string
	for i := range 40 {
		rules += strings.Replace(
			validJudgement, "id: vague", fmt.Sprintf("id: vague_event_name_%d\n    field: description", i), 1,
		)
	}
	compiled := mustLoad(t, rules).CompileInstructions()
	content := compiled[InstructionsPath("event")]
	if added := llm.Tokens(strings.ReplaceAll(content, "The name is vague.", "")); len(compiled) != 1 || added > 1000 {
		t.Errorf("got %d files, adding %d tokens to the prose", len(compiled), added)
	}
	for edited, want := range map[string]State{rules: Fresh, rules + validRule: Fresh, rules + validJudgement: Stale} {
		if got := mustLoad(t, edited, InstructionsPath("event"), content).InstructionState("event"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUseOverridesAPackRule(t *testing.T) {
	const entry = "  - {use: code/new_dependency, id: mine, severity: CRITICAL, params: {include_dev: true}}"
	r := mustLoad(t, entry).Rules[0]
	got := fmt.Sprint(r.ID, " ", r.Severity, " ", r.On, " ", r.State(), " ", r.Params.Text())
	if got != `mine CRITICAL [added] packed {"allowed":[],"include_dev":true}` {
		t.Errorf("got %s", got)
	}
	if own := mustLoad(t, entry, ScriptPath("mine"), "# mine").Rules[0]; own.Script != "# mine" {
		t.Errorf("the project's own script lost to the pack's")
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(validRule + "    examples: [{name: x, after: {}, findings: 0, assets: {event: {y: {}}}}]\n" + validJudgement)
	f.Add("  - {use: code/new_dependency, params: {allowed: [x]}}")
	f.Fuzz(func(t *testing.T, rules string) {
		catalog, err := load(rules)
		if err != nil {
			return
		}
		for _, r := range catalog.Rules {
			if !config.ValidName(r.ID) || r.Severity.Rank() == 0 || len(r.AssetTypes) == 0 {
				t.Errorf("accepted %+v", r)
			}
			for _, example := range r.Examples {
				c := example.AsChange()
				r.Message(&c, nil)
			}
		}
	})
}

func TestPackParamsKeepTheirShape(t *testing.T) {
	for _, c := range []struct{ entry, want string }{
		{`code/function_complexity, params: {limit: "9"}`, "the param limit must be a number, such as 15"},
		{`code/function_complexity, params: {limit: }`, "the param limit must be a number"},
		{`code/new_dependency, params: {include_dev: no}`, "the param include_dev must be true or false"},
		{`code/new_dependency, params: {allowed: 3}`, "the param allowed must be a list"},
		{`code/new_dependency, params: {allowed: [[react]]}`, "each item of the param allowed must be text"},
		{
			`code/new_dependency, examples: [{name: x, after: {}, findings: 0, params: {allowd: []}}]`, `unknown param "allowd"`,
		},
		{
			`taxonomy/name_casing, asset_type: event, params: {styles: {event: [x]}}`,
			"each value of the param styles must be text",
		},
		{
			`taxonomy/removed_in_use, asset_type: event, params: {links: [{form: event}]}`,
			`unknown key "form"; did you mean "from"?`,
		},
		{`taxonomy/removed_in_use, asset_type: event, params: {links: [{from: event, to: event}]}`, `needs the key "field"`},
		{
			`taxonomy/removed_in_use, asset_type: event, params: {links: [{from: evnt, field: f, to: x}]}`,
			`unknown asset type "evnt"; did you mean "event"?`,
		},
	} {
		if _, err := load("  - {use: " + c.entry + "}"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.entry, err, c.want)
		}
	}
}
