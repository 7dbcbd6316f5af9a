package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_php(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/php" // links the grammar
)

func init() {
	register("PHP", C.tree_sitter_php(), phpRules)
}

func phpRules() rules {
	return rules{
		branches: `if_statement else_if_clause for_statement foreach_statement while_statement do_statement case_statement
			match_conditional_expression catch_clause conditional_expression`,
		operators:   "&& || and or ?? ??=",
		annotations: "attribute_list",
		visitors: map[string]visitor{
			"function_definition":       defineAs(Function),
			"method_declaration":        defineAs(Method),
			"class_declaration":         defineAs(Class),
			"trait_declaration":         defineAs(Interface),
			"interface_declaration":     defineAs(Interface),
			"enum_declaration":          defineAs(Type),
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
		classify: classifyPHP,
	}
}

func classifyPHP(r *reader, d *definition) {
	d.public = !r.hasModifier(d.node, d.nameNode, "private")
	if d.kind != Method {
		return
	}
	above := d.node.previous()
	taggedAsTest := above.info().comment && strings.Contains(above.text(), "@test")
	d.test = d.hasAnnotation("Test") || r.testFile && (strings.HasPrefix(d.name, "test") || taggedAsTest)
}

func phpConstant(r *reader, n node) {
	r.addConstant(n.firstNamedChild(), n.child("=").next(), !n.parent().child("visibility_modifier").textIs("private"))
}

func phpUse(r *reader, n node) {
	for _, clause := range n.child("namespace_use_group").namedChildren() {
		r.addImport(n, n.child("namespace_name").text()+`\`+clause.firstNamedChild().text())
	}
	for clause := range n.children() {
		if clause.is("namespace_use_clause") {
			r.addImport(n, strings.TrimPrefix(clause.firstNamedChild().text(), `\`))
		}
	}
}

func phpRequire(r *reader, n node) {
	path := n.find("string", "encapsed_string").unquoted()
	if n.find("name").textIs("__DIR__") {
		path = "." + path
	}
	r.addImport(n, path)
}

func phpPestCall(r *reader, n node) {
	name := n.field("function")
	title := n.field("arguments").firstNamedChild().firstNamedChild()
	switch {
	case !r.testFile || !title.is("string", "encapsed_string"):
	case name.textIs("describe"):
		r.openSuite(n, title)
	case name.textIs("it", "test"):
		r.defineTest(n, title, node{})
	}
}
