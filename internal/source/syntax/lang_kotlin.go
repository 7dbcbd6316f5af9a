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
			"package_header":        func(r *reader, n Node) { r.file.Package = n.Child("identifier").Text() },
			"import_header":         func(r *reader, n Node) { r.addImport(n, n.Child("identifier").Text()) },
		},
		classify: func(r *reader, d *definition) {
			d.public = !r.hasModifier(d.node, d.nameNode, "private", "internal")
			d.test = d.kind.Callable() && isJUnitTest(d)
		},
	}
}

func kotlinClass(r *reader, n Node) {
	body := n.Child("class_body", "enum_class_body")
	d := definition{kind: Class, node: n, nameNode: n.Child("type_identifier"), body: body}
	switch {
	case n.Child("interface").Exists():
		d.kind = Interface
	case n.Child("enum", "typealias").Exists():
		d.kind = Type
	}
	r.define(d)
}

func kotlinFunction(r *reader, n Node) {
	r.define(definition{kind: Function, node: n, nameNode: n.Child("simple_identifier", "constructor"),
		params: n.Child("function_value_parameters"), body: n.Child("function_body", "constructor_delegation_call", "{")})
}

func kotlinProperty(r *reader, n Node) {
	name := n.Child("variable_declaration").FirstNamedChild()
	if r.scope.function == nil && (isUpperCase(name.Text()) || r.hasModifier(n, name, "const")) {
		r.addConstant(name, n.Child("=").Next(), !r.hasModifier(n, name, "private", "internal"))
	}
}
