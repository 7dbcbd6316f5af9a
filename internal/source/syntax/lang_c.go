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
			"preproc_def":          func(r *reader, n Node) { r.addConstant(n.Field("name"), n.Field("value"), true) },
			"preproc_include":      func(r *reader, n Node) { r.addImport(n, n.Field("path").Unquoted()) },
		},
		classify: func(r *reader, d *definition) {
			d.public = r.publicInC(d.node, d.nameNode)
			d.test = r.testFile && d.kind == Function && d.body.Exists() && strings.HasPrefix(d.name, "test")
			if d.node.Is("class_specifier") {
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

func (r *reader) publicInC(n, name Node) bool {
	if r.scope.holdsMethods {
		return !r.scope.hidesMembers
	}
	return !r.hasModifier(n, name, "static")
}

// functionDeclarator looks through the pointers and references of a return type.
func functionDeclarator(n Node) Node {
	declarator := n.Field("declarator")
	for declarator.Is("pointer_declarator", "reference_declarator") {
		declarator = declarator.Field("declarator").Or(declarator.FirstNamedChild())
	}
	if !declarator.Is("function_declarator") || declarator.Field("declarator").Is("parenthesized_declarator") {
		return Node{}
	}
	return declarator
}

func cFunction(r *reader, n Node) {
	if r.scope.function != nil { // a loop macro that reads like a definition
		return
	}
	declarator := functionDeclarator(n)
	d := definition{
		kind:     Function,
		node:     n,
		nameNode: declarator.Field("declarator"),
		params:   declarator.Field("parameters"),
		body:     n.Child("field_initializer_list").Or(n.Field("body")),
	}
	if isTestMacro(d.nameNode) {
		d.test = true
		d.nameNode = d.params
		d.name = strings.Join(words(d.params.Text()), ".")
		d.params = Node{}
	}
	var owners []string
	for d.nameNode.Is("qualified_identifier") {
		owner := d.nameNode.Field("scope")
		owners = append(owners, owner.Field("name").Or(owner).Text())
		d.nameNode = d.nameNode.Field("name")
	}
	d.owner = strings.Join(owners, ".")
	r.define(d)
}

func isTestMacro(name Node) bool {
	return name.TextIs("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "TEST_CASE", "TEST_CASE_METHOD",
		"TEMPLATE_TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE", "BOOST_FIXTURE_TEST_CASE", "START_TEST")
}

// cTestMacro reads TEST_CASE("title") {...}, which parses as a call and a block.
func cTestMacro(r *reader, n Node) {
	call := n.FirstNamedChild()
	block := n.Next()
	if !block.Is("compound_statement") || !isTestMacro(call.Field("function")) {
		return
	}
	title := call.Field("arguments").Child("string_literal")
	name := titleOf(title)
	r.define(definition{kind: Function, node: n, last: block, nameNode: title, name: name, signature: name, test: true})
}

// cDeclaration takes prototypes, which are all that a header has, and constants.
func cDeclaration(r *reader, n Node) {
	if r.scope.function != nil {
		return
	}
	if functionDeclarator(n).Exists() {
		if r.scope.holdsMethods || !r.hasModifier(n, n.Field("declarator"), "static") {
			cFunction(r, n)
		}
		return
	}
	declarator := n.Field("declarator")
	name := declarator.Find("identifier", "field_identifier")
	if r.hasModifier(n, name, "const", "constexpr") {
		r.addConstant(name, declarator.Field("value").Or(n.Field("default_value")), r.publicInC(n, name))
	}
}

func cClass(r *reader, n Node) {
	d := declaration(Class, n)
	if !d.body.Exists() || r.scope.function != nil {
		return
	}
	d.name = strings.ReplaceAll(d.nameNode.Text(), "::", ".")
	if n.Is("enum_specifier") {
		d.kind = Type
	}
	if !d.nameNode.Exists() && n.Parent().Is("type_definition") {
		d.nameNode = n.Parent().Field("declarator")
		d.signature = r.flatText(n, d.body.Start()) + " " + d.nameNode.Text()
	}
	r.define(d)
}

func cNamespace(r *reader, n Node) {
	name := n.Field("name")
	r.openScope(definition{node: n, public: name.Exists() && !name.TextIs("detail", "internal")})
}

func cAccess(r *reader, n Node) {
	if n.Parent().Is("field_declaration_list") {
		r.scope.hidesMembers = n.TextIs("private")
	}
}
