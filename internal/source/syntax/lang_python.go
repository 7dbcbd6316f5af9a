package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_python(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/python" // links the grammar
)

func init() {
	register("Python", C.tree_sitter_python(), pythonRules)
}

func pythonRules() rules {
	return rules{
		branches: `if_statement elif_clause conditional_expression for_statement while_statement for_in_clause if_clause
			except_clause except_group_clause assert_statement case_clause boolean_operator`,
		annotations: "decorator",
		wrappers:    "decorated_definition",
		visitors: map[string]visitor{
			"function_definition":   defineAs(Function),
			"class_definition":      defineAs(Class),
			"import_statement":      pythonImport,
			"import_from_statement": pythonImportFrom,
			"expression_statement":  pythonStatement,
			"else_clause":           pythonElse,
		},
		classify: classifyPython,
	}
}

func classifyPython(r *reader, d *definition) {
	d.public = isPublicInPython(d.name)
	namedAsTest := r.testFile && d.kind.Callable() && strings.HasPrefix(d.name, "test")
	d.test = namedAsTest && r.scope.function == nil && !d.hasAnnotation("fixture")
	// Later strings in a class document its attributes.
	docstring := d.body.firstNamedChild().firstNamedChild()
	if docstring.is("string") && saysDeprecated(docstring.text()) {
		d.deprecated = true
	}
	if !d.kind.Callable() || !alwaysWarnsOfDeprecation(d.body) {
		return
	}
	d.deprecated = true
	if r.scope.kind == Class && oneOf(d.name, "__init__", "__new__") {
		r.file.Symbols[r.scope.symbol].Deprecated = true
	}
}

// alwaysWarnsOfDeprecation ignores a warning under a condition, which
// deprecates one use and not the whole function.
func alwaysWarnsOfDeprecation(body node) bool {
	for statement := range body.children() {
		call := statement.firstNamedChild()
		if statement.is("expression_statement") && call.field("function").textIs("warn", "warnings.warn") &&
			strings.Contains(call.text(), "DeprecationWarning") {
			return true
		}
	}
	return false
}

func isPublicInPython(name string) bool {
	return !strings.HasPrefix(name, "_") || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// pythonElse counts the else of a loop or a try, as radon does.
func pythonElse(r *reader, n node) {
	if !n.parent().is("if_statement") {
		r.addBranch()
	}
}

func pythonImport(r *reader, n node) {
	for _, module := range n.namedChildren() {
		r.addImport(n, module.find("dotted_name").text())
	}
}

func pythonImportFrom(r *reader, n node) {
	var names []string
	for child := range n.children() {
		if child.fieldName() == "name" && child.named() {
			names = append(names, child.find("dotted_name").text())
		}
	}
	r.addImport(n, n.field("module_name").text(), names...)
}

func pythonStatement(r *reader, n node) {
	value := n.firstNamedChild()
	name := value.field("left")
	switch {
	case value.is("string") && !value.next().exists():
		r.docstrings[n.index] = true
		r.addComment(n)
	case !value.is("assignment", "augmented_assignment") || !name.is("identifier") || r.scope.function != nil:
	case name.textIs("__all__"):
		r.onlyListed = r.onlyListed || value.field("right").is("list", "tuple")
		for _, exported := range value.field("right").namedChildren() {
			r.visibility[exported.unquoted()] = true
		}
	case value.is("assignment") && (isUpperCase(name.text()) || name.textIs("__version__")):
		r.addConstant(name, value.field("right"), isPublicInPython(name.text()))
	}
}
