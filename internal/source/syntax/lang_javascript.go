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
	tag := func(r *reader, _ Node) { r.file.HTMLTags++ }
	return rules{
		branches: `if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause
			ternary_expression`,
		operators:     "&& || ?? &&= ||= ??=",
		annotations:   "decorator",
		wrappers:      "export_statement ambient_declaration",
		insignificant: ";",
		names:         javaScriptNames(),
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
	if d.node.Parent().Is("class_body", "interface_body", "object") {
		d.public = r.scope.holdsMethods && isPublicMember(d.node, d.name)
		return
	}
	d.public = d.public || d.first.Is("export_statement")
}

func isPublicMember(member Node, name string) bool {
	return !hasPrefix(name, "#", "_") && !member.Child("accessibility_modifier").TextIs("private")
}

func isFunctionValue(n Node) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

// boundValue unwraps casts, parentheses and calls such as memo(f), which return
// the function that they are given.
func boundValue(value Node) Node {
	for value.Is("call_expression", "parenthesized_expression", "as_expression", "satisfies_expression") {
		if !value.Is("call_expression") {
			value = value.FirstNamedChild()
			continue
		}
		callee := value.Field("function")
		name := callee.Field("property").Or(callee)
		if !name.TextIs("memo", "forwardRef", "useCallback", "observer", "debounce", "throttle", "asyncHandler",
			"catchAsync", "createAsyncThunk", "cache") {
			break
		}
		arguments := value.Field("arguments")
		value = arguments.Child("arrow_function", "function_expression").Or(arguments.Child("call_expression"))
	}
	return value
}

// defineBound defines d if value is a function or a class, and reports whether
// it was.
func (r *reader) defineBound(d definition, value Node) bool {
	value = boundValue(value)
	if d.name == "" {
		d.name = d.nameNode.Unquoted()
	}
	d.body = value.Field("body")
	d.params = value.Field("parameters", "parameter")
	switch {
	case value.Is("class"):
		d.kind = Class
		d.signature = strings.TrimSpace("class " + d.name + " " + value.Child("class_heritage").Text())
	case isFunctionValue(value):
		params := r.flatText(d.params, d.params.End())
		if d.params.Is("identifier") {
			params = "(" + params + ")"
		}
		returns := value.Field("return_type")
		d.kind = Function
		d.signature = d.name + params + r.flatText(returns, returns.End())
		if value.Child("async").Exists() {
			d.signature = "async " + d.signature
		}
	default:
		return false
	}
	r.define(d)
	return true
}

// isMember is false for the callbacks in an object that a function builds.
func (r *reader) isMember(n Node) bool {
	return n.Parent().Is("class_body", "interface_body") || n.Parent().Is("object") && r.scope.function == nil
}

func javaScriptMethod(r *reader, n Node) {
	if r.isMember(n) {
		r.define(declaration(Function, n))
	}
}

func javaScriptField(r *reader, n Node) {
	name := n.Field("name", "property", "key")
	value := n.Field("value")
	if !r.isMember(n) || r.defineBound(definition{node: n, nameNode: name}, value) {
		return
	}
	if !n.Is("pair") && isUpperCase(name.Text()) {
		r.addConstant(name, value, isPublicMember(n, name.Text()))
	}
}

func javaScriptVariable(r *reader, n Node) {
	name := n.Field("name")
	value := n.Field("value")
	statement := n.Parent()
	if !name.Is("identifier") {
		return
	}
	exported := statement.Parent().Is("export_statement")
	d := definition{node: n, nameNode: name, public: exported}
	if !n.Previous().Is(",") {
		d.first = statement
	}
	if r.defineBound(d, value) || !exported && !statement.Parent().Is("program") {
		return
	}
	if isUpperCase(name.Text()) || statement.Child("const").Exists() && value.Is("string", "number", "true", "false") {
		r.addConstant(name, value, exported)
	}
	r.openScope(definition{node: n, name: name.Text(), public: exported, holdsMethods: boundValue(value).Is("object")})
}

func javaScriptAssignment(r *reader, n Node) {
	target := n.Field("left")
	value := n.Field("right")
	if !target.Is("member_expression") || r.scope.function != nil {
		return
	}
	object := target.Field("object")
	property := target.Field("property")
	switch {
	case target.TextIs("module.exports"):
		r.exportDefault(n, value)
	case object.TextIs("exports", "module.exports"):
		if !r.defineBound(definition{node: n, nameNode: property, public: true}, value) {
			r.exportNames(value)
		}
	case object.Field("property").TextIs("prototype"):
		r.defineBound(definition{node: n, nameNode: property, owner: object.Field("object").Text()}, value)
	case object.Is("identifier"):
		r.defineBound(definition{node: n, nameNode: property, owner: object.Text()}, value)
	}
}

func javaScriptImport(r *reader, n Node) {
	r.addImport(n, n.Field("source").Or(n.Find("string")).Unquoted())
}

func javaScriptExport(r *reader, n Node) {
	if source := n.Field("source"); source.Exists() {
		r.addImport(n, source.Unquoted())
		return
	}
	for _, specifier := range n.Child("export_clause").NamedChildren() {
		r.exportNames(specifier.Field("name"))
	}
	if value := n.Field("value"); value.Exists() {
		r.exportDefault(n, value)
	}
}

func (r *reader) exportDefault(statement, value Node) {
	d := definition{node: statement, nameNode: boundValue(value).Field("name"), public: true}
	if !d.nameNode.Exists() {
		d.name = "default"
	}
	if !r.defineBound(d, value) {
		r.exportNames(value)
		r.openScope(definition{node: statement, public: true, holdsMethods: true})
	}
}

// exportNames takes "a", "{a, b: c}" and "connect(options)(a)".
func (r *reader) exportNames(value Node) {
	switch value.Kind() {
	case "identifier", "shorthand_property_identifier":
		r.visibility[r.scope.prefix+value.Text()] = true
	case "pair":
		r.exportNames(value.Field("value"))
	case "call_expression":
		r.exportNames(value.Field("arguments").FirstNamedChild())
	case "new_expression":
		r.exportNames(value.Field("constructor"))
	case "object":
		for _, member := range value.NamedChildren() {
			r.exportNames(member)
		}
	}
}

func javaScriptNamespace(r *reader, n Node) {
	r.openScope(definition{node: n, name: n.Field("name").Text(), public: n.Parent().info().wrapper})
}
