package protobuf_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/recount/internal/change/catalog/catalogtest"
	"example.com/recount/internal/change/protobuf"
	"example.com/recount/internal/source/asset"
)

const config = `
assets:
  definition:
    - files: ["**/*.proto"]
      compare: protobuf
      select: "$['messages','enums','services'][*]"
      name: "{name}"
      scope: "{@file}"
`

const (
	file = "a.proto"
	head = "syntax = \"proto3\";\npackage shop;\nimport \"google/type/date.proto\";\n"
	item = "message Item { string sku = 1; }\n"
	drop = "  rpc Drop(Gone) returns (Cart) { option deprecated = true; }\n"
)

var shop = catalogtest.Files{file: head + `message Cart {
  reserved 9 to 11;
  int32 total = 1;
  repeated Item items = 2;
  google.type.Date day = 3;
  map<string, State> states = 4;
  oneof payer { string card = 5; string bank = 6; }
}
enum State {
  OPEN = 0;
  PAID = 1;
}
service Carts {
  rpc Get(Cart) returns (Cart);
` + drop + "}\n" + item + "message Gone {}\nmessage Event { Event cause = 1; message Part {} }\n"}

func TestCompare(t *testing.T) {
	edit := func(name string, oldAndNew []string, want ...string) catalogtest.Case {
		return catalogtest.Case{Name: name, Before: shop, After: shop.Replace(file, oldAndNew...), Want: want}
	}
	moved := shop.Replace(file, item, "")
	catalogtest.Run(t, config, []catalogtest.Case{
		edit("a field goes", []string{"int32 total = 1;", ""},
			"a.proto:4 field-removed shop.Cart: the field total is gone, and its number 1 is not reserved"),
		edit("a field goes, and is reserved", []string{"int32 total = 1;", "reserved 1;"}),
		edit("a field is renumbered", []string{"total = 1", "total = 7"},
			"a.proto:6 field-changed shop.Cart: the field total changes its number from 1 to 7"),
		edit("a field is renamed", []string{"total", "sum"},
			"a.proto:6 renamed? shop.Cart: the field total is renamed to sum"),
		edit("a Go package is set", []string{"package shop;", `package shop; option go_package = "a";`}),
		{Name: "a Go package changes",
			Before: shop.Replace(file, "package shop;", `package shop; option go_package = "a";`),
			After:  shop.Replace(file, "package shop;", `package shop; option go_package = "b";`),
			Want:   []string{"a.proto:2 renamed? shop.Cart: its file's go_package changes from a to b"}},
		edit("a type changes", []string{"int32", "string"},
			"a.proto:6 field-changed shop.Cart: the field total changes its type from int32 to string"),
		edit("a field becomes optional", []string{"int32", "optional int32"}),
		edit("a list becomes one", []string{"repeated ", ""},
			"a.proto:7 field-changed shop.Cart: the field items changes from repeated to single"),
		edit("a map's key changes", []string{"map<string", "map<int32"},
			"a.proto:9 field-changed shop.Cart: the field states changes from map<string> to map<int32>"),
		edit("a number is reused", []string{"int32 total", "string note"},
			"a.proto:6 number-reused shop.Cart: the field note takes the number 1, which was that of total"),
		edit("a reserved number is used", []string{"reserved 9 to 11;", "string note = 10;"},
			"a.proto:5 number-reused shop.Cart: the field note takes the number 10, which was reserved"),
		edit("types are spelt in full", []string{"repeated Item", "repeated .shop.Item", "  google.", "  .google."}),
		edit("a type is renamed", []string{"repeated Item", "repeated Line", "message Item", "message Line"},
			"a.proto:7 renamed? shop.Cart: the type of the field items is renamed from Item to Line"),
		edit("a oneof is renamed", []string{"payer", "source"}),
		edit("a field joins a oneof", []string{"int32 total = 1;", "", "payer {", "payer { int32 total = 1;"},
			"a.proto:10 field-changed shop.Cart: the field total moves into the oneof payer, where "+
				"only one of total, card, bank can be set"),
		edit("a value goes", []string{"PAID = 1;", ""},
			"a.proto:12 enum-value-changed shop.State: the value PAID is gone, and its number 1 is not reserved"),
		edit("a value goes, and is reserved", []string{"PAID = 1;", "reserved 1 to max;"}),
		edit("a method streams", []string{"returns (Cart);", "returns (stream Cart);"},
			"a.proto:17 method-changed shop.Carts: the response of Get becomes a stream"),
		edit("a method goes", []string{"rpc Get(Cart) returns (Cart);", ""},
			"a.proto:16 method-changed shop.Carts: the method Get is gone, and was not deprecated"),
		edit("a deprecated method goes with its request", []string{drop, "", "message Gone {}", ""}),
		edit("a message in use goes", []string{item, ""},
			"a.proto:20 definition-removed shop.Item: the message shop.Item is gone, but "+
				"shop.Cart.items still names it"),
		edit("a message that names itself goes", []string{"message Event { Event cause = 1; message Part {} }", ""},
			"a.proto:22 definition-removed shop.Event: the message shop.Event is gone, and was not deprecated"),
		edit("a brace is missing", []string{"PAID = 1;\n}", "PAID = 1;"},
			"a.proto:15 parse-error"),
		{Name: "a message moves", Before: shop, After: moved.With("b/b.proto", head+item)},
		{Name: "a message moves and breaks", Before: shop, Want: []string{
			"b/b.proto:4 field-changed shop.Item: the field sku changes its type from string to bytes"},
			After: moved.With("b/b.proto", head+strings.Replace(item, "string", "bytes", 1))},
		{Name: "a file is saved on Windows", Before: shop,
			After: shop.With(file, "\ufeff"+strings.ReplaceAll(shop[file], "\n", "\r\n"))},
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(shop[file]))
	f.Add([]byte("message A { optional group B = 1 [deprecated = true] { required int32 c = 2; } }"))
	f.Fuzz(func(t *testing.T, content []byte) {
		_, err := protobuf.Parse(content)
		if _, isSyntax := errors.AsType[*asset.SyntaxError](err); err != nil && !isSyntax {
			t.Errorf("%T is no syntax error", err)
		}
	})
}
