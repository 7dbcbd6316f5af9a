package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_swift(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/swift" // links the grammar
)

func init() {
	register("Swift", C.tree_sitter_swift(), swiftRules)
}

func swiftRules() rules {
	return rules{
		branches: `if_statement guard_statement for_statement while_statement repeat_while_statement switch_entry catch_block
			ternary_expression conjunction_expression disjunction_expression nil_coalescing_expression`,
		annotations: "attribute",
		visitors: map[string]visitor{
			"class_declaration":             swiftClass,
			"protocol_declaration":          defineAs(Interface),
			"typealias_declaration":         defineAs(Type),
			"function_declaration":          swiftFunction,
			"protocol_function_declaration": swiftFunction,
			"init_declaration":              swiftFunction,
			"property_declaration":          swiftProperty,
			"import_declaration":            func(r *reader, n Node) { r.addImport(n, n.Child("identifier").Text()) },
		},
		classify: func(r *reader, d *definition) {
			d.public = r.publicInSwift(d.node, d.nameNode)
			isXCTest := r.testFile && d.kind == Method && strings.HasPrefix(d.name, "test")
			d.test = d.kind.Callable() && (d.hasAnnotation("Test") || isXCTest)
		},
	}
}

func (r *reader) publicInSwift(n, name Node) bool {
	inherits := r.scope.kind == Interface || r.scope.holdsMethods && r.scope.kind == "" && !r.scope.hidesMembers
	return r.hasModifier(n, name, "public", "open") ||
		inherits && !r.hasModifier(n, name, "private", "fileprivate", "internal")
}

func swiftClass(r *reader, n Node) {
	d := declaration(Class, n)
	switch n.Field("declaration_kind").Kind() {
	case "extension":
		// Only a public extension makes its members public by default.
		r.openScope(definition{node: n, name: d.nameNode.Text(), public: true, holdsMethods: true,
			hidesMembers: !r.hasModifier(n, d.nameNode, "public")})
		return
	case "enum":
		d.kind = Type
	}
	r.define(d)
}

func swiftFunction(r *reader, n Node) {
	d := declaration(Function, n)
	d.params = n
	r.define(d)
}

func swiftProperty(r *reader, n Node) {
	name := n.Field("name")
	body := n.Field("computed_value")
	switch {
	case r.scope.function != nil:
	case body.Exists():
		r.define(definition{kind: Function, node: n, nameNode: name, body: body})
	case n.Child("value_binding_pattern").TextIs("let") && (!r.scope.holdsMethods || r.hasModifier(n, name, "static")):
		r.addConstant(name, n.Field("value"), r.publicInSwift(n, name))
	}
}
