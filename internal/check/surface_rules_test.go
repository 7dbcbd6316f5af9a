package check_test

import (
	"strings"
	"testing"

	"example.com/recount/internal/change"
	"example.com/recount/internal/check"
	"example.com/recount/internal/check/format"
)

// ownRule is a project's only rule, with the body of its check function.
func ownRule(keys, body string) files {
	return files{
		rulesPath: "checks: [{id: mine, handler: deterministic, severity: IMPORTANT, finding: '{name} {hint}', " +
			keys + "}]",
		".recount/compiled/mine.star": "def check(change, ctx):\n    " + body + "\n",
	}
}

func TestForbiddenImport(t *testing.T) {
	const (
		body      = "export function page() {\n  return 'a page that is long enough to be followed'\n}\n"
		forbidden = "import { q } from '@db/pool'\n"
	)
	runScenarios(t, files{
		rulesPath:       "checks: [{use: code/forbidden_import, params: {from: 'ui/**', to: [db/]}}]",
		"tsconfig.json": `{"compilerOptions": {"paths": {"@db/*": ["db/*"]}}}`,
		"db/pool.ts":    "export const q = 1\n",
		"ui/page.ts":    body,
	}, []scenario{
		{
			"through an alias",
			[]files{{"ui/page.ts": forbidden + body}},
			"fail; new forbidden_import ui/page.ts -> db/pool.ts ui/page.ts:1",
		},
		{"from elsewhere", []files{{"api/a.ts": forbidden}}, "pass"},
		{
			"an old one that is spelt otherwise",
			[]files{{"ui/page.ts": forbidden + body}, {"ui/page.ts": "import '../db/pool'\n" + body}},
			"pass",
		},
		{
			"an old one whose file is renamed",
			[]files{{"ui/page.ts": forbidden + body}, {"ui/page.ts": "", "ui/home.ts": forbidden + body}},
			"pass; existing forbidden_import ui/home.ts -> db/pool.ts ui/home.ts:1",
		},
		{
			"in a language that is not parsed",
			[]files{{"ui/a.dart": "import '../db/pool.dart';\n"}},
			"incomplete; skipped forbidden_import ui/a.dart",
		},
		{"which gains no import", []files{{"ui/a.dart": "var a = 1;\n"}}, "pass"},
		{
			"or is waived",
			[]files{
				{".recount/waivers.yaml": "waivers: [{rule: forbidden_import, asset_type: import, " +
					"asset: ui/a.dart, reason: Reviewed}]"},
				{"ui/a.dart": "import 'dart:io';\n"},
			},
			"pass",
		},
	})
}

func TestSettingRenamed(t *testing.T) {
	reads := func(names ...string) files {
		source := "import os\n"
		for _, name := range names {
			source += "values.append(os.getenv('" + name + "'))\n"
		}
		return files{"app.py": source}
	}
	runScenarios(t, files{
		rulesPath: "checks: [{use: code/setting_renamed}]",
		"app.py":  reads("DATABASE_URL", "MAIL_HOST")["app.py"],
	}, []scenario{
		{"in place", []files{reads("DB_URL", "MAIL_HOST")}, "fail; new setting_renamed DB_URL app.py:2"},
		{
			"with a prefix",
			[]files{reads("MAIL_HOST", "SHOP_DATABASE_URL")},
			"fail; new setting_renamed SHOP_DATABASE_URL app.py:3",
		},
		{"the old name is still read", []files{reads("DB_URL", "MAIL_HOST", "DATABASE_URL")}, "pass"},
		{"one goes and another comes", []files{reads("MAIL_HOST", "CACHE_URL")}, "pass"},
	})
}

func TestRulesOnSurfaces(t *testing.T) {
	const (
		app      = "import flask\napp = flask.Flask('a')\n\n"
		route    = "@app.get('/plots/<plot>')\n@cached\n@login_required\ndef show(plot):\n    return plot\n"
		first    = "CREATE TABLE plots (id int, soil text);\n"
		workflow = "on: push\npermissions:\n  contents: read\njobs: {}\n"
	)
	withRoute := func(from, to string) []files {
		return []files{{"app.py": app + strings.ReplaceAll(route, from, to)}}
	}
	runScenarios(t, files{
		rulesPath: "checks: [{use: code/route_guard_removed}, {use: code/route_removed}, " +
			"{use: code/destructive_migration}, {use: code/migration_edited}, {use: code/permission_widened}]",
		"app.py":                   app + route,
		"migrations/001.sql":       first,
		".github/workflows/ci.yml": workflow,
	}, []scenario{
		{"a lost login", withRoute("@login_required\n", ""), "fail; new route_guard_removed GET /plots/{plot} app.py:4"},
		{"a lost cache", withRoute("@cached\n", ""), "pass"},
		{"a lost route", withRoute(route, ""), "fail; new route_removed GET /plots/{plot} app.py:4"},
		{"a renamed parameter", withRoute("<plot>", "<id>"), "pass"},
		{
			"a route file that stops parsing",
			withRoute("return plot", "return ((plot]"),
			"incomplete; skipped route_guard_removed app.py; skipped route_removed app.py",
		},
		{
			"a dropped column",
			[]files{{"migrations/002.sql": "ALTER TABLE plots DROP COLUMN soil;\n"}},
			"fail; new destructive_migration migrations/002.sql migrations/002.sql:1",
		},
		{
			"a statement that is not understood",
			[]files{{"migrations/002.sql": "ALTER TABLE plots ADD size int;\nOBLITERATE plots;\n"}},
			"incomplete; skipped destructive_migration migrations/002.sql",
		},
		{
			"an edited migration",
			[]files{{"migrations/001.sql": strings.ReplaceAll(first, "soil", "size")}},
			"fail; new migration_edited migrations/001.sql migrations/001.sql:1",
		},
		{"a comment in one", []files{{"migrations/001.sql": "-- The start.\n" + first}}, "pass"},
		{"a narrower token", []files{{".github/workflows/ci.yml": strings.ReplaceAll(workflow, "read", "none")}}, "pass"},
	})
}

func TestRequiredChange(t *testing.T) {
	setup := files{
		rulesPath: "checks: [{use: code/required_change, params: {when: src/, require: NEWS.md, unless_label: chore}}]",
	}
	const failed = "fail; new required_change changeset .recount/rules.yaml:1"
	runScenarios(t, setup, []scenario{
		{"alone", []files{{"src/a.py": "a = 1\n"}}, failed},
		{"together", []files{{"src/a.py": "a = 1\n", "NEWS.md": "a\n"}}, "pass"},
	})
	p := newProject(t, setup)
	p.commit(files{"src/a.py": "a = 1\n"})
	labelled := func() (*change.Proposal, error) { return &change.Proposal{Labels: []string{"chore"}}, nil }
	for _, options := range []check.Options{{PullRequest: labelled}, {All: true}} {
		if got := outline(p.check(lastCommit, options)); got != "pass" {
			t.Errorf("with %+v, got %s", options, got)
		}
	}
}

func TestAnUntouchedFileHasNoAddedLines(t *testing.T) {
	setup := ownRule("asset_type: file, paths: src/", `return [] if ctx.assets("file")["NEWS.md"]["added"] else [{}]`)
	setup["NEWS.md"] = "# News\n"
	runScenarios(t, setup, []scenario{
		{"untouched", []files{{"src/a.py": "a = 1\n"}}, "fail; new mine src/a.py src/a.py:1"},
		{"edited", []files{{"src/a.py": "a = 1\n", "NEWS.md": "# News\na\n"}}, "pass"},
		{"outside the rule's paths", []files{{"docs/a.md": "a\n"}}, "pass"},
	})
}

func TestScriptsReadSource(t *testing.T) {
	const old = "def a():\n    print(1)\n\ndef b():\n    return 2\n"
	lines := ownRule("asset_type: file", `return [{"line": l.number} for l in change.added_lines if "print(" in l.text]`)
	lines["a.py"] = old
	runScenarios(t, lines, []scenario{
		{"an added line", []files{{"a.py": old + "print(3)\n"}}, "fail; new mine a.py a.py:6"},
		{"an old line", []files{{"a.py": old + "c = 3\n"}}, "pass"},
	})
	symbols := ownRule("asset_type: symbol", `return [{}] if "print(" in change.source else []`)
	symbols["a.py"] = old
	runScenarios(t, symbols, []scenario{{
		"a symbol has its own text",
		[]files{{"a.py": strings.NewReplacer("1", "10", "return 2", "print(2)").Replace(old)}},
		"fail; new mine a.py::b a.py:4; existing mine a.py::a a.py:1",
	}})
}

func TestSecretsInSourceAreMasked(t *testing.T) {
	p := newProject(t, ownRule("asset_type: file", `return [{"hint": l.text} for l in change.added_lines]`))
	p.commit(files{".env": "COLOUR=periwinkle\n"})
	got := format.Text(p.check(lastCommit, check.Options{}), false)
	if strings.Contains(got, "periwinkle") || !strings.Contains(got, "COLOUR=[secret]") {
		t.Errorf("got %s", got)
	}
}

func TestAScriptIsToldOfAFieldThatNoAssetHas(t *testing.T) {
	const body = "route = change.after\n    return [{}] if route.get(\"auth\") or route[\"guards\"] else []"
	p := newProject(t, ownRule("asset_type: route", body))
	p.commit(files{"a.py": "a = 1\n"})
	got := format.Text(p.check(lastCommit, check.Options{}), false)
	if !strings.Contains(got, `"auth"`) || strings.Contains(got, `"guards"`) {
		t.Errorf("got %s", got)
	}
}

func TestADeclaredTypeWinsOverABuiltInOne(t *testing.T) {
	for _, name := range []string{"route", "migration", "setting", "permission", "import", "changeset"} {
		setup := ownRule("asset_type: "+name, `return [] if change.after.get("owner") else [{}]`)
		setup[configPath] = "assets: {" + name + ": {files: [own.yaml], select: '$.*', name: '{@key}'}}"
		setup["own.yaml"] = "a: {owner: ann}\n"
		edits := files{
			"own.yaml": "a: {owner: ann}\nb: {}\n",
			"app.py":   "import os, flask\napp = flask.Flask('a')\n@app.get('/')\ndef a():\n    return os.environ['A']\n",
		}
		runScenarios(t, setup, []scenario{{name, []files{edits}, "fail; new mine b own.yaml:2"}})
	}
}
