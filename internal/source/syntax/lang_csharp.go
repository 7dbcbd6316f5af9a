package syntax

func cSharpTable() table {
	namespace := func(r *reader, n node) { r.file.Package = n.field("name").text() }
	return table{
		branches: `if_statement for_statement foreach_statement while_statement do_statement switch_section
			switch_expression_arm catch_clause conditional_expression`,
		operators:   "&& || ?? ??=",
		annotations: "attribute_list",
		visitors: map[string]visitor{
			"class_declaration":                 declared(Class),
			"struct_declaration":                declared(Class),
			"record_declaration":                declared(Class),
			"interface_declaration":             declared(Interface),
			"enum_declaration":                  declared(Type),
			"delegate_declaration":              declared(Type),
			"method_declaration":                declared(Method),
			"constructor_declaration":           declared(Method),
			"local_function_statement":          declared(Function),
			"field_declaration":                 cSharpField,
			"using_directive":                   cSharpUsing,
			"namespace_declaration":             namespace,
			"file_scoped_namespace_declaration": namespace,
		},
		judge: func(r *reader, d *definition) {
			d.public = r.declaredPublic(d.node, d.nameNode)
			d.test = d.kind.Callable() && d.annotated("Fact", "Theory", "Test", "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod")
		},
	}
}

func cSharpUsing(r *reader, n node) {
	r.imports(n, n.child("=").next().or(n.firstOperand()).text())
}

func cSharpField(r *reader, n node) {
	variables := n.child("variable_declaration")
	if !r.modified(n, variables, "const") && (!r.modified(n, variables, "static") || !r.modified(n, variables, "readonly")) {
		return
	}
	public := r.declaredPublic(n, variables)
	for declarator := range variables.children() {
		if declarator.is("variable_declarator") {
			r.constant(declarator.field("name"), declarator.child("=").next(), public)
		}
	}
}
