package dbt

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// queries maps SQL to its columns. A last ? means that it may have others.
var queries = map[string]string{
	`SELECT DISTINCT o.A, "B", f(x, y) AS c, 1 d FROM t o`:                   "a b c d",
	"select a, -- b,\n /* c, */ 'd,e' as f, from t":                          "a f",
	"select a is distinct from b as c, 2 * d as e from t":                    "c e",
	"with x as (select a, b from t) select * except (b), 1 as c from x":      "a c",
	"select r.* from (select a from t) l join {{ ref('m') }} r on l.a = r.a": "m",
	"select a from t union all select b from u":                              "a",
	"{{ config(tags=['x']) }} {% set s %} select z {% endset %} select a":    "a",
	"select a {% if b %}, b {% endif %} from t":                              "a b",
	"select a, {{ cast_it('b') }} as b from t":                               "a b",
	"select a, {{ more() }} from t":                                          "a ?",
	"select a {% for p in ps %}, 1 as {{ p }}_sum {% endfor %} from t":       "a ?",
	"select *, a from {{ source('s', 't') }}":                                "a ?",
	"select (a": "?",
}

func namedForModel(name string) columns {
	return columns{names: map[string]bool{name: true}, complete: true}
}

func TestColumnsOf(t *testing.T) {
	for sql, want := range queries {
		found := columnsOf(sql, namedForModel)
		names := slices.Sorted(maps.Keys(found.names))
		if !found.complete {
			names = append(names, "?")
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", sql, got, want)
		}
	}
}

func FuzzColumnsOf(f *testing.F) {
	for sql := range queries {
		f.Add(sql)
	}
	f.Fuzz(func(t *testing.T, sql string) {
		if columnsOf(sql, namedForModel).names[""] {
			t.Error("a column has no name")
		}
	})
}
