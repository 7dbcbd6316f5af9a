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
	namespace := func(r *reader, n Node) { r.file.Package = n.Field("name").Text() }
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

func cSharpUsing(r *reader, n Node) {
	r.addImport(n, n.Child("=").Next().Or(n.FirstNamedChild()).Text())
}

func cSharpField(r *reader, n Node) {
	variables := n.Child("variable_declaration")
	staticReadonly := r.hasModifier(n, variables, "static") && r.hasModifier(n, variables, "readonly")
	if !staticReadonly && !r.hasModifier(n, variables, "const") {
		return
	}
	public := r.declaredPublic(n, variables)
	for declarator := range variables.Children() {
		if declarator.Is("variable_declarator") {
			r.addConstant(declarator.Field("name"), declarator.Child("=").Next(), public)
		}
	}
}
