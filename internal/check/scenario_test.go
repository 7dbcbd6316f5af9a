package check_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/git"
)

// scenario is commits on top of newProject's, of which the last is checked.
type scenario struct {
	name    string
	commits []files
	want    string
}

func runScenarios(t *testing.T, setup files, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, setup)
			for _, edits := range s.commits {
				p.commit(edits)
			}
			if report := p.check(lastCommit, check.Options{}); outline(report) != s.want {
				t.Errorf("got  %s\nwant %s\n%s", outline(report), s.want, format.Text(report, false))
			}
		})
	}
}

const (
	configPath = ".recount/config.yaml"
	rulesPath  = ".recount/rules.yaml"
	oldEvent   = "Old:\n  note: Has been here for a long time.\n  owners: [gone]\n"
	keptEvent  = "Kept:\n  owners: [bo]\n"
)

func TestRulesAboutAChange(t *testing.T) {
	edited := files{"events/a.yaml": oldEvent + "Kept:\n  owners: [ann]\n"}
	runScenarios(t, nil, []scenario{
		{
			"comparing before with after is never old",
			[]files{
				scriptRule(
					"severity: IMPORTANT", `return [{}] if lookup(change.before, "owners") != change.after["owners"] else []`,
				),
				edited,
			},
			"fail; new mine Kept events/a.yaml:4",
		},
		{
			"nor is asking what happened",
			[]files{scriptRule("severity: IMPORTANT", `return [{}] if change.change == "modified" else []`), edited},
			"fail; new mine Kept events/a.yaml:4",
		},
		{
			"a rename with an edit is a modification too",
			[]files{
				scriptRule("severity: IMPORTANT, on: [modified]", "return [{}]"),
				{"events/a.yaml": "Re" + strings.Replace(oldEvent, "gone", "ann", 1) + keptEvent},
			},
			"fail; new mine ReOld events/a.yaml:1",
		},
		{
			"a rename alone is none",
			[]files{
				scriptRule("severity: IMPORTANT, on: [modified]", "return [{}]"), {"events/a.yaml": "Re" + oldEvent + keptEvent},
			},
			"pass; existing owner ReOld events/a.yaml:3",
		},
		{
			"a move with an edit is a move too",
			[]files{
				scriptRule("severity: IMPORTANT, on: [moved]", "return [{}]"),
				{"events/a.yaml": oldEvent, "events/b.yaml": "Kept: {owners: [ann]}"},
			},
			"fail; new mine Kept events/b.yaml:1",
		},
	})
}

func TestInheritanceIsFollowedAtTheBase(t *testing.T) {
	const child = "child: {reference_attribute_id: parent}\n"
	runScenarios(t, files{
		rulesPath: "checks: [{use: taxonomy/enum_narrowed, asset_type: event}, " +
			"{use: taxonomy/type_changed, asset_type: event}, " +
			"{use: taxonomy/enum_overlap, asset_type: event}]",
		"events/a.yaml": child + "parent: {type: enum, values: [a, b, c]}",
	}, []scenario{
		{
			"the parent goes, and the child is narrower",
			[]files{{"events/a.yaml": "child: {type: enum, values: [a]}"}},
			"fail; new enum_narrowed child events/a.yaml:1",
		},
		{
			"or of another type",
			[]files{{"events/a.yaml": "child: {type: text, values: [a, b, c]}"}},
			"fail; new type_changed child events/a.yaml:1",
		},
		{"the parent grows as the child leaves it", []files{{"events/a.yaml": "child: {type: enum, values: [a, b, c]}\n" +
			"parent: {type: enum, values: [a, b, c, " +
			"d], deprecated: true}"}}, "pass"},
		{
			"an old overlap stays old as an enum grows",
			[]files{
				{"events/b.yaml": "wide: {values: [k, l, m, n, o]}\nthin: {values: [k, l, m]}"},
				{"events/b.yaml": "wide: {values: [k, l, m, n, o]}\nthin: {values: [k, l, m, n]}"},
			},
			"pass; existing enum_overlap thin events/b.yaml:2",
		},
	})
}

func TestAChangeCannotBreakLaterChecks(t *testing.T) {
	const script = ".recount/compiled/mine.star"
	setup := scriptRule("severity: MINOR", "return []")
	runScenarios(t, setup, []scenario{
		{
			"a script that does not parse",
			[]files{{script: "def check(change, ctx):\n    return )\n"}},
			"fail; new invalid-rules " + script + " " + script + ":2",
		},
		{
			"a stale one",
			[]files{{script: "# recount: compiled from prose 00\n" + setup[script]}},
			"fail; new invalid-rules " + script + " " + script + ":1",
		},
		{
			"no rules beside a config",
			[]files{{rulesPath: ""}},
			"fail; new invalid-rules " + rulesPath + " " + rulesPath + ":1",
		},
		{"a script that was broken already", []files{{script: "("}, {configPath: projectConfig + "# Ours.\n"}}, "pass"},
	})
	p := newProject(t, setup)
	p.write(files{script: "("})
	if got := outline(p.check(workingTree, check.Options{})); got != "incomplete; skipped mine" {
		t.Errorf("checked by its own broken script, got %s", got)
	}
}

func TestNewWaiversClearNothing(t *testing.T) {
	p := newProject(t, nil)
	p.write(files{"events/b.yaml": "New: {owners: [nobody]}"})
	p.Git("add", "-A")
	p.write(files{".recount/waivers.yaml": waiverFor("owner", "New", "")})
	report := p.check(git.RangeSpec{Staged: true}, check.Options{})
	if outline(report) != "fail; new owner New events/b.yaml:1; new waiver New" ||
		!strings.Contains(format.Text(report, false), ".recount/waivers.yaml: its edits are not staged") {
		t.Errorf("--staged gave %s", format.Text(report, false))
	}
	p.commit(files{"events/a.yaml": keptEvent, "events/c.yaml": "Own: {owners: [nobody], no_lint: [owner]}"})
	for _, spec := range []git.RangeSpec{lastCommit, {Range: "HEAD~1"}, {Range: "HEAD~1..HEAD"}} {
		if report := p.check(spec, check.Options{All: true}); report.Blocking() != 2 {
			t.Errorf("--all with %v gave %s", spec, outline(report))
		}
	}
}
