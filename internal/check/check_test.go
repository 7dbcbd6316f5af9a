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
		".recount/config.yaml": projectConfig,
		".recount/rules.yaml":  ownerRule,
		"people.txt":           "ann\nbo\n",
		"entities.txt":         "Lead\n",
		"events/a.yaml":        "Old:\n  note: Has been here for a long time.\n  owners: [gone]\nKept:\n  owners: [bo]\n",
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
	return check.RunRange(p.t.Context(), p.Open(), spec, "", opts)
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
		".recount/rules.yaml": ownerRule + "  - {id: mine, handler: deterministic, asset_type: event, " +
			"finding: '{name} is wrong', " + keys + "}\n",
		".recount/compiled/mine.star": "def check(change, ctx):\n    " + body + "\n",
	}
}

func waiverFor(rule, asset, more string) string {
	return fmt.Sprintf("waivers:\n  - {rule: %s, asset_type: event, asset: %s, reason: Agreed%s}\n", rule, asset, more)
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
	tip := strings.TrimSpace(p.Git("rev-parse", "main"))
	if report.Gate != check.Fail || report.RulesFrom != tip || len(report.RuleEdits) > 0 {
		t.Errorf("got %s from %s, edits %v", outline(report), report.RulesFrom, report.RuleEdits)
	}
}

func TestABranchFromBeforeItsCatalogMovedIsChecked(t *testing.T) {
	const kept = "Kept: {owners: [ann]}"
	p := newProject(t, files{"events/a.yaml": kept})
	p.Git("checkout", "-qb", "feature")
	p.commit(
		files{
			"events/a.yaml": "Kept: {owners: [nobody]}", "events/b.yaml": "New: {owners: [cy, dee]}", "people.txt": "ann\ncy\n",
		},
	)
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
	for _, edits := range []files{
		{"events/b.yaml": "New: {owners: [x, x]}"}, {"events/b.yaml": "", "events/c.yaml": "\n\nNew:\n  owners: [ann, x, x]"},
	} {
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
