package yamledit

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/recount/internal/source/asset"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func parse(t testing.TB, source string) asset.Value {
	t.Helper()
	document, err := asset.Parse([]byte(source), asset.YAML)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return document.Root()
}

var additions = []struct{ name, before, path, addition, want string }{
	{"indented list", "# top\nchecks:\n  - id: a # why\n\n# next\nversion: 1\n", "checks", "[{id: b}]",
		"# top\nchecks:\n  - id: a # why\n  - id: b\n\n# next\nversion: 1\n"},
	{"flush list with gaps", "checks:\n- id: a\n\n- id: b", "checks", "[{id: c}]",
		"checks:\n- id: a\n\n- id: b\n\n- id: c\n"},
	{"empty list", "checks: [] # none yet\n", "checks", "[{id: a}]", "checks: # none yet\n  - id: a\n"},
	{"bare key", "checks:\nversion: 1\n", "checks", "[{id: a}]", "checks:\n  - id: a\nversion: 1\n"},
	{"comments only", "# rules\n", "checks", "[{id: a}]", "# rules\nchecks:\n  - id: a\n"},
	{"missing key", "version: 1\n", "reference", "{teams: {file: t.txt}}",
		"version: 1\nreference:\n  teams: {file: t.txt}\n"},
	{"after a block of text", "checks:\n  - id: a\n    trigger: |\n      # text\n  # about b\n  - id: b\n",
		"checks.0.examples", "[{name: x}]",
		"checks:\n  - id: a\n    trigger: |\n      # text\n    examples:\n      - name: x\n  # about b\n  - id: b\n"},
	{"in brackets", "checks:\n  - {id: é, note: 'it''s }'} # why\n", "checks.0.examples", "[{name: x}]",
		"checks:\n  - {id: é, note: 'it''s }', \"examples\":[{\"name\":\"x\"}]} # why\n"},
	{"brackets on several lines", "on: [\n  a, # ]\n]\n", "on", "[b]", "on: [\n  a, \"b\" # ]\n]\n"},
	{"Windows", "\ufeffchecks:\r\n  - id: a\r\n", "checks", "[{id: b}]", "\ufeffchecks:\r\n  - id: a\r\n  - id: b\r\n"},
	{"document markers", "---\nchecks:\n  - id: a\n...\n", "checks", "[{id: b}]",
		"---\nchecks:\n  - id: a\n  - id: b\n...\n"},
}

func TestAdd(t *testing.T) {
	for _, test := range additions {
		got, err := Add([]byte(test.before), strings.Split(test.path, "."), parse(t, test.addition))
		if err != nil || string(got) != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestAddRefusesToChangeWhatAnAnchorShares(t *testing.T) {
	_, err := Add([]byte("a: &shared\n  - x\nb: *shared\n"), []string{"a"}, parse(t, "[z]"))
	if !errors.Is(err, ErrLayout) {
		t.Errorf("got %v, want ErrLayout", err)
	}
}

func TestBlockReadsBack(t *testing.T) {
	texts := rapid.OneOf(
		rapid.String(),
		rapid.StringMatching(`[a-c :#\n\-"{\[]{0,9}`),
		rapid.SampledFrom([]string{"no", "1.0", "null", "a\n b\n", "<<"}),
	)
	rapid.Check(t, func(rt *rapid.T) {
		text := func() asset.Value { return asset.NewString(texts.Draw(rt, "text")) }
		inner := asset.NewMap(asset.Field{Key: text().Text(), Value: text()})
		list := asset.NewList(inner, text(), asset.NewList(text()))
		value := asset.NewMap(Field("a", text()), Field("b", list))
		if source := strings.Join(Block(value), "\n") + "\n"; !parse(t, source).Equal(value) {
			rt.Fatalf("%s was written as\n%s", value.Text(), source)
		}
	})
}

func FuzzAdd(f *testing.F) {
	for _, test := range additions {
		f.Add(test.before, test.path)
	}
	f.Fuzz(func(t *testing.T, before, path string) {
		got, err := Add([]byte(before), strings.Split(path, "."), asset.NewList(asset.NewString("added")))
		if err == nil && !strings.Contains(parse(t, string(got)).Text(), `"added"`) {
			t.Errorf("the addition is not in %q", got)
		}
	})
}
