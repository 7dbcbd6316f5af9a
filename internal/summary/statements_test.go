package summary

import (
	"strings"
	"testing"
)

func TestRenamesAndShiftsAreNoRemovals(t *testing.T) {
	rule := func(host, method string) string {
		return "- {address: " + host + ", comment: to " + host + ", method: " + method + "}\n"
	}
	checkEdits(t, map[string]edit{
		"key": {"defaults/main.yml", "oven_temp_limit: 5\n", "oven_temperature_limit: 5\n",
			[]string{"breaking: Renames the setting `oven_temp_limit` to `oven_temperature_limit`."}},
		"section": {"values.yaml", "cache:\n  enabled: true\n", "cache-ha:\n  enabled: true\n",
			[]string{"breaking: Renames the setting `cache.enabled` to `cache-ha.enabled`."}},
		"another key": {"defaults/main.yml", "oven_enabled: true\n", "kiln_enabled: true\n",
			[]string{"breaking: Removes the setting `oven_enabled`."}},
		"shifted list": {"defaults/main.yml", "rules:\n" + rule("a", "x") + rule("b", "x"),
			"hosts: peer\nrules:\n" + rule("b", "'{{ hosts }}'"),
			[]string{"action: Changes the setting `rules[0].method` from `x` to `{{ hosts }}`, which is `peer`."}},
		"constant": {"index.ts", "export const kilnID: T = t\n", "export const kilnId: T = t\n",
			[]string{"breaking: Renames the public name `kilnID` to `kilnId`."}},
		"the platform's variable": {"app.js", "run(process.env.NODE_ENV)\n", "run()\n", nil},
		"example in a README":     {"README.yaml", "usage: |\n  a\n", "usage: |\n  from_port = 22\n", nil},
	})
}

func TestRubyIsJudgedAsItIsCalled(t *testing.T) {
	class := func(body string) string { return "class Kiln\n" + body + "\nend\n" }
	checkEdits(t, map[string]edit{
		"parameters renamed": {"lib/kiln.rb", class("def fire(heat, &block); end"),
			class("def fire(degrees, hours = 1, slow: false, &); end"), nil},
		"keyword renamed": {"lib/kiln.rb", class("def fire(heat: 1); end"), class("def fire(degrees: 1); end"),
			[]string{"breaking: Changes the signature of `Kiln.fire` (loses `heat`)."}},
		"default lost": {"lib/kiln.rb", class("def fire(heat = nil); end"), class("def fire(degrees); end"),
			[]string{"breaking: Makes `heat` of `Kiln.fire` required."}},
		"alias swapped": {"lib/kiln.rb", class("def fire; end\nalias bake fire"),
			class("def bake; end\nalias fire bake"), nil},
		"class from a block": {"lib/kiln.rb", "class Kiln < Struct.new(:a)\ndef fire; end\nend\n",
			"Kiln = Struct.new(:a) do\ndef fire; end\nend\n", nil},
		"reader": {"lib/kiln.rb", class("def heat; @heat; end"), class("attr_reader :heat"), nil},
	})
}

func TestMigrationsInCode(t *testing.T) {
	gorm := func(body string) string {
		return "package migrations\n\nimport \"gorm.io/gorm\"\n\nfunc run(db *gorm.DB) {\n" + body + "\n}\n"
	}
	drift := func(steps string) string {
		return "import 'package:drift/drift.dart';\nfinal onUpgrade = stepByStep(\n" + steps + ");\n"
	}
	const first = "from1To2: (m, schema) async { await m.addColumn(schema.jars, schema.jars.lidSize); },\n"
	const room = "import androidx.room.AutoMigration\nabstract class Db {\n"
	checkEdits(t, map[string]edit{
		"GORM": {"migrations/002_a.go", "", gorm(`db.Migrator().DropColumn(&models.Jar{}, "lid")`),
			[]string{"data_loss: Drops the column `Jar.lid`.", "action: Adds a migration to run."}},
		"guard in an old one": {"migrations/002_a.go", gorm("fill(db)"), gorm("if ready(db) { fill(db) }"),
			[]string{"action: Edits code in an existing migration; databases that have run it will not run it again."}},
		"computed table": {"migrations/002_a.go", "", gorm(`db.Exec(fmt.Sprintf("drop table %s", name))`),
			[]string{"data_loss: Drops a table whose name is computed.", "action: Adds a migration to run."}},
		"computed copy": {"migrations/002_a.go", "", gorm(`db.Exec(fmt.Sprintf("create table %s_new (%s)", n, c))
			db.Exec(fmt.Sprintf("insert into %s_new select %s from %s", n, c, n))
			db.Exec(fmt.Sprintf("drop table %s", n))
			db.Exec(fmt.Sprintf("alter table %s_new rename to %s", n, n))`),
			[]string{"action: Adds a migration to run, which rebuilds a table whose name is computed."}},
		"Drift": {"lib/db.dart", drift(first), drift(first + `from2To3: (m, schema) async {
				// await m.drop(schema.shelves);
				await m.dropColumn(schema.jamJars, 'lid');
				await m.alterTable(TableMigration(schema.pots));
				await customStatement('DELETE ' "FROM lids");
			},`), []string{
			"data_loss: Drops the column `jam_jars.lid`.", "data_loss: Deletes rows of `lids`.",
			"action: Rebuilds the table `pots`, and drops any column that is no longer declared.",
			"action: Adds a migration to run, which rebuilds the table `pots`.",
		}},
		"Room": {"app/Db.kt", room + "}\n",
			room + "@DeleteColumn(columnName = \"lid\", tableName = \"jars\")\nclass NoLid : AutoMigrationSpec\n}\n",
			[]string{"data_loss: Drops the column `jars.lid`.", "action: Adds a migration to run, step `NoLid`."}},
		"prerequisite": {"db/migrate/2_a.rb", "", "class A < ActiveRecord::Migration[7.1]\ndef up\n" +
			"raise \"Old jars remain. Run version 3 first.\" if Jar.any?\nend\nend\n", []string{
			"action: Adds a migration to run.",
			"action: The migration can print “Old jars remain. Run version 3 first.”, which asks for a step by hand.",
		}},
	})
}

func TestReportSaysOnlyWhatItKnows(t *testing.T) {
	variables := func(version, family string) string {
		return "variable \"engine_version\" {\n default = \"" + version + "\"\n}\n" +
			"variable \"family\" {\n default = \"" + family + "\"\n}\n"
	}
	application := files{
		"kiln.gemspec": "x\n", "config/application.rb": "class A < Rails::Application; end\n",
		"app/models/jar.rb": "class Jar; end\n",
	}
	const handler = "package a\n\nfunc post(w W) {\n\tsave()\n"
	for name, c := range map[string]struct {
		before, after files
		want, avoid   string
	}{
		"one count": {files{"a.tf": variables("4.0", "a")}, files{"a.tf": variables("7.1", "b")},
			"default of 2 settings", "1 setting"},
		"application with a gemspec": {application, files{"app/models/jar.rb": ""}, "Deletes 1 source file", "Breaking"},
		"translations in PHP": {files{"LICENSE": "a\n"}, files{"i18n/pt_br.php": "<?php\n$a = ['b' => 'c'];\n"},
			"`pt-br` (2 lines)", "string"},
		"entry of a list": {files{"config.yml": "a:\n- {b: 1}\n- {b: 2}\n"}, files{"config.yml": "a:\n- {b: 2}\n"},
			"Removes 1 key inside lists", "1 setting"},
		"key renamed with its value": {files{"config.yml": "oven_temp_limit: 1\n"},
			files{"config.yml": "oven_temperature_limit: 2\n"}, "Renames 1 setting", "Removes"},
		"front end": {files{"manage.py": "\n", "package.json": `{"main": "a.js"}`, "a.js": "export const a = 1\n"},
			files{"a.js": "export const b = 2\n"}, "Summary", "public name (`a`)"},
		"one of a series": {files{"t/conf-11.sh": strings.Repeat("echo a\n", 20)},
			files{"t/conf-11.sh": "", "t/conf-17.sh": strings.Repeat("echo a\n", 21)}, "Deletes 1 source", "Moves 1"},
		"white space": {files{"a.py": "a = 1\nb = 2\n"}, files{"a.py": "a = 1\n\nb = 2\n"}, "white space", "Comments only"},
		"default argument": {files{"a.py": "def f(n=1): pass\n"}, files{"a.py": "def f(n=2): pass\n"},
			"a default of 1 function", "1 setting"},
		"warning": {files{"docs/a.rst": "A\n"}, files{"docs/a.rst": "A\n.. warning::\n  Lids are\n  not checked.\n\nB\n"},
			"gains a warning: “Lids are not checked.”", "Needs attention"},
		"refusal": {files{"a.go": handler + "\tw.Send(http.StatusUnauthorized)\n}\n"}, files{"a.go": handler + "}\n"},
			"Removes `StatusUnauthorized` from `post`", "Breaking"},
		"subject beside a changelog": {files{"CHANGELOG.md": "# 1.0\n", "a.py": "_a = 1\n"},
			files{"CHANGELOG.md": "# 1.0\n- Missing accounts now give 401.\n", "a.py": "_a = 2\n"},
			"Let people reset a password", "Breaking"},
		"broken file": {files{"index.ts": "export interface A {\n  b(): void\n}\n"},
			files{"index.ts": "export interface A {\n  <<< ) b: B\n}\n"}, "Summary", "Removes"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := Markdown(summarize(t, changeOf(t, c.before, c.after), nil))
			if !strings.Contains(got, c.want) || strings.Contains(got, c.avoid) {
				t.Errorf("want %q and not %q in:\n%s", c.want, c.avoid, got)
			}
		})
	}
}

func TestBodysCautionIsQuoted(t *testing.T) {
	changes := changeOf(t, files{"a.py": "_a = 1\n"}, files{"a.py": "_a = 2\n"})
	const caution = "Operators must empty the cache before upgrading."
	got := Markdown(Summarize(t.Context(), changes, Options{
		SummaryWords: 150, ArchitectureWords: 100, Title: "Prevent a CSRF login attack",
		Description: "The form now sends a state along with each request.\n\nIt was tried. " + caution,
	}))
	for _, want := range []string{"The author notes: “" + caution + "”", "Security: The author says"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
