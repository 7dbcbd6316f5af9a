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
func isPublicInScala(n Node) bool {
	return !n.Child("modifiers").Find("private").Exists()
}

// scalaFunction joins the parameter lists of a curried function.
func scalaFunction(r *reader, n Node) {
	d := declaration(Function, n)
	d.params = n.Child("parameters")
	r.define(d)
	if r.scope.node != n {
		return
	}
	symbol := &r.file.Symbols[r.scope.symbol]
	for list := d.params.Next(); list.Is("parameters"); list = list.Next() {
		symbol.Params = append(symbol.Params, r.parameters(list)...)
	}
}

// scalaGiven names an anonymous instance after its type.
func scalaGiven(r *reader, n Node) {
	d := declaration(Class, n)
	d.nameNode = d.nameNode.Or(n.Field("return_type"))
	r.define(d)
}

// scalaValue follows the convention that constants start with a capital.
func scalaValue(r *reader, n Node) {
	name := n.Field("pattern")
	if name.Is("identifier") && startsUpper(name.Text()) {
		r.addConstant(name, n.Field("value"), isPublicInScala(n))
	}
}

// scalaPackage joins the clauses at the top of a file, each of which is inside
// the one before. A clause with a body only qualifies the names in it.
func scalaPackage(r *reader, n Node) {
	name := n.Field("name").Text()
	switch {
	case n.Field("body").Exists():
		r.openScope(definition{node: n, name: name, public: true})
	case r.file.Package == "":
		r.file.Package = name
	default:
		r.file.Package = shortenName(r.file.Package + "." + name)
	}
}

// scalaImport reads "a.B", "a.{B, C => D}", "a.B as C" and "a._", several of
// which may be joined by commas.
func scalaImport(r *reader, n Node) {
	var segments []string
	for child := range n.Children() {
		switch {
		case child.Is("identifier", "operator_identifier") && !child.TextIs("_root_"):
			segments = append(segments, child.Text())
		case child.Is("as_renamed_identifier"):
			segments = append(segments, child.Field("name").Text())
		case child.Is("namespace_selectors"):
			scalaSelectors(r, child, shortenName(strings.Join(segments, ".")))
			segments = nil
		case child.Is(","):
			r.addImport(n, strings.Join(segments, "."))
			segments = nil
		}
	}
	r.addImport(n, strings.Join(segments, "."))
}

func scalaSelectors(r *reader, selectors Node, prefix string) {
	for _, selector := range selectors.NamedChildren() {
		if name := selector.Field("name").Or(selector); name.Is("identifier", "operator_identifier") {
			r.addImport(selectors, prefix+"."+name.Text())
		} else {
			r.addImport(selectors, prefix)
		}
	}
}

// scalaOperator counts && and ||, which are ordinary names in this grammar.
func scalaOperator(r *reader, n Node) {
	if n.TextIs("&&", "||") && n.FieldName() == "operator" {
		r.addBranch()
	}
}

// scalaTest reads the tests of ScalaTest, MUnit, uTest, specs2 and ZIO Test.
// Most of their forms serve for suites too, so a suite is one that holds tests.
func scalaTest(r *reader, n Node) {
	if !r.testFile || r.scope.function != nil && r.scope.function.test {
		return
	}
	title, body := scalaTestParts(n)
	if !title.Exists() {
		return
	}
	name := shorten(strings.ReplaceAll(r.flatText(title, title.End()), `"`, ""))
	for inner := range body.Children() {
		if innerTitle, _ := scalaTestParts(inner); innerTitle.Exists() {
			r.openScope(definition{node: n, name: name, suite: true})
			return
		}
	}
	keyword := n.Field("operator").Or(n.Field("function").Field("function"))
	if keyword.TextIs("describe", "suite", "group", "Feature", "should", "must", "can", "when") {
		r.openScope(definition{node: n, name: name, suite: true})
		return
	}
	r.define(definition{kind: Function, node: n, nameNode: title, name: name, signature: name, body: body, test: true})
}

// scalaTestParts takes a test or a suite apart. For anything else, title is absent.
func scalaTestParts(n Node) (title, body Node) {
	if n.Is("call_expression") { // test("title") { ... }
		return scalaTestTitle(n.Field("function")), n.Field("arguments")
	}
	if !n.Is("infix_expression") {
		return Node{}, Node{}
	}
	left := n.Field("left")
	operator := n.Field("operator")
	body = n.Field("right")
	hasBlock := body.Is("block", "colon_argument", "indented_block")
	switch {
	case operator.TextIs("-") && left.Is("call_expression"): // test("title") - ...
		return scalaTestTitle(left), body
	case operator.TextIs("in", "ignore") && left.Is("infix_expression"): // it should "title" in ...
		if left.Field("operator").TextIs("should", "must", "can", "taggedAs") {
			return left, body
		}
	case operator.TextIs("in", "ignore") && isScalaString(left): // "title" in ...
		return left, body
	case operator.TextIs("-", ">>", "should", "must", "can", "when") && isScalaString(left) && hasBlock:
		return left, body
	}
	return Node{}, Node{}
}

// scalaTestTitle returns the title in a call such as test("title").
func scalaTestTitle(call Node) Node {
	keyword := call.Field("function")
	if !keyword.TextIs("test", "it", "ignore", "property", "Scenario", "describe", "suite", "group", "Feature") {
		return Node{}
	}
	title := call.Field("arguments").FirstNamedChild()
	if title.Is("field_expression") { // MUnit's "title".ignore
		title = title.Field("value")
	}
	if !isScalaString(title) {
		return Node{}
	}
	return title
}

func isScalaString(n Node) bool { return n.Is("string", "interpolated_string_expression") }
