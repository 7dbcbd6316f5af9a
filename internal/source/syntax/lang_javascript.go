package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_javascript(void);
// const TSLanguage *tree_sitter_typescript(void);
// const TSLanguage *tree_sitter_tsx(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/javascript"            // links the grammar
	_ "github.com/smacker/go-tree-sitter/typescript/tsx"        // links the grammar
	_ "github.com/smacker/go-tree-sitter/typescript/typescript" // links the grammar
)

func init() {
	register("JavaScript", C.tree_sitter_javascript(), javaScriptRules)
	register("TypeScript", C.tree_sitter_typescript(), javaScriptRules)
	register("TSX", C.tree_sitter_tsx(), javaScriptRules)
}

// javaScriptRules serves TypeScript and TSX too.
func javaScriptRules() rules {
	tag := func(r *reader, _ node) { r.file.HTMLTags++ }
	return rules{
		branches: `if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause
			ternary_expression`,
		operators:     "&& || ?? &&= ||= ??=",
		annotations:   "decorator",
		wrappers:      "export_statement ambient_declaration",
		insignificant: ";",
		visitors: map[string]visitor{
			"function_declaration":           defineAs(Function),
			"generator_function_declaration": defineAs(Function),
			"function_signature":             defineAs(Function),
			"class_declaration":              defineAs(Class),
			"abstract_class_declaration":     defineAs(Class),
			"interface_declaration":          defineAs(Interface),
			"type_alias_declaration":         defineAs(Type),
			"enum_declaration":               defineAs(Type),
			"abstract_method_signature":      defineAs(Method),
			"method_signature":               javaScriptMethod,
			"method_definition":              javaScriptMethod,
			"field_definition":               javaScriptField,
			"public_field_definition":        javaScriptField,
			"pair":                           javaScriptField,
			"variable_declarator":            javaScriptVariable,
			"assignment_expression":          javaScriptAssignment,
			"call_expression":                javaScriptCall,
			"export_statement":               javaScriptExport,
			"internal_module":                javaScriptNamespace,
			"import_statement":               javaScriptImport,
			"jsx_opening_element":            tag,
			"jsx_self_closing_element":       tag,
		},
		classify: classifyJavaScript,
	}
}

func classifyJavaScript(r *reader, d *definition) {
	if d.node.parent().is("class_body", "interface_body", "object") {
		d.public = r.scope.holdsMethods && isPublicMember(d.node, d.name)
		return
	}
	d.public = d.public || d.first.is("export_statement")
}

func isPublicMember(member node, name string) bool {
	return !hasPrefix(name, "#", "_") && !member.child("accessibility_modifier").textIs("private")
}

func isFunctionValue(n node) bool {
	return n.is("arrow_function", "function_expression", "generator_function")
}

// boundValue unwraps casts, parentheses and calls such as memo(f), which return
// the function that they are given.
func boundValue(value node) node {
	for value.is("call_expression", "parenthesized_expression", "as_expression", "satisfies_expression") {
		if !value.is("call_expression") {
			value = value.firstNamedChild()
			continue
		}
		callee := value.field("function")
		name := callee.field("property").or(callee)
		if !name.textIs("memo", "forwardRef", "useCallback", "observer", "debounce", "throttle", "asyncHandler",
			"catchAsync", "createAsyncThunk", "cache") {
			break
		}
		arguments := value.field("arguments")
		value = arguments.child("arrow_function", "function_expression").or(arguments.child("call_expression"))
	}
	return value
}

// defineBound defines d if value is a function or a class, and reports whether
// it was.
func (r *reader) defineBound(d definition, value node) bool {
	value = boundValue(value)
	if d.name == "" {
		d.name = d.nameNode.unquoted()
	}
	d.body = value.field("body")
	d.params = value.field("parameters", "parameter")
	switch {
	case value.is("class"):
		d.kind = Class
		d.signature = strings.TrimSpace("class " + d.name + " " + value.child("class_heritage").text())
	case isFunctionValue(value):
		params := r.flatText(d.params, d.params.end())
		if d.params.is("identifier") {
			params = "(" + params + ")"
		}
		returns := value.field("return_type")
		d.kind = Function
		d.signature = d.name + params + r.flatText(returns, returns.end())
		if value.child("async").exists() {
			d.signature = "async " + d.signature
		}
	default:
		return false
	}
	r.define(d)
	return true
}

// isMember is false for the callbacks in an object that a function builds.
func (r *reader) isMember(n node) bool {
	return n.parent().is("class_body", "interface_body") || n.parent().is("object") && r.scope.function == nil
}

func javaScriptMethod(r *reader, n node) {
	if r.isMember(n) {
		r.define(declaration(Function, n))
	}
}

func javaScriptField(r *reader, n node) {
	name := n.field("name", "property", "key")
	value := n.field("value")
	if !r.isMember(n) || r.defineBound(definition{node: n, nameNode: name}, value) {
		return
	}
	if !n.is("pair") && isUpperCase(name.text()) {
		r.addConstant(name, value, isPublicMember(n, name.text()))
	}
}

func javaScriptVariable(r *reader, n node) {
	name := n.field("name")
	value := n.field("value")
	statement := n.parent()
	if !name.is("identifier") {
		return
	}
	exported := statement.parent().is("export_statement")
	d := definition{node: n, nameNode: name, public: exported}
	if !n.previous().is(",") {
		d.first = statement
	}
	if r.defineBound(d, value) || !exported && !statement.parent().is("program") {
		return
	}
	if isUpperCase(name.text()) || statement.child("const").exists() && value.is("string", "number", "true", "false") {
		r.addConstant(name, value, exported)
	}
	r.openScope(definition{node: n, name: name.text(), public: exported, holdsMethods: boundValue(value).is("object")})
}

func javaScriptAssignment(r *reader, n node) {
	target := n.field("left")
	value := n.field("right")
	if !target.is("member_expression") || r.scope.function != nil {
		return
	}
	object := target.field("object")
	property := target.field("property")
	switch {
	case target.textIs("module.exports"):
		r.exportDefault(n, value)
	case object.textIs("exports", "module.exports"):
		if !r.defineBound(definition{node: n, nameNode: property, public: true}, value) {
			r.exportNames(value)
		}
	case object.field("property").textIs("prototype"):
		r.defineBound(definition{node: n, nameNode: property, owner: object.field("object").text()}, value)
	case object.is("identifier"):
		r.defineBound(definition{node: n, nameNode: property, owner: object.text()}, value)
	}
}

func javaScriptImport(r *reader, n node) {
	r.addImport(n, n.field("source").or(n.find("string")).unquoted())
}

func javaScriptExport(r *reader, n node) {
	if source := n.field("source"); source.exists() {
		r.addImport(n, source.unquoted())
		return
	}
	for _, specifier := range n.child("export_clause").namedChildren() {
		r.exportNames(specifier.field("name"))
	}
	if value := n.field("value"); value.exists() {
		r.exportDefault(n, value)
	}
}

func (r *reader) exportDefault(statement, value node) {
	d := definition{node: statement, nameNode: boundValue(value).field("name"), public: true}
	if !d.nameNode.exists() {
		d.name = "default"
	}
	if !r.defineBound(d, value) {
		r.exportNames(value)
		r.openScope(definition{node: statement, public: true, holdsMethods: true})
	}
}

// exportNames takes "a", "{a, b: c}" and "connect(options)(a)".
func (r *reader) exportNames(value node) {
	switch value.kind() {
	case "identifier", "shorthand_property_identifier":
		r.visibility[r.scope.prefix+value.text()] = true
	case "pair":
		r.exportNames(value.field("value"))
	case "call_expression":
		r.exportNames(value.field("arguments").firstNamedChild())
	case "new_expression":
		r.exportNames(value.field("constructor"))
	case "object":
		for _, member := range value.namedChildren() {
			r.exportNames(member)
		}
	}
}

func javaScriptNamespace(r *reader, n node) {
	r.openScope(definition{node: n, name: n.field("name").text(), public: n.parent().info().wrapper})
}
