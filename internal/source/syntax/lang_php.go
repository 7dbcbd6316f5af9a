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
			"namespace_definition":      func(r *reader, n Node) { r.file.Package = n.Field("name").Text() },
			"text":                      func(r *reader, n Node) { r.file.HTMLTags += scanMarkup(n.Bytes()).tags },
		},
		classify: classifyPHP,
	}
}

func classifyPHP(r *reader, d *definition) {
	d.public = !r.hasModifier(d.node, d.nameNode, "private")
	if d.kind != Method {
		return
	}
	above := d.node.Previous()
	taggedAsTest := above.info().comment && strings.Contains(above.Text(), "@test")
	d.test = d.hasAnnotation("Test") || r.testFile && (strings.HasPrefix(d.name, "test") || taggedAsTest)
}

func phpConstant(r *reader, n Node) {
	r.addConstant(n.FirstNamedChild(), n.Child("=").Next(), !n.Parent().Child("visibility_modifier").TextIs("private"))
}

func phpUse(r *reader, n Node) {
	for _, clause := range n.Child("namespace_use_group").NamedChildren() {
		r.addImport(n, n.Child("namespace_name").Text()+`\`+clause.FirstNamedChild().Text())
	}
	for clause := range n.Children() {
		if clause.Is("namespace_use_clause") {
			r.addImport(n, strings.TrimPrefix(clause.FirstNamedChild().Text(), `\`))
		}
	}
}

func phpRequire(r *reader, n Node) {
	path := n.Find("string", "encapsed_string").Unquoted()
	if n.Find("name").TextIs("__DIR__") {
		path = "." + path
	}
	r.addImport(n, path)
}

func phpPestCall(r *reader, n Node) {
	name := n.Field("function")
	title := n.Field("arguments").FirstNamedChild().FirstNamedChild()
	switch {
	case !r.testFile || !title.Is("string", "encapsed_string"):
	case name.TextIs("describe"):
		r.openSuite(n, title)
	case name.TextIs("it", "test"):
		r.defineTest(n, title, Node{})
	}
}
