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
			"use_declaration":         func(r *reader, n node) { rustUse(r, n.field("argument"), "") },
		},
		classify: func(r *reader, d *definition) {
			d.public = isPub(d.node) || r.scope.kind == Interface || r.scope.node.field("trait").exists()
			d.test = d.kind.Callable() && d.hasAnnotation("test", "rstest", "test_case", "wasm_bindgen_test")
		},
	}
}

// isPub is false for pub(crate) and its like.
func isPub(n node) bool { return n.child("visibility_modifier").textIs("pub") }

func rustImpl(r *reader, n node) {
	target := n.field("type")
	name := target.find("type_identifier").or(target).text()
	r.openScope(definition{node: n, name: name, public: true, holdsMethods: true})
}

func rustModule(r *reader, n node) {
	name := n.field("name").text()
	if !n.field("body").exists() {
		r.addImport(n, "self::"+name)
		return
	}
	r.openScope(definition{node: n, name: name, public: isPub(n)})
}

func rustConstant(r *reader, n node) { r.addConstant(n.field("name"), n.field("value"), isPub(n)) }

func rustUse(r *reader, n node, prefix string) {
	switch n.kind() {
	case "scoped_use_list":
		rustUse(r, n.field("list"), shortenName(prefix+n.field("path").text()+"::"))
	case "use_list":
		for _, item := range n.namedChildren() {
			rustUse(r, item, prefix)
		}
	case "use_as_clause", "use_wildcard":
		rustUse(r, n.firstNamedChild(), prefix)
	default:
		r.addImport(n, strings.TrimSuffix(strings.TrimSuffix(prefix+n.text(), "::self"), "::"))
	}
}
