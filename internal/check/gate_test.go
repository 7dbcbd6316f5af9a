package check_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
)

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
	stale[".recount/compiled/mine.star"] = "# recount: compiled from prose 0000000000000000\n" +
		stale[".recount/compiled/mine.star"]
	for _, c := range []struct {
		name         string
		base, change files
		opts         check.Options
		want         string
	}{
		{name: "old debt elsewhere is not shown", change: files{"events/b.yaml": good}, want: "pass"},
		{name: "a new finding blocks", change: files{"events/b.yaml": bad}, want: fails},
		{
			name:   "below the threshold",
			change: files{"events/b.yaml": bad},
			opts:   check.Options{FailOn: "CRITICAL"},
			want:   "pass; new owner New events/b.yaml:2",
		},
		{
			name:   "never",
			change: files{"events/b.yaml": bad},
			opts:   check.Options{FailOn: check.Never},
			want:   "pass; new owner New events/b.yaml:2",
		},
		{
			name:   "a rule that only reports",
			base:   scriptRule("severity: CRITICAL, gate: false", "return [{}]"),
			change: files{"events/b.yaml": good},
			want:   "pass; new mine New events/b.yaml:1",
		},
		{
			name:   "old debt in an edited asset",
			change: files{"events/a.yaml": old + "  owners: [ann, gone]\n" + kept},
			want:   "pass; existing owner Old events/a.yaml:3",
		},
		{
			name:   "new debt beside old",
			change: files{"events/a.yaml": old + "  owners: [gone, nobody]\n" + kept},
			want:   "fail; new owner Old events/a.yaml:3; existing owner Old events/a.yaml:3",
		},
		{
			name:   "old debt through a rename and a move",
			change: files{"events/a.yaml": kept, "events/b.yaml": "Re" + old + "  owners: [gone]\n"},
			want:   "pass; existing owner ReOld events/b.yaml:3",
		},
		{
			name:   "one bad name for another",
			base:   scriptRule("severity: IMPORTANT, field: name", "return [{}]"),
			change: files{"events/a.yaml": old + "  owners: [gone]\nUn" + kept},
			want:   "fail; new mine UnKept events/a.yaml:4",
		},
		{
			name:   "an audit",
			change: files{"README": "x"},
			opts:   check.Options{All: true},
			want:   "fail; new owner Old events/a.yaml:3",
		},
		{
			name:   "a watched list breaks an untouched asset",
			change: files{"people.txt": "ann\n"},
			want:   "fail; new owner Kept events/a.yaml:5",
		},
		{
			name:   "a watched list breaks a moved asset",
			change: files{"people.txt": "ann\n", "events/a.yaml": old + "  owners: [gone]\n", "events/b.yaml": kept},
			want:   "fail; new owner Kept events/b.yaml:2",
		},
		{name: "a watched list grows", change: files{"people.txt": "ann\nbo\ncy\n"}, want: "pass"},
		{
			name: "a watched type breaks an untouched asset",
			base: scriptRule(
				"severity: IMPORTANT, watch: [event]", `return [{}] if "Kept" not in ctx.assets("event") else []`,
			),
			change: files{"events/a.yaml": old + "  owners: [gone]\n"},
			want:   "fail; new mine Old events/a.yaml:1",
		},
		{
			name:   "a rule about the change itself is never old",
			base:   scriptRule("severity: IMPORTANT, on: [modified]", "return [{}]"),
			change: files{"events/a.yaml": old + "  owners: [gone]\nKept: {owners: [ann]}"},
			want:   "fail; new mine Kept events/a.yaml:4",
		},

		{
			name: "a change cannot drop its rule",
			change: files{
				".recount/rules.yaml": "checks: [{use: taxonomy/name_conflict, asset_type: event}]", "events/b.yaml": bad,
			},
			want: fails,
		},
		{
			name: "nor hide its file",
			change: files{
				".recount/config.yaml": strings.Replace(projectConfig, "events/**", "events/a.yaml", 1), "events/b.yaml": bad,
			},
			want: fails,
		},
		{
			name:   "nor replace the script",
			change: files{".recount/compiled/owner.star": "def check(change, ctx):\n    return []", "events/b.yaml": bad},
			want:   fails,
		},
		{
			name:   "nor break the rules for everyone after it",
			change: files{".recount/rules.yaml": "checks:\n  - use: nothing"},
			want:   "fail; new invalid-rules .recount/rules.yaml .recount/rules.yaml:2",
		},
		{
			name:   "nor empty them by accident",
			change: files{".recount/rules.yaml": "\n"},
			want:   "fail; new invalid-rules .recount/rules.yaml .recount/rules.yaml:1",
		},
		{
			name:   "the first rules come from the change",
			base:   files{".recount/rules.yaml": ""},
			change: files{".recount/rules.yaml": ownerRule, "events/b.yaml": bad},
			want:   fails,
		},
		{
			name:   "a stale reference changes nothing",
			base:   files{".recount/reference.json": `{"employee_directory": ["nobody"]}`},
			change: files{"events/b.yaml": bad},
			want:   fails,
		},

		{
			name:   "a waiver",
			base:   files{waivers: waiverFor("owner", "New", ", expires: 2026-03-01")},
			change: files{"events/b.yaml": bad},
			opts:   check.Options{Today: "2026-03-01"},
			want:   "pass; waived owner New events/b.yaml:2",
		},
		{
			name:   "an expired waiver",
			base:   files{waivers: waiverFor("owner", "New", ", expires: 2026-03-01")},
			change: files{"events/b.yaml": bad},
			opts:   check.Options{Today: "2026-03-02"},
			want:   fails + "; expired waiver New",
		},
		{
			name:   "a waiver that arrives with the change",
			change: files{waivers: waiverFor("owner", "New", ""), "events/b.yaml": bad},
			want:   fails + "; new waiver New",
		},
		{
			name:   "which may be allowed",
			change: files{waivers: waiverFor("owner", "New", ""), "events/b.yaml": bad},
			opts:   check.Options{AllowNewWaivers: true},
			want:   "pass; waived owner New events/b.yaml:2; new waiver New",
		},
		{
			name:   "but not for a CRITICAL",
			base:   scriptRule("severity: CRITICAL", "return [{}]"),
			change: files{waivers: waiverFor("mine", "New", ""), "events/b.yaml": good},
			opts:   check.Options{AllowNewWaivers: true},
			want:   "fail; new mine New events/b.yaml:1; new waiver New",
		},
		{
			name:   "a waiver in use on an untouched asset",
			base:   files{waivers: waiverFor("owner", "Old", "")},
			change: files{"README": "x"},
			want:   "pass",
		},
		{
			name:   "an unused one",
			base:   files{waivers: waiverFor("owner", "Kept", "")},
			change: files{"README": "x"},
			want:   "pass; unused waiver Kept",
		},
		{
			name:   "one for no rule",
			base:   files{waivers: waiverFor("onwer", "Old", "")},
			change: files{"README": "x"},
			want:   "pass; unused waiver Old",
		},
		{
			name:   "an asset's own waiver",
			base:   files{"events/b.yaml": good + "  no_lint: [owner]"},
			change: files{"events/b.yaml": bad + "  no_lint: [owner]"},
			want:   "pass; waived owner New events/b.yaml:2",
		},
		{
			name:   "an asset's own new waiver",
			change: files{"events/b.yaml": bad + "  no_lint: [owner]"},
			want:   fails + "; new waiver New",
		},

		{
			name:   "a script fails",
			base:   scriptRule("severity: MINOR", "return 1 // 0"),
			change: files{"events/b.yaml": good},
			want:   "incomplete; skipped mine New",
		},
		{
			name:   "and the gate fails anyway",
			base:   scriptRule("severity: MINOR", "return ("),
			change: files{"events/b.yaml": bad},
			want:   fails + "; skipped mine New",
		},
		{name: "a stale script", base: stale, change: files{"events/b.yaml": good}, want: "incomplete; skipped mine New"},
		{
			name:   "a file stops parsing",
			change: files{"events/a.yaml": old + "  owners: [gone\n"},
			want:   "fail; new parse-error events/a.yaml events/a.yaml:3",
		},
		{name: "a list is removed", change: files{"people.txt": ""}, want: "fail; new parse-error people.txt people.txt:1"},
		{
			name:   "a list stops parsing",
			change: files{"people.txt": "a\x00\x00\x00\x01\x02b", "events/b.yaml": good},
			want:   "fail; new parse-error people.txt people.txt:1; skipped owner New",
		},
		{
			name:   "a list is fixed",
			base:   files{"people.txt": "a\x00\x00\x00\x01\x02b"},
			change: files{"people.txt": "ann\nbo\n"},
			want:   "pass",
		},
		{
			name:   "a file was broken already",
			base:   files{"events/c.yaml": "["},
			change: files{"events/b.yaml": good},
			want:   "pass; existing parse-error events/c.yaml events/c.yaml:1",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, c.base)
			p.commit(c.change)
			if report := p.check(lastCommit, c.opts); outline(report) != c.want {
				t.Errorf("got  %s\nwant %s\n%s", outline(report), c.want, format.Text(report, false))
			}
		})
	}
}
