package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_rust(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/rust" // links the grammar
)

func init() {
	register("Rust", C.tree_sitter_rust(), rustRules)
}

func rustRules() rules {
	return rules{
		branches:    "if_expression for_expression while_expression loop_expression match_arm try_expression",
		operators:   "&& ||",
		annotations: "attribute_item",
		names:       rustNames(),
		visitors: map[string]visitor{
			"function_item":           defineAs(Function),
			"function_signature_item": defineAs(Function),
			"struct_item":             defineAs(Class),
			"union_item":              defineAs(Class),
			"trait_item":              defineAs(Interface),
			"enum_item":               defineAs(Type),
			"type_item":               defineAs(Type),
			"impl_item":               rustImpl,
			"mod_item":                rustModule,
			"const_item":              rustConstant,
			"static_item":             rustConstant,
			"use_declaration":         func(r *reader, n Node) { rustUse(r, n.Field("argument"), "") },
		},
		classify: func(r *reader, d *definition) {
			d.public = isPub(d.node) || r.scope.kind == Interface || r.scope.node.Field("trait").Exists()
			d.test = d.kind.Callable() && d.hasAnnotation("test", "rstest", "test_case", "wasm_bindgen_test")
		},
	}
}

// isPub is false for pub(crate) and its like.
func isPub(n Node) bool { return n.Child("visibility_modifier").TextIs("pub") }

func rustImpl(r *reader, n Node) {
	target := n.Field("type")
	name := target.Find("type_identifier").Or(target).Text()
	r.openScope(definition{node: n, name: name, public: true, holdsMethods: true})
}

func rustModule(r *reader, n Node) {
	name := n.Field("name").Text()
	if !n.Field("body").Exists() {
		r.addImport(n, "self::"+name)
		return
	}
	r.openScope(definition{node: n, name: name, public: isPub(n)})
}

func rustConstant(r *reader, n Node) { r.addConstant(n.Field("name"), n.Field("value"), isPub(n)) }

func rustUse(r *reader, n Node, prefix string) {
	switch n.Kind() {
	case "scoped_use_list":
		rustUse(r, n.Field("list"), shortenName(prefix+n.Field("path").Text()+"::"))
	case "use_list":
		for _, item := range n.NamedChildren() {
			rustUse(r, item, prefix)
		}
	case "use_as_clause", "use_wildcard":
		rustUse(r, n.FirstNamedChild(), prefix)
	default:
		r.addImport(n, strings.TrimSuffix(strings.TrimSuffix(prefix+n.Text(), "::self"), "::"))
	}
}
