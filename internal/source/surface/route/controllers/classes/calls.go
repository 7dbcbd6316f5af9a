package classes

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// Call is a call of a method, or an annotation. Its Name is empty for any other node.
type Call struct {
	// Name has no package, and that of a C# attribute no "Attribute" at its end.
	Name      string
	Node      syntax.Node
	Receiver  syntax.Node
	Arguments []Argument

	list syntax.Node
}

// Argument has a Name only if it is given by name.
type Argument struct {
	Name  string
	Value syntax.Node
}

// Text is the call without its receiver, and without brackets if it has no arguments.
func (c Call) Text() string {
	if len(c.Arguments) == 0 {
		return c.Name
	}
	return c.Name + c.list.Text()
}

// Positional returns the arguments that have no name.
func (c Call) Positional() []syntax.Node {
	return c.Named("")
}

// Named returns the arguments that have one of the names.
func (c Call) Named(names ...string) []syntax.Node {
	var values []syntax.Node
	for _, argument := range c.Arguments {
		if slices.Contains(names, argument.Name) {
			values = append(values, argument.Value)
		}
	}
	return values
}

// Argument returns the argument with one of the names, or else the one at the position.
func (c Call) Argument(position int, names ...string) syntax.Node {
	if named := c.Named(names...); len(named) > 0 {
		return named[0]
	}
	if position < len(c.Arguments) && c.Arguments[position].Name == "" {
		return c.Arguments[position].Value
	}
	return syntax.Node{}
}

// AsCall reads a node as a call.
func AsCall(n syntax.Node) Call {
	var name, receiver, list syntax.Node
	switch n.Kind() {
	case "method_invocation":
		name, receiver, list = n.Field("name"), n.Field("object"), n.Field("arguments")
	case "object_creation_expression":
		name, list = n.Field("type"), n.Field("arguments")
	case "constructor_initializer":
		name, list = n.Child("base", "this"), n.Child("argument_list")
	case "invocation_expression":
		function := n.Field("function")
		name, receiver, list = function.Field("name").Or(function), function.Field("expression"), n.Field("arguments")
	case "call_expression":
		name, list = n.FirstNamedChild(), n.Child("call_suffix").Child("value_arguments")
		if name.Is("navigation_expression") {
			name, receiver = name.Child("navigation_suffix"), name.FirstNamedChild()
		}
	}
	// A call of a call's result has no name of its own.
	if !name.Exists() || name.Is("call_expression", "invocation_expression") {
		return Call{}
	}
	return Call{Name: simpleName(name), Node: n, Receiver: receiver, Arguments: arguments(list), list: list}
}

// Calls lists the calls under a node in the order in which their names are written.
func Calls(root syntax.Node) []Call {
	var calls []Call
	root.Walk(func(n syntax.Node) bool {
		if call := AsCall(n); call.Name != "" {
			calls = append(calls, call)
		}
		return true
	})
	position := func(c Call) int { return max(c.Node.Start(), c.Receiver.End()) }
	slices.SortStableFunc(calls, func(a, b Call) int { return position(a) - position(b) })
	return calls
}

// Annotations reads an annotation, or a list of C# attributes.
func Annotations(n syntax.Node) []Call {
	nodes := []syntax.Node{n.Child("constructor_invocation").Or(n)}
	if n.Is("attribute_list") {
		nodes = n.NamedChildren()
	}
	var annotations []Call
	for _, node := range nodes {
		name := simpleName(node.Field("name").Or(node.Child("user_type")))
		list := node.Child("annotation_argument_list", "attribute_argument_list", "value_arguments")
		name = strings.TrimSuffix(name, "Attribute")
		annotations = append(annotations, Call{Name: name, Node: node, Arguments: arguments(list), list: list})
	}
	return annotations
}

func arguments(list syntax.Node) []Argument {
	var all []Argument
	for _, n := range list.NamedChildren() {
		if !n.Is("element_value_pair", "argument", "attribute_argument", "value_argument") {
			all = append(all, Argument{Value: n})
			continue
		}
		parts := n.Child("assignment_expression").Or(n).NamedChildren()
		switch len(parts) {
		case 1:
			all = append(all, Argument{Value: parts[0]})
		case 2:
			all = append(all, Argument{Name: parts[0].Text(), Value: parts[1]})
		}
	}
	return all
}
