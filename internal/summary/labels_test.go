package summary

import (
	"strings"
	"testing"
)

func TestOnlyAMinimumIsRaised(t *testing.T) {
	android := func(java string) string {
		return "android {\n compileOptions {\n  sourceCompatibility JavaVersion.VERSION_" + java + "\n }\n}\n"
	}
	node := func(version string) string { return `{"engines": {"node": "` + version + `"}}` }
	cork := func(version string) string { return `{"dependencies": {"cork": "` + version + `"}}` }
	checkEdits(t, map[string]edit{
		"Java on Android": {"app/build.gradle", android("1_8"), android("17"), nil},
		"Java on a JVM": {"build.gradle", "sourceCompatibility = 11\n", "sourceCompatibility = 17\n",
			[]string{"breaking: Raises the minimum version of Java from `11` to `17`."}},
		"pin": {"package.json", node("22.5.0"), node("22.7.0"), nil},
		"major pin": {"package.json", node("22.5.0"), node("24.1.0"),
			[]string{"action: Upgrades `Node.js` to a new major version, from `22.5.0` to `24.1.0`."}},
		"range": {"package.json", node(">=22.5"), node(">=22.7"),
			[]string{"breaking: Raises the minimum version of Node.js from `>=22.5` to `>=22.7`."}},
		"commit id": {"package.json", cork("1abcdef"), cork("9fedcba"), nil},
	})
}

func TestNumberedStepsInAMap(t *testing.T) {
	plan := func(steps string) string {
		return "const String tableLids = 'lids';\nfinal plan = MigrationPlan({\n" +
			"1: [SqlMigration('CREATE TABLE jars (id INT, size INT)')],\n" + steps + "});\n"
	}
	checkEdits(t, map[string]edit{
		"drops": {"lib/db.dart", plan(""),
			plan("2: [SqlMigration('DROP TABLE $tableLids'), SqlMigration('ALTER TABLE jars DROP COLUMN size')],\n"),
			[]string{
				"data_loss: Drops the table `lids`.", "data_loss: Drops the column `jars.size`.",
				"action: Adds a migration to run, step `2`.",
			}},
		"way down": {"lib/db.dart", plan(""),
			plan("2: [SqlMigration('CREATE TABLE pots (id INT)', reverseSql: 'DROP TABLE pots')],\n"),
			[]string{"action: Adds a migration to run, which creates the table `pots`."}},
	})
}

func TestReportNamesThingsRightly(t *testing.T) {
	class := func(body string) files { return files{"lib/kiln.rb": "class Kiln\n" + body + "\nend\n"} }
	test := func(title string) files {
		return files{"test/a_test.rb": "class ATest < T\ntest \"" + title + "\" do\n a\nend\nend\n"}
	}
	classifiers := "[metadata]\nclassifiers =\n    Topic :: Jars\n"
	released := files{"CHANGELOG.md": "## 1.0\n\n- First.\n"}
	noted := func(entry string) files {
		return files{"a.py": "_a = 1\n", "CHANGELOG.md": "## 1.1\n\n- " + entry + "\n\n" + released["CHANGELOG.md"]}
	}
	view := func(guard, check string) files {
		return files{"app.py": strings.Replace(flaskView(guard), "    return", check+"    return", 1)}
	}
	const router = "from fastapi import APIRouter, FastAPI\napp = FastAPI()\nr = APIRouter()\n" +
		"app.include_router(r)\napp.include_router(r, prefix=base())\n"
	for name, c := range map[string]struct {
		before, after files
		want, avoid   string
	}{
		"protected": {class(""), class("def fire; end\nprotected\ndef cool; end"),
			"1 public name: `Kiln.fire`", "2 public"},
		"hooks": {class(""), class("def initialize; end\ndef initialize_copy(a); end\ndef fire; end"),
			"1 public name: `Kiln.fire`", "3 public"},
		"reopened class": {
			files{"lib/a.rb": "class Kiln < Struct.new(:a)\ndef a; end\nend\n", "lib/b.rb": "class Kiln\ndef b; end\nend\n"},
			files{"lib/a.rb": "Kiln = Struct.new(:a) do\ndef a; end\nend\n", "lib/b.rb": "class Kiln\ndef b; 1; end\nend\n"},
			"Summary", "no longer inherits"},
		"sign in a name": {files{"lib/a.rb": "module I18n\nclass Config\nend\nend\n"},
			files{"lib/a.rb": "module I18n\nclass Config\ndef set!; end\nend\nend\n", "b.txt": "b\n"},
			"`I18n.Config.set!`", "[secret]"},
		"dot in a title": {test("uses Thread.current"), files{"test/a_test.rb": "class ATest < T\nend\n", "b.txt": "b\n"},
			"Removes `uses Thread.current`", "`current`"},
		"inner name": {
			files{
				"package.json": `{"main": "index.js"}`, "seal.js": "module.exports = function innerSeal (a) {}\n",
				"index.js": "const seal = require('./seal')\nmodule.exports = { seal }\n",
			},
			files{"seal.js": "", "index.js": "module.exports = {}\n"}, "1 public name: `seal`", "name `innerSeal`"},
		"indented list": {files{"setup.cfg": classifiers}, files{"setup.cfg": classifiers + "    Topic :: Lids\n"},
			"`metadata.classifiers` gains `Topic :: Lids`", "metadata.Topic"},
		"key of an entry": {files{"config.yml": "a:\n- {b: 1}\n"}, files{"config.yml": "a:\n- {b: 1, c: 2}\n"},
			"Adds 1 key inside lists", "1 value"},
		"pin": {files{"Gemfile": "ruby '3.3.1'\n"}, files{"Gemfile": "ruby '3.4.1'\n"}, "1 pinned runtime", "minimum"},
		"no denial beside an item": {
			files{"main.go": "package main\n\nfunc main() {\n\tflag.Bool(\"tidy\", false, \"\")\n}\n"},
			files{"main.go": "package main\n\nfunc main() {\n}\n"}, "option `tidy`", "No change was found"},
		"file of routes": {files{"routes/web.php": "<?php\nf(1);\n"}, files{"routes/web.php": "<?php\nf(2);\n"},
			"A file of routes changes", "No change was found"},
		"other test": {files{"a.py": "_a = 1\n"}, files{"a.py": "_a = 2\n", "tests/test_b.py": "def test_b(): pass\n"},
			"Not tied to a changed test by name or import: `a.py`", "no matching test"},
		"guard becomes a check": {view("@login_required\n", ""), view("", "    check_permission(user)\n"),
			"from `GET /jars`; `_jars` gains the check `check_permission`, which may take its place", "by its name"},
		"check in another function": {view("@login_required\n", ""),
			files{"app.py": flaskView(""), "b.py": "def _b():\n    check_permission(user)\n"},
			"Removes the guard `login_required`", "its place"},
		"router mounted twice": {files{"app.py": router}, files{"app.py": router + "@r.get('/jars')\ndef _a(): pass\n"},
			"Adds 1 route: `GET /jars`", "2 routes"},
		"import of a test folder": {
			files{"src/test/java/b/B.java": "package b;\nclass B {}\n", "src/main/java/a/A.java": "package a;\nclass A {}\n"},
			files{"src/main/java/a/A.java": "package a;\nimport b.B;\nclass A { B b; }\n"}, "src/main/java/a", "src/test"},
		"tidying":     {released, noted("Remove unnecessary lids."), "Remove unnecessary lids", "Needs attention"},
		"new default": {released, noted("Default the units to metric."), "Action: The author says", "Breaking"},
		"fallback":    {released, noted("Default to grams if no unit is given."), "Default to grams", "Needs attention"},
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
