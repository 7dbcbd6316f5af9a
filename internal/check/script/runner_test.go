package script

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/recount/internal/change"
	"example.com/recount/internal/source/asset"
)

type testSnapshot struct {
	set *AssetSet
}

func snapshotOf(batch *Batch) testSnapshot {
	set := &AssetSet{}
	for _, c := range batch.Changes {
		set.Assets = append(set.Assets, c.New)
	}
	return testSnapshot{set}
}

func (w testSnapshot) Assets(string) (*AssetSet, error) { return w.set, nil }

func (w testSnapshot) List(string) (asset.Value, error) {
	return asset.Of([]string{"Ann@example.com", "lead"}), nil
}

func batchOf(t *testing.T, yaml string) *Batch {
	t.Helper()
	document, err := asset.Parse([]byte(yaml), asset.YAML)
	if err != nil {
		t.Fatal(err)
	}
	batch := &Batch{}
	for key, definition := range document.Root().Fields() {
		name, scope, _ := strings.Cut(key, "@")
		batch.Changes = append(
			batch.Changes, change.New("thing", nil, &asset.Asset{Name: name, Scope: scope, Definition: definition}),
		)
	}
	return batch
}

func jobFor(batch *Batch, body string, indexes ...int) Job {
	return Job{
		Name:   "rule.star",
		Source: "def check(change, ctx):\n    " + body + "\n",
		Params: asset.Of(map[string]any{"limit": 3}),
		Today:  "2026-03-01",
		Head:   snapshotOf(batch), Types: []string{"thing"}, Lists: []string{"people"}, Batch: batch, Indexes: indexes,
	}
}

func newRunner(t *testing.T) *Runner {
	runner := NewRunner()
	t.Cleanup(runner.Close)
	return runner
}

func mustRun(t *testing.T, runner *Runner, job Job) Outcome {
	t.Helper()
	outcome, err := runner.Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestWhatScriptsSee(t *testing.T) {
	runner := newRunner(t)
	batch := batchOf(t, `
colour@web: {values: [red, green], big: 12345678901234567890123, parts: [{ref: size}, {ref: colours}]}
colours@web: {values: [red, green, blue]}
size: {values: [red]}
colour@app: {values: [red, green]}
hidden@app: {}`)
	for _, c := range []struct{ expression, want string }{
		{`change.after["big"] + 1`, "12345678901234567890124"},
		{`[change.name, change.change, change.before]`, "colour, added, None"},
		{`change.after.keys()`, "big, parts, values"},
		{`list(ctx.assets("thing"))`, "colour, colours, size"},
		{`dict(ctx.assets("thing"))["size"]`, `{"values": ["red"]}`},
		{`ctx.assets("thing").get("hidden", "unseen")`, "unseen"},
		{`ctx.using("thing", "parts.ref", "size")`, "colour"},
		{`values_at(change.after, "parts.ref")`, "size, colours"},
		{`[o.difference for o in ctx.lookalikes("thing", "colour")]`, "plural"},
		{`["%s %d/%d" % (o.name, o.shared, o.size) for o in ctx.overlapping("thing", "values", ["red", "green", ` +
			`"x"], min_shared = 2)]`, "colour 2/2, colours 2/3"},
		{`["ann@example.com" in ctx.reference["people"], ctx.reference["people"].has(" ann@example.com")]`, "false, true"},
		{`(ctx.reference["people"] + ["x"])[1:]`, "lead, x"},
		{`[nearest("leads", ctx.reference["people"]), nearest("z", ["lead"])]`, "lead, None"},
		{`[ctx.params["limit"], days_between("2026-02-01", ctx.today), days_between("soon", ctx.today)]`, "3, 28, None"},
		{`[lookup(change.after, "parts[1].ref"), lookup(None, "a.b", 7)]`, "colours, 7"},
		{
			`[re.match("b", "ab"), re.search(r"(?P<n>\d+)", "v12").group("n"), re.fullmatch("a|ab", "ab").group()]`,
			"None, 12, ab",
		},
		{`re.findall(r"(\w)=", "a=b=") + re.split(",", "c,d") + [re.sub(r"(\w+)@", r"$\1", "me@")]`, "a, b, c, d, $me"},
		{`[casing("leadAdded"), to_case("leadAdded", "Title Case"), singular("statuses")]`, "camelCase, Lead Added, status"},
		{`[similarity("user_type", "UserType"), sum([1, 2]), json.encode(as_list("x"))] + overlap([1, 2, 2], [2, ` +
			`3])`, `1.0, 3, ["x"], 2`},
	} {
		outcome := mustRun(t, runner, jobFor(batch, `return [{"got": `+c.expression+`}]`, 0))
		if len(outcome.Results) != 1 || outcome.Results[0].Failure != "" || outcome.Results[0].Findings[0]["got"] != c.want {
			t.Errorf("%s: got %+v, want %s", c.expression, outcome, c.want)
		}
	}
}

func TestScriptsMayReuseBuiltInNames(t *testing.T) {
	job := jobFor(batchOf(t, "a: {}"), `return [{"got": [words("x"), len, count, own(1), singular("cars")]}]`, 0)
	job.Source = "count = len([1, 2])\nlen = 7\n" + job.Source +
		"def words(name): return name * 2\ndef own(type): return type\n"
	if outcome := mustRun(t, newRunner(t), job); outcome.Results[0].Findings[0]["got"] != "xx, 7, 2, 1, car" {
		t.Errorf("got %+v", outcome)
	}
}

func TestFailuresSayWhereAndSpareOtherAssets(t *testing.T) {
	runner := newRunner(t)
	batch := batchOf(t, "a: {values: [x]}\nb: {values: [y]}")
	for body, want := range map[string]string{
		`change.after["nope"]`:             "key \"nope\" not in dict\nTraceback (most recent call last):\n  rule.star:2:",
		`change.after["values"].append(1)`: "frozen",
		`ctx.assets("thing")["b"].clear()`: "frozen",
		`ctx.params.clear()`:               "frozen",
		`ctx.reference["peeple"]`:          `did you mean "people"`,
		`ctx.assets("things")`:             `did you mean "thing"`,
		`re.search("(?=x)", "")`:           "RE2",
		`"text"`:                           "must return a list",
		`["text"]`:                         "must be a dict",
		`[{}] * 10001`:                     "the limit is 10,000",
	} {
		outcome := mustRun(t, runner, jobFor(batch, `return (`+body+`) if change.name == "a" else [{}]`, 0, 1))
		if len(outcome.Results) != 2 || !strings.Contains(outcome.Results[0].Failure, want) ||
			len(outcome.Results[1].Findings) != 1 {
			t.Errorf("%s: got %+v, want a failure with %q", body, outcome, want)
		}
	}
}

func TestDeepValuesCompare(t *testing.T) {
	deep := strings.Repeat("[", asset.MaxDepth-1) + strings.Repeat("]", asset.MaxDepth-1)
	job := jobFor(
		batchOf(t, "a: "+deep+"\nb: "+deep), `return [{}] if change.after == ctx.assets("thing")["b"] else []`, 0,
	)
	if outcome := mustRun(t, newRunner(t), job); len(outcome.Results) != 1 || outcome.Results[0].Failure != "" {
		t.Errorf("got %+v", outcome)
	}
}

// The first queries of a runner are answered from filtered assets, and the later ones from all.
func TestFilteredAndWholeIndexesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	value := func() string { return fmt.Sprint("v", random.IntN(12)) }
	for range 10 {
		batch := &Batch{}
		for range 30 {
			batch.Changes = append(batch.Changes, change.New("thing", nil, &asset.Asset{
				Name: fmt.Sprint("t", random.IntN(20)), Scope: []string{"", "web", "app"}[random.IntN(3)],
				Definition: asset.Of(map[string]any{"values": []string{value(), value(), value()}, "note": value()}),
			}))
		}
		var queries string
		for range maxFilters / 2 {
			queries += fmt.Sprintf(`ctx.using("thing", "values", %q), `, value()) +
				fmt.Sprintf(`ctx.overlapping("thing", "values", [%q, %q, %q], min_shared = %d), `,
					value(), value(), value(), 1+random.IntN(3))
		}
		body := fmt.Sprintf(`return [{"found": str([%s])}]`, queries)
		useUpFilters := fmt.Sprintf(`[ctx.using("thing", "note", i) for i in range(%d)]; `, maxFilters+1)
		filtered := mustRun(t, newRunner(t), jobFor(batch, body, 0, 1, 2, 3))
		whole := mustRun(t, newRunner(t), jobFor(batch, useUpFilters+body, 0, 1, 2, 3))
		if len(whole.Results[0].Findings) != 1 || !reflect.DeepEqual(filtered, whole) {
			t.Fatalf("%s:\n got %+v\nwant %+v", body, filtered, whole)
		}
	}
}

func TestCheckSyntax(t *testing.T) {
	for source, want := range map[string]string{
		"def check(change, ctx):\n    return open('x')":          "rule.star:2:12: undefined: open",
		"load('x', 'y')\ndef check(change, ctx):\n    return []": "cannot load",
		"def inspect(change, ctx):\n    return []":               "must define check",
	} {
		if err := CheckSyntax("rule.star", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestLimitsStopOneRuleAndNotTheNext(t *testing.T) {
	runner := newRunner(t)
	batch := batchOf(t, "a: {}\nb: {}")
	for _, c := range []struct {
		body, want string
		tighten    func(*Limits)
	}{
		{"while True: pass", "limit of 10,000 steps", func(l *Limits) { l.Steps = 10_000 }},
		{"return check(change, ctx)", "limit of 10,000 steps", func(l *Limits) { l.Steps = 10_000 }},
		{"while True: pass", "time limit", func(l *Limits) { l.CallTime = 50 * time.Millisecond }},
		{"return max(range(1 << 60))", "time limit", func(l *Limits) { l.CallTime = 50 * time.Millisecond }},
		{
			"kept = []\n    while True: kept.append('x' * (1 << 20))",
			"32 MiB of memory",
			func(l *Limits) { l.Memory = 32 << 20 },
		},
		{`while True: big = list(range(1 << 24))`, "32 MiB of memory", func(l *Limits) { l.Memory = 32 << 20 }},
	} {
		c.tighten(&runner.Limits)
		outcome := mustRun(t, runner, jobFor(batch, c.body, 0, 1))
		if len(outcome.Skipped) == 0 || !strings.Contains(outcome.Stopped, c.want) {
			t.Errorf("%s: got %+v, want %s", c.body, outcome, c.want)
		}
		runner.Limits = DefaultLimits()
		if next := mustRun(t, runner, jobFor(batch, "return [{}]", 0, 1)); len(next.Results) != 2 || next.Stopped != "" {
			t.Errorf("after %s: got %+v", c.body, next)
		}
	}
}

func TestDefaultLimitsAllowAWalkOverALargeCatalog(t *testing.T) {
	definition := asset.Of(
		map[string]any{"type": "enum", "values": []string{"a", "b", "c"}, "description": "One of many."},
	)
	batch := &Batch{}
	for i := range 200_000 {
		batch.Changes = append(
			batch.Changes, change.New("thing", nil, &asset.Asset{Name: fmt.Sprint("thing_", i), Definition: definition}),
		)
	}
	runner := newRunner(t)
	// Only steps and memory are under test; a busy machine may be slow.
	runner.Limits.CallTime = time.Minute
	outcome := mustRun(
		t,
		runner,
		jobFor(batch, `return [{"n": len([v for _, d in ctx.assets("thing").items() for v in d["values"] if v != "a"])}]`, 0),
	)
	if len(outcome.Results) != 1 || outcome.Results[0].Failure != "" || outcome.Results[0].Findings[0]["n"] != "400000" {
		t.Errorf("got %+v", outcome)
	}
}

func TestTrimmedDataIsSentAgain(t *testing.T) {
	runner := newRunner(t)
	batch := batchOf(t, "a: {}")
	for range 2 {
		outcome := mustRun(t, runner, jobFor(batch, `return [{} for _ in ctx.assets("thing")]`, 0))
		if len(outcome.Results) != 1 {
			t.Fatalf("got %+v", outcome)
		}
		runner.Trim()
		runner.Trim()
	}
}

func TestCancellingStopsAScript(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := newRunner(t).Run(ctx, jobFor(batchOf(t, "a: {}"), "return max(range(1 << 60))", 0))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestGuideNamesEveryHelper(t *testing.T) {
	for _, name := range append(
		append(helpers().Keys(), (*scriptContext)(nil).AttrNames()...), (*changeValue)(nil).AttrNames()...,
	) {
		if !strings.Contains(Guide, "`"+name) {
			t.Errorf("guide.md lacks %s", name)
		}
	}
}
