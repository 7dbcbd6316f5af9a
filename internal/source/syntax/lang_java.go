package syntax

import "strings"

func javaTable() table {
	return table{
		branches: `if_statement for_statement enhanced_for_statement while_statement do_statement switch_label catch_clause
			ternary_expression`,
		operators:   "&& ||",
		annotations: "annotation marker_annotation",
		visitors: map[string]visitor{
			"class_declaration":               declared(Class),
			"record_declaration":              declared(Class),
			"interface_declaration":           declared(Interface),
			"annotation_type_declaration":     declared(Interface),
			"enum_declaration":                declared(Type),
			"method_declaration":              declared(Method),
			"constructor_declaration":         declared(Method),
			"compact_constructor_declaration": declared(Method),
			"field_declaration":               javaField,
			"constant_declaration":            javaField,
			"package_declaration":             func(r *reader, n node) { r.file.Package = n.child("scoped_identifier", "identifier").text() },
			"import_declaration":              func(r *reader, n node) { r.imports(n, n.child("scoped_identifier", "identifier").text()) },
		},
		judge: judgeJava,
	}
}

func judgeJava(r *reader, d *definition) {
	d.public = r.declaredPublic(d.node, d.nameNode)
	d.test = d.kind.Callable() && (isJUnitTest(d) || r.testFile && d.public && strings.HasPrefix(d.name, "test") && d.params.textIs("()"))
}

// declaredPublic is the rule of Java and C#. Protected members are public in
// our sense, since other people's subclasses rely on them.
func (r *reader) declaredPublic(n, name node) bool {
	return !r.modified(n, name, "private") && (r.scope.kind == Interface || r.modified(n, name, "public", "protected"))
}

func isJUnitTest(d *definition) bool {
	return d.annotated("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")
}

func javaField(r *reader, n node) {
	first := n.field("declarator")
	if !n.is("constant_declaration") && (!r.modified(n, first, "static") || !r.modified(n, first, "final")) {
		return
	}
	public := r.declaredPublic(n, first)
	for declarator := range n.children() {
		if declarator.is("variable_declarator") {
			r.constant(declarator.field("name"), declarator.field("value"), public)
		}
	}
}
