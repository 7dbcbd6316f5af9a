package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_kotlin(void);
import "C"

import (
	_ "github.com/smacker/go-tree-sitter/kotlin" // links the grammar
)

func init() {
	register("Kotlin", C.tree_sitter_kotlin(), kotlinRules)
}

func kotlinRules() rules {
	return rules{
		branches: `if_expression for_statement while_statement do_while_statement when_entry catch_block
			conjunction_expression disjunction_expression elvis_expression`,
		annotations: "annotation",
		visitors: map[string]visitor{
			"class_declaration":     kotlinClass,
			"object_declaration":    kotlinClass,
			"type_alias":            kotlinClass,
			"function_declaration":  kotlinFunction,
			"secondary_constructor": kotlinFunction,
			"property_declaration":  kotlinProperty,
			"package_header":        func(r *reader, n node) { r.file.Package = n.child("identifier").text() },
			"import_header":         func(r *reader, n node) { r.addImport(n, n.child("identifier").text()) },
		},
		classify: func(r *reader, d *definition) {
			d.public = !r.hasModifier(d.node, d.nameNode, "private", "internal")
			d.test = d.kind.Callable() && isJUnitTest(d)
		},
	}
}

func kotlinClass(r *reader, n node) {
	body := n.child("class_body", "enum_class_body")
	d := definition{kind: Class, node: n, nameNode: n.child("type_identifier"), body: body}
	switch {
	case n.child("interface").exists():
		d.kind = Interface
	case n.child("enum", "typealias").exists():
		d.kind = Type
	}
	r.define(d)
}

func kotlinFunction(r *reader, n node) {
	r.define(definition{kind: Function, node: n, nameNode: n.child("simple_identifier", "constructor"),
		params: n.child("function_value_parameters"), body: n.child("function_body", "constructor_delegation_call", "{")})
}

func kotlinProperty(r *reader, n node) {
	name := n.child("variable_declaration").firstNamedChild()
	if r.scope.function == nil && (isUpperCase(name.text()) || r.hasModifier(n, name, "const")) {
		r.addConstant(name, n.child("=").next(), !r.hasModifier(n, name, "private", "internal"))
	}
}
