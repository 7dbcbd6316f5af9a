package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

const projectConfig = `assets:
  event: {files: "events/**", select: "$.*", name: "{@key}", waive_field: no_lint}
reference:
  events: {assets: event}
  employee_directory: {file: people.txt, private: true}
  entities: {file: entities.txt}
`

const ownerRule = "checks:\n  - {use: taxonomy/owner_directory_check, id: owner, asset_type: event}\n"

// files maps paths to content; "" removes a file.
type files map[string]string

// project is a repository whose one event, Old, has an owner who has left.
type project struct {
	*gittest.Repo
	t *testing.T
}

func newProject(t *testing.T, more files) *project {
	p := &project{gittest.New(t), t}
	p.write(files{
		".recount/config.yaml": projectConfig, ".recount/rules.yaml": ownerRule, "people.txt": "ann\nbo\n", "entities.txt": "Lead\n",
		"events/a.yaml": "Old:\n  note: Has been here for a long time.\n  owners: [gone]\nKept:\n  owners: [bo]\n",
	})
	p.commit(more)
	return p
}

func (p *project) write(edits files) {
	for path, content := range edits {
		if content == "" {
			p.Remove(path)
		} else {
			p.Write(path, content)
		}
	}
}

func (p *project) commit(edits files) {
	p.write(edits)
	p.Commit("Edit")
}

func (p *project) tryCheck(spec git.RangeSpec, opts check.Options) (*check.Report, error) {
	repo := p.Open()
	span, err := repo.Range(spec)
	if err != nil {
		return nil, err
	}
	rules, err := check.LoadRules(p.t.Context(), repo, span, "")
	if err != nil {
		return nil, err
	}
	checker := check.New(repo, rules.Catalog)
	defer checker.Close()
	return checker.Run(p.t.Context(), span, rules.Apply(opts))
}

func (p *project) check(spec git.RangeSpec, opts check.Options) *check.Report {
	p.t.Helper()
	report, err := p.tryCheck(spec, opts)
	if err != nil {
		p.t.Fatal(err)
	}
	return report
}

var lastCommit = git.RangeSpec{Commit: "HEAD"}

// outline is a report in a line: the gate, findings, skipped rules and waivers.
func outline(report *check.Report) string {
	parts := []string{string(report.Gate)}
	for _, f := range report.Findings {
		parts = append(parts, fmt.Sprintf("%s %s %s %s:%d", f.Status, f.Rule, f.Asset, f.Path, f.Line))
	}
	for _, skipped := range report.NotEvaluated {
		parts = append(parts, strings.TrimSpace("skipped "+skipped.Rule+" "+skipped.Asset))
	}
	for _, note := range report.Waivers {
		parts = append(parts, fmt.Sprintf("%s waiver %s", note.State, note.Asset))
	}
	return strings.Join(parts, "; ")
}

func scriptRule(keys, body string) files {
	return files{
		".recount/rules.yaml":         ownerRule + "  - {id: mine, handler: deterministic, asset_type: event, finding: '{name} is wrong', " + keys + "}\n",
		".recount/compiled/mine.star": "def check(change, ctx):\n    " + body + "\n",
	}
}

func waiverFor(rule, asset, more string) string {
	return fmt.Sprintf("waivers:\n  - {rule: %s, asset_type: event, asset: %s, reason: Agreed%s}\n", rule, asset, more)
}

func TestGate(t *testing.T) {
	const (
		waivers = ".recount/waivers.yaml"
		bad     = "New:\n  owners: [nobody]\n"
		good    = "New:\n  owners: [ann]\n"
		old     = "Old:\n  note: Has been here for a long time.\n"
		kept    = "Kept:\n  owners: [bo]\n"
		fails   = "fail; new owner New events/b.yaml:2"
	)
	stale := scriptRule("severity: MINOR", "return []")
	stale[".recount/compiled/mine.star"] = "# recount: compiled from prose 0000000000000000\n" + stale[".recount/compiled/mine.star"]
	for _, c := range []struct {
		name         string
		base, change files
		opts         check.Options
		want         string
	}{
		{name: "old debt elsewhere is not shown", change: files{"events/b.yaml": good}, want: "pass"},
		{name: "a new finding blocks", change: files{"events/b.yaml": bad}, want: fails},
		{name: "below the threshold", change: files{"events/b.yaml": bad}, opts: check.Options{FailOn: "CRITICAL"}, want: "pass; new owner New events/b.yaml:2"},
		{name: "never", change: files{"events/b.yaml": bad}, opts: check.Options{FailOn: check.Never}, want: "pass; new owner New events/b.yaml:2"},
		{name: "a rule that only reports", base: scriptRule("severity: CRITICAL, gate: false", "return [{}]"), change: files{"events/b.yaml": good}, want: "pass; new mine New events/b.yaml:1"},
		{name: "old debt in an edited asset", change: files{"events/a.yaml": old + "  owners: [ann, gone]\n" + kept}, want: "pass; existing owner Old events/a.yaml:3"},
		{name: "new debt beside old", change: files{"events/a.yaml": old + "  owners: [gone, nobody]\n" + kept}, want: "fail; new owner Old events/a.yaml:3; existing owner Old events/a.yaml:3"},
		{name: "old debt through a rename and a move", change: files{"events/a.yaml": kept, "events/b.yaml": "Re" + old + "  owners: [gone]\n"}, want: "pass; existing owner ReOld events/b.yaml:3"},
		{name: "one bad name for another", base: scriptRule("severity: IMPORTANT, field: name", "return [{}]"),
			change: files{"events/a.yaml": old + "  owners: [gone]\nUn" + kept}, want: "fail; new mine UnKept events/a.yaml:4"},
		{name: "an audit", change: files{"README": "x"}, opts: check.Options{All: true}, want: "fail; new owner Old events/a.yaml:3"},
		{name: "a watched list breaks an untouched asset", change: files{"people.txt": "ann\n"}, want: "fail; new owner Kept events/a.yaml:5"},
		{name: "a watched list breaks a moved asset", change: files{"people.txt": "ann\n", "events/a.yaml": old + "  owners: [gone]\n", "events/b.yaml": kept}, want: "fail; new owner Kept events/b.yaml:2"},
		{name: "a watched list grows", change: files{"people.txt": "ann\nbo\ncy\n"}, want: "pass"},
		{name: "a watched type breaks an untouched asset",
			base:   scriptRule("severity: IMPORTANT, watch: [event]", `return [{}] if "Kept" not in ctx.assets("event") else []`),
			change: files{"events/a.yaml": old + "  owners: [gone]\n"}, want: "fail; new mine Old events/a.yaml:1"},
		{name: "a rule about the change itself is never old", base: scriptRule("severity: IMPORTANT, on: [modified]", "return [{}]"),
			change: files{"events/a.yaml": old + "  owners: [gone]\nKept: {owners: [ann]}"}, want: "fail; new mine Kept events/a.yaml:4"},

		{name: "a change cannot drop its rule", change: files{".recount/rules.yaml": "checks: [{use: taxonomy/name_conflict, asset_type: event}]", "events/b.yaml": bad}, want: fails},
		{name: "nor hide its file", change: files{".recount/config.yaml": strings.Replace(projectConfig, "events/**", "events/a.yaml", 1), "events/b.yaml": bad}, want: fails},
		{name: "nor replace the script", change: files{".recount/compiled/owner.star": "def check(change, ctx):\n    return []", "events/b.yaml": bad}, want: fails},
		{name: "nor break the rules for everyone after it", change: files{".recount/rules.yaml": "checks:\n  - use: nothing"}, want: "fail; new invalid-rules .recount/rules.yaml .recount/rules.yaml:2"},
		{name: "nor empty them by accident", change: files{".recount/rules.yaml": "\n"}, want: "fail; new invalid-rules .recount/rules.yaml .recount/rules.yaml:1"},
		{name: "the first rules come from the change", base: files{".recount/rules.yaml": ""}, change: files{".recount/rules.yaml": ownerRule, "events/b.yaml": bad}, want: fails},
		{name: "a stale reference changes nothing", base: files{".recount/reference.json": `{"employee_directory": ["nobody"]}`}, change: files{"events/b.yaml": bad}, want: fails},

		{name: "a waiver", base: files{waivers: waiverFor("owner", "New", ", expires: 2026-03-01")}, change: files{"events/b.yaml": bad}, opts: check.Options{Today: "2026-03-01"}, want: "pass; waived owner New events/b.yaml:2"},
		{name: "an expired waiver", base: files{waivers: waiverFor("owner", "New", ", expires: 2026-03-01")}, change: files{"events/b.yaml": bad}, opts: check.Options{Today: "2026-03-02"}, want: fails + "; expired waiver New"},
		{name: "a waiver that arrives with the change", change: files{waivers: waiverFor("owner", "New", ""), "events/b.yaml": bad}, want: fails + "; new waiver New"},
		{name: "which may be allowed", change: files{waivers: waiverFor("owner", "New", ""), "events/b.yaml": bad}, opts: check.Options{AllowNewWaivers: true}, want: "pass; waived owner New events/b.yaml:2; new waiver New"},
		{name: "but not for a CRITICAL", base: scriptRule("severity: CRITICAL", "return [{}]"), change: files{waivers: waiverFor("mine", "New", ""), "events/b.yaml": good},
			opts: check.Options{AllowNewWaivers: true}, want: "fail; new mine New events/b.yaml:1; new waiver New"},
		{name: "a waiver in use on an untouched asset", base: files{waivers: waiverFor("owner", "Old", "")}, change: files{"README": "x"}, want: "pass"},
		{name: "an unused one", base: files{waivers: waiverFor("owner", "Kept", "")}, change: files{"README": "x"}, want: "pass; unused waiver Kept"},
		{name: "one for no rule", base: files{waivers: waiverFor("onwer", "Old", "")}, change: files{"README": "x"}, want: "pass; unused waiver Old"},
		{name: "an asset's own waiver", base: files{"events/b.yaml": good + "  no_lint: [owner]"}, change: files{"events/b.yaml": bad + "  no_lint: [owner]"}, want: "pass; waived owner New events/b.yaml:2"},
		{name: "an asset's own new waiver", change: files{"events/b.yaml": bad + "  no_lint: [owner]"}, want: fails + "; new waiver New"},

		{name: "a script fails", base: scriptRule("severity: MINOR", "return 1 // 0"), change: files{"events/b.yaml": good}, want: "incomplete; skipped mine New"},
		{name: "and the gate fails anyway", base: scriptRule("severity: MINOR", "return ("), change: files{"events/b.yaml": bad}, want: fails + "; skipped mine New"},
		{name: "a stale script", base: stale, change: files{"events/b.yaml": good}, want: "incomplete; skipped mine New"},
		{name: "a file stops parsing", change: files{"events/a.yaml": old + "  owners: [gone\n"}, want: "fail; new parse-error events/a.yaml events/a.yaml:3"},
		{name: "a list is removed", change: files{"people.txt": ""}, want: "fail; new parse-error people.txt people.txt:1"},
		{name: "a list stops parsing", change: files{"people.txt": "a\x00\x00\x00\x01\x02b", "events/b.yaml": good}, want: "fail; new parse-error people.txt people.txt:1; skipped owner New"},
		{name: "a list is mended", base: files{"people.txt": "a\x00\x00\x00\x01\x02b"}, change: files{"people.txt": "ann\nbo\n"}, want: "pass"},
		{name: "a file was broken already", base: files{"events/c.yaml": "["}, change: files{"events/b.yaml": good}, want: "pass; existing parse-error events/c.yaml events/c.yaml:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, c.base)
			p.commit(c.change)
			if report := p.check(lastCommit, c.opts); outline(report) != c.want {
				t.Errorf("got  %s\nwant %s\n%s", outline(report), c.want, check.Text(report, false))
			}
		})
	}
}

func TestARepairPassesDespiteOldDebt(t *testing.T) {
	p := newProject(t, nil)
	p.commit(files{"events/a.yaml": "Old: ["})
	p.Git("revert", "--no-edit", "HEAD")
	if got := outline(p.check(lastCommit, check.Options{})); got != "pass" {
		t.Errorf("got %s", got)
	}
}

func TestRulesComeFromTheTipNotTheMergeBase(t *testing.T) {
	p := newProject(t, files{".recount/rules.yaml": "checks: []"})
	p.Git("checkout", "-qb", "feature")
	p.commit(files{"events/b.yaml": "New: {owners: [nobody]}"})
	p.Git("checkout", "-q", "main")
	p.commit(files{".recount/rules.yaml": ownerRule})
	p.Git("checkout", "-q", "feature")
	report := p.check(git.RangeSpec{Range: "main"}, check.Options{})
	if tip := strings.TrimSpace(p.Git("rev-parse", "main")); report.Gate != check.Fail || report.RulesFrom != tip || len(report.RuleEdits) > 0 {
		t.Errorf("got %s from %s, edits %v", outline(report), report.RulesFrom, report.RuleEdits)
	}
}

func TestABranchFromBeforeItsCatalogMovedIsChecked(t *testing.T) {
	const kept = "Kept: {owners: [ann]}"
	p := newProject(t, files{"events/a.yaml": kept})
	p.Git("checkout", "-qb", "feature")
	p.commit(files{"events/a.yaml": "Kept: {owners: [nobody]}", "events/b.yaml": "New: {owners: [cy, dee]}", "people.txt": "ann\ncy\n"})
	p.Git("checkout", "-q", "main")
	p.Git("mv", "events", "plan")
	p.Git("mv", "people.txt", "staff.txt")
	p.commit(files{configPath: strings.NewReplacer("events/", "plan/", "people.txt", "staff.txt").Replace(projectConfig)})
	p.Git("checkout", "-q", "feature")
	want := "fail; new owner Kept events/a.yaml:1; new owner New events/b.yaml:1"
	if got := outline(p.check(git.RangeSpec{Range: "main"}, check.Options{})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFingerprintsHoldNoPlace(t *testing.T) {
	p := newProject(t, nil)
	var seen [][]string
	for _, edits := range []files{{"events/b.yaml": "New: {owners: [x, x]}"}, {"events/b.yaml": "", "events/c.yaml": "\n\nNew:\n  owners: [ann, x, x]"}} {
		p.write(edits)
		var fingerprints []string
		for _, f := range p.check(git.RangeSpec{}, check.Options{}).Findings {
			fingerprints = append(fingerprints, f.Fingerprint)
		}
		seen = append(seen, fingerprints)
	}
	if len(seen[0]) != 2 || seen[0][0] == seen[0][1] || !slices.Equal(seen[0], seen[1]) {
		t.Errorf("got %v", seen)
	}
}

func TestCodeRules(t *testing.T) {
	p := newProject(t, files{
		".recount/rules.yaml": "checks: [{use: code/public_symbol_removed}, {use: code/new_dependency}, {use: code/function_complexity, params: {limit: 1}}]",
		"api.py":              "def connect(host):\n    return open(host)\n\ndef retry(n):\n    return n or 1\n", "requirements.txt": "flask==3.0\n",
	})
	p.commit(files{"api.py": "def retry(n):\n    return n or 2\n\ndef pick(a, b):\n    if a:\n        print(a)\n    return b\n", "requirements.txt": "flask==3.1\nrequests\n"})
	const want = "fail; new public_symbol_removed api.py::connect api.py:1; new function_complexity api.py::pick api.py:4; new new_dependency requirements.txt::requests requirements.txt:2"
	if got := outline(p.check(lastCommit, check.Options{})); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
