package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_c_sharp(void);
import "C"

import (
	_ "github.com/smacker/go-tree-sitter/csharp" // links the grammar
)

func init() {
	register("C#", C.tree_sitter_c_sharp(), cSharpRules)
}

func cSharpRules() rules {
	namespace := func(r *reader, n node) { r.file.Package = n.field("name").text() }
	return rules{
		branches: `if_statement for_statement foreach_statement while_statement do_statement switch_section
			switch_expression_arm catch_clause conditional_expression`,
		operators:   "&& || ?? ??=",
		annotations: "attribute_list",
		visitors: map[string]visitor{
			"class_declaration":                 defineAs(Class),
			"struct_declaration":                defineAs(Class),
			"record_declaration":                defineAs(Class),
			"interface_declaration":             defineAs(Interface),
			"enum_declaration":                  defineAs(Type),
			"delegate_declaration":              defineAs(Type),
			"method_declaration":                defineAs(Method),
			"constructor_declaration":           defineAs(Method),
			"local_function_statement":          defineAs(Function),
			"field_declaration":                 cSharpField,
			"using_directive":                   cSharpUsing,
			"namespace_declaration":             namespace,
			"file_scoped_namespace_declaration": namespace,
		},
		classify: func(r *reader, d *definition) {
			d.public = r.declaredPublic(d.node, d.nameNode)
			d.test = d.kind.Callable() &&
				d.hasAnnotation("Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod")
		},
	}
}

func cSharpUsing(r *reader, n node) {
	r.addImport(n, n.child("=").next().or(n.firstNamedChild()).text())
}

func cSharpField(r *reader, n node) {
	variables := n.child("variable_declaration")
	staticReadonly := r.hasModifier(n, variables, "static") && r.hasModifier(n, variables, "readonly")
	if !staticReadonly && !r.hasModifier(n, variables, "const") {
		return
	}
	public := r.declaredPublic(n, variables)
	for declarator := range variables.children() {
		if declarator.is("variable_declarator") {
			r.addConstant(declarator.field("name"), declarator.child("=").next(), public)
		}
	}
}
