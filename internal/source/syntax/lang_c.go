package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_c(void);
// const TSLanguage *tree_sitter_cpp(void);
import "C"

import (
	"bytes"
	"slices"
	"strings"

	_ "github.com/smacker/go-tree-sitter/c"   // links the grammar
	_ "github.com/smacker/go-tree-sitter/cpp" // links the grammar
)

func init() {
	register("C", C.tree_sitter_c(), cRules)
	register("C++", C.tree_sitter_cpp(), cRules)
}

// cRules serves C++ too.
func cRules() rules {
	return rules{
		branches: `if_statement for_statement for_range_loop while_statement do_statement case_statement catch_clause
			conditional_expression`,
		operators:   "&& || and or",
		annotations: "attribute_declaration attribute_specifier",
		wrappers:    "template_declaration",
		visitors: map[string]visitor{
			"function_definition":  cFunction,
			"declaration":          cDeclaration,
			"field_declaration":    cDeclaration,
			"class_specifier":      cClass,
			"struct_specifier":     cClass,
			"union_specifier":      cClass,
			"enum_specifier":       cClass,
			"alias_declaration":    defineAs(Type),
			"namespace_definition": cNamespace,
			"access_specifier":     cAccess,
			"expression_statement": cTestMacro,
			"preproc_def":          func(r *reader, n node) { r.addConstant(n.field("name"), n.field("value"), true) },
			"preproc_include":      func(r *reader, n node) { r.addImport(n, n.field("path").unquoted()) },
		},
		classify: func(r *reader, d *definition) {
			d.public = r.publicInC(d.node, d.nameNode)
			d.test = r.testFile && d.kind == Function && d.body.exists() && strings.HasPrefix(d.name, "test")
			if d.node.is("class_specifier") {
				d.hidesMembers = true
			}
		},
	}
}

// isCPlusPlusHeader tells C++ from C in a ".h" file.
func isCPlusPlusHeader(path string, src []byte) bool {
	return strings.HasSuffix(path, ".h") && slices.ContainsFunc(
		[]string{"\nclass ", "\nnamespace ", "\ntemplate", "public:", "std::"},
		func(sign string) bool { return bytes.Contains(src, []byte(sign)) })
}

func (r *reader) publicInC(n, name node) bool {
	if r.scope.holdsMethods {
		return !r.scope.hidesMembers
	}
	return !r.hasModifier(n, name, "static")
}

// functionDeclarator looks through the pointers and references of a return type.
func functionDeclarator(n node) node {
	declarator := n.field("declarator")
	for declarator.is("pointer_declarator", "reference_declarator") {
		declarator = declarator.field("declarator").or(declarator.firstNamedChild())
	}
	if !declarator.is("function_declarator") || declarator.field("declarator").is("parenthesized_declarator") {
		return node{}
	}
	return declarator
}

func cFunction(r *reader, n node) {
	if r.scope.function != nil { // a loop macro that reads like a definition
		return
	}
	declarator := functionDeclarator(n)
	d := definition{
		kind:     Function,
		node:     n,
		nameNode: declarator.field("declarator"),
		params:   declarator.field("parameters"),
		body:     n.child("field_initializer_list").or(n.field("body")),
	}
	if isTestMacro(d.nameNode) {
		d.test = true
		d.nameNode = d.params
		d.name = strings.Join(words(d.params.text()), ".")
		d.params = node{}
	}
	var owners []string
	for d.nameNode.is("qualified_identifier") {
		owner := d.nameNode.field("scope")
		owners = append(owners, owner.field("name").or(owner).text())
		d.nameNode = d.nameNode.field("name")
	}
	d.owner = strings.Join(owners, ".")
	r.define(d)
}

func isTestMacro(name node) bool {
	return name.textIs("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "TEST_CASE", "TEST_CASE_METHOD",
		"TEMPLATE_TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE", "BOOST_FIXTURE_TEST_CASE", "START_TEST")
}

// cTestMacro reads TEST_CASE("title") {...}, which parses as a call and a block.
func cTestMacro(r *reader, n node) {
	call := n.firstNamedChild()
	block := n.next()
	if !block.is("compound_statement") || !isTestMacro(call.field("function")) {
		return
	}
	title := call.field("arguments").child("string_literal")
	name := titleOf(title)
	r.define(definition{kind: Function, node: n, last: block, nameNode: title, name: name, signature: name, test: true})
}

// cDeclaration takes prototypes, which are all that a header has, and constants.
func cDeclaration(r *reader, n node) {
	if r.scope.function != nil {
		return
	}
	if functionDeclarator(n).exists() {
		if r.scope.holdsMethods || !r.hasModifier(n, n.field("declarator"), "static") {
			cFunction(r, n)
		}
		return
	}
	declarator := n.field("declarator")
	name := declarator.find("identifier", "field_identifier")
	if r.hasModifier(n, name, "const", "constexpr") {
		r.addConstant(name, declarator.field("value").or(n.field("default_value")), r.publicInC(n, name))
	}
}

func cClass(r *reader, n node) {
	d := declaration(Class, n)
	if !d.body.exists() || r.scope.function != nil {
		return
	}
	d.name = strings.ReplaceAll(d.nameNode.text(), "::", ".")
	if n.is("enum_specifier") {
		d.kind = Type
	}
	if !d.nameNode.exists() && n.parent().is("type_definition") {
		d.nameNode = n.parent().field("declarator")
		d.signature = r.flatText(n, d.body.start()) + " " + d.nameNode.text()
	}
	r.define(d)
}

func cNamespace(r *reader, n node) {
	name := n.field("name")
	r.openScope(definition{node: n, public: name.exists() && !name.textIs("detail", "internal")})
}

func cAccess(r *reader, n node) {
	if n.parent().is("field_declaration_list") {
		r.scope.hidesMembers = n.textIs("private")
	}
}
