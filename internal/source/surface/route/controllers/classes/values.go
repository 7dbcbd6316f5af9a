package classes

import (
	"strings"

	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// Unknown stands for a part of a string that cannot be worked out.
const Unknown = "{?}"

// These bound the work on one expression, whose constants may refer to each other.
const (
	maxSteps  = 2000
	maxLength = 2000
	// maxValues bounds a list.
	maxValues = 100
)

var dottedName = text.LazyRegexp(`^[\pL_][\pL\d_]*(\.[\pL_][\pL\d_]*)*$`)

// Constants returns, by "Class.NAME", the source of the values that may be strings.
func (f *File) Constants() map[string]string {
	constants := map[string]string{}
	for _, class := range append([]*Class{f.Top}, f.Classes...) {
		for name, value := range class.constants {
			text := value.Text()
			if AsCall(value).Name == "" && (strings.ContainsAny(text, `"+`) || dottedName().MatchString(text)) {
				constants[class.Name+"."+name] = text
			}
		}
	}
	return constants
}

// Strings works out expressions inside a class that are strings or lists of strings.
func (x *Index) Strings(in *Class, expressions ...syntax.Node) []string {
	var values []string
	for _, n := range expressions {
		values = append(values, (&evaluation{index: x}).list(n, in)...)
	}
	if len(values) > maxValues {
		return append(values[:maxValues], Unknown)
	}
	return values
}

// String works out one string. bound gives the values of parameters, and may be nil.
func (x *Index) String(in *Class, n syntax.Node, bound map[string]string) string {
	if !n.Exists() {
		return ""
	}
	return (&evaluation{index: x, bound: bound}).text(n, in)
}

type evaluation struct {
	index *Index
	bound map[string]string
	steps int
}

func (e *evaluation) text(n syntax.Node, in *Class) string {
	values := e.list(n, in)
	if len(values) != 1 || len(values[0]) > maxLength {
		return Unknown
	}
	return values[0]
}

func (e *evaluation) list(n syntax.Node, in *Class) []string {
	e.steps++
	if e.steps > maxSteps {
		return []string{Unknown}
	}
	parts := n.NamedChildren()
	switch n.Kind() {
	case "string_literal", "interpolated_string_expression":
		return []string{e.literal(parts, in)}
	case "verbatim_string_literal", "raw_string_literal", "integer_literal", "decimal_integer_literal":
		return []string{strings.Trim(n.Text(), `@"`)}
	case "binary_expression", "additive_expression":
		if len(parts) == 2 && n.Child("+").Exists() {
			return []string{e.text(parts[0], in) + e.text(parts[1], in)}
		}
	case "element_value_array_initializer", "array_initializer", "collection_literal", "initializer_expression",
		"collection_expression", "collection_element", "expression_element", "parenthesized_expression",
		"spread_expression":
		return e.lists(parts, in)
	case "array_creation_expression", "implicit_array_creation_expression":
		return e.list(n.Child("array_initializer", "initializer_expression"), in)
	}
	switch call := AsCall(n); call.Name {
	case "":
		return e.reference(n, in)
	case "nameof":
		return []string{simpleName(call.Argument(0))}
	case "arrayOf", "listOf", "antMatcher", "AntPathRequestMatcher":
		return e.lists(call.Positional(), in)
	}
	return []string{Unknown}
}

func (e *evaluation) lists(nodes []syntax.Node, in *Class) []string {
	var values []string
	for _, n := range nodes {
		// Kotlin's grammar supplies an empty item after a last comma.
		if n.End() > n.Start() {
			values = append(values, e.list(n, in)...)
		}
	}
	return values
}

func (e *evaluation) literal(parts []syntax.Node, in *Class) string {
	var out strings.Builder
	for _, part := range parts {
		switch part.Kind() {
		case "interpolation_start", "interpolation_quote":
		case "interpolation":
			out.WriteString(e.text(part.FirstNamedChild().Next(), in))
		case "interpolated_identifier", "interpolated_expression":
			out.WriteString(e.text(part.FirstNamedChild().Or(part), in))
		case "string_content":
			// Kotlin escapes a dollar sign, and C# doubles a brace.
			out.WriteString(strings.NewReplacer(`\$`, "$", "{{", "{", "}}", "}").Replace(part.Text()))
		default:
			out.WriteString(part.Text())
		}
	}
	return out.String()
}

func (e *evaluation) reference(n syntax.Node, in *Class) []string {
	name := strings.Join(strings.Fields(n.Text()), "")
	if value, found := e.bound[name]; found {
		return []string{value}
	}
	switch {
	case strings.EqualFold(name, "string.Empty"):
		return []string{""}
	case !dottedName().MatchString(name):
		return []string{Unknown}
	}
	if value := LocalValue(n, name); value.Exists() {
		return e.list(value, in)
	}
	value, owner := e.index.constant(strings.Split(strings.Replace(name, ".Companion.", ".", 1), "."), in)
	if !value.Exists() {
		return []string{Unknown}
	}
	return e.list(value, owner)
}

// LocalValue returns the first value of a local variable that is declared before a node.
func LocalValue(n syntax.Node, name string) syntax.Node {
	for scope := n.Parent(); scope.Exists(); scope = scope.Parent() {
		if !scope.Is("block", "statements", "compilation_unit") {
			continue
		}
		for statement := range scope.Children() {
			if statement.End() > n.Start() {
				break
			}
			declaration := statement.Child("local_declaration_statement").Or(statement)
			if !declaration.Is("local_declaration_statement", "local_variable_declaration", "property_declaration") {
				continue
			}
			if value := variables(declaration)[name]; value.Exists() {
				return value
			}
		}
	}
	return syntax.Node{}
}

// constant returns the value of a dotted name, and the class that declares it.
func (x *Index) constant(name []string, in *Class) (syntax.Node, *Class) {
	for scope := in; scope != nil; scope = scope.outer {
		if value, owner := scope.member(name); value.Exists() {
			return value, owner
		}
	}
	if len(name) > 1 {
		return x.qualifiedConstant(name, in, x.Find)
	}
	for scope := in; scope != nil; scope = scope.outer {
		if value, owner := x.inherited(scope, name); value.Exists() {
			return value, owner
		}
	}
	for _, imported := range in.File.imports {
		parts := strings.Split(strings.Replace(imported, ".Companion", "", 1), ".")
		if parts[len(parts)-1] != name[0] {
			parts = append(parts, name[0])
		}
		if value, owner := x.qualifiedConstant(parts, in, x.FindByFileName); value.Exists() {
			return value, owner
		}
	}
	if strings.HasSuffix(in.File.Path, ".kt") {
		for _, path := range x.holding("const val " + name[0]) {
			file := x.File(path)
			for _, class := range append([]*Class{file.Top}, file.Classes...) {
				if value := class.constants[name[0]]; value.Exists() {
					return value, class
				}
			}
		}
	}
	return syntax.Node{}, nil
}

// qualifiedConstant takes a name whose first parts may be those of a package.
func (x *Index) qualifiedConstant(name []string, in *Class, find func(string, *Class) *Class) (syntax.Node, *Class) {
	for i, part := range name[:len(name)-1] {
		if part == strings.ToLower(part) {
			continue
		}
		if value, owner := x.inherited(find(part, in), name[i+1:]); value.Exists() {
			return value, owner
		}
	}
	return syntax.Node{}, nil
}

func (x *Index) inherited(class *Class, name []string) (syntax.Node, *Class) {
	if class == nil {
		return syntax.Node{}, nil
	}
	lineage, _ := x.Lineage(class)
	for _, ancestor := range lineage {
		if value, owner := ancestor.member(name); value.Exists() {
			return value, owner
		}
	}
	return syntax.Node{}, nil
}

func (c *Class) member(name []string) (syntax.Node, *Class) {
	for _, part := range name[:len(name)-1] {
		c = c.nested[part]
		if c == nil {
			return syntax.Node{}, nil
		}
	}
	return c.constants[name[len(name)-1]], c
}
