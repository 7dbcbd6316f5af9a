package excerpt

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/asset"
)

func TestAnAssetsLinesAreFound(t *testing.T) {
	const python = "import os\n\nclass A:\n    @login_required\n    @app.get('/a')\n    def show(self):\n" +
		"        return 1\n\n    def other(self):\n        pass\n"
	const script = "app.get('/a', (req, res) => {\r\n  res.send(1)\r\n})\r\napp.listen(80)\r\n"
	handler := asset.NewMap().With("handler", asset.NewString("A.show"))
	for _, c := range []struct {
		assetType, content string
		asset              asset.Asset
		first, count       int
	}{
		{"file", python, asset.Asset{Path: "a.py", Line: 1}, 1, 10},
		{"symbol", python, asset.Asset{Path: "a.py", Name: "a.py::A.show", Line: 4}, 4, 4},
		{"route", python, asset.Asset{Path: "a.py", Line: 5, Definition: handler}, 4, 4},
		{"import", python, asset.Asset{Path: "a.py", Line: 1}, 1, 1},
		{"route", script, asset.Asset{Path: "a.js", Line: 1}, 1, 3},
		{"setting", script, asset.Asset{Path: "a.js", Line: 99}, 0, 0},
	} {
		got := NewFile(t.Context(), c.asset.Path, c.content).Of(c.assetType, &c.asset)
		if got.First != c.first || len(got.Lines) != c.count || strings.Contains(got.Text(), "\r") {
			t.Errorf("%s at line %d: got %d %q", c.assetType, c.asset.Line, got.First, got.Lines)
		}
	}
}

func TestChangedLinesIncludeWhiteSpaceAndTheDiffIsMasked(t *testing.T) {
	whole := func(content string) Excerpt { return NewFile(t.Context(), "a.py", content).Whole() }
	pair := Pair{whole("a = 1\nb = 2\n"), whole("a = 1\nb = 2 \npassword = \"tr0ub4dor-and-3\"")}
	added, removed := pair.ChangedLines()
	if len(added) != 2 || added[0] != (Line{2, "b = 2 "}) || !slices.Equal(removed, []Line{{2, "b = 2"}}) {
		t.Errorf("added %v, removed %v", added, removed)
	}
	if got := pair.MaskedDiff(); got != " a = 1\n-b = 2\n+b = 2 \n+password = \"[secret]\"\n" {
		t.Errorf("got %q", got)
	}
	if got := (Pair{Before: whole("a\n")}).MaskedDiff(); got != "-a\n" {
		t.Errorf("a removed file gave %q", got)
	}
}
