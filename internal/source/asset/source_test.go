package asset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/theory/jsonpath"
)

const catalog = `service: billing
models:
  - name: invoice
    columns:
      - {name: id, kind: key}
      - {name: total, kind: 2}
schemas:
  Order:
    properties:
      buyer:
        properties:
          address:
            properties:
              zip:
`

func extract(t *testing.T, source Source, query, name string) ([]Asset, []Unnamed) {
	t.Helper()
	var err error
	if source.Select, err = ParseSelector(query); err != nil {
		t.Fatal(err)
	}
	if source.Name, err = ParseTemplate(name); err != nil {
		t.Fatal(err)
	}
	return source.Extract("api/v1/billing.yaml", mustParse(t, YAML, catalog))
}

func TestNames(t *testing.T) {
	for _, c := range [][3]string{
		{"$", "{@stem} {@dir} {@file}", "billing api/v1 api/v1/billing.yaml:1"},
		{"$.models[*].columns[*]", "{@root.service}.{@parent.name}.{name}", "billing.invoice.id:5 billing.invoice.total:6"},
		{"$.models[*].columns[?@.kind == 'key']", "{name}/{kind}", "id/key:5"},
		{"$.schemas.*.properties.*", "{@parent.@parent.@key}.{@key}", "Order.buyer:10"},
		{"$..address..properties.*", "{@path}", "schemas.Order.properties.buyer.properties.address.properties.zip:14"},
		{"$..properties..properties.*", "{@key}", "address:12 zip:14"},
		{"$.service", "{@value}", "billing:1"},
	} {
		assets, _ := extract(t, Source{}, c[0], c[1])
		var got []string
		for _, a := range assets {
			got = append(got, fmt.Sprintf("%s:%d", a.Name, a.Line))
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%s named %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestShapingKeepsLines(t *testing.T) {
	source := Source{Rename: []Renaming{{"columns", "fields"}}, Ignore: []string{"name"}}
	assets, _ := extract(t, source, "$.models[*]", "{name}")
	if got := assets[0].Definition; assets[0].Name != "invoice" || got.Len() != 1 || got.LineOf("fields[1]") != 6 {
		t.Errorf("got %s = %s, with its second field on line %d", assets[0].Name, got.Text(), got.LineOf("fields[1]"))
	}
}

func TestUnnamed(t *testing.T) {
	assets, unnamed := extract(t, Source{}, "$.models[*]", "{title}")
	if len(assets) > 0 || len(unnamed) != 1 || unnamed[0].Line != 3 || unnamed[0].Placeholder != "title" {
		t.Errorf("got %v and %v", assets, unnamed)
	}
}

func TestSelectAgreesWithTheLibrary(t *testing.T) {
	root := mustParse(t, JSON, `{"a": [0, 1, 2, 3, 4, {"a": [5], "n": 2}], "b": {"c": "xy", "n": 3}, "n": 2}`).Root()
	for _, query := range []string{
		"$.*", "$..*", "$..a[0]", "$.a[-1]", "$.a[1:4]", "$.a[::2]", "$.a[4:1:-2]", "$.a[::0]", "$['b','n']", "$.b[0]",
		"$..[?@.n == $.n]", "$.a[?@ > 2]", "$[?match(@.c, 'x.')]", "$[?length(@) == 2]",
	} {
		selector, err := ParseSelector(query)
		if err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, match := range selector.Select(root) {
			got = append(got, match.Value.Canonical())
		}
		for _, node := range jsonpath.MustParse(query).Select(root.plain()) {
			encoded, _ := json.Marshal(node, json.Deterministic(true))
			want = append(want, string(encoded))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", query, got, want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add("{@parent.@parent.name}.{columns[0].name}")
	document, _ := Parse([]byte(catalog), YAML)
	everything, _ := ParseSelector("$..*")
	f.Fuzz(func(t *testing.T, written string) {
		name, err := ParseTemplate(written)
		if err != nil {
			return
		}
		source := Source{Select: everything, Name: name, Ignore: []string{written}}
		assets, unnamed := source.Extract("a.yaml", document)
		if len(assets)+len(unnamed) != len(everything.Select(document.Root())) {
			t.Errorf("%q loses a match", written)
		}
	})
}
