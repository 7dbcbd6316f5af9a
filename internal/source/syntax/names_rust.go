package syntax

import "strings"

func rustNames() map[string]visitor {
	variable := func(r *reader, n Node) { r.addVariable(n, n.Field("name"), isPub(n) || r.scope.kind == Interface) }
	return map[string]visitor{
		"const_item":  variable,
		"static_item": variable,
		"field_declaration": func(r *reader, n Node) {
			if r.scope.kind == Class {
				variable(r, n)
			}
		},
		"enum_variant":    func(r *reader, n Node) { r.addVariable(n, n.Field("name"), true) },
		"use_declaration": func(r *reader, n Node) { rustUsedNames(r, n.Field("argument"), "", rustAlias(n)) },
		"mod_item": func(r *reader, n Node) {
			if !n.Field("body").Exists() {
				module := rustAlias(n)
				module.Name = n.Field("name").Text()
				module.From = module.Name
				r.addName(n, module)
			}
		},
	}
}

func rustAlias(declaration Node) Name {
	hidden, deprecated := marksOf(declaration)
	return Name{Kind: Alias, Visible: isPub(declaration), Hidden: hidden, Deprecated: deprecated}
}

// rustUsedNames records an alias for each leaf of a use declaration. Its Target is the whole path.
func rustUsedNames(r *reader, n Node, prefix string, alias Name) {
	path := n
	switch n.Kind() {
	case "scoped_use_list":
		rustUsedNames(r, n.Field("list"), shortenName(prefix+n.Field("path").Text()+"::"), alias)
		return
	case "use_list":
		for _, item := range n.NamedChildren() {
			rustUsedNames(r, item, prefix, alias)
		}
		return
	case "use_as_clause":
		path = n.Field("path")
		alias.Name = n.Field("alias").Text()
	case "use_wildcard":
		path = n.FirstNamedChild()
		alias.Name = Wildcard
	}
	alias.Target = strings.TrimSuffix(strings.Join(words(prefix+path.Text()), "."), ".self")
	if alias.Name == "" {
		alias.Name = alias.Target[strings.LastIndexByte(alias.Target, '.')+1:]
	}
	if alias.Name != "_" {
		r.addName(n, alias)
	}
}
