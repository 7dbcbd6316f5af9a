package syntax

// parameters reads a parameter list. Most grammars wrap each parameter in a
// node. Kotlin and Swift put the default value beside that node, and C# has no
// node at all for a "params" parameter.
func (r *reader) parameters(list Node) []Param {
	if list.Is("identifier") { // JavaScript's x => x
		return []Param{{Name: list.Text()}}
	}
	var params []Param
	wholeFunction := list.Child("func", "init").Exists() // Swift has no list node
	for _, n := range list.NamedChildren() {
		before := n.Previous()
		switch {
		case before.Is("=") && len(params) > 0:
			params[len(params)-1].Default = shorten(r.flatText(n, n.End()))
		case wholeFunction && !n.Is("parameter"), isNotAParameter(n):
		case before.FieldName() == "type":
			params = append(params, Param{Name: n.Text(), Type: before.Text()})
		default:
			params = append(params, r.parameter(n)...)
		}
	}
	return params
}

// isNotAParameter recognises the other nodes that stand in parameter lists.
func isNotAParameter(n Node) bool {
	return n.FieldName() == "type" || n.info().annotation || n.TextIs("void") ||
		n.Is("parameter_modifiers", "keyword_separator", "positional_separator")
}

// parameter returns several for Go's "a, b int".
func (r *reader) parameter(n Node) []Param {
	value := n.Field("value", "default_value").Or(n.Child("=").Next())
	typeNode := parameterType(n)
	param := Param{Type: r.flatText(typeNode, typeNode.End()), Default: shorten(r.flatText(value, value.End()))}
	var params []Param
	for child := range n.Children() {
		inNameField := oneOf(child.FieldName(), "name", "pattern", "left", "declarator")
		if !inNameField || !child.Named() || child == typeNode || child.Previous().Is(":") {
			continue
		}
		if child.FieldName() == "declarator" {
			child = child.Find("identifier")
		}
		param.Name = r.flatText(child, child.End())
		params = append(params, param)
	}
	if params != nil {
		return params
	}
	if !n.Is("parameter_declaration") { // which may be a type alone
		name := n.Child(
			"variable_declarator", "simple_identifier", "identifier", "list_splat_pattern", "dictionary_splat_pattern",
		).Or(n)
		param.Name = r.flatText(name, name.End())
	}
	return []Param{param}
}

func parameterType(parameter Node) Node {
	typeNode := parameter.Field("type")
	if typeNode.Is("type_annotation") {
		typeNode = typeNode.FirstNamedChild()
	}
	if !typeNode.Exists() && parameter.Is("parameter") {
		return parameter.Child(":").Next()
	}
	return typeNode
}
