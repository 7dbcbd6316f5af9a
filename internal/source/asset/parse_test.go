package asset

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

func mustParse(t *testing.T, format Format, content string) *Document {
	t.Helper()
	document, err := Parse([]byte(content), format)
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return document
}

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name          string
		format        Format
		content, want string
	}{
		{"escapes", JSON, `{"a\u00e9": "x\n\"y\"", "b": [1, true, null, {}]}`, `{"aé":"x\n\"y\"","b":[1,true,null,{}]}`},
		{"comments and trailing commas", JSON, "// top\n{\"url\": \"http://a/*b*/\", /* c */ \"n\": [1,],\n}",
			`{"n":[1],"url":"http://a/*b*/"}`},
		{"byte-order mark", JSON, "\ufeff{\"a\": 1}", `{"a":1}`},
		{"UTF-16", JSON, "\xff\xfe[\x001\x00]\x00", `[1]`},
		{"huge numbers", JSON, `[12345678901234567890123, 1e999]`, `[12345678901234567890123,1e999]`},
		{"scalars as written", YAML, "[010, 1.10, 2026-01-02, yes, on, 0x1F, ~, True, '1', !!str 2]",
			`["010",1.10,"2026-01-02","yes","on","0x1F",null,true,"1","2"]`},
		{"merge keys", YAML, "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 0, <<: [*a, *b]}",
			`{"a":{"x":1,"y":1},"b":{"y":2,"z":2},"c":{"x":0,"y":1,"z":2}}`},
		{"a quoted merge key is a key", YAML, `{"<<": 1}`, `{"<<":1}`},
		{"several documents", YAML, "---\na: 1\n---\n---\nb: 2\n", `{"a":1}{"b":2}`},
		{"only comments", YAML, "# nothing\n", ``},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := ""
			for _, root := range mustParse(t, c.format, c.content).Roots {
				got += root.Canonical()
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestLines(t *testing.T) {
	for format, content := range map[Format]string{
		JSON: "\n{ /* one\r\n two */ \"a\":\n  {\"b.c\": [\n1,\n2]},\n\"d\": 3}",
		YAML: "\n\na:\n  b.c:\n  - 1\n  - 2\nd: 3\n",
	} {
		root := mustParse(t, format, content).Root()
		for path, want := range map[string]int{"a": 3, "a.b.c": 4, "a.b.c[1]": 6, "d": 7, "a.missing": 3} {
			if got := root.LineOf(path); got != want {
				t.Errorf("%s: %s is on line %d, want %d", format, path, got, want)
			}
		}
	}
}

func TestDuplicateKeys(t *testing.T) {
	for format, content := range map[Format]string{
		JSON: "{\"a\": {\n\"k\": 1,\n\"k\": 2}}",
		YAML: "a: &a\n  k: 1\n  k: 2\nb: *a\n",
	} {
		document := mustParse(t, format, content)
		want := []Duplicate{{"a.k", 3, 2}}
		if !reflect.DeepEqual(document.Duplicates, want) || document.Root().Get("a").Text() != `{"k":2}` {
			t.Errorf("%s: got %v in %s", format, document.Duplicates, document.Root().Text())
		}
	}
}

func TestRefusals(t *testing.T) {
	laughs, merges := "a0: &a0 [x, x]\n", "a0: &a0 {x: 1}\n"
	for i := 1; i < 40; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		merges += fmt.Sprintf("a%d: &a%[1]d {<<: [*a%d, *a%[2]d]}\n", i, i-1)
	}
	deep := strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1)
	for _, c := range []struct {
		format          Format
		content, reason string
		line            int
	}{
		{JSON, "{\n\"a\": 1\n\"b\": 2}", "after object value", 3},
		{JSON, "// comment\n{\n\"a\": tru}", "invalid literal: tru", 3},
		{JSON, "{\"a\": [\n1,\n", "ends before", 2},
		{JSON, "{}\n{}", "text follows", 2},
		{JSON, " \n", "empty", 1},
		{JSON, "{\n<<<<<<< HEAD\n", "merge conflict", 2},
		{JSON, deep, "200 levels", 1},
		{YAML, deep, "200 levels", 1},
		{YAML, "a: &a [*a]", "200 levels", 1},
		{YAML, "a: 1\nb: \"open\nc: 2\n", "quoted", 2},
		{YAML, "a:\n  - 1\n b: 2\n", "expected key", 3},
		{YAML, "a:\n\tb: 1\n", "not tabs", 2},
		{YAML, "a: 1\nb: note: this\n", "put quotes", 2},
		{YAML, "a: *nowhere", "nowhere", 1},
		{YAML, laughs, "aliases expand", 0},
		{YAML, merges, "aliases expand", 0},
		{YAML, strings.Repeat(" ", MaxBytes+1), "64 MiB", 1},
	} {
		_, err := Parse([]byte(c.content), c.format)
		got, ok := errors.AsType[*SyntaxError](err)
		if !ok || !strings.Contains(got.Reason, c.reason) || c.line > 0 && got.Line != c.line {
			t.Errorf("%s %.40q: got %v, want line %d: %s", c.format, c.content, err, c.line, c.reason)
		}
	}
	mustParse(t, JSON, deep[1:len(deep)-1])
}

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		format Format
		a, b   string
		equal  bool
	}{
		{JSON, `{"a": 1, "b": [1.0, 100]}`, "{\"b\":\n[1, 1e2],\"a\":1}", true},
		{JSON, `9007199254740993`, `9007199254740992`, false},
		{JSON, `[1, 2]`, `[2, 1]`, false},
		{JSON, `{"a": null}`, `{}`, false},
		{JSON, `"1"`, `1`, false},
		{YAML, `1.10`, `1.1`, false},
		{YAML, "a: >-\n  x\n  y", `{a: "x y"}`, true},
	} {
		a := mustParse(t, c.format, c.a).Root()
		b := mustParse(t, c.format, c.b).Root()
		if a.Equal(b) != c.equal || c.equal && a.Hash() != b.Hash() {
			t.Errorf("%s and %s: want equal=%v", c.a, c.b, c.equal)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"a": [1, -2.5e3, "x\u00e9\n", null], "a": {"b": true}}`))
	f.Add([]byte("// c\n[1, /* d */ 2,]"))
	f.Fuzz(func(t *testing.T, content []byte) {
		document, failure := parseJSON(content)
		var want, got any
		// Like parseJSON, accept repeated names and invalid UTF-8.
		lenient := json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		containers := strings.Count(string(content), "[") + strings.Count(string(content), "{")
		if json.Unmarshal(content, &want, jsontext.AllowInvalidUTF8(true)) != nil || containers > MaxDepth {
			if failure == nil && !jsontext.Value(document.Root().Canonical()).IsValid(lenient) {
				t.Errorf("%q gives invalid JSON", content)
			}
			return
		}
		if failure != nil {
			t.Fatalf("%q is valid, but: %v", content, failure)
		}
		err := json.Unmarshal([]byte(document.Root().Canonical()), &got, lenient)
		if err != nil || !reflect.DeepEqual(got, want) && isASCII(content) {
			t.Errorf("%q reads as %v, want %v (%v)", content, got, want, err)
		}
	})
}

func isASCII(content []byte) bool {
	return !strings.ContainsFunc(string(content), func(r rune) bool { return r > 127 })
}

func FuzzYAML(f *testing.F) {
	f.Add([]byte("a: &a {x: 1}\nb:\n  <<: *a\n  c: [1.10, \"d\"]\n---\n- |\n  text\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		document, err := Parse(content, YAML)
		if err != nil {
			return
		}
		for _, root := range document.Roots {
			var again Value
			if err := again.UnmarshalJSON([]byte(root.Canonical())); err != nil || again.Canonical() != root.Canonical() {
				t.Errorf("%q does not survive JSON: %v", content, err)
			}
		}
	})
}
