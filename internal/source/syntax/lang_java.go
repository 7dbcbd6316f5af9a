package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_java(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/java" // links the grammar
)

func init() {
	register("Java", C.tree_sitter_java(), javaRules)
}

func javaRules() rules {
	return rules{
		branches: `if_statement for_statement enhanced_for_statement while_statement do_statement switch_label catch_clause
			ternary_expression`,
		operators:   "&& ||",
		annotations: "annotation marker_annotation",
		names:       javaNames(),
		visitors: map[string]visitor{
			"class_declaration":               defineAs(Class),
			"record_declaration":              defineAs(Class),
			"interface_declaration":           defineAs(Interface),
			"annotation_type_declaration":     defineAs(Interface),
			"enum_declaration":                defineAs(Type),
			"method_declaration":              defineAs(Method),
			"constructor_declaration":         defineAs(Method),
			"compact_constructor_declaration": defineAs(Method),
			"field_declaration":               javaField,
			"constant_declaration":            javaField,
			"package_declaration":             func(r *reader, n Node) { r.file.Package = javaName(n) },
			"import_declaration":              func(r *reader, n Node) { r.addImport(n, javaName(n)) },
		},
		classify: classifyJava,
	}
}

func javaName(declaration Node) string {
	return declaration.Child("scoped_identifier", "identifier").Text()
}

func classifyJava(r *reader, d *definition) {
	d.public = r.declaredPublic(d.node, d.nameNode)
	isJUnit3Test := r.testFile && d.public && strings.HasPrefix(d.name, "test") && d.params.TextIs("()")
	d.test = d.kind.Callable() && (isJUnitTest(d) || isJUnit3Test)
}

// declaredPublic is the rule of Java and C#. Protected members are public in
// our sense, since other people's subclasses rely on them.
func (r *reader) declaredPublic(n, name Node) bool {
	if r.hasModifier(n, name, "private") {
		return false
	}
	return r.scope.kind == Interface || r.hasModifier(n, name, "public", "protected")
}

func isJUnitTest(d *definition) bool {
	return d.hasAnnotation("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")
}

func javaField(r *reader, n Node) {
	first := n.Field("declarator")
	if !n.Is("constant_declaration") && (!r.hasModifier(n, first, "static") || !r.hasModifier(n, first, "final")) {
		return
	}
	public := r.declaredPublic(n, first)
	for declarator := range n.Children() {
		if declarator.Is("variable_declarator") {
			r.addConstant(declarator.Field("name"), declarator.Field("value"), public)
		}
	}
}
