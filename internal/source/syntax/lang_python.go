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
		names:       pythonNames(),
		visitors: map[string]visitor{
			"function_definition":   pythonFunction,
			"class_definition":      defineAs(Class),
			"import_statement":      pythonImport,
			"import_from_statement": pythonImportFrom,
			"expression_statement":  pythonStatement,
			"else_clause":           pythonElse,
		},
		classify: classifyPython,
	}
}

func pythonFunction(r *reader, n Node) {
	r.define(declaration(Function, n))
	if r.scope.node == n {
		pythonParamKinds(r.scope.params, r.file.Symbols[r.scope.symbol].Params)
	}
}

func classifyPython(r *reader, d *definition) {
	d.public = isPublicInPython(d.name)
	namedAsTest := r.testFile && d.kind.Callable() && strings.HasPrefix(d.name, "test")
	d.test = namedAsTest && r.scope.function == nil && !d.hasAnnotation("fixture")
	// Later strings in a class document its attributes.
	docstring := d.body.FirstNamedChild().FirstNamedChild()
	if docstring.Is("string") && saysDeprecated(docstring.Text()) {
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
func alwaysWarnsOfDeprecation(body Node) bool {
	for statement := range body.Children() {
		call := statement.FirstNamedChild()
		if statement.Is("expression_statement") && call.Field("function").TextIs("warn", "warnings.warn") &&
			strings.Contains(call.Text(), "DeprecationWarning") {
			return true
		}
	}
	return false
}

func isPublicInPython(name string) bool {
	return !strings.HasPrefix(name, "_") || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// pythonElse counts the else of a loop or a try, as radon does.
func pythonElse(r *reader, n Node) {
	if !n.Parent().Is("if_statement") {
		r.addBranch()
	}
}

func pythonImport(r *reader, n Node) {
	for _, module := range n.NamedChildren() {
		r.addImport(n, module.Find("dotted_name").Text())
	}
}

func pythonImportFrom(r *reader, n Node) {
	var names []string
	for child := range n.Children() {
		if child.FieldName() == "name" && child.Named() {
			names = append(names, child.Find("dotted_name").Text())
		}
	}
	r.addImport(n, n.Field("module_name").Text(), names...)
}

func pythonStatement(r *reader, n Node) {
	value := n.FirstNamedChild()
	name := value.Field("left")
	switch {
	case value.Is("string") && !value.Next().Exists():
		r.docstrings[n.index] = true
		r.addComment(n)
	case !value.Is("assignment", "augmented_assignment") || !name.Is("identifier") || r.scope.function != nil:
	case name.TextIs("__all__"):
		r.onlyListed = r.onlyListed || value.Field("right").Is("list", "tuple")
		for _, exported := range value.Field("right").NamedChildren() {
			r.visibility[exported.Unquoted()] = true
		}
	case value.Is("assignment") && (isUpperCase(name.Text()) || name.TextIs("__version__")):
		r.addConstant(name, value.Field("right"), isPublicInPython(name.Text()))
	}
}
