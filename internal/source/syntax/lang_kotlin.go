package syntax

func kotlinTable() table {
	return table{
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
			"import_header":         func(r *reader, n node) { r.imports(n, n.child("identifier").text()) },
		},
		judge: func(r *reader, d *definition) {
			d.public = !r.modified(d.node, d.nameNode, "private", "internal")
			d.test = d.kind.Callable() && isJUnitTest(d)
		},
	}
}

func kotlinClass(r *reader, n node) {
	d := definition{kind: Class, node: n, nameNode: n.child("type_identifier"), body: n.child("class_body", "enum_class_body")}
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
	name := n.child("variable_declaration").firstOperand()
	if r.scope.function == nil && (isUpperCase(name.text()) || r.modified(n, name, "const")) {
		r.constant(name, n.child("=").next(), !r.modified(n, name, "private", "internal"))
	}
}
