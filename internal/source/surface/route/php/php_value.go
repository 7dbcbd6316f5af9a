package php

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// Limits on the values that are worked out. Real applications stay far below them.
const (
	phpMaxDepth = 200
	phpMaxText  = 4096
	phpMaxItems = 1000
)

// phpValue is what can be told about a PHP expression without running it.
type phpValue struct {
	source syntax.Node
	// key is its key in an array, or its name as an argument.
	key string
	// text is a string or a class's whole name, with UnknownPrefix for each part that is not known.
	text    string
	isText  bool
	isClass bool
	// items are those of an array, or the arguments of `new`.
	items   []phpValue
	isArray bool
}

// phpScope is a place in a file, with the variables known there.
type phpScope struct {
	file string
	// root is the application's folder, which base_path() starts from.
	root      string
	namespace string
	// imports holds whole class names by the name that the file uses.
	imports   map[string]string
	class     syntax.Node
	variables map[string]phpValue
}

func newPHPScope(file, root string, tree syntax.Node) phpScope {
	scope := phpScope{file: file, root: root, imports: map[string]string{}, variables: map[string]phpValue{}}
	tree.Walk(func(n syntax.Node) bool {
		switch n.Kind() {
		case "namespace_definition":
			scope.namespace = n.Field("name").Text()
		case "namespace_use_clause", "namespace_use_group_clause":
			name := strings.TrimPrefix(n.FirstNamedChild().Text(), `\`)
			if n.Is("namespace_use_group_clause") {
				name = n.Parent().Parent().Child("namespace_name").Text() + `\` + name
			}
			alias := phpShortName(name)
			if clause := n.Child("namespace_aliasing_clause"); clause.Exists() {
				alias = clause.FirstNamedChild().Text()
			}
			scope.imports[alias] = name
		}
		return !n.Is("class_declaration", "expression_statement")
	})
	return scope
}

func phpShortName(class string) string { return class[strings.LastIndex(class, `\`)+1:] }

// className returns the whole name of a class as the file writes it.
func (s phpScope) className(written string) string {
	if whole, isWhole := strings.CutPrefix(written, `\`); isWhole {
		return whole
	}
	first, _, _ := strings.Cut(written, `\`)
	if imported, found := s.imports[first]; found {
		return imported + written[len(first):]
	}
	return strings.TrimPrefix(s.namespace+`\`+written, `\`)
}

func phpText(text string) phpValue {
	if len(text) > phpMaxText {
		text = route.UnknownPrefix
	}
	return phpValue{text: text, isText: true}
}

func (v phpValue) textOrUnknown() string {
	if v.isText {
		return v.text
	}
	if v.source.Is("null") {
		return ""
	}
	return route.UnknownPrefix
}

func (v phpValue) exists() bool { return v.source.Exists() || v.isText || v.isArray }

func (v phpValue) isClosure() bool {
	return v.source.Is("anonymous_function_creation_expression", "anonymous_function", "arrow_function")
}

// list returns the items of an array, or else the value alone. An absent value has none.
func (v phpValue) list() []phpValue {
	if v.isArray || !v.exists() {
		return v.items
	}
	return []phpValue{v}
}

// phpArgument returns the argument with a name, or else the one at a position.
func phpArgument(arguments []phpValue, position int, name string) phpValue {
	if i := slices.IndexFunc(arguments, func(v phpValue) bool { return v.key == name }); i >= 0 && name != "" {
		return arguments[i]
	}
	if position >= 0 && position < len(arguments) && arguments[position].key == "" {
		return arguments[position]
	}
	return phpValue{}
}

// get returns an array's item by its key.
func (v phpValue) get(key string) phpValue { return phpArgument(v.items, -1, key) }

// phpTexts returns the strings in arguments, which may be given one by one or in an array.
func phpTexts(arguments ...phpValue) []string {
	var texts []string
	for _, argument := range arguments {
		for _, item := range argument.list() {
			texts = append(texts, item.textOrUnknown())
		}
	}
	return texts
}

func (s phpScope) value(n syntax.Node) phpValue { return s.evaluate(n, 0) }

func (s phpScope) arguments(call syntax.Node) []phpValue { return s.items(call.Child("arguments"), 0) }

func (s phpScope) evaluate(n syntax.Node, depth int) phpValue {
	if !n.Exists() || depth > phpMaxDepth {
		return phpValue{}
	}
	var v phpValue
	switch n.Kind() {
	case "parenthesized_expression":
		return s.evaluate(n.FirstNamedChild(), depth+1)
	case "variable_name":
		if known := s.variables[n.Text()]; known.exists() {
			return known
		}
	case "string":
		v = phpText(strings.ReplaceAll(strings.Trim(n.Text(), `'"`), `\\`, `\`))
	case "string_content", "string_value", "escape_sequence", "integer":
		v = phpText(strings.ReplaceAll(n.Text(), `\\`, `\`))
	case "encapsed_string":
		v = s.concatenate(n.NamedChildren(), depth)
	case "binary_expression":
		if n.Child(".").Exists() {
			v = s.concatenate(n.NamedChildren(), depth)
		}
	case "name":
		if n.TextIs("__DIR__") {
			v = phpText(path.Dir(s.file))
		}
	case "array_creation_expression":
		v = phpValue{isArray: true, items: s.items(n, depth)}
	case "object_creation_expression":
		v.items = s.items(n.Child("arguments"), depth)
	case "class_constant_access_expression", "member_access_expression":
		v = s.member(n, depth)
	case "function_call_expression":
		v = s.function(strings.TrimPrefix(n.Field("function").Text(), `\`), s.items(n.Child("arguments"), depth))
	}
	v.source = n
	return v
}

func (s phpScope) concatenate(parts []syntax.Node, depth int) phpValue {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(s.evaluate(part, depth+1).textOrUnknown())
	}
	return phpText(text.String())
}

// items evaluates the elements of an array, or the arguments of a call.
func (s phpScope) items(list syntax.Node, depth int) []phpValue {
	var items []phpValue
	for _, element := range list.NamedChildren() {
		parts := element.NamedChildren()
		if len(parts) == 0 {
			continue
		}
		last := parts[len(parts)-1]
		if last.Is("variadic_unpacking") && len(items) < phpMaxItems {
			items = append(items, s.evaluate(last.FirstNamedChild(), depth+1).list()...)
			continue
		}
		item := s.evaluate(last, depth+1)
		item.key = element.Field("name").Text()
		if len(parts) == 2 && item.key == "" {
			item.key = s.evaluate(parts[0], depth+1).textOrUnknown()
		}
		items = append(items, item)
	}
	return items
}

// member evaluates X::class, and the literal constants and properties of the enclosing class.
func (s phpScope) member(n syntax.Node, depth int) phpValue {
	parts := n.NamedChildren()
	if len(parts) == 0 {
		return phpValue{}
	}
	if strings.HasSuffix(n.Text(), "::class") {
		return phpValue{text: s.className(parts[0].Text()), isText: true, isClass: true}
	}
	if !parts[0].TextIs("self", "static", "$this") {
		return phpValue{}
	}
	name := parts[len(parts)-1].Text()
	var literal syntax.Node
	s.class.Walk(func(declared syntax.Node) bool {
		if declared.Is("const_element", "property_element") && declared.FirstNamedChild().TextIs(name, "$"+name) {
			literal = declared.Find("string", "encapsed_string", "array_creation_expression")
		}
		return !declared.Is("method_declaration")
	})
	s.class = syntax.Node{} // a member cannot then lead back to itself
	return s.evaluate(literal, depth+1)
}

// function evaluates the functions with which paths are commonly written.
func (s phpScope) function(name string, arguments []phpValue) phpValue {
	first := phpArgument(arguments, 0, "")
	switch name {
	case "base_path":
		return phpText(path.Join(s.root, path.Join(phpTexts(first)...)))
	case "app_path":
		return phpText(path.Join(s.root, "app", path.Join(phpTexts(first)...)))
	case "dirname":
		return phpText(path.Dir(first.textOrUnknown()))
	case "config", "env":
		// A setting is taken at its default.
		return phpArgument(arguments, 1, "default")
	case "sprintf":
		text := first.textOrUnknown()
		for _, argument := range arguments[min(1, len(arguments)):] {
			text = strings.Replace(text, "%s", argument.textOrUnknown(), 1)
		}
		return phpText(text)
	case "array_merge":
		merged := phpValue{isArray: true}
		for _, argument := range arguments {
			if len(merged.items) < phpMaxItems {
				merged.items = append(merged.items, argument.list()...)
			}
		}
		return merged
	}
	return phpValue{}
}

// phpCall is one call in a chain such as Route::get(...)->name(...).
type phpCall struct {
	name      string
	line      int
	arguments []phpValue
}

// chain returns what a chain of calls starts from, and its calls in order.
func (s phpScope) chain(n syntax.Node) (start syntax.Node, calls []phpCall) {
	for ; n.Is("member_call_expression", "scoped_call_expression"); n = n.Field("object", "scope") {
		name := n.Field("name")
		called := name.Text()
		if name.Is("variable_name") {
			called = s.value(name).textOrUnknown()
		}
		calls = append(calls, phpCall{name: called, line: name.Line(), arguments: s.arguments(n)})
	}
	slices.Reverse(calls)
	return n, calls
}

func phpMethod(class syntax.Node, name string) syntax.Node {
	for member := range class.Field("body").Children() {
		if member.Is("method_declaration") && member.Field("name").TextIs(name) {
			return member
		}
	}
	return syntax.Node{}
}
