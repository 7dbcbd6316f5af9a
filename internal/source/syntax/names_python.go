package syntax

import (
	"bytes"
	"strings"
)

func pythonNames() map[string]visitor {
	return map[string]visitor{
		"import_statement":      pythonModuleNames,
		"import_from_statement": pythonImportedNames,
		"assignment":            pythonAssignedNames,
		"comparison_operator":   pythonLookupHook,
	}
}

func pythonModuleNames(r *reader, n Node) {
	for _, imported := range n.NamedChildren() {
		module := imported.Find("dotted_name")
		if alias := imported.Field("alias"); alias.Exists() {
			r.addName(n, Name{Name: alias.Text(), Kind: Alias, From: module.Text()})
			continue
		}
		top := module.FirstNamedChild().Text()
		r.addName(n, Name{Name: top, Kind: Alias, From: top})
	}
}

// pythonImportedNames takes "import a as a" for a re-export, as type checkers do.
func pythonImportedNames(r *reader, n Node) {
	from := n.Field("module_name").Text()
	for child := range n.Children() {
		if child.Is("wildcard_import") {
			r.addName(n, Name{Name: Wildcard, Kind: Alias, From: from})
		}
		if child.FieldName() != "name" || !child.Named() {
			continue
		}
		target, alias := child.Find("dotted_name"), child.Field("alias")
		visible := alias.TextIs(target.Text()) && isPublicInPython(alias.Text())
		name := alias.Or(target).Text()
		r.addName(child, Name{Name: name, Kind: Alias, From: from, Target: target.Text(), Visible: visible})
	}
}

func pythonAssignedNames(r *reader, n Node) {
	targets := []Node{n.Field("left")}
	if targets[0].Is("pattern_list", "tuple_pattern") {
		targets = targets[0].NamedChildren()
	}
	for _, target := range targets {
		switch {
		case target.Is("identifier") && r.scope.function == nil:
			pythonVariable(r, target, n.Field("right"))
		case target.Field("object").TextIs("self") && r.scope.kind == Method && r.scope.outer.function == nil:
			// Only the constructor declares attributes, but any method keeps one alive.
			name := target.Field("attribute").Text()
			visible := r.scope.name == "__init__" && isPublicInPython(name)
			r.addNameTo(r.scope.outer, n, Name{Name: name, Kind: Field, Visible: visible})
		}
	}
}

func pythonVariable(r *reader, target, value Node) {
	if target.TextIs("__all__", "__slots__") || isUnderMainGuard(target) {
		return
	}
	name := Name{Name: target.Text(), Kind: Variable, Visible: isPublicInPython(target.Text())}
	callee := value.Field("function")
	switch {
	case value.Is("identifier", "attribute") && !value.TextIs(name.Name):
		name.Kind = Alias
		name.Target = value.Text()
	case value.Is("none"):
		name.Target = "None"
	case callee.Field("attribute").Or(callee).TextIs("TypeVar", "ParamSpec", "TypeVarTuple", "getLogger", "get_logger"):
		name.Visible = false // a module's own tools, whatever they are called
	default:
		name.Deprecated = strings.Contains(callee.Text(), "eprecat")
	}
	r.addName(target, name)
}

func isUnderMainGuard(n Node) bool {
	for ; n.Exists(); n = n.Parent() {
		if n.Is("if_statement") && n.Field("condition").FirstNamedChild().TextIs("__name__") {
			return true
		}
	}
	return false
}

// pythonLookupHook records the names that a __getattr__ function compares its argument with.
func pythonLookupHook(r *reader, n Node) {
	hook := r.scope
	if hook.name != "__getattr__" || hook.outer.function != nil {
		return
	}
	deprecated := n.Parent().Is("if_statement", "elif_clause") &&
		strings.Contains(n.Parent().Field("consequence").Text(), "eprecat")
	n.Walk(func(part Node) bool {
		if part.Is("string") {
			r.addNameTo(hook.outer, part, Name{Name: part.Unquoted(), Kind: Alias, Deprecated: deprecated})
		}
		return true
	})
}

// pythonParamKinds tells how each parameter may be passed.
func pythonParamKinds(list Node, params []Param) {
	kind := AnyParam
	i := 0
	for _, n := range list.NamedChildren() {
		switch {
		case n.Is("positional_separator"):
			for earlier := range params[:i] {
				params[earlier].Kind = PositionalParam
			}
		case n.Is("keyword_separator"):
			kind = KeywordParam
		case i < len(params):
			params[i].Kind = kind
			if stars := len(n.Bytes()) - len(bytes.TrimLeft(n.Bytes(), "*")); stars > 0 {
				params[i].Name = strings.Repeat("*", stars) + strings.TrimLeft(params[i].Name, "*")
				params[i].Kind = RestParam
				kind = KeywordParam
			}
			i++
		}
	}
}
