package public

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

type files = surface.Files

// describe compares a project before and after some edits. An empty edit deletes its file.
func describe(t *testing.T, project, edits files) string {
	t.Helper()
	edited := maps.Clone(project)
	maps.Copy(edited, edits)
	maps.DeleteFunc(edited, func(_, content string) bool { return content == "" })
	revision := func(all files) Revision {
		r := Revision{Rest: surface.NewRevision(t.Context(), all, nil)}
		for _, path := range slices.Sorted(maps.Keys(edits)) {
			if parsed, err := syntax.Parse(t.Context(), path, []byte(all[path])); err == nil && has(all, path) {
				r.Changed = append(r.Changed, File{Path: path, Parsed: parsed})
			}
		}
		return r
	}
	var lines []string
	for _, c := range NewComparison(t.Context(), revision(project), revision(edited)).Changes(false) {
		line := string(c.Kind) + " " + c.Name
		for _, d := range c.Differences {
			line += " " + strings.TrimSuffix(string(d.Kind)+":"+d.Name, ":")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func has(all files, path string) bool {
	_, found := all[path]
	return found
}

type scenario struct {
	name  string
	edits files
	want  string
}

func run(t *testing.T, project files, scenarios []scenario) {
	t.Helper()
	for _, s := range scenarios {
		if got := describe(t, project, s.edits); got != s.want {
			t.Errorf("%s:\ngot  %s\nwant %s", s.name, got, s.want)
		}
	}
}

func TestPythonExports(t *testing.T) {
	const bake = "__all__ = ['bake']\ndef bake(loaf, steam=None): pass\n"
	run(t, files{
		"kiln/__init__.py":     "from ._oven import *\nfrom kiln._dial import Dial as Knob\n",
		"kiln/_oven.py":        bake + "def stoke(): pass\n",
		"kiln/_dial.py":        "class Dial:\n    def turn(self): pass\ndef oil(): pass\n",
		"kiln/api.py":          "from ._fan import spin\n__all__ = ['spin']\n",
		"kiln/sub/__init__.py": "from ..tools.a import lazy\n",
		"kiln/_fan.py":         "def spin(): pass\n",
		"kiln/tools/a.py":      "import os\nLIMIT = 1\nT = TypeVar('T')\ndef lazy(): pass\n",
	}, []scenario{
		{"through a wildcard", files{"kiln/_oven.py": "__all__ = ['bake']\ndef bake(loaf): pass\n"},
			"changed bake parameter_removed:steam"},
		{"not listed", files{"kiln/_oven.py": bake}, ""},
		{"taken off the list", files{"kiln/_oven.py": strings.Replace(bake, "'bake'", "", 1)}, "removed bake"},
		{"under another name", files{"kiln/_dial.py": "class Dial: pass\n"}, "removed Dial.turn"},
		{"through a sibling", files{"kiln/_fan.py": "def spin(speed): pass\n"},
			"changed spin parameter_required:speed"},
		{"no wildcard", files{"kiln/__init__.py": "from ._dial import Dial as Knob\n"}, "removed bake"},
		{"no re-export", files{"kiln/__init__.py": "from ._oven import bake\n"}, "removed Knob"},
		{"moved out of sight", files{"kiln/_oven.py": "from ._heat import *\n", "kiln/_heat.py": bake}, ""},
		{"becomes an import", files{"kiln/tools/a.py": "from other import lazy\n"}, "removed LIMIT"},
		{"a subpackage's own import", files{"kiln/sub/__init__.py": "pass\n"}, ""},
		{"a circle", files{"kiln/_fan.py": "from .api import spin\n"}, ""},
	})
}

func TestPythonMembers(t *testing.T) {
	const base = "class _Base:\n    def close(self): pass\n"
	const shelf = "class Shelf(_Base, dict):\n    def __init__(self): self.size = 0\n"
	const get = "    def get(self, key): return super().get(key)\n"
	const sweep = "    def sweep(self, a, b=1): pass\n"
	edit := func(parts ...string) files { return files{"a.py": strings.Join(parts, "")} }
	run(t, edit(base, shelf, get, sweep), []scenario{
		{"an override", edit(base, shelf, sweep), ""},
		{"to the base", edit(base, sweep, shelf, get), ""},
		{"from a private base", edit("class _Base: pass\n", shelf, get, sweep), "removed _Base.close"},
		{"an attribute", edit(base, "class Shelf(_Base, dict):\n    def __init__(self): pass\n", get, sweep),
			"removed Shelf.size"},
		{"the bases", edit(base, strings.Replace(shelf, "(_Base, dict)", "", 1), get, sweep),
			"changed Shelf base_removed:dict; removed Shelf.close"},
		{"by name only", edit(base, shelf, get, "    def sweep(self, a, *, b=2): pass\n"),
			"changed Shelf.sweep parameter_kind_changed:b default_changed:b"},
		{"swallowed", edit(base, shelf, get, "    def sweep(self, *all, **named): pass\n"),
			"changed Shelf.sweep parameter_added:*all parameter_added:**named"},
		{"beside a private base",
			edit(base, "    def sweep(self): pass\n", shelf, get, "    def sweep(self, a): pass\n"),
			"changed Shelf.sweep parameter_removed:b"},
		{"a property", edit(base, shelf, get, "    @property\n    def sweep(self): pass\n"),
			"changed Shelf.sweep kind_changed"},
	})
}

func TestJavaScript(t *testing.T) {
	const jar = "export interface Jar { size: number }\nexport const LID = {}\n"
	const index = "export * from './jar.js'\nexport { default as Spoon } from './spoon'\n"
	run(t, files{
		"package.json":    `{"name": "jar", "exports": {".": {"import": "./dist/esm/index.js"}}}`,
		"src/index.ts":    index + "export * as labels from './labels'\n",
		"src/jar.ts":      jar + "/** @internal */\nexport function rinse() {}\n",
		"src/spoon.ts":    "export default function spoon(a: string) {}\n",
		"src/labels.ts":   "export function print(a: A): A\nexport function print(a: A, b?: B): A { return a }\n",
		"src/cupboard.ts": "export function open() {}\n",
	}, []scenario{
		{"beyond the entry point", files{"src/cupboard.ts": ""}, ""},
		{"internal", files{"src/jar.ts": jar}, ""},
		{"a field and a constant", files{"src/jar.ts": "export interface Jar {}\n"}, "removed Jar.size; removed LID"},
		{"moved", files{"src/jar.ts": "export * from './pot'\n", "src/pot.ts": jar}, ""},
		{"a default's own name", files{"src/spoon.ts": "export default function ladle(b: string) {}\n"}, ""},
		{"a default's parameter", files{"src/spoon.ts": "export default function spoon() {}\n"},
			"changed spoon parameter_removed:a"},
		{"overloads", files{"src/labels.ts": "export function print(a: A): A { return a }\n"},
			"changed print parameter_removed:b"},
		{"a namespace", files{"src/index.ts": index}, "removed labels"},
	})
}

func TestRust(t *testing.T) {
	const root = "mod dial;\nmod turn;\npub use dial::Dial;\n"
	const door = "pub mod door;\n"
	const hidden = "#[doc(hidden)]\npub fn helper() {}\n"
	const turn = "impl Dial { pub fn turn(&self) {} }\n"
	run(t, files{
		"Cargo.toml":      "[package]\nname = \"oven\"\n",
		"src/lib.rs":      root + door + hidden,
		"src/dial.rs":     "pub struct Dial { pub at: u8 }\npub fn oil() {}\n",
		"src/turn.rs":     "use crate::dial::Dial;\n" + turn,
		"src/door/mod.rs": "pub enum State { Open, Shut }\nmod inner { pub fn slam() {} }\npub use self::inner::*;\n",
	}, []scenario{
		{"hidden", files{"src/lib.rs": root + door}, ""},
		{"a private module's", files{"src/dial.rs": "pub struct Dial { at: u8 }\n"}, "removed Dial.at"},
		{"another crate's",
			files{"src/lib.rs": "pub use knobs::Dial;\n" + door, "src/dial.rs": "", "src/turn.rs": ""}, ""},
		{"a module goes private", files{"src/lib.rs": root + "mod door;\n"}, "removed door"},
		{"a method elsewhere", files{"src/turn.rs": "use crate::dial::Dial;\n"}, "removed Dial.turn"},
		{"a method comes home", files{"src/turn.rs": "", "src/dial.rs": "pub struct Dial { pub at: u8 }\n" + turn}, ""},
		{"a case and a glob",
			files{"src/door/mod.rs": "pub enum State { Open }\nmod inner {}\npub use self::inner::*;\n"},
			"removed State.Shut; removed inner.slam"},
	})
}

func TestGo(t *testing.T) {
	const pool = "package a\ntype Pool struct { base; Size int }\ntype base struct{}\n"
	run(t, files{
		"go.mod":          "module example.com/a\n",
		"a.go":            pool + "var ErrFull error\n",
		"close.go":        "package a\nfunc (Pool) Close(now bool) {}\n",
		"open_linux.go":   "package a\nfunc Open() {}\n",
		"open_plan9.go":   "package a\nfunc Open() {}\n",
		"internal/b/b.go": "package b\nfunc B() {}\n",
		"gen/main.go":     "package main\nfunc Run() {}\n",
	}, []scenario{
		{"internal and main", files{"internal/b/b.go": "", "gen/main.go": ""}, ""},
		{"a field and a variable", files{"a.go": strings.Replace(pool, "Size", "size", 1)},
			"removed Pool.Size; removed ErrFull"},
		{"a method", files{"close.go": ""}, "removed Pool.Close"},
		{"to an embedded type", files{"close.go": "package a\nfunc (base) Close(now bool) {}\n"}, ""},
		{"a parameter's name", files{"close.go": "package a\nfunc (p Pool) Close(force bool) {}\n"}, ""},
		{"one platform", files{"open_plan9.go": ""}, ""},
	})
}

func TestJavaAndCSharp(t *testing.T) {
	pool := func(body string) files {
		return files{"src/com/example/Pool.java": "package com.example;\npublic class Pool extends Base {" + body + "}"}
	}
	const size, add, addTwo = "public int size;", "public void add(int a) {}", "public void add(int a, int b) {}"
	project := pool(size + add + addTwo + "public void close() {}")
	project["src/com/example/Base.java"] = "package com.example;\npublic class Base { public void close() {} }"
	project["Text.cs"] = "public static class Text {\n public static bool Blank(this string s) => true;\n}"
	block := func(body string) files {
		return files{"Text.cs": "public static class Text {\n extension(string s)\n {\n" + body + "\n }\n}"}
	}
	run(t, project, []scenario{
		{"inherited", pool(size + add + addTwo), ""},
		{"an overload and a field", pool(addTwo), "changed Pool.add overload_removed; removed Pool.size"},
		{"an extension block", block("public bool Blank() => true;"), ""},
	})
	run(t, block("public bool Blank() => true;"), []scenario{
		{"from an extension block", block(""), "removed Text.Blank"},
	})
}

func TestOnlyLibrariesPublish(t *testing.T) {
	sources := map[string]string{
		"py": "def f(): pass\n", "js": "export function f() {}\n", "go": "package p\nfunc F() {}\n",
		"rs": "pub fn f() {}\n", "java": "public class F {}\n", "cs": "public class F {}\n", "rb": "def f\nend\n",
	}
	for _, c := range []struct {
		file      string
		others    files
		published bool
	}{
		{"app/run.py", files{"requirements.txt": "flask\n"}, false},
		{"kit/a.py", files{"requirements.txt": "six\n", "setup.py": "setup()\n"}, true},
		{"client/kit/a.py", files{"requirements.txt": "flask\n", "client/pyproject.toml": "[build-system]\n"}, true},
		{"kit/migrations/0001_a.py", files{"setup.py": "setup()\n"}, false},
		{"examples/a/a.py", files{"examples/a/setup.py": "setup()\n"}, false},
		{".hooks/a.py", files{}, false},
		{"kit/tests/helpers.py", files{}, false},
		{"index.js", files{"package.json": `{"private": true, "main": "index.js"}`}, false},
		{"index.js", files{"package.json": `{"main": "index.js", "scripts": {"start": "node ."}}`}, false},
		{"lib/a.js", files{"package.json": `{"name": "a"}`, "index.js": "module.exports = require('./lib/a')"}, true},
		{"src/assets/javascripts/a.js", files{"go.mod": "module a"}, false},
		{"shop/static/a.js", files{}, false},
		{"assets/a.js", files{"package.json": `{"main": "assets/a.js"}`}, true},
		{"src/a.js", files{}, true},
		{"store/a.go", files{"go.mod": "module a", "main.go": "package main"}, false},
		{"client/a.go", files{"go.mod": "module a", "cmd/a/main.go": "package main"}, true},
		{"src/a.rs", files{"Cargo.toml": "[package]", "src/main.rs": "pub mod a;"}, false},
		{"src/F.java", files{"pom.xml": "<artifactId>spring-boot-maven-plugin</artifactId>"}, false},
		{"Shop/F.cs", files{"Shop/Shop.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web">`}, false},
		{"lib/a.rb", files{"Gemfile": "gemspec", "a.gemspec": "spec"}, true},
		{"lib/a.rb", files{"Gemfile": "gem 'rails'"}, false},
	} {
		c.others[c.file] = sources[lastPart(c.file)]
		if got := describe(t, c.others, files{c.file: ""}); (got != "") != c.published {
			t.Errorf("%s beside %v: got %q", c.file, c.others, got)
		}
	}
}

func FuzzComparison(f *testing.F) {
	f.Add("from .b import *\nclass A(B): x = y\n", "from .a import A as B\n")
	f.Add("pub use crate::b::*; pub mod b; impl A { pub fn f() {} }", "pub use super::*; pub struct A;")
	f.Add("export * from './b'; export { a as default }", "export * as a from './a'")
	f.Add("public class A {\nextension(string s) { public int F() => 1; } }", "package a\ntype A struct{ A }")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, extension := range []string{".py", ".rs", ".ts", ".go", ".cs"} {
			project := files{"p/a" + extension: a, "p/b" + extension: b}
			describe(t, project, files{"p/a" + extension: b})
			if got := describe(t, project, project); got != "" && a != "" && b != "" {
				t.Errorf("%s: no change gave %s", extension, got)
			}
		}
	})
}
