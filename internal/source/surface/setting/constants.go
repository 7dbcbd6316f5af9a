package setting

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
)

// maxValueBytes is the size above which a value in code is data, and no setting.
const maxValueBytes = 16 << 10

// The grammars' names for the same things.
var (
	declarationKinds = []string{
		"assignment", "assignment_expression", "variable_declarator", "const_spec", "var_spec", "const_item",
		"static_item", "const_element", "property_element", "property_declaration", "public_field_definition",
		"field_definition", "val_definition", "var_definition", "init_declarator", "preproc_def", "class_parameter",
		"variable_assignment", "assignment_statement", "short_var_declaration",
	}
	classKinds = []string{
		"class_definition", "class_declaration", "abstract_class_declaration", "class", "module", "object_declaration",
		"object_definition", "interface_declaration", "struct_declaration", "record_declaration",
	}
	functionKinds = []string{
		"function_definition", "function_declaration", "method_declaration", "method_definition", "method",
		"singleton_method", "function_item", "constructor_declaration", "arrow_function", "function_expression",
		"func_literal", "lambda", "lambda_expression", "lambda_literal", "anonymous_initializer",
	}
	// tableKinds hold the entries of a list, a map or a struct.
	tableKinds = []string{
		"list", "tuple", "set", "dictionary", "array", "object", "hash", "string_array", "symbol_array",
		"literal_value", "array_creation_expression", "array_initializer", "array_expression", "initializer_list",
		"initializer_expression", "collection_expression", "field_initializer_list", "array_literal",
	}
	entryKinds = []string{"pair", "keyed_element", "array_element_initializer", "field_initializer"}
	// wrapperKinds stand around a value without changing it.
	wrapperKinds = []string{
		"expression_list", "literal_element", "array_element_initializer", "equals_value_clause",
		"property_initializer", "parenthesized_expression", "reference_expression", "argument",
	}
)

// Constants returns the plain values that code gives to constants and fields, and the entries
// of its tables of settings. Within a function, only what is called a default counts.
func Constants(file *surface.File) ([]Setting, error) {
	if file == nil {
		return nil, nil
	}
	root, err := file.Syntax()
	if err != nil {
		return nil, err
	}
	r := constantReader{file: file.Path}
	scopes := []codeScope{{end: root.End() + 1}}
	root.Walk(func(n syntax.Node) bool {
		for len(scopes) > 1 && n.Start() >= scopes[len(scopes)-1].end {
			scopes = scopes[:len(scopes)-1]
		}
		scope := scopes[len(scopes)-1]
		switch {
		case !n.Named() || n == root || len(scopes) > maxBlockDepth:
		case n.Is("class_definition") && isSettingsClass(n):
			// Its fields are environment variables.
			return false
		case n.Is(classKinds...), n.Is(functionKinds...):
			scopes = append(scopes, scope.enter(n))
		case n.Is(declarationKinds...):
			return !r.readDeclaration(scope, n)
		case n.Is(tableKinds...) && r.isTableOfSettings(scope, n):
			r.readValue(strings.TrimSuffix(scope.prefix, "."), n, 0)
			return false
		}
		return true
	})
	return r.settings, nil
}

// codeScope is a class or function, or the whole file.
type codeScope struct {
	prefix     string
	end        int
	inFunction bool
	// ofDefaults is true in a function such as DefaultConfig.
	ofDefaults bool
}

func (s codeScope) enter(n syntax.Node) codeScope {
	name := n.Field("name").Or(n.Child("type_identifier", "simple_identifier")).Text()
	inner := codeScope{prefix: s.prefix, end: n.End(), inFunction: s.inFunction || n.Is(functionKinds...)}
	if name != "" {
		inner.prefix += name + "."
	}
	inner.ofDefaults = n.Is(functionKinds...) && saysDefault(name)
	return inner
}

func saysDefault(name string) bool {
	return strings.Contains(strings.ToLower(name), "default")
}

type constantReader struct {
	file     string
	settings []Setting
}

// isTableOfSettings accepts a table with no name of its own: one in a function of defaults, or
// what a config file in code returns or exports.
func (r *constantReader) isTableOfSettings(scope codeScope, table syntax.Node) bool {
	isResult := table.Parent().Is("return_statement", "export_statement")
	return scope.ofDefaults || isResult && !scope.inFunction && containsAny(strings.ToLower(r.file), settingsWords)
}

// readDeclaration reports whether it took the node's value.
func (r *constantReader) readDeclaration(scope codeScope, n syntax.Node) bool {
	target := n.Field("name", "left", "pattern", "declarator", "property").Or(n.Child("variable_declaration"))
	target = target.Or(n.Child("name", "variable_name", "simple_identifier", "identifier"))
	value := n.Field("value", "right", "default_value").Or(n.Child("=").Next())
	value = unwrap(value.Or(n.Child("equals_value_clause", "property_initializer")))
	if !target.Exists() || !value.Exists() || target.End()-target.Start() > maxValueBytes {
		return false
	}
	name, _, _ := strings.Cut(target.Text(), ":")
	name = strings.TrimLeft(strings.TrimSpace(name), "$*")
	if scope.inFunction && !scope.ofDefaults && !saysDefault(name) && !isUpperCase(name) {
		return false
	}
	// A package's list of names, a style sheet and a script's working variables are no settings.
	isStyle := strings.HasSuffix(strings.TrimSuffix(strings.ToLower(name), "s"), "style")
	isStyle = isStyle && value.Is(tableKinds...)
	if name == "__all__" || isStyle || n.Is("variable_assignment") && !isUpperCase(name) {
		return false
	}
	return r.readValue(scope.prefix+name, value, 0)
}

func isUpperCase(name string) bool {
	return len(name) > 1 && name == strings.ToUpper(name)
}

func unwrap(value syntax.Node) syntax.Node {
	for {
		children := value.NamedChildren()
		switch {
		case value.Is(wrapperKinds...) && len(children) == 1:
			value = children[0]
		case value.Is("as_expression", "satisfies_expression"):
			value = children[0]
		case value.Is("call") && value.Field("method").TextIs("freeze"):
			value = value.Field("receiver")
		case value.Is("unary_expression") && value.Field("operand").Is("composite_literal"):
			value = value.Field("operand")
		case value.Is("composite_literal", "struct_expression"):
			value = value.Field("body")
		default:
			return value
		}
	}
}

// readValue reports whether it took the value.
func (r *constantReader) readValue(label string, value syntax.Node, depth int) bool {
	const maxTableDepth = 6
	value = unwrap(value)
	if depth > maxTableDepth || !value.Exists() {
		return false
	}
	if value.Is(tableKinds...) {
		r.readTable(label, value, depth)
		return true
	}
	if given := declaredDefault(value); given.Exists() {
		r.add(label, given, nil)
		return true
	}
	if isPlainValue(value) || depth > 0 && isCallOfPlainValues(value) {
		r.add(label, value, nil)
		return true
	}
	return false
}

// isCallOfPlainValues accepts storage_path("cache"), but no read of the environment.
func isCallOfPlainValues(call syntax.Node) bool {
	arguments := call.Field("arguments").NamedChildren()
	if len(arguments) == 0 || slices.ContainsFunc(arguments, func(n syntax.Node) bool { return !isPlainValue(n) }) {
		return false
	}
	return !MentionsEnvironment(call.Bytes())
}

// declaredDefault is the 5 of IntegerField(default=5).
func declaredDefault(call syntax.Node) syntax.Node {
	if !call.Is("call") || MentionsEnvironment(call.Field("function").Bytes()) {
		return syntax.Node{}
	}
	return keywordArgument(call, "default", "server_default")
}

func (r *constantReader) readTable(label string, table syntax.Node, depth int) {
	items := []string{}
	isList := true
	for _, entry := range table.NamedChildren() {
		if parts := entry.NamedChildren(); entry.Is(entryKinds...) && len(parts) == 2 {
			key := strings.Trim(valueOf(parts[0]), ":")
			r.readValue(strings.TrimPrefix(label+"."+key, "."), parts[1], depth+1)
			isList = false
		} else if isList && isPlainValue(entry) {
			items = append(items, valueOf(entry))
		} else {
			isList = false
		}
	}
	if isList && label != "" {
		r.add(label, table, items)
	}
}

func (r *constantReader) add(label string, value syntax.Node, items []string) {
	s := Setting{Place: surface.Place{File: r.file, Line: value.Line()}, Scope: r.file, Label: label, Kind: Constant}
	s.Default, s.Items = valueOf(value), items
	if items != nil {
		s.Default = "[" + strings.Join(items, ", ") + "]"
	}
	r.settings = append(r.settings, s)
}

// plainCalls make a duration or a list out of plain values.
var plainCalls = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\w.]*(?:timedelta|Duration|TimeSpan)[\w.:]*|(?:List|Set)\.of|listOf|setOf)\(|` +
		`^\d[\d_.]*\.[a-z]+$`)
})

// isPlainValue reports whether an expression is a literal or arithmetic on one, such as
// 5 * time.Second. Calls, functions and text of several lines are code or wording.
func isPlainValue(value syntax.Node) bool {
	if value.End()-value.Start() > maxValueBytes {
		return false
	}
	if plainCalls().Match(value.Bytes()) {
		return true
	}
	hasLiteral, hasCode := false, false
	value.Walk(func(n syntax.Node) bool {
		kind := n.Kind()
		if n.Is(stringKinds...) || n.Is("template_string") {
			hasLiteral = true
			hasCode = hasCode || slices.Contains(n.Bytes(), '\n')
			return false
		}
		hasLiteral = hasLiteral || n.Named() && containsAny(kind, literalWords) || n.TextIs("true", "false")
		hasCode = hasCode || containsAny(kind, codeWords) || n.Is(functionKinds...) || n != value && n.Is(tableKinds...)
		return !hasCode
	})
	return hasLiteral && !hasCode
}

// The words in the grammars' names for literals, and for what takes running to evaluate.
var (
	literalWords = []string{
		"int", "float", "number", "real", "bool", "none", "null", "nil", "symbol", "preproc_arg", "word",
	}
	codeWords = []string{
		"call", "invocation", "new", "creation", "jsx", "await", "subscript", "element_reference", "index",
		"conditional", "ternary", "comprehension", "substitution", "expansion", "class", "block", "||", "??", "==",
		"assignment",
	}
)

// valueOf writes an expression in a form that does not depend on layout or the choice of quotes.
func valueOf(value syntax.Node) string {
	if value.End()-value.Start() > maxValueBytes {
		return "…"
	}
	value = unwrap(value)
	if value.Is(stringKinds...) || value.Is("template_string") {
		return cmp.Or(unquote(value.Text()), `""`)
	}
	var tokens []string
	value.Walk(func(n syntax.Node) bool {
		isString := n.Is(stringKinds...)
		switch {
		case n.IsComment():
			return false
		case isString:
			tokens = append(tokens, `"`+unquote(n.Text())+`"`)
		case !hasChildren(n) && containsAny(n.Kind(), []string{"int", "number", "float"}):
			tokens = append(tokens, strings.ReplaceAll(n.Text(), "_", ""))
		case !hasChildren(n):
			tokens = append(tokens, strings.TrimSpace(n.Text()))
		}
		return !isString
	})
	return joinTokens(tokens)
}

func hasChildren(n syntax.Node) bool {
	for range n.Children() {
		return true
	}
	return false
}

func joinTokens(tokens []string) string {
	var text strings.Builder
	for i, token := range tokens {
		isLastComma := token == "," && i+1 < len(tokens) && strings.Contains(")]}", tokens[i+1])
		switch {
		case isLastComma:
		case token == "," || token == "new":
			text.WriteString(token + " ")
		case i > 0 && slices.Contains(spacedTokens, token):
			text.WriteString(" " + token + " ")
		default:
			text.WriteString(token)
		}
	}
	return text.String()
}

var spacedTokens = []string{"*", "+", "/", "<<", "|", "||", "??", "or", "and", "if", "else", "==", "?"}
