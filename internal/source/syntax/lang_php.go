package syntax

import "strings"

func phpTable() table {
	return table{
		branches: `if_statement else_if_clause for_statement foreach_statement while_statement do_statement case_statement
			match_conditional_expression catch_clause conditional_expression`,
		operators:   "&& || and or ?? ??=",
		annotations: "attribute_list",
		visitors: map[string]visitor{
			"function_definition":       declared(Function),
			"method_declaration":        declared(Method),
			"class_declaration":         declared(Class),
			"trait_declaration":         declared(Interface),
			"interface_declaration":     declared(Interface),
			"enum_declaration":          declared(Type),
			"const_element":             phpConstant,
			"namespace_use_declaration": phpUse,
			"function_call_expression":  phpPestCall,
			"require_expression":        phpRequire,
			"require_once_expression":   phpRequire,
			"include_expression":        phpRequire,
			"include_once_expression":   phpRequire,
			"namespace_definition":      func(r *reader, n node) { r.file.Package = n.field("name").text() },
			"text":                      func(r *reader, n node) { r.file.HTMLTags += scanMarkup(n.bytes()).tags },
		},
		judge: func(r *reader, d *definition) {
			d.public = !r.modified(d.node, d.nameNode, "private")
			above := d.node.previous()
			d.test = d.kind == Method && (d.annotated("Test") ||
				r.testFile && (strings.HasPrefix(d.name, "test") || above.rule().comment && strings.Contains(above.text(), "@test")))
		},
	}
}

func phpConstant(r *reader, n node) {
	r.constant(n.firstOperand(), n.child("=").next(), !n.parent().child("visibility_modifier").textIs("private"))
}

func phpUse(r *reader, n node) {
	for _, clause := range n.child("namespace_use_group").operands() {
		r.imports(n, n.child("namespace_name").text()+`\`+clause.firstOperand().text())
	}
	for clause := range n.children() {
		if clause.is("namespace_use_clause") {
			r.imports(n, strings.TrimPrefix(clause.firstOperand().text(), `\`))
		}
	}
}

func phpRequire(r *reader, n node) {
	path := n.find("string", "encapsed_string").unquoted()
	if n.find("name").textIs("__DIR__") {
		path = "." + path
	}
	r.imports(n, path)
}

func phpPestCall(r *reader, n node) {
	name, title := n.field("function"), n.field("arguments").firstOperand().firstOperand()
	switch {
	case !r.testFile || !title.is("string", "encapsed_string"):
	case name.textIs("describe"):
		r.openSuite(n, title)
	case name.textIs("it", "test"):
		r.defineTest(n, title, node{})
	}
}
