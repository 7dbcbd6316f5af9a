package check_test

import (
	"regexp"
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

const (
	waiversFile = ".recount/waivers.yaml"
	typeRule    = "checks: [{use: taxonomy/type_changed, asset_type: event}]"
)

// step is a commit, and the gate on it. The gate is not checked if want is "".
type step struct {
	edits files
	want  check.Gate
}

func typed(kind string) files { return files{"events/b.yaml": "Size: {type: " + kind + "}"} }
func owned(by string) files   { return files{"events/b.yaml": "Size: {owners: [" + by + "]}"} }

func TestAWaiverCoversTheFindingThatItWasWrittenFor(t *testing.T) {
	waive := func(rule, reason string) files {
		return files{waiversFile: strings.Replace(waiverFor(rule, "Size", ""), "Agreed", reason, 1)}
	}
	entry := func(reason string) string {
		return "{rule: type_changed, asset_type: event, asset: Size, reason: " + reason + "}"
	}
	retype := waive("type_changed", "Metres become decimals")
	keepOwner := waive("owner", "Agreed")
	byType := step{edits: files{rulesPath: typeRule}}
	for name, steps := range map[string][]step{
		"one change": {
			byType, {edits: retype}, {edits: typed("int")}, {typed("float"), check.Pass},
			{edits: files{"events/b.yaml": "", "events/c.yaml": "Size: {type: float}"}},
			{files{"events/c.yaml": "Size: {type: boolean}"}, check.Fail},
		},
		"an edited reason renews nothing, and a second entry does": {
			byType, {edits: typed("int")}, {edits: retype}, {edits: typed("float")},
			{edits: waive("type_changed", "See ticket 12")}, {typed("boolean"), check.Fail},
			{edits: files{waiversFile: "waivers: [" + entry("See ticket 12") + ", " + entry("It holds free text") + "]"}},
			{typed("string"), check.Pass},
		},
		"written just after its change": {
			byType, {edits: typed("int")}, {edits: typed("float")}, {edits: files{"events/c.yaml": "Other: {}"}},
			{edits: retype}, {typed("boolean"), check.Fail},
		},
		"an asset's own, written just after its change": {
			byType, {edits: typed("int")}, {edits: typed("float")}, {edits: typed("float, no_lint: [type_changed]")},
			{typed("boolean, no_lint: [type_changed]"), check.Fail},
		},
		"old debt": {
			{edits: owned("gone")}, {edits: keepOwner}, {owned("gone, ann"), check.Pass}, {owned("gone, nobody"), check.Fail},
		},
		"debt to come": {
			{edits: keepOwner}, {owned("guest"), check.Pass}, {edits: owned("ann")}, {owned("guest"), check.Pass},
			{owned("nobody"), check.Fail},
		},
		"an owner who leaves": {
			{edits: owned("ann, bo")}, {edits: keepOwner}, {files{"people.txt": "bo\n"}, check.Pass},
			{owned("ann, bo, nobody"), check.Fail},
		},
		"an asset's own": {
			byType, {edits: typed("int, no_lint: [type_changed]")}, {typed("float, no_lint: [type_changed]"), check.Pass},
			{typed("boolean, no_lint: [type_changed]"), check.Fail},
		},
		"a built-in finding": {
			{edits: files{waiversFile: "waivers: [{rule: duplicate-key, asset_type: file, asset: events/b.yaml, reason: Old}]"}},
			{files{"events/b.yaml": "Size: {a: 1, a: 2}"}, check.Pass},
			{files{"events/b.yaml": "Size: {a: 1, a: 2, b: 1, b: 2}"}, check.Fail},
		},
		"a symbol": {
			{
				edits: files{
					rulesPath: "checks: [{use: code/function_complexity, severity: IMPORTANT, params: {limit: 1}}]",
					"a.py":    "def f(a):\n    return a or 1\n",
				},
			},
			{
				edits: files{
					waiversFile: "waivers: [{rule: function_complexity, asset_type: symbol, asset: 'a.py::f', reason: Old}]",
				},
			},
			{files{"a.py": "def f(a):\n    return a or a.b or a.c or 1\n"}, check.Fail},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, nil)
			for i, s := range steps {
				p.commit(s.edits)
				if s.want == "" {
					continue
				}
				if report := p.check(lastCommit, check.Options{}); report.Gate != s.want {
					t.Fatalf("step %d: want %s, got\n%s", i, s.want, format.Text(report, false))
				}
			}
		})
	}
}

func TestAUsedUpWaiverShowsWhatToWrite(t *testing.T) {
	stored := waiverFor("type_changed", "Size", "")
	p := newProject(t, files{rulesPath: typeRule, waiversFile: stored, "events/b.yaml": "Size: {type: int}"})
	p.commit(typed("float"))
	p.write(typed("boolean"))
	report := p.check(workingTree, check.Options{})
	if len(report.Waivers) != 1 || report.Waivers[0].State != check.WaiverUsedUp {
		t.Fatalf("got %s", outline(report))
	}
	p.write(typed("float"))
	p.commit(files{waiversFile: stored + "  - " + regexp.MustCompile(`\{.*\}`).FindString(report.Waivers[0].Message)})
	for kind, want := range map[string]check.Gate{"boolean": check.Pass, "string": check.Fail} {
		p.write(typed(kind))
		if report := p.check(workingTree, check.Options{}); report.Gate != want {
			t.Errorf("%s: got %s", kind, outline(report))
		}
	}
}

func TestAShallowCloneCannotTellIfAWaiverIsUsedUp(t *testing.T) {
	p := newProject(
		t,
		files{rulesPath: typeRule, waiversFile: waiverFor("type_changed", "Size", ""), "events/b.yaml": "Size: {type: int}"},
	)
	p.commit(typed("float"))
	p.commit(typed("boolean"))
	clone := &project{gittest.New(t), t}
	clone.Remove(".git").Git("clone", "-q", "--depth=2", "file://"+p.Dir, ".")
	if report := clone.check(git.RangeSpec{Commit: "HEAD"}, check.Options{}); report.Gate != check.Incomplete {
		t.Errorf("got %s", outline(report))
	}
}

func TestAWaiverOfAJudgementDoesNotCoverOtherWords(t *testing.T) {
	p := newJudgedProject(t, judgementRules, files{waiversFile: waiverFor("vague", "A", "")})
	for _, c := range []struct {
		note, quote string
		want        check.Gate
	}{{"Stuff.", "Stuff", check.Pass}, {"Stuff, mostly.", "Stuff", check.Pass}, {"Things.", "Things", check.Fail}} {
		p.commit(files{"events/b.yaml": "A: {note: '" + c.note + "'}"})
		model := answering(t, claim("A", "vague", c.quote, "")).Client(t, nil)
		if report := p.check(lastCommit, check.Options{Model: model}); report.Gate != c.want {
			t.Errorf("%s: got %s", c.note, outline(report))
		}
	}
}
