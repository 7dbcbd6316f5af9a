package code

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/recount/internal/config"
	"example.com/recount/internal/git"
)

func TestSymbolsTellRulesHowTheirUsersFare(t *testing.T) {
	repo := committed(t, map[string]string{
		"lib/setup.py":         "setup()\n",
		"lib/kiln/__init__.py": "from ._oven import bake, Tray, LIMIT\n",
		"lib/kiln/_oven.py": "LIMIT = 1\ndef bake(loaf, steam=None): pass\n" +
			"class Tray:\n    def slide(self): return 2\n",
		"requirements.txt": "flask\n",
		"app/run.py":       "def helper(): return 3\ndef lazy(): return 4\n",
	}, map[string]string{
		"lib/kiln/__init__.py": "from ._oven import bake\n",
		"lib/kiln/_oven.py":    "@cached\ndef bake(loaf, password='abc12345'): pass\n",
		"app/run.py":           "from other import lazy\n",
	}).Open()
	span, err := repo.Range(git.RangeSpec{Commit: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	types := []string{config.SymbolType}
	d, err := FromRange(t.Context(), repo, span, DepthFor(types))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{
		"app/run.py::helper":            {`"public":true`, `"published":false`},
		"app/run.py::lazy":              {`"aliased":true`},
		"lib/kiln/_oven.py::LIMIT":      {`"kind":"variable"`, `"published":true`},
		"lib/kiln/_oven.py::Tray":       {`"published":true`},
		"lib/kiln/_oven.py::Tray.slide": {`"lost_with":"Tray"`},
		"lib/kiln/_oven.py::bake":       {`"decorators":["@cached"]`, `{"kind":"parameter_removed","name":"steam"}`},
	}
	changes := d.Changes(types)
	if len(changes) != len(want) {
		t.Errorf("got %d changes, want %d", len(changes), len(want))
	}
	for _, c := range changes {
		got, _ := json.Marshal(c)
		isMissing := func(part string) bool { return !strings.Contains(string(got), part) }
		if want[c.Name] == nil || slices.ContainsFunc(want[c.Name], isMissing) || !isMissing(`"default":"'abc12345'"`) {
			t.Errorf("got %s, want %s", got, want[c.Name])
		}
	}
}
