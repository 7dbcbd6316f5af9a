package migration

import (
	"strings"
	"unicode"

	"example.com/recount/internal/source/syntax"
)

// The kinds of node that mean the same in different grammars.
var (
	callKinds = strings.Fields(`call call_expression invocation_expression method_invocation member_call_expression
		scoped_call_expression function_call_expression`)
	stringKinds = strings.Fields(`string template_string encapsed_string heredoc nowdoc heredoc_body string_literal
		raw_string_literal interpreted_string_literal verbatim_string_literal interpolated_string_expression
		line_string_literal multi_line_string_literal multiline_string_literal`)
	listKinds = strings.Fields(`list tuple dictionary array object hash string_array symbol_array literal_value
		array_creation_expression array_initializer initializer_expression collection_expression array_expression
		array_literal initializer_list`)
	functionKinds = strings.Fields(`arrow_function function_expression function anonymous_function
		anonymous_function_creation_expression do_block block`)
	definitionKinds = strings.Fields(`function_definition function_declaration function_item method singleton_method
		method_definition method_declaration class_definition class_declaration class object_declaration
		assignment assignment_expression variable_declarator var_spec const_spec short_var_declaration
		property_declaration const_element const_item static_item let_declaration
		val_definition public_field_definition`)
	pairKinds = []string{"pair", "keyword_argument", "keyed_element", "field_initializer"}
)

// maxChain bounds how far a chain of calls, or of names for names, is followed.
const maxChain = 32

// longestName is the length from which text is not taken for a name.
const longestName = 200

// call is a call in any language.
type call struct {
	node, receiver syntax.Node
	name           string
	// position is where the name starts, which orders the calls of a chain.
	position, line int
	arguments      []syntax.Node
	named          map[string]syntax.Node
	// typeArgument is T in C#'s Column<T>(), and body the block or function that is passed.
	typeArgument string
	body         syntax.Node
}

// asCall returns a call without a name if the node is none.
func asCall(node syntax.Node) call {
	if !node.Is(callKinds...) {
		return call{}
	}
	c := call{node: node, named: map[string]syntax.Node{}, body: node.Field("block")}
	name := node.Field("method", "name")
	c.receiver = node.Field("receiver", "object", "scope")
	if !name.Exists() {
		name = node.Field("function").Or(node.FirstNamedChild())
		if parts := name.NamedChildren(); len(parts) > 1 && !name.Is("generic_name") {
			c.receiver, name = parts[0], parts[len(parts)-1]
		}
	}
	if name.Is("generic_name") {
		c.typeArgument = name.Child("type_argument_list").FirstNamedChild().Text()
		name = name.FirstNamedChild()
	}
	if name.Is(callKinds...) || len(name.Bytes()) > longestName {
		return call{}
	}
	c.name = strings.TrimPrefix(name.Text(), ".")
	c.position, c.line = name.Start(), name.Line()
	for _, argument := range node.Field("arguments").NamedChildren() {
		c.addArgument(argument)
	}
	return c
}

func (c *call) addArgument(argument syntax.Node) {
	value := argument
	if parts := argument.NamedChildren(); len(parts) > 0 && (argument.Is("argument") || argument.Is(pairKinds...)) {
		value = parts[len(parts)-1]
		if len(parts) > 1 {
			c.named[bareName(parts[0].Text())] = value
			return
		}
	}
	if value.Is(functionKinds...) {
		c.body = value
	}
	c.arguments = append(c.arguments, value)
}

// argument returns the one that is passed at a position, or else by one of the names.
func (c call) argument(position int, names ...string) syntax.Node {
	if position >= 0 && position < len(c.arguments) {
		return c.arguments[position]
	}
	for _, name := range names {
		if value, found := c.named[name]; found {
			return value
		}
	}
	return syntax.Node{}
}

// option returns an argument that is only passed by name.
func (c call) option(name string) syntax.Node { return c.named[name] }

// chainStart returns the first call of a.b().c().d(), and the name that it is called on.
func (c call) chainStart() (first call, root string) {
	first = c
	node := c.receiver
	for range maxChain {
		if inner := asCall(node); inner.name != "" {
			first, node = inner, inner.receiver
		} else if node.Is("attribute", "member_expression") {
			node = node.FirstNamedChild()
		} else {
			break
		}
	}
	if len(node.NamedChildren()) > 1 {
		return first, ""
	}
	return first, node.Text()
}

// modifiers returns the calls that are chained after this one.
func (c call) modifiers() []call {
	var later []call
	for len(later) < maxChain {
		next := asCall(c.node.Parent())
		if next.receiver != c.node {
			next = asCall(c.node.Parent().Parent())
		}
		if next.receiver != c.node {
			break
		}
		later = append(later, next)
		c = next
	}
	return later
}

func bareName(text string) string { return strings.Trim(text, "\"'`:$ ") }

// definedName is the name that a function, class, variable or key-value pair declares.
func definedName(node syntax.Node) string {
	if !node.Is(definitionKinds...) && !node.Is(pairKinds...) {
		return ""
	}
	name := node.Field("name", "left", "key", "pattern").Or(node.Child("variable_declaration", "simple_identifier"))
	name = name.Or(node.FirstNamedChild())
	if name.Is("variable_declaration") {
		name = name.FirstNamedChild()
	}
	if name.End()-name.Start() > longestName {
		return ""
	}
	text := name.Text()
	return bareName(text[strings.LastIndexByte(text, '.')+1:])
}

// lastChild is a definition's value, or a function's body.
func lastChild(node syntax.Node) syntax.Node {
	children := node.NamedChildren()
	if len(children) == 0 {
		return syntax.Node{}
	}
	return children[len(children)-1]
}

// cosmeticOptions are Django's, and never reach the database.
var cosmeticOptions = strings.Fields("help_text verbose_name choices validators related_name on_delete blank")

// codeWords returns the nodes' names, values and operators, without what a formatter, a comment
// or a type hint changes. skip leaves out more.
func codeWords(skip func(syntax.Node) bool, nodes ...syntax.Node) string {
	var words strings.Builder
	for _, root := range nodes {
		root.Walk(func(node syntax.Node) bool {
			isCosmetic := node.Is("keyword_argument") && node.Field("name").TextIs(cosmeticOptions...)
			isSignature := node.Is("type", "type_annotation", "parameters", "formal_parameters", "string_start") ||
				node.FieldName() == "return_type" || node.FieldName() == "parameter"
			if node.IsComment() || isCosmetic || isSignature || isDocstring(node) || skip(node) {
				return false
			}
			if !node.Named() {
				if node.TextIs("-", "+", "*", "/", "<", ">", "<=", ">=", "==", "!=", "!", "not") {
					words.Write(node.Bytes())
				}
				return false
			}
			if node.FirstNamedChild().Exists() && !node.Is("string_content") {
				return true
			}
			words.WriteString(strings.Map(keepAlphanumeric, node.Text()))
			return false
		})
	}
	return words.String()
}

func keepAlphanumeric(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return r
	}
	return -1
}

func isDocstring(node syntax.Node) bool {
	return node.Is("string") && node.Parent().Is("expression_statement", "module", "block")
}
