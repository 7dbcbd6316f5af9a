package backtest

import (
	"fmt"
	"maps"
	"testing"

	"example.com/recount/internal/check/project"
	"example.com/recount/internal/git/gittest"
)

func TestEachFindingIsTrackedToItsOutcome(t *testing.T) {
	repo := gittest.New(t).Write("people.txt", "a\n").
		Write("events/a.yaml", "Enum: {values: [x, y]}\nGone: {note: one}\nBack: {note: two}\n")
	repo.Commit("Start")
	repo.Write("events/a.yaml", "Enum: {values: [x]}\n").Write("events/b.yaml", `
Fixed: {owner: b}
Hired: {owner: c}
Dropped: {owner: d}
Swapped: {owner: e}
Old Name: {owner: f, description: A text long enough to show a rename.}
`).Commit("Break rules")
	renamed := "\nSwapped: {owner: g}\nHired: {owner: c}\n" +
		"New Name: {owner: %s, description: A text long enough to show a rename.}\n"
	repo.Write("events/a.yaml", "Enum: {values: [x], note: still narrow}\nBack: {note: two}\n").
		Remove("events/b.yaml")
	third := repo.Write("events/c.yaml", "Fixed: {owner: a}"+fmt.Sprintf(renamed, "f")).Commit("Fix some")
	fourth := repo.Write("events/c.yaml", "Fixed: {owner: a}"+fmt.Sprintf(renamed, "a")).
		Write("people.txt", "a\nc\n").Commit("Fix more")
	repo.Write("README.md", "x").Commit("Write docs")
	withRules(repo, `checks:
  - {id: owner, handler: deterministic, asset_type: event, severity: IMPORTANT, finding: "{name}: {owner}"}
  - {id: narrowed, handler: deterministic, asset_type: event, severity: MINOR, on: [modified],
     finding: "{name} narrowed"}
  - {id: removed, handler: deterministic, asset_type: event, severity: MINOR, on: [removed],
     finding: "{name} removed"}
`)
	for id, test := range map[string]string{
		"owner":    `change.after.get("owner", "a") not in ctx.reference["people"]`,
		"removed":  `"note" in change.before`,
		"narrowed": `len(change.after.get("values", [])) < len(change.before.get("values", []))`,
	} {
		repo.Write(".recount/compiled/"+id+".star", "def check(change, ctx):\n    return [{}] if "+test+" else []\n")
	}
	backtest, err := New(t.Context(), open(t, repo), Options{Last: 10})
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
		"Fixed: b":      "mended " + third,
		"Hired: c":      "mended ",
		"Dropped: d":    "removed " + third,
		"Old Name: f":   "mended " + fourth,
		"Swapped: e":    "open ",
		"Swapped: g":    "open ",
		"Enum narrowed": "open ",
		"Gone removed":  "open ",
		"Back removed":  "mended " + third,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if rep.FilesParsed != 6 || rep.Runs[0].Total.Blocked != 2 {
		t.Errorf("parsed %d of 6 file versions, and blocked %d of 2 commits",
			rep.FilesParsed, rep.Runs[0].Total.Blocked)
	}
}

func TestBacktestUsesTodaysListWhereHistoryHasNone(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("events/a.yaml", "A: {owner: b}\n").Commit("Add")
	fix := repo.Write("events/a.yaml", "A: {owner: a}\n").Commit("Fix")
	withRules(repo, `checks:
  - {id: owner, handler: deterministic, asset_type: event, severity: IMPORTANT, finding: "{name}", watch: [people]}`)
	repo.Write("people.txt", "a\n").Write(".recount/compiled/owner.star", `def check(change, ctx):
    return [] if change.after["owner"] in ctx.reference["people"] else [{}]
`)
	backtest, err := New(t.Context(), open(t, repo), Options{Last: 10})
	if err != nil {
		t.Fatal(err)
	}
	rep, err := backtest.Run(t.Context(), func() {})
	if err != nil {
		t.Fatal(err)
	}
	flagged := rep.Runs[0].Commits
	if !rep.Complete || len(flagged) != 1 || flagged[0].Findings[0].SettledIn != fix {
		t.Error(rep.Text())
	}
}

func TestWhatAComparisonFoundIsFixedOnlyWhenItIsUndone(t *testing.T) {
	proto := func(first, second, more string) string {
		return fmt.Sprintf("syntax = 'proto3';\nmessage Boat { int32 %s = 1; %s }\nmessage Dock { int32 %s = 1; }\n",
			first, more, second)
	}
	repo := gittest.New(t)
	repo.Write("a.proto", proto("size", "depth", "")).Commit("Start")
	repo.Write("a.proto", proto("length", "draught", "")).Commit("Rename two fields")
	repo.Write("a.proto", proto("length", "depth", "int32 crew = 2;")).Commit("Take one back")
	repo.Write(".recount/config.yaml", `assets:
  proto_message: {files: ["*.proto"], compare: protobuf, select: "$.messages[*]", name: "{name}"}
`).Write(".recount/rules.yaml", "checks: [{use: protobuf/proto_renamed, asset_type: proto_message}]")
	for _, isNewestFirst := range []bool{false, true} {
		backtest, err := New(t.Context(), open(t, repo), Options{Last: 10})
		if err != nil {
			t.Fatal(err)
		}
		var rep *Report
		if isNewestFirst {
			rep = backtest.RunNewestFirst(t.Context(), backtest.Recent(10), func() {})
		} else if rep, err = backtest.Run(t.Context(), func() {}); err != nil {
			t.Fatal(err)
		}
		got := map[string]Outcome{}
		for _, commit := range rep.Runs[0].Commits {
			for _, finding := range commit.Findings {
				if commit.Subject == "Rename two fields" {
					got[finding.Asset] = finding.Outcome
				}
			}
		}
		if want := (map[string]Outcome{"Boat": StillOpen, "Dock": Fixed}); !maps.Equal(got, want) {
			t.Errorf("newest first %v: got %v, want %v", isNewestFirst, got, want)
		}
	}
}

const eventConfig = `
assets:
  event: {files: ["events/*.yaml"], select: "$.*", name: "{@key}"}
reference:
  people: {file: people.txt}
`

func open(t *testing.T, repo *gittest.Repo) *project.Project {
	t.Helper()
	proj, err := project.Open(repo.Open())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(proj.Close)
	return proj
}

func withRules(repo *gittest.Repo, rules string) *gittest.Repo {
	return repo.Write(".recount/config.yaml", eventConfig).Write(".recount/rules.yaml", rules)
}
