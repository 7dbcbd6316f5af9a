package walkthrough

import (
	"fmt"
	"strings"
	"testing"

	"example.com/recount/internal/change/code"
	"example.com/recount/internal/git"
	"example.com/recount/internal/git/gittest"
)

// walk commits the working tree, and lists the walkthrough of that commit.
func walk(t *testing.T, r *gittest.Repo) string {
	t.Helper()
	id := r.Commit("Change")
	repo := r.Open()
	span, err := repo.Range(git.RangeSpec{Commit: id})
	if err != nil {
		t.Fatal(err)
	}
	changes, err := code.FromRange(t.Context(), repo, span, code.FullDepth)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, group := range Build(changes, func(file *code.File) bool { return file.Path == "private.py" }) {
		fmt.Fprintf(&out, "# %s\n", group.Title)
		for _, file := range group.Files {
			fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%s:%d %v %s", file.Path, file.Line, file.Symbols, file.Note)))
		}
	}
	return out.String()
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestReadingOrder(t *testing.T) {
	r := gittest.New(t)
	r.Write("garden/watering.py", "import os\n\n\ndef idle():\n    pass\n\n\ndef water(plot):\n    pass\n")
	r.Write("garden/old.py", "def unused():\n    pass\n").Write("tools/rake.py", "teeth = 12\n")
	r.Commit("Start")
	r.Write("garden/watering.py", "import sys\n\n\ndef water(plot):\n    a = litres_for(plot)\n    b = a\n    return b\n")
	r.Write("soil/needs.py", "def litres_for(plot):\n    return 2\n")
	r.Write("tests/test_watering.py", "def test_waters():\n    pass\n")
	r.Write("db/migrations/002_soil.sql", "ALTER TABLE plots ADD COLUMN soil text;\n")
	r.Write("README.md", "Water it.\n").Write("poetry.lock", "x\n")
	r.Remove("garden/old.py").Remove("tools/rake.py").Write("shed/rake.py", "teeth = 12\n")
	expect(t, walk(t, r), `# Database migrations
db/migrations/002_soil.sql:1 [] New.
# Watering
soil/needs.py:1 [litres_for] New.
garden/watering.py:5 [water idle] Removes `+"`idle`"+`.
tests/test_watering.py:1 [test_waters] New.
# Deleted code
garden/old.py:0 [unused] Deleted.
# Documentation
README.md:1 [] New.
# Moved without edits
shed/rake.py:0 [] Moved from `+"`tools/rake.py`"+`.
# Lock, generated and third-party files
poetry.lock:0 [] New.
`)
}

func TestRepeatedEditIsReadOnce(t *testing.T) {
	r := gittest.New(t)
	write := func(name string) {
		for _, file := range []string{"a", "b", "c", "d", "e"} {
			r.Write(file+".py", fmt.Sprintf("%s = %s(1)\n", file, name))
		}
	}
	write("fetch")
	r.Commit("Start")
	write("load")
	r.Write("e.py", "e = load(2)\n")
	expect(t, walk(t, r), "# A\na.py:1 [] The same edit is made in 3 other files.\ne.py:1 []\n"+
		"# The same edit as in `a.py`\nb.py:1 []\nc.py:1 []\nd.py:1 []\n")
}

func TestWithheldFileShowsNoSymbols(t *testing.T) {
	r := gittest.New(t).Write("private.py", "def project_falcon():\n    pass\n")
	expect(t, walk(t, r), "# Private\nprivate.py:1 [] New.\n")
}

func TestNotebookGoesByCells(t *testing.T) {
	notebook := func(output string, sources ...string) string {
		var cells []string
		for _, source := range sources {
			cells = append(cells, fmt.Sprintf(`{"cell_type": "code", "source": %q, "outputs": [%q]}`, source, output))
		}
		return `{"cells": [` + strings.Join(cells, ",") + "]}"
	}
	r := gittest.New(t)
	r.Write("waves.ipynb", notebook("old", "a", "if b:\n  c\nd", "e", "f")).Write("rerun.ipynb", notebook("old", "z"))
	r.Commit("Start")
	r.Write("waves.ipynb", notebook("new", "new", "a", "if b:\n  c\n  d", "e")).Write("rerun.ipynb", notebook("new", "z"))
	expect(t, walk(t, r), "# Waves\nwaves.ipynb:0 [] Changes cell 3. Adds cell 1. Removes cell 4.\n"+
		"rerun.ipynb:0 [] Only outputs or metadata change.\n")
}

func TestNameThatRemainsIsNotRemoved(t *testing.T) {
	const keys = "var keys = {\n  scroll: function(by) { return by + 1 }\n}\n"
	r := gittest.New(t).Write("keys.js", keys)
	r.Write("log.py", "def stamp():\n    return 1\n\n\ndef flush():\n    pass\n\n\ndef rotate():\n    return 2\n")
	r.Commit("Start")
	r.Write("keys.js", "export function setUp() {\n"+keys+"}\n")
	r.Write("log.py", "stamp = make()\nout.flush()\n")
	r.Write("disk.py", "def rotate(files, limit):\n    for f in files[limit:]:\n        f.unlink()\n")
	got := walk(t, r)
	if strings.Count(got, "Removes") != 1 || !strings.Contains(got, "Removes `flush`.") {
		t.Errorf("only flush is removed, but got:\n%s", got)
	}
}
