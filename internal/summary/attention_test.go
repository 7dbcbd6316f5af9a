package summary

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/summary/attention"
)

const notDeclared = "; this is not declared as a break"

func itemLines(r *Report) string {
	var lines []string
	for _, item := range r.Attention {
		lines = append(lines, fmt.Sprintf("%s: %s", item.Kind, strings.ReplaceAll(item.Text, notDeclared, "")))
	}
	return strings.Join(lines, "\n")
}

// edit is one file before and after, with the items that its change must give.
type edit struct {
	path, before, after string
	want                []string
}

func checkEdits(t *testing.T, edits map[string]edit) {
	t.Helper()
	for name, e := range edits {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := summarize(t, changeOf(t, files{e.path: e.before, "LICENSE": "free\n"}, files{e.path: e.after}), nil)
			if got, want := itemLines(r), strings.Join(e.want, "\n"); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			if strings.Contains(Markdown(r), "## Needs attention") != (len(e.want) > 0) {
				t.Errorf("the section does not match its items:\n%s", Markdown(r))
			}
		})
	}
}

func flaskView(decorator string) string {
	return "from flask import Flask\napp = Flask(__name__)\n\n@app.get('/jars')\n" +
		decorator + "def _jars():\n    return 1\n"
}

func TestSecurityItems(t *testing.T) {
	const job = "jobs:\n  a:\n    runs-on: x\n"
	const role = "kind: Role\nmetadata:\n  name: a\nrules:\n- apiGroups: ['']\n  verbs:\n  - get\n"
	checkEdits(t, map[string]edit{
		"guard removed": {"app.py", flaskView("@login_required\n"), flaskView(""),
			[]string{"security: Removes the guard `login_required` from `GET /jars`."}},
		"guard added": {"app.py", flaskView(""), flaskView("@admin_only\n"),
			[]string{"security: Adds the guard `admin_only` to `GET /jars`."}},
		"check removed": {"a.php", "<?php\nfunction f($p) {\n  checkPermission($p);\n  save($p);\n}\n",
			"<?php\nfunction f($p) {\n  save($p);\n}\n",
			[]string{"security: Removes `checkPermission` from `f`; by its name, that is an access check."}},
		"escaping added": {"a.py", "def f(x):\n    return run(x)\n", "def f(x):\n    return run(shlex.quote(x))\n",
			[]string{"security: Adds `shlex.quote` to `f`; by its name, that is escaping of untrusted text."}},
		"certificates": {"a.go", "package a\n\nvar c = T{}\n", "package a\n\nvar c = T{InsecureSkipVerify: true}\n",
			[]string{"security: Adds a line that turns off the checking of TLS certificates."}},
		"trigger": {".github/workflows/a.yml", "on: [push]\n" + job, "on: [push, pull_request_target]\n" + job,
			[]string{"security: The workflow `a.yml` now runs on `pull_request_target`."}},
		"camera": {"App/Info.plist", "<dict>\n</dict>\n",
			"<dict>\n<!-- <key>NSOldUsageDescription</key><string/> -->\n" +
				"<key>NSCameraUsageDescription</key>\n<string>To scan</string>\n</dict>\n",
			[]string{"security: The app now asks for `NSCameraUsageDescription`."}},
		"role": {"deploy/role.yaml", role, role + "  - delete\n",
			[]string{"security: Changes the rules of a Kubernetes role: adds lines for `delete`."}},
		"header": {"a.py", "def f(r):\n    r['X-Frame-Options'] = 'DENY'\n", "def f(r):\n    pass\n",
			[]string{"security: Changes a line about the browser protection `X-Frame-Options`."}},
		"mode": {"a.py", "def f(p):\n    os.chmod(p, 0o600)\n", "def f(p):\n    os.chmod(p, 0o666)\n",
			[]string{"security: Changes a file's permissions from `0o600` to `0o666`."}},
		"cookies": {"site/settings.py", "_a = 1\n", "_a = 1\nSESSION_COOKIE_NAME = 'id'\n",
			[]string{"security: Sets `SESSION_COOKIE_NAME`."}},
		"script": {"a.php", "<?php\necho $name;\n", "<?php\necho htmlspecialchars($name);\n",
			[]string{"security: Adds `htmlspecialchars` to `a.php`; by its name, that is escaping of untrusted text."}},
		"port": {"a.tf", "locals {\n}\n", "locals {\n  from_port = 22\n}\n",
			[]string{"security: Changes the ports in a firewall's rules: adds lines for `22`."}},
		"access resource": {"a.tf", "locals {}\n", "locals {}\nresource \"aws_iam_role\" \"a\" {\n}\n",
			[]string{"security: Adds the Terraform resource `aws_iam_role.a`, of a type that controls access."}},
		"environment file": {".env", "", "A=1\n",
			[]string{"security: Commits an environment file, which may hold secrets."}},
		"key": {"tls/server.pem", "", "-----BEGIN " + "PRIVATE KEY-----\nAAAA\n",
			[]string{"security: Commits a private key."}},
	})
}

func TestOtherItems(t *testing.T) {
	const bucket = "resource \"aws_s3_bucket\" \"logs\" {\n}\n"
	checkEdits(t, map[string]edit{
		"column": {"db/migrations/002_a.sql", "", "ALTER TABLE t DROP COLUMN c;\n",
			[]string{"data_loss: Drops the column `t.c`.", "action: Adds a migration to run."}},
		"bucket": {"main.tf", "locals {}\n" + bucket, "locals {}\n",
			[]string{"data_loss: Removes the Terraform resource `aws_s3_bucket.logs`, which applying can destroy."}},
		"column made again": {"db/migrations/002_a.sql", "",
			"ALTER TABLE t DROP COLUMN c;\nALTER TABLE t ADD COLUMN c text;\n",
			[]string{
				"data_loss: Drops the column `t.c` and adds it again, which loses any values that the migration does not put back.",
				"action: Adds a migration to run, which adds the column `t.c`.",
			}},
		"input of a module": {"modules/a/a.tf", "locals {}\nvariable \"size\" {}\n", "locals {}\n",
			[]string{"breaking: Removes the Terraform variable `size` of `modules/a`."}},
		"type of an input": {"a.tf", "variable \"a\" {\n  type = string\n}\n", "variable \"a\" {\n  type = number\n}\n",
			[]string{"action: Changes the type of the Terraform variable `a` from `string` to `number`."}},
		"minimum in a setting": {"meta/main.yml", "min_oven_version: '2.10'\n", "min_oven_version: '2.12'\n",
			[]string{"breaking: Raises the minimum version of `oven` from `2.10` to `2.12`."}},
		"major in a setting": {"defaults/main.yml", "db_version: 15\n", "db_version: 16\n",
			[]string{"action: Upgrades `db_version` to a new major version, from `15` to `16`."}},
		"result in Go": {"a.go", "package a\n\nfunc A() (n int) { return }\n",
			"package a\n\nfunc A() (n, m int) { return }\n",
			[]string{"breaking: Changes the signature of `A` (new result type or modifiers)."}},
		"published test module": {"src/kiln/test.py", "class Client: pass\nclass Jar: pass\n", "class Jar: pass\n",
			[]string{"breaking: Removes the public name `Client`."}},
		"iOS": {"A.xcodeproj/project.pbxproj", "IPHONEOS_DEPLOYMENT_TARGET = 15.0;\n", "IPHONEOS_DEPLOYMENT_TARGET = 17.0;\n",
			[]string{"breaking: Raises the minimum version of iOS from `15.0` to `17.0`."}},
		"option": {"a.py", "def _f(p):\n    p.add_argument('--dry')\n    p.add_argument('--wet')\n",
			"def _f(p):\n    p.add_argument(\n        '--wet')\n",
			[]string{"breaking: Removes the command-line option `--dry`."}},
		"route of another framework": {"app.rb", "require 'sinatra'\nget '/old' do\nend\n", "require 'sinatra'\n",
			[]string{"breaking: Removes or moves the route whose path ends in `/old`."}},
		"route in an attribute": {"a.rs", "use rocket::get;\n#[get(\"/old\")]\nfn a() {}\n",
			"use rocket::get;\n#[get(\"/new\")]\nfn a() {}\n",
			[]string{"breaking: Removes or moves the route whose path ends in `/old`."}},
		"procedure": {"a.proto", "service S {\n  rpc Old(A) returns (B);\n}\n", "service S {\n}\n",
			[]string{"breaking: Removes the remote procedure `Old`."}},
		"fallback": {"A.kt", "private fun f() {\n  show(prefs.getBoolean(CONFIRM, true))\n}\n",
			"private fun f() {\n  show(prefs.getBoolean(CONFIRM, false))\n}\n",
			[]string{"action: Changes the default for `CONFIRM` from `true` to `false`."}},
		"required": {"a.py", "import os\n", "import os\n_url = os.environ['TILL_URL']\n",
			[]string{"action: Needs a value for the environment variable `TILL_URL`."}},
		"major": {"requirements.txt", "django>=4.2,<5\n", "django>=5.1,<6\n",
			[]string{"action: Upgrades `django` to a new major version, from `>=4.2,<5` to `>=5.1,<6`."}},
		"major in Go": {"go.mod", "module a\nrequire b.example/c/v2 v2.1.0\n", "module a\nrequire b.example/c/v3 v3.0.0\n",
			[]string{"action: Upgrades `b.example/c/v3` to a new major version, from `v2.1.0` to `v3.0.0`."}},
		"image": {"Dockerfile", "FROM node:18-slim\n", "FROM node:22-slim\n",
			[]string{"action: Upgrades `node` to a new major version, from `18-slim` to `22-slim`."}},
		"conflict": {"a.txt", "a\n", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n",
			[]string{"action: Leaves the markers of an unresolved merge conflict."}},
		"large": {"a.bin", "", strings.Repeat("\x00", 5<<20),
			[]string{"action: Commits a file of over 4 MiB, which every clone will keep."}},
	})
}

func TestHarmlessChangesRaiseNothing(t *testing.T) {
	const job = "jobs:\n  a:\n    runs-on: x\n"
	checkEdits(t, map[string]edit{
		"cache":        {path: "app.py", before: flaskView(""), after: flaskView("@cache.cached()\n")},
		"pattern":      {path: "a.py", before: "def f(x):\n    return x\n", after: "def f(x):\n    return re.escape(x)\n"},
		"new workflow": {path: ".github/workflows/a.yml", after: "on: [push]\n" + job},
		"example env":  {path: ".env.example", after: "A=1\n"},
		"test key":     {path: "tests/a.pem", after: "-----BEGIN " + "PRIVATE KEY-----\nAAAA\n"},
		"minor":        {path: "requirements.txt", before: "django==5.1\n", after: "django==5.2\n"},
		"wider range":  {path: "requirements.txt", before: "django>=4,<5\n", after: "django>=4,<6\n"},
		"dated":        {path: "requirements.txt", before: "certifi==2023.1\n", after: "certifi==2024.1\n"},
		"test tool":    {path: "requirements.txt", before: "pytest==7.1\n", after: "pytest==8.0\n"},
		"patch of Go":  {path: "go.mod", before: "module a\ngo 1.24.1\n", after: "module a\ngo 1.24.2\n"},
		"optional":     {path: "a.py", before: "def f(a): pass\n", after: "def f(a, b=1): pass\n"},
		"layout":       {path: "a.py", before: "MAX_WIDTH = 1\n", after: "MAX_WIDTH = 2\n"},
		"one more":     {path: "settings.py", before: "LANGUAGES = ['de']\n", after: "LANGUAGES = ['de', 'fr']\n"},
		"translation": {path: "lang/ca/settings.php", before: "<?php\nreturn [\n'secure' => 'Segur',\n];\n",
			after: "<?php\nreturn [\n'secure' => 'Segura',\n];\n"},
		"name of a result": {path: "a.go", before: "package a\n\nfunc A() (n int) { return }\n",
			after: "package a\n\nfunc A() int { return 0 }\n"},
		"forwarded arguments": {path: "a.rb", before: "def use(*args, &block)\nend\n", after: "def use(...)\nend\n"},
		"component": {path: "A.vue", before: "<script>\nexport default { mounted() {} }\n</script>\n",
			after: "<script>\nexport default { async mounted() {} }\n</script>\n"},
		"chart's listing": {path: "charts/a/Chart.yaml", before: "annotations:\n  artifacthub.io/changes: a\nhome: a\n",
			after: "annotations:\n  artifacthub.io/changes: b\nhome: b\n"},
		"key becomes a section": {path: "settings.yml", before: "job: a\n", after: "job:\n  class: a\n"},
		"library's own file":    {path: "config/queue.yml", before: "a: 1\nb: 2\n", after: "a: 1\n"},
		"same fallback":         {path: "settings.yml", before: "host: db\n", after: "host: ${HOST:-db}\n"},
		"role's step": {path: "tasks/config.yml", before: "- name: a\n  retries: 1\n",
			after: "- name: b\n  retries: 1\n"},
		"linters' platform": {path: "package.json", before: `{"engines": {"node": ">=16"}, "devDependencies": {}}`,
			after: `{"engines": {"node": ">=18"}, "devDependencies": {}}`},
		"policy rewritten": {path: "a.tf", before: "locals {\n  actions = [\n    \"s3:GetObject\",\n  ]\n}\n",
			after: "locals {\n  actions = [\"s3:GetObject\"]\n}\n"},
		"compiler's variable": {path: "a.rs", before: "fn a() {}\n", after: "fn a() { env!(\"CARGO_PKG_VERSION\"); }\n"},
		"shown in docs":       {path: "a.md", after: "```\n<<<<<<< HEAD\n=======\n>>>>>>> b\n```\n"},
		"moved resource": {path: "main.tf", before: "resource \"a_bucket\" \"x\" {\n}\n",
			after: "resource \"a_bucket\" \"y\" {\n}\nmoved {\n  from = a_bucket.x\n  to = a_bucket.y\n}\n"},
	})
}

func TestAnApplicationsModuleHasNoPublicNames(t *testing.T) {
	before := files{
		"core/build.gradle":       "plugins { id 'com.android.library' }\n",
		"core/src/main/Util.java": "public class Util { public void a() {} public void b() {} }\n",
		"app/build.gradle":        "android { defaultConfig { applicationId 'a.b' } }\n",
	}
	after := files{"core/src/main/Util.java": "public class Util { public void a() {} }\n"}
	if got := itemLines(summarize(t, changeOf(t, before, after), nil)); got != "" {
		t.Errorf("in an application: got %s", got)
	}
	before["publish.gradle"] = "apply plugin: 'maven-publish'\n"
	if got := itemLines(summarize(t, changeOf(t, before, after), nil)); !strings.Contains(got, "`Util.b`") {
		t.Errorf("in a library with a demo: got %q", got)
	}
}

func TestAnAppsLocalSwiftPackageHasNoPublicNames(t *testing.T) {
	before := files{
		"Packages/Kit/Package.swift":   "let package = Package(products: [.library(name: \"Kit\")])\n",
		"Packages/Kit/Sources/A.swift": "public func a() {}\npublic func b() {}\n",
		"A.xcodeproj/project.pbxproj":  "productType = \"com.apple.product-type.application\";\n",
	}
	after := files{"Packages/Kit/Sources/A.swift": "public func a() {}\n"}
	if got := itemLines(summarize(t, changeOf(t, before, after), nil)); got != "" {
		t.Errorf("in an application: got %s", got)
	}
	before["Kit.podspec"] = "Pod::Spec.new\n"
	if got := itemLines(summarize(t, changeOf(t, before, after), nil)); !strings.Contains(got, "`b`") {
		t.Errorf("in a library with a demo: got %q", got)
	}
}

func TestAServersHelpersAreNotPublic(t *testing.T) {
	const both, one = "package a\nfunc A() {}\nfunc B(int) {}\n", "package a\nfunc A() {}\n"
	before := files{
		"go.mod": "module a\n", "main.go": "package main\n", "Dockerfile": "FROM scratch\nEXPOSE 80\n",
		"pkg/feed/a.go": both, "pkg/client/a.go": both,
	}
	r := summarize(t, changeOf(t, before, files{"pkg/feed/a.go": one, "pkg/client/a.go": one}), nil)
	if len(r.Attention) != 1 || r.Attention[0].Path != "pkg/client/a.go" {
		t.Errorf("got %+v", r.Attention)
	}
}

func TestASubmodulesGuardsAreFoundThroughAWildcard(t *testing.T) {
	before := files{
		"shop/urls.py": "from django.urls import path\nfrom shop import views\n" +
			"urlpatterns = [path('a', views.settings.general)]\n",
		"shop/views/__init__.py": "from .auth import *\nfrom .settings import *\n",
		"shop/views/auth.py":     "from django.conf import settings\n",
		"shop/views/settings.py": "@login_required\ndef general(request):\n    return 1\n",
	}
	after := files{"shop/urls.py": "from django.urls import path\nfrom shop.views.settings import general\n" +
		"urlpatterns = [path('a', general)]\n"}
	if got := itemLines(summarize(t, changeOf(t, before, after), nil)); strings.Contains(got, "guard") {
		t.Errorf("got %s", got)
	}
}

func TestABreakIsMarkedOnlyIfItIsNotDeclared(t *testing.T) {
	changes := changeOf(t, files{"a.py": "def bake(): pass\ndef b(): return 1\n"}, files{"a.py": "def b(): return 1\n"})
	for title, isMarked := range map[string]bool{
		"Tidy up": true, "feat!: slim down": false, "Remove `bake`": false, "Tidy up; remove a duplicate": false,
	} {
		r := Summarize(t.Context(), changes, Options{Title: title, SummaryWords: 150, ArchitectureWords: 100})
		last := r.Attention[len(r.Attention)-1]
		if last.By != attention.ByCode || strings.Contains(last.Text, notDeclared) != isMarked {
			t.Errorf("%s: got %+v", title, last)
		}
	}
}

func TestWordsAboutAProtectionOrADefault(t *testing.T) {
	changes := changeOf(t, files{"a.py": "def f(): return 1\n"}, files{"a.py": "def f(): return 2\n"})
	for title, want := range map[string]string{
		"Add the missing permission check to exports": "security",
		"Prevent anonymous visitors from voting":      "security",
		"Stop logging passwords in the audit trail":   "security",
		"Enable compression by default":               "action",
		"Merge commit from fork":                      "security",
		"Fix lack of escaping in file names":          "security",
		"Use a single connection by default":          "action",
		"Remove the 'pause on call' setting":          "breaking",
		"Remove the hidden setting from search":       "",
		"Allow searching by slug in checks admin":     "",
		"Fix the box that is not ticked by default":   "",
		"Show permissions on the profile page":        "",
		"Fix the default export's name":               "",
		"test: cover the permission check":            "",
	} {
		r := Summarize(t.Context(), changes, Options{Title: title, SummaryWords: 150, ArchitectureWords: 100})
		if got, _, _ := strings.Cut(itemLines(r), ":"); got != want {
			t.Errorf("%s: got %q", title, itemLines(r))
		}
	}
}

func TestALongListIsFoldedButWholeInJSON(t *testing.T) {
	var module strings.Builder
	for i := range 300 {
		fmt.Fprintf(&module, "def f%d(): return %d\n", i, i)
	}
	r := summarize(t, changeOf(t,
		files{"a.py": module.String(), "b.py": "def keep(a, b): pass\n"},
		files{"a.py": "", "b.py": "def keep(a): pass\n"}), nil)
	section, _, _ := strings.Cut(Markdown(r), "## Summary")
	if len(r.Attention) != 301 || strings.Count(section, "\n* ") != 10 {
		t.Errorf("got %d items, and:\n%s", len(r.Attention), section)
	}
	for _, want := range []string{"And 292 more about public names", "`keep` (loses `b`)", "9 of 301 items are shown"} {
		if !strings.Contains(section, want) {
			t.Errorf("no %q in:\n%s", want, section)
		}
	}
}

func TestTriggerLeftToCallers(t *testing.T) {
	const file, job = ".github/workflows/test.yml", "\njobs:\n  a:\n    runs-on: x\n"
	called := []string{"security: The workflow `test.yml` now runs on `push` only if another workflow calls it."}
	checkEdits(t, map[string]edit{
		"becomes callable": {file, "on: push" + job, "on: workflow_call" + job, called},
		"was callable":     {file, "on: [push, workflow_call]" + job, "on: workflow_call" + job, called},
		"keeps both":       {file, "on: push" + job, "on: [push, workflow_call]" + job, nil},
		"stops": {file, "on: push" + job, "on: workflow_dispatch" + job,
			[]string{"security: The workflow `test.yml` no longer runs on `push`."}},
	})
	r := summarize(t, changeOf(t, files{file: "on: push" + job}, files{file: "on: workflow_call" + job}), nil)
	if page := Markdown(r); strings.Contains(page, "Removes") {
		t.Errorf("tells of a removal:\n%s", page)
	}
}
