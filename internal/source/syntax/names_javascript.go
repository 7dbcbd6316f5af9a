package syntax

func javaScriptNames() map[string]visitor {
	return map[string]visitor{
		"import_statement":        javaScriptImportedNames,
		"export_statement":        javaScriptExportedNames,
		"variable_declarator":     javaScriptVariableNames,
		"assignment_expression":   javaScriptAssignedNames,
		"field_definition":        javaScriptFieldName,
		"public_field_definition": javaScriptFieldName,
		"property_signature":      javaScriptFieldName,
		"enum_body": func(r *reader, n Node) {
			for _, member := range n.NamedChildren() {
				r.addVariable(member, member.Field("name").Or(member), true)
			}
		},
	}
}

func javaScriptImportedNames(r *reader, n Node) {
	from := n.Field("source").Unquoted()
	for _, part := range n.Child("import_clause").NamedChildren() {
		switch part.Kind() {
		case "identifier":
			r.addName(n, Name{Name: part.Text(), Kind: Alias, From: from, Target: "default"})
		case "namespace_import":
			r.addName(n, Name{Name: part.FirstNamedChild().Text(), Kind: Alias, From: from})
		default:
			for _, specifier := range part.NamedChildren() {
				target := specifier.Field("name")
				r.addName(n, Name{Name: specifier.Field("alias").Or(target).Text(), Kind: Alias, From: from, Target: target.Text()})
			}
		}
	}
}

func javaScriptExportedNames(r *reader, n Node) {
	from := n.Field("source").Unquoted()
	switch {
	case n.Child("namespace_export").Exists():
		name := n.Child("namespace_export").FirstNamedChild().Text()
		r.addName(n, Name{Name: name, Kind: Alias, From: from, Visible: true})
	case n.Child("*").Exists():
		r.addName(n, Name{Name: Wildcard, Kind: Alias, From: from, Visible: true})
	case n.Child("default").Exists():
		value := n.Field("declaration", "value")
		target := boundValue(value).Field("name").Or(value)
		if target.Is("identifier", "type_identifier") {
			r.addExport(n, "default", "", target.Text())
		} else {
			r.addName(n, Name{Name: "default", Kind: Variable, Visible: true})
		}
	}
	for _, specifier := range n.Child("export_clause").NamedChildren() {
		target := specifier.Field("name")
		r.addExport(specifier, specifier.Field("alias").Or(target).Text(), from, target.Text())
	}
}

// addExport records that target, in this file or another, is exported as name.
func (r *reader) addExport(at Node, name, from, target string) {
	if from == "" && name == target {
		r.renamedExports[target] = false
		return
	}
	if _, known := r.renamedExports[target]; !known && from == "" {
		r.renamedExports[target] = true
	}
	hidden, deprecated := marksOf(at)
	r.addName(at, Name{
		Name: name, Kind: Alias, From: from, Target: target, Visible: true, Hidden: hidden, Deprecated: deprecated,
	})
}

func javaScriptVariableNames(r *reader, n Node) {
	statement := n.Parent()
	exported := statement.Parent().Is("export_statement")
	if !exported && !statement.Parent().Is("program") {
		return
	}
	name, value := n.Field("name"), n.Field("value")
	if name.Is("identifier") && value.Is("identifier") {
		_, deprecated := marksOf(statement)
		r.addName(n, Name{Name: name.Text(), Kind: Alias, Target: value.Text(), Visible: exported, Deprecated: deprecated})
		return
	}
	name.Walk(func(part Node) bool {
		if part.Is("identifier", "shorthand_property_identifier_pattern") {
			r.addVariable(statement, part, exported)
		}
		return true
	})
}

// javaScriptAssignedNames reads CommonJS exports.
func javaScriptAssignedNames(r *reader, n Node) {
	target := n.Field("left")
	switch {
	case target.Field("object").TextIs("exports", "module.exports"):
		r.addCommonJSExport(target.Field("property"), n.Field("right"))
	case target.TextIs("module.exports") && n.Field("right").Is("object"):
		for _, member := range n.Field("right").NamedChildren() {
			if member.Is("pair", "shorthand_property_identifier") {
				r.addCommonJSExport(member.Field("key").Or(member), member.Field("value").Or(member))
			}
		}
	}
}

func (r *reader) addCommonJSExport(name, value Node) {
	if value.Is("identifier", "shorthand_property_identifier") {
		r.addExport(name, name.Unquoted(), "", value.Text())
		return
	}
	r.addName(name, Name{Name: name.Unquoted(), Kind: Variable, Visible: true})
}

func javaScriptFieldName(r *reader, n Node) {
	name := n.Field("name", "property")
	isOwnMember := n.Parent().Parent() == r.scope.node || n.Parent() == r.scope.body
	if isOwnMember {
		r.addVariable(n, name, isPublicMember(n, name.Text()))
	}
}
