package code

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/change"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
	"example.com/recount/internal/report"
)

// committed makes a repository with two commits. An empty content removes a file.
func committed(t *testing.T, before, after map[string]string) *gittest.Repo {
	t.Helper()
	r := gittest.New(t)
	for _, files := range []map[string]string{before, after} {
		for path, content := range files {
			r.Remove(path)
			if content != "" {
				r.Write(path, content)
			}
		}
		r.Commit("change")
	}
	return r
}

func readRange(t *testing.T, r *gittest.Repo) *Diff {
	t.Helper()
	repo := r.Open()
	span, err := repo.Range(git.RangeSpec{Commit: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	d, err := FromRange(t.Context(), repo, span, FullDepth)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func readText(t *testing.T, repo *git.Repo, text string) *Diff {
	t.Helper()
	patch, err := ParseText(repo, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	d, err := FromPatch(t.Context(), repo, patch, FullDepth)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func describeDiff(t *testing.T, d *Diff) []string {
	var lines []string
	for _, c := range d.Symbols {
		line := fmt.Sprintf("%s %s::%s", c.Kind, c.Path, c.Symbol().Name)
		if c.Kind == change.Renamed {
			line += " from " + c.Before.Name
		}
		if c.Symbol().Test {
			line += " (test)"
		}
		lines = append(lines, line)
	}
	for _, c := range d.Dependencies {
		line := fmt.Sprintf("%s %s::%s %s", c.Kind, c.Path, c.Dependency().Name, c.Dependency().Version)
		lines = append(lines, strings.TrimSpace(line))
	}
	for _, c := range d.Runtimes {
		lines = append(lines, fmt.Sprintf("runtime %s %s", c.Name, c.After))
	}
	for _, link := range d.Links(t.Context()) {
		lines = append(lines, fmt.Sprintf("%s link %s -> %s", link.Kind, link.From, link.To))
	}
	slices.Sort(lines)
	return lines
}

func wantChanges(t *testing.T, d *Diff, want ...string) {
	t.Helper()
	if got := describeDiff(t, d); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestSymbolsAreAsDeepPipedAsByRange(t *testing.T) {
	padding := "def stays():\n" + strings.Repeat("    print('stays')\n", 30)
	r := committed(t, map[string]string{
		"a.py": padding + "def edited(x):\n    return x\ndef old_name(y):\n    return y * 2\ndef travels():\n" +
			"    return 3\ndef gone():\n    return 4\ndef tidied(a,b):\n    return a+b\n",
		"b.py": "class Store:\n    def get(self):\n        return 1\n",
	}, map[string]string{
		"a.py": padding + "def edited(x):\n    return x if x else 0\ndef new_name(y):\n    return y * 2\ndef fresh():\n" +
			"    return 5\ndef tidied(a, b):\n    # sum\n    return a + b\n",
		"b.py": "class Shop:\n    def get(self):\n        return 1\ndef travels():\n    return 3\n",
	})
	want := []string{
		"added a.py::fresh", "modified a.py::edited", "moved b.py::travels", "removed a.py::gone",
		"renamed a.py::new_name from old_name", "renamed b.py::Shop from Store", "renamed b.py::Shop.get from Store.get",
	}
	byRange := readRange(t, r)
	wantChanges(t, byRange, want...)
	i := slices.IndexFunc(byRange.Symbols, func(c SymbolChange) bool { return c.Kind == change.Modified })
	if byRange.Symbols[i].After.Complexity != 2 {
		t.Errorf("complexity %d", byRange.Symbols[i].After.Complexity)
	}
	text := r.Git("diff", "HEAD~", "HEAD")
	wantChanges(t, readText(t, r.Open(), strings.ReplaceAll(text, "\n", "\r\n")), want...)

	// The working tree's side of a diff is in no repository.
	r.Git("reset", "-q", "HEAD~")
	r.Git("reflog", "expire", "--expire=now", "--all")
	r.Git("prune", "--expire=now")
	wantChanges(t, readText(t, r.Open(), r.Git("diff")), want...)
}

func TestSymbolsComeFromHunksWhenAFileCannotBeParsed(t *testing.T) {
	r := committed(t, map[string]string{
		"lib/m.ex":        "def kept(a) do\n" + strings.Repeat("  a\n", 9) + "end\ndef gone do\nend\n",
		"tests/test_m.py": "def test_old():\n    assert 1\n",
	}, map[string]string{
		"lib/m.ex":        "def kept(a) do\n" + strings.Repeat("  a\n", 8) + "  b\nend\n",
		"tests/test_m.py": "def test_old():\n    assert 1\ndef test_new():\n    assert 2\n",
	})
	d := readText(t, nil, r.Git("diff", "HEAD~", "HEAD"))
	wantChanges(t, d, "added tests/test_m.py::test_new (test)", "modified lib/m.ex::kept", "removed lib/m.ex::gone")
	if len(d.Omissions) != 1 || d.Omissions[0].Subject != "tests/test_m.py" {
		t.Errorf("omissions: %v", d.Omissions)
	}
}

func TestAHugeSourceFileFallsBackAndSaysSo(t *testing.T) {
	filler := "def huge():\n" + strings.Repeat("    total = total + compute(first, second, third)\n", 50_000)
	d := readRange(t, committed(t, map[string]string{"big.py": filler},
		map[string]string{"big.py": filler + "    return total\n"}))
	wantChanges(t, d, "modified big.py::huge")
	const cause = ", because the file is too large to parse (over 2 MiB)"
	want := []report.Omission{
		{Subject: "big.py", Reason: "its symbols come from the hunks alone" + cause},
		{Subject: "big.py", Reason: "any routes in it were not read" + cause},
	}
	if !slices.Equal(d.Omissions, want) {
		t.Errorf("omissions: %v", d.Omissions)
	}
}

func TestDependenciesWithAndWithoutTheRepository(t *testing.T) {
	manifests := map[string]string{
		"go.mod":           "module m\n\ngo 1.2%d\n\nrequire (\n\texample.com/a v1.%[1]d.0\n)\n",
		"package.json":     "{\n\"version\": \"1.%d.0\",\n\"dependencies\": {\n\"a\": \"^1.%[1]d.0\"\n}\n}\n",
		"requirements.txt": "a==1.%d\n",
		"pyproject.toml":   "[project]\ndependencies = [\n\"a>=1.%d\",\n]\n",
		"Cargo.toml":       "[dependencies]\na = { version = \"1.%d\" }\n",
		"Gemfile":          "gem 'a', '~> 1.%d'\n",
		"pom.xml": "<project><dependencies>\n<dependency>\n<groupId>g</groupId>\n<artifactId>a</artifactId>\n" +
			"<version>1.%d</version>\n</dependency>\n</dependencies></project>\n",
	}
	before := map[string]string{}
	after := map[string]string{}
	for path, format := range manifests {
		before[path] = fmt.Sprintf(format, 1)
		after[path] = fmt.Sprintf(format, 2)
	}
	before["requirements.txt"] += "gone\n"
	after["requirements.txt"] += "fresh\n"
	r := committed(t, before, after)
	for _, d := range []*Diff{readRange(t, r), readText(t, nil, r.Git("diff", "HEAD~", "HEAD"))} {
		wantChanges(t, d, "added requirements.txt::fresh", "modified Cargo.toml::a 1.2", "modified Gemfile::a ~> 1.2",
			"modified go.mod::example.com/a v1.2.0",
			"modified package.json::a ^1.2.0", "modified pom.xml::g:a 1.2", "modified pyproject.toml::a >=1.2",
			"modified requirements.txt::a ==1.2",
			"removed requirements.txt::gone", "runtime Go 1.22")
	}
}

func TestLinksAreNewOnlyIfNoFileOfTheModuleHadThem(t *testing.T) {
	r := committed(t, map[string]string{
		"go.mod": "module example.com/m\n", "db/db.go": "package db\n", "mail/mail.go": "package mail\n",
		"old/old.go":           "package old\n",
		"api/a.go":             "package api\nimport \"example.com/m/old\"\n",
		"api/b.go":             "package api\nimport \"example.com/m/mail\"\n",
		"src/shop/__init__.py": "#\n", "src/shop/json/codec.py": "#\n", "src/shop/pay/card.py": "#\n",
		"src/shop/web/view.py": "#\n", "src/shop/app.py": "#\n",
		"ui/page.ts": "//\n", "ui/parts/button.tsx": "//\n",
		"jvm/com/x/web/A.java": "package com.x.web;\n", "jvm/com/x/data/B.java": "package com.x.data;\n",
	}, map[string]string{
		"api/a.go":             "package api\nimport (\n\"fmt\"\n\"example.com/m/db\"\n\"example.com/m/mail\"\n)\n",
		"src/shop/app.py":      "import json\nfrom shop import web\n",
		"src/shop/web/view.py": "from ..pay.card import charge\n",
		"ui/page.ts":           "import React from 'react'\nimport {b} from './parts/button.js'\n",
		"jvm/com/x/web/A.java": "package com.x.web;\nimport com.x.data.B;\nimport com.other.C;\n",
	})
	wantChanges(t, readRange(t, r), "added link api -> db", "added link jvm/com/x/web -> jvm/com/x/data",
		"added link src/shop -> src/shop/web",
		"added link src/shop/web -> src/shop/pay", "added link ui -> ui/parts", "removed link api -> old")
}

func TestKindsFollowAttributesAndContent(t *testing.T) {
	d := readRange(t, committed(t, map[string]string{".gitattributes": "made/** linguist-generated\n"}, map[string]string{
		"made/a.py": "def f(): pass\n", "b.go": "// Code generated by a tool. DO NOT EDIT.\n\npackage b\n\nfunc F() {}\n",
	}))
	wantChanges(t, d)
	if !d.Files[0].ByNameOnly() || !d.Files[1].ByNameOnly() {
		t.Errorf("kinds %s and %s", d.Files[0].Kind, d.Files[1].Kind)
	}
}

func TestAChangeCannotHideItsFilesFromRules(t *testing.T) {
	const header = "// Code generated by a tool. DO NOT EDIT.\n\n"
	r := committed(t, map[string]string{
		"marked.go":    "package a\n",
		"listed.go":    "package a\n",
		"generated.go": header + "package a\n",
	}, map[string]string{
		".gitattributes": "listed.go linguist-generated\n",
		"marked.go":      header + "package a\nfunc Marked() {}\n",
		"listed.go":      "package a\nfunc Listed() {}\n",
		"generated.go":   header + "package a\nfunc Generated() {}\n",
		"new.go":         header + "package a\nfunc New() {}\n",
	})
	wantChanges(t, readRange(t, r))

	repo := r.Open()
	span, err := repo.Range(git.RangeSpec{Commit: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	d, err := FromRange(t.Context(), repo, span, Depth{Symbols: true, ForRules: true})
	if err != nil {
		t.Fatal(err)
	}
	wantChanges(t, d, "added listed.go::Listed", "added marked.go::Marked")
	if len(d.Omissions) != 1 || d.Omissions[0].Subject != "new.go" {
		t.Errorf("omissions: %v", d.Omissions)
	}
}

func FuzzHunkFallbacks(f *testing.F) {
	f.Add("pom.xml", "<groupId>g</groupId>", "</dependency>")
	f.Add("tests/test_a.ex", "def test_a do", "it('b', () => {")
	f.Add("package.json", `"a": "^1",`, `"engines": {`)
	f.Fuzz(func(t *testing.T, path, removed, added string) {
		data := fmt.Appendf(nil, "--- a/%s\n+++ b/%[1]s\n@@ -1 +1 @@ %s\n-%[2]s\n+%s\n", path, removed, added)
		patch, err := ParseText(nil, data)
		if err != nil {
			return
		}
		d, err := FromPatch(t.Context(), nil, patch, FullDepth)
		if err != nil || slices.ContainsFunc(d.Symbols, func(c SymbolChange) bool { return c.Symbol() == nil }) {
			t.Fatalf("%v, %+v", err, d)
		}
		d.Links(t.Context())
	})
}
