package syntax

// This file has the languages without re-exports, where only variables and fields are left to name.

func goNames() map[string]visitor {
	variables := func(r *reader, n Node) {
		declaration := n
		if n.Previous().Is("const", "var") {
			declaration = n.Parent()
		}
		for child := range n.Children() {
			if child.FieldName() == "name" && child.Named() {
				r.addVariable(declaration, child, startsUpper(child.Text()))
			}
		}
	}
	return map[string]visitor{
		"const_spec": variables,
		"var_spec":   variables,
		"field_declaration": func(r *reader, n Node) {
			if n.Parent() == r.scope.body {
				variables(r, n)
			}
		},
	}
}

// goEmbeddedTypes returns the types that a struct or interface embeds, or that an alias stands for.
func goEmbeddedTypes(spec Node) []Node {
	shape := spec.Field("type")
	if spec.Is("type_alias") && shape.Is("type_identifier", "qualified_type") {
		return []Node{shape}
	}
	if !spec.Is("type_spec") {
		return nil
	}
	var embedded []Node
	for member := range shape.Child("field_declaration_list").Or(shape).Children() {
		if member.Is("field_declaration", "type_elem") && !member.Field("name").Exists() {
			embedded = append(embedded, member.Field("type").Or(member))
		}
	}
	return embedded
}

func javaNames() map[string]visitor {
	return map[string]visitor{
		"field_declaration":    declaredFields,
		"constant_declaration": declaredFields,
		"enum_constant":        enumCase,
	}
}

func cSharpNames() map[string]visitor {
	return map[string]visitor{
		"field_declaration":       declaredFields,
		"event_field_declaration": declaredFields,
		"enum_member_declaration": enumCase,
		"property_declaration": func(r *reader, n Node) {
			r.addVariable(n, n.Field("name"), r.declaredPublic(n, n.Field("name")))
		},
	}
}

func enumCase(r *reader, n Node) { r.addVariable(n, n.Field("name"), true) }

func declaredFields(r *reader, n Node) {
	public := r.declaredPublic(n, n.Find("variable_declarator"))
	for declarator := range n.Child("variable_declaration").Or(n).Children() {
		if declarator.Is("variable_declarator") {
			r.addVariable(n, declarator.Field("name"), public)
		}
	}
}
