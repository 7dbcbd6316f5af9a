package check_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/check"
)

func TestAssetsCannotVanish(t *testing.T) {
	const (
		config = "assets:\n  event: {files: 'events/*.yaml', exclude: 'archive/**', select: '$.events[*]', " +
			"name: '{name}'}\nreference: {employee_directory: {file: people.txt}}\n"
		lead = "events:\n  - {name: Lead, owners: [gone]}\n"
		deal = "events:\n  - {name: Deal, owners: [bo]}\n"
	)
	typo := strings.Replace(lead, "events", "evnets", 1)
	moved := strings.NewReplacer("events/", "tracking/", "people.txt", "tracking/people.txt").Replace(config)
	table := strings.Replace(config, "people.txt", "people.csv, column: id", 1)
	move := func(more files) files {
		all := files{
			configPath:            moved,
			"events/a.yaml":       "",
			"events/b.yaml":       "",
			"people.txt":          "",
			"tracking/a.yaml":     lead,
			"tracking/b.yaml":     deal,
			"tracking/people.txt": "ann\nbo\n",
		}
		for path, content := range more {
			all[path] = content
		}
		return all
	}
	setup := files{
		configPath:                     config,
		"events/a.yaml":                lead,
		"events/b.yaml":                deal,
		".recount/compiled/stays.star": "def check(change, ctx):\n    return [{}]\n",
		rulesPath: ownerRule + "  - {id: stays, handler: deterministic, asset_type: event, severity: MINOR, " +
			"on: [removed], finding: gone}\n",
	}
	const gone = "; new stays Lead events/a.yaml:2"
	runScenarios(t, setup, []scenario{
		{
			"a typo in the top key",
			[]files{{"events/a.yaml": typo}},
			"fail; new hidden-assets events/a.yaml events/a.yaml:1" + gone,
		},
		{
			"in one of two documents",
			[]files{
				{"events/c.yaml": "events: [{name: A}]\n---\nevents: [{name: B}]"},
				{"events/c.yaml": "events: [{name: A}]\n---\nevent: [{name: B}]"},
			},
			"fail; new hidden-assets events/c.yaml events/c.yaml:3; new stays B events/c.yaml:3",
		},
		{
			"in a file that moves",
			[]files{{"events/a.yaml": "", "events/c.yaml": typo}},
			"fail; new hidden-assets events/c.yaml events/c.yaml:1" + gone,
		},
		{
			"another extension",
			[]files{{"events/a.yaml": "", "events/a.yml": lead}},
			"fail; new hidden-assets events/a.yml events/a.yml:1" + gone,
		},
		{"a plain removal", []files{{"events/a.yaml": "events: []"}}, "pass" + gone},
		{"one that keeps a record", []files{{"events/a.yaml": "events: []\n" + typo}}, "pass" + gone},
		{"a move to what is excluded", []files{{"events/a.yaml": "", "archive/a.yaml": lead}}, "pass" + gone},
		{
			"or to what the change excludes",
			[]files{{"events/a.yaml": "", "old/a.yaml": lead, configPath: strings.Replace(config, "archive/", "old/", 1)}},
			"pass" + gone,
		},
		{
			"which hides no file that is read",
			[]files{
				{
					"events/c.yaml": "events: [{name: New, owners: [nobody]}]",
					configPath:      strings.Replace(config, "archive/**", "events/c.yaml", 1),
				},
			},
			"fail; new owner New events/c.yaml:1",
		},
		{"a glob's last file", []files{{"events/a.yaml": ""}, {"events/b.yaml": ""}}, "fail; new invalid-rules " +
			".recount/config.yaml " +
			".recount/config.yaml:2; " +
			"new stays Deal events/b.yaml:2"},
		{
			"which the config lets go",
			[]files{{"events/a.yaml": ""}, {"events/b.yaml": "", configPath: "version: 1", rulesPath: "checks: []"}},
			"pass; new stays Deal events/b.yaml:2",
		},
		{
			"a list goes, under an unrelated edit",
			[]files{{"people.txt": "", configPath: config + "# Ours.\n"}},
			"fail; new parse-error people.txt people.txt:1",
		},

		{"a catalog moves with its config", []files{move(nil)}, "pass"},
		{
			"and is still checked",
			[]files{move(files{"tracking/c.yaml": "events: [{name: New, owners: [nobody]}]"})},
			"fail; new owner New tracking/c.yaml:1",
		},
		{"as is its list", []files{move(files{"tracking/people.txt": "ann\n"})}, "fail; new owner Deal tracking/b.yaml:2"},
		{
			"a list becomes a table, and gains an owner",
			[]files{
				{
					configPath:      table,
					"people.txt":    "",
					"people.csv":    "id\nann\nbo\ncy\n",
					"events/c.yaml": "events: [{name: New, owners: [cy]}]",
				},
			},
			"pass",
		},
		{
			"or loses one",
			[]files{{configPath: table, "people.txt": "", "people.csv": "id\nann\n"}},
			"fail; new owner Deal events/b.yaml:2",
		},
		{
			"a column is renamed with its config",
			[]files{
				{configPath: table, "people.csv": "id\nbo\n"},
				{configPath: strings.Replace(table, "column: id", "column: login", 1), "people.csv": "login\nbo\n"},
			},
			"pass",
		},
		{
			"but another is not read in its place",
			[]files{
				{configPath: table, "people.csv": "id\nbo\n"},
				{configPath: strings.Replace(table, "column: id", "column: login", 1), "people.csv": "id,login\nann,bo\n"},
			},
			"fail; new owner Deal events/b.yaml:2",
		},
		{
			"with no say in what is ignored",
			[]files{
				move(
					files{
						configPath:        strings.Replace(moved, "select:", "ignore: [owners], select:", 1),
						"tracking/b.yaml": strings.Replace(deal, "bo", "nobody", 1),
					},
				),
			},
			"fail; new owner Deal tracking/b.yaml:2",
		},
		{
			"an edit that moves nothing reads no file twice",
			[]files{
				{configPath: strings.Replace(config, "events/*.yaml", "events/**", 1), "events/c.yaml": "events: [{title: A}]"},
			},
			"fail; new unnamed-asset events/c.yaml events/c.yaml:1",
		},
		{
			"a key changes with its config",
			[]files{
				{
					configPath:      strings.Replace(config, "$.events", "$.evnets", 1),
					"events/a.yaml": typo,
					"events/b.yaml": strings.Replace(deal, "events", "evnets", 1),
				},
			},
			"pass",
		},
		{
			"a broken file moves",
			[]files{{"events/a.yaml": "events: ["}, {"events/a.yaml": "", "events/c.yaml": "events: ["}},
			"pass; existing parse-error events/c.yaml events/c.yaml:1",
		},
		{
			"and hides no removal",
			[]files{{"events/a.yaml": "events: ["}, {"events/a.yaml": "", "events/c.yaml": "events: [", "events/b.yaml": ""}},
			"pass; new stays Deal events/b.yaml:2; existing parse-error events/c.yaml events/c.yaml:1",
		},

		{
			"a repair hides no removal", []files{{"events/a.yaml": "events: ["}, {"events/a.yaml": "events: []"}}, "pass" + gone,
		},
		{
			"nor after the broken file moved",
			[]files{
				{"events/a.yaml": "events: ["},
				{"events/a.yaml": "", "events/c.yaml": "events: ["},
				{"events/c.yaml": "events: []"},
			},
			"pass; new stays Lead events/c.yaml:2",
		},
		{
			"nor does a list's",
			[]files{{"people.txt": "a\x00\x00\x00\x01\x02b"}, {"people.txt": "ann\n"}},
			"fail; new owner Deal events/b.yaml:2",
		},

		{
			"one nameless asset for another",
			[]files{{"events/c.yaml": "events: [{title: A}]"}, {"events/c.yaml": "events: [{title: B}]"}},
			"fail; new unnamed-asset events/c.yaml events/c.yaml:1",
		},
		{
			"a new one above an old one",
			[]files{
				{"events/c.yaml": "events:\n- {title: A}"},
				{"events/c.yaml": "events:\n- {title: B}\n- {title: A}"},
			},
			"fail; new unnamed-asset events/c.yaml events/c.yaml:2; existing unnamed-asset events/c.yaml events/c.yaml:3",
		},
	})
	t.Run("a catalog moves in the working tree", func(t *testing.T) {
		p := newProject(t, setup)
		p.write(move(nil))
		if got := outline(p.check(workingTree, check.Options{})); got != "pass" {
			t.Errorf("got %s", got)
		}
	})
	t.Run("a repair in a shallow clone", func(t *testing.T) {
		p := newProject(t, setup)
		p.commit(files{"events/a.yaml": "events: ["})
		p.Write(".git/shallow", p.Git("rev-parse", "HEAD"))
		p.commit(files{"events/a.yaml": "events: []"})
		report := p.check(lastCommit, check.Options{})
		if report.Gate != check.Incomplete || !strings.Contains(fmt.Sprint(report.Omissions), "--unshallow") {
			t.Errorf("got %s with %v", outline(report), report.Omissions)
		}
	})
}
