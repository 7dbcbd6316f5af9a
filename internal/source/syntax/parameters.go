package syntax

// parameters reads a parameter list. Most grammars wrap each parameter in a
// node. Kotlin and Swift put the default value beside that node, and C# has no
// node at all for a "params" parameter.
func (r *reader) parameters(list node) []Param {
	if list.is("identifier") { // JavaScript's x => x
		return []Param{{Name: list.text()}}
	}
	var params []Param
	wholeFunction := list.child("func", "init").exists() // Swift has no list node
	for _, n := range list.namedChildren() {
		before := n.previous()
		switch {
		case before.is("=") && len(params) > 0:
			params[len(params)-1].Default = shorten(r.flatText(n, n.end()))
		case wholeFunction && !n.is("parameter"), isNotAParameter(n):
		case before.fieldName() == "type":
			params = append(params, Param{Name: n.text(), Type: before.text()})
		default:
			params = append(params, r.parameter(n)...)
		}
	}
	return params
}

// isNotAParameter recognises the other nodes that stand in parameter lists.
func isNotAParameter(n node) bool {
	return n.fieldName() == "type" || n.info().annotation || n.textIs("void") ||
		n.is("parameter_modifiers", "keyword_separator", "positional_separator")
}

// parameter returns several for Go's "a, b int".
func (r *reader) parameter(n node) []Param {
	value := n.field("value", "default_value").or(n.child("=").next())
	typeNode := parameterType(n)
	param := Param{Type: r.flatText(typeNode, typeNode.end()), Default: shorten(r.flatText(value, value.end()))}
	var params []Param
	for child := range n.children() {
		inNameField := oneOf(child.fieldName(), "name", "pattern", "left", "declarator")
		if !inNameField || !child.named() || child == typeNode || child.previous().is(":") {
			continue
		}
		if child.fieldName() == "declarator" {
			child = child.find("identifier")
		}
		param.Name = r.flatText(child, child.end())
		params = append(params, param)
	}
	if params != nil {
		return params
	}
	if !n.is("parameter_declaration") { // which may be a type alone
		name := n.child(
			"variable_declarator", "simple_identifier", "identifier", "list_splat_pattern", "dictionary_splat_pattern",
		).or(n)
		param.Name = r.flatText(name, name.end())
	}
	return []Param{param}
}

func parameterType(parameter node) node {
	typeNode := parameter.field("type")
	if typeNode.is("type_annotation") {
		typeNode = typeNode.firstNamedChild()
	}
	if !typeNode.exists() && parameter.is("parameter") {
		return parameter.child(":").next()
	}
	return typeNode
}
