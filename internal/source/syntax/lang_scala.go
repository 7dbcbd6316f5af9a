package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_scala(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/scala" // links the grammar
)

func init() {
	register("Scala", C.tree_sitter_scala(), scalaRules)
}

func scalaRules() rules {
	return rules{
		branches:      "if_expression for_expression while_expression do_while_expression case_clause guard",
		annotations:   "annotation",
		insignificant: ";",
		looseEnds:     true,
		visitors: map[string]visitor{
			"class_definition":     defineAs(Class),
			"object_definition":    defineAs(Class),
			"package_object":       defineAs(Class),
			"given_definition":     scalaGiven,
			"trait_definition":     defineAs(Interface),
			"enum_definition":      defineAs(Type),
			"type_definition":      defineAs(Type),
			"function_definition":  scalaFunction,
			"function_declaration": scalaFunction,
			"val_definition":       scalaValue,
			"package_clause":       scalaPackage,
			"import_declaration":   scalaImport,
			"operator_identifier":  scalaOperator,
			"call_expression":      scalaTest,
			"infix_expression":     scalaTest,
		},
		classify: func(r *reader, d *definition) {
			d.public = isPublicInScala(d.node)
			d.test = d.kind.Callable() && isJUnitTest(d)
		},
	}
}

// isPublicInScala is false for private[pkg] too.
func isPublicInScala(n node) bool {
	return !n.child("modifiers").find("private").exists()
}

// scalaFunction joins the parameter lists of a curried function.
func scalaFunction(r *reader, n node) {
	d := declaration(Function, n)
	d.params = n.child("parameters")
	r.define(d)
	if r.scope.node != n {
		return
	}
	symbol := &r.file.Symbols[r.scope.symbol]
	for list := d.params.next(); list.is("parameters"); list = list.next() {
		symbol.Params = append(symbol.Params, r.parameters(list)...)
	}
}

// scalaGiven names an anonymous instance after its type.
func scalaGiven(r *reader, n node) {
	d := declaration(Class, n)
	d.nameNode = d.nameNode.or(n.field("return_type"))
	r.define(d)
}

// scalaValue follows the convention that constants start with a capital.
func scalaValue(r *reader, n node) {
	name := n.field("pattern")
	if name.is("identifier") && startsUpper(name.text()) {
		r.addConstant(name, n.field("value"), isPublicInScala(n))
	}
}

// scalaPackage joins the clauses at the top of a file, each of which is inside
// the one before. A clause with a body only qualifies the names in it.
func scalaPackage(r *reader, n node) {
	name := n.field("name").text()
	switch {
	case n.field("body").exists():
		r.openScope(definition{node: n, name: name, public: true})
	case r.file.Package == "":
		r.file.Package = name
	default:
		r.file.Package = shortenName(r.file.Package + "." + name)
	}
}

// scalaImport reads "a.B", "a.{B, C => D}", "a.B as C" and "a._", several of
// which may be joined by commas.
func scalaImport(r *reader, n node) {
	var segments []string
	for child := range n.children() {
		switch {
		case child.is("identifier", "operator_identifier") && !child.textIs("_root_"):
			segments = append(segments, child.text())
		case child.is("as_renamed_identifier"):
			segments = append(segments, child.field("name").text())
		case child.is("namespace_selectors"):
			scalaSelectors(r, child, shortenName(strings.Join(segments, ".")))
			segments = nil
		case child.is(","):
			r.addImport(n, strings.Join(segments, "."))
			segments = nil
		}
	}
	r.addImport(n, strings.Join(segments, "."))
}

func scalaSelectors(r *reader, selectors node, prefix string) {
	for _, selector := range selectors.namedChildren() {
		if name := selector.field("name").or(selector); name.is("identifier", "operator_identifier") {
			r.addImport(selectors, prefix+"."+name.text())
		} else {
			r.addImport(selectors, prefix)
		}
	}
}

// scalaOperator counts && and ||, which are ordinary names in this grammar.
func scalaOperator(r *reader, n node) {
	if n.textIs("&&", "||") && n.fieldName() == "operator" {
		r.addBranch()
	}
}

// scalaTest reads the tests of ScalaTest, MUnit, uTest, specs2 and ZIO Test.
// Most of their forms serve for suites too, so a suite is one that holds tests.
func scalaTest(r *reader, n node) {
	if !r.testFile || r.scope.function != nil && r.scope.function.test {
		return
	}
	title, body := scalaTestParts(n)
	if !title.exists() {
		return
	}
	name := shorten(strings.ReplaceAll(r.flatText(title, title.end()), `"`, ""))
	for inner := range body.children() {
		if innerTitle, _ := scalaTestParts(inner); innerTitle.exists() {
			r.openScope(definition{node: n, name: name, suite: true})
			return
		}
	}
	keyword := n.field("operator").or(n.field("function").field("function"))
	if keyword.textIs("describe", "suite", "group", "Feature", "should", "must", "can", "when") {
		r.openScope(definition{node: n, name: name, suite: true})
		return
	}
	r.define(definition{kind: Function, node: n, nameNode: title, name: name, signature: name, body: body, test: true})
}

// scalaTestParts takes a test or a suite apart. For anything else, title is absent.
func scalaTestParts(n node) (title, body node) {
	if n.is("call_expression") { // test("title") { ... }
		return scalaTestTitle(n.field("function")), n.field("arguments")
	}
	if !n.is("infix_expression") {
		return node{}, node{}
	}
	left := n.field("left")
	operator := n.field("operator")
	body = n.field("right")
	hasBlock := body.is("block", "colon_argument", "indented_block")
	switch {
	case operator.textIs("-") && left.is("call_expression"): // test("title") - ...
		return scalaTestTitle(left), body
	case operator.textIs("in", "ignore") && left.is("infix_expression"): // it should "title" in ...
		if left.field("operator").textIs("should", "must", "can", "taggedAs") {
			return left, body
		}
	case operator.textIs("in", "ignore") && isScalaString(left): // "title" in ...
		return left, body
	case operator.textIs("-", ">>", "should", "must", "can", "when") && isScalaString(left) && hasBlock:
		return left, body
	}
	return node{}, node{}
}

// scalaTestTitle returns the title in a call such as test("title").
func scalaTestTitle(call node) node {
	keyword := call.field("function")
	if !keyword.textIs("test", "it", "ignore", "property", "Scenario", "describe", "suite", "group", "Feature") {
		return node{}
	}
	title := call.field("arguments").firstNamedChild()
	if title.is("field_expression") { // MUnit's "title".ignore
		title = title.field("value")
	}
	if !isScalaString(title) {
		return node{}
	}
	return title
}

func isScalaString(n node) bool { return n.is("string", "interpolated_string_expression") }
