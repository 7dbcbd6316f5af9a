package dbt_test

import (
	"testing"

	"example.com/recount/internal/change/catalog/catalogtest"
)

// config has no compare key, as one that an earlier init wrote has none.
const config = `
assets:
  model:
    - {files: ["models/**/*.yml"], select: "$['models','seeds','snapshots'][*]", name: "{name}"}
  source:
    - {files: ["models/**/*.yml"], select: "$.sources[*].tables[*]", name: "{@parent.name}.{name}"}
`

const (
	yaml    = "models/schema.yml"
	orders  = "models/orders.sql"
	staging = "models/stg_orders.sql"
	total   = "      - {name: total, data_type: int}\n"
)

var shop = catalogtest.Files{
	"dbt_project.yml": "name: shop",
	yaml: `sources: [{name: shop, tables: [{name: orders}]}]
models:
  - name: orders
    columns:
      - {name: id}
` + total + `  - name: people
    config: {contract: {enforced: true}}
    columns: [{name: id}, {name: email}]
    versions:
      - {v: 1, deprecation_date: 2020-01-01}
      - {v: 2}
      - {v: 3, columns: [{include: all, exclude: [email]}]}
`,
	staging: "select id, cents, shop from {{ source('shop', 'orders') }}",
	orders: `with staged as (select * from {{ ref('stg_orders') }}),
final as (select id, cents / 100 as total from staged)
select * from final`,
	"models/people_v1.sql": "select 1 as id, '' as email",
	"models/people_v2.sql": "select 1 as id, '' as email",
	"models/people.sql":    "select 1 as id",
}

var joined = shop.With("models/stg_all.sql", "select * from {{ source('shop', 'orders') }}").
	Replace(orders, "from staged)", "from staged join {{ ref('stg_all') }} using (id))")

func TestCompare(t *testing.T) {
	edit := func(name string, after catalogtest.Files, want ...string) catalogtest.Case {
		return catalogtest.Case{Name: name, Before: shop, After: after, Want: want}
	}
	ordersYAML := "  - name: orders\n    columns:\n      - {name: id}\n" + total
	packaged := shop.With("packages.yml", "packages: [{package: till}]").With("models/int_till__days.sql", "select 1").
		With(orders, "select *, 1 as total from {{ ref('stg_till__sales') }}")
	catalogtest.Run(t, config, []catalogtest.Case{
		edit("only the documentation goes", shop.Replace(yaml, total, ""),
			"models/schema.yml:4 column-undocumented? orders: no longer documents the column total"),
		edit("a column goes", shop.Replace(yaml, total, "").Replace(orders, ", cents / 100 as total", ""),
			"models/schema.yml:4 column-removed orders: loses the column total"),
		edit("only the SQL renames a column", shop.Replace(orders, "as total", "as amount"),
			"models/schema.yml:6 column-removed orders: loses the column total"),
		edit("a column moves upstream",
			shop.Replace(orders, "id, cents / 100 as total", "*").Replace(staging, "cents", "cents as total")),
		edit("a macro lists the columns", shop.Replace(orders, "cents / 100 as total", "{{ amounts() }}")),
		edit("a column that another model selects goes", shop.Replace(staging, "cents, ", ""),
			"models/stg_orders.sql:1 column-removed stg_orders: loses the column cents, which orders selects"),
		{Name: "an alias goes that a model selects, beside a model whose columns are not known",
			Before: joined.Replace(staging, "cents,", "price as cents,"),
			After:  joined.Replace(staging, "cents,", "price as pence,"),
			Want: []string{
				"models/stg_orders.sql:1 column-removed stg_orders: loses the column cents, which orders selects"}},
		{Name: "a source's column goes, which the other model may have too",
			Before: joined, After: joined.Replace(staging, "cents, ", "")},
		edit("a column that nothing selects or lists goes", shop.Replace(staging, ", shop ", " ")),
		edit("a type has another name", shop.Replace(yaml, "data_type: int", "data_type: INTEGER")),
		edit("a type changes in the documentation", shop.Replace(yaml, "data_type: int", "data_type: text"),
			"models/schema.yml:6 column-type-changed? orders: changes its type from int to text"),
		edit("a model that another refs goes", shop.With(staging, ""),
			"models/orders.sql:1 reference-broken orders: refers to stg_orders, which the change removes"),
		edit("a model that nothing refs goes", shop.With(orders, "").Replace(yaml, ordersYAML, "")),
		edit("a model goes, and its YAML stays", shop.With(orders, ""),
			"models/schema.yml:3 model-removed orders: orders is gone, though its YAML still describes it"),
		{Name: "a column goes beside a star from a package", Before: packaged,
			After: packaged.Replace(orders, ", 1 as total", ""),
			Want:  []string{"models/schema.yml:6 column-removed orders: loses the column total"}},
		{Name: "a macro takes a column's place", Before: packaged,
			After: packaged.Replace(orders, "1 as total", "{{ amounts() }}")},
		{Name: "another model of a package", Before: packaged,
			After: packaged.Replace(orders, "stg_till__sales", "stg_till__refunds")},
		{Name: "a ref is misspelt beside a package", Before: packaged,
			After: packaged.With("models/days.sql", "select * from {{ ref('int_till__dais') }}"),
			Want:  []string{"models/days.sql:1 reference-broken days: refers to int_till__dais, which does not exist"}},
		edit("a model is renamed with its refs",
			shop.With(staging, "").With("models/base.sql", shop[staging]).Replace(orders, "stg_orders", "base")),
		edit("a ref is misspelt", shop.Replace(orders, "stg_orders", "stg_order"),
			"models/orders.sql:1 reference-broken orders: refers to stg_order, which does not exist"),
		edit("a ref is in a Jinja comment", shop.Replace(orders, "with", "{# ref('gone') #} with")),
		edit("a source in use goes", shop.Replace(yaml, "[{name: orders}]", "[{name: refunds}]"),
			"models/stg_orders.sql:1 reference-broken stg_orders: refers to the source shop.orders, "+
				"which the change removes"),
		edit("a version excludes a column", shop.Replace(yaml, "{v: 2}", "{v: 2, columns: [{exclude: [email]}]}"),
			"models/schema.yml:12 column-removed people: loses the column email in version 2"),
		edit("a version goes", shop.Replace(yaml, "      - {v: 2}\n", "").With("models/people_v2.sql", ""),
			"models/schema.yml:7 model-removed people: version 2 of people is gone, and had no deprecation_date"),
		edit("a deprecated version goes",
			shop.Replace(yaml, "      - {v: 1, deprecation_date: 2020-01-01}\n", "").With("models/people_v1.sql", "")),
	})
}
