package syntax

import "strings"

// javaScriptTable serves TypeScript and TSX too.
func javaScriptTable() table {
	tag := func(r *reader, _ node) { r.file.HTMLTags++ }
	return table{
		branches: `if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause
			ternary_expression`,
		operators:     "&& || ?? &&= ||= ??=",
		annotations:   "decorator",
		wrappers:      "export_statement ambient_declaration",
		insignificant: ";",
		visitors: map[string]visitor{
			"function_declaration":           declared(Function),
			"generator_function_declaration": declared(Function),
			"function_signature":             declared(Function),
			"class_declaration":              declared(Class),
			"abstract_class_declaration":     declared(Class),
			"interface_declaration":          declared(Interface),
			"type_alias_declaration":         declared(Type),
			"enum_declaration":               declared(Type),
			"abstract_method_signature":      declared(Method),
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
			"import_statement":               func(r *reader, n node) { r.imports(n, n.field("source").or(n.find("string")).unquoted()) },
			"jsx_opening_element":            tag,
			"jsx_self_closing_element":       tag,
		},
		judge: judgeJavaScript,
	}
}

func judgeJavaScript(r *reader, d *definition) {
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

// boundValue looks through the calls that return the function they are given.
func boundValue(value node) node {
	for value.is("call_expression", "parenthesized_expression", "as_expression", "satisfies_expression") {
		if !value.is("call_expression") {
			value = value.firstOperand()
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
	d.body, d.params = value.field("body"), value.field("parameters", "parameter")
	switch {
	case value.is("class"):
		d.kind, d.signature = Class, strings.TrimSpace("class "+d.name+" "+value.child("class_heritage").text())
	case isFunctionValue(value):
		params := r.flatText(d.params, d.params.end())
		if d.params.is("identifier") {
			params = "(" + params + ")"
		}
		returns := value.field("return_type")
		d.kind, d.signature = Function, d.name+params+r.flatText(returns, returns.end())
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
	name, value := n.field("name", "property", "key"), n.field("value")
	if r.isMember(n) && !r.defineBound(definition{node: n, nameNode: name}, value) && !n.is("pair") && isUpperCase(name.text()) {
		r.constant(name, value, isPublicMember(n, name.text()))
	}
}

func javaScriptVariable(r *reader, n node) {
	name, value, statement := n.field("name"), n.field("value"), n.parent()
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
		r.constant(name, value, exported)
	}
	r.open(definition{node: n, name: name.text(), public: exported, holdsMethods: boundValue(value).is("object")})
}

func javaScriptAssignment(r *reader, n node) {
	target, value := n.field("left"), n.field("right")
	if !target.is("member_expression") || r.scope.function != nil {
		return
	}
	object, property := target.field("object"), target.field("property")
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

func javaScriptExport(r *reader, n node) {
	if source := n.field("source"); source.exists() {
		r.imports(n, source.unquoted())
		return
	}
	for _, specifier := range n.child("export_clause").operands() {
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
		r.open(definition{node: statement, public: true, holdsMethods: true})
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
		r.exportNames(value.field("arguments").firstOperand())
	case "new_expression":
		r.exportNames(value.field("constructor"))
	case "object":
		for _, member := range value.operands() {
			r.exportNames(member)
		}
	}
}

func javaScriptNamespace(r *reader, n node) {
	r.open(definition{node: n, name: n.field("name").text(), public: n.parent().rule().wrapper})
}

func javaScriptCall(r *reader, n node) {
	callee, title := n.field("function"), n.field("arguments").firstOperand()
	if !title.is("string", "template_string", "identifier", "member_expression") {
		return
	}
	if callee.textIs("require", "import") && title.is("string") {
		r.imports(n, title.unquoted())
		return
	}
	arguments := n.field("arguments").operands()
	last := arguments[len(arguments)-1]
	handler := n.field("arguments").child("arrow_function", "function_expression").or(boundValue(last))
	wrappedTest := r.testFile && last.is("call_expression") // it(title, inject(body))
	if len(arguments) < 2 || !isFunctionValue(handler) && !wrappedTest {
		return
	}
	if callee.is("call_expression") { // test.each(rows)(title, body)
		callee = callee.field("function")
	}
	if len(callee.bytes()) > len("describe.concurrent.only.each") {
		return
	}
	root, modifiers, _ := strings.Cut(callee.text(), ".")
	switch {
	case r.scope.function != nil && r.scope.function.test:
	case oneOf(root, "describe", "xdescribe", "fdescribe", "context", "suite") && r.testFile, root == "test" && hasWord(modifiers, "describe"):
		r.openSuite(n, title)
	case oneOf(root, "it", "xit", "fit", "test", "xtest", "specify") && (r.testFile || title.is("string")) &&
		(modifiers == "" || hasWord(modifiers, "only", "skip", "each", "for", "concurrent", "serial", "failing", "fails", "skipIf", "runIf")),
		oneOf(root, "Deno", "QUnit") && modifiers == "test":
		r.defineTest(n, title, handler.field("body"))
	case oneOf(modifiers, "get", "post", "put", "patch", "delete", "all") && r.scope.function == nil && !r.testFile &&
		title.is("string") && strings.HasPrefix(title.unquoted(), "/"):
		// A route's handler has no other name.
		r.defineBound(definition{node: n, nameNode: title, name: strings.ToUpper(modifiers) + " " + title.unquoted(), public: true}, handler)
	}
}
