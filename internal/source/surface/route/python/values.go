package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
)

// is reports whether the expression is of one of the kinds, and not merely an imported name.
func (e pyExpr) is(kinds ...string) bool { return e.imported == "" && e.Is(kinds...) }

func (e pyExpr) field(name string) pyExpr {
	if e.imported != "" {
		return pyExpr{}
	}
	return e.module.expr(e.Field(name))
}

func (e pyExpr) children() []pyExpr {
	var children []pyExpr
	for _, child := range e.NamedChildren() {
		children = append(children, e.module.expr(child))
	}
	return children
}

func (e pyExpr) place() surface.Place { return surface.Place{File: e.module.path, Line: e.Line()} }

// name is the last word of a definition, a dotted name, or what a call calls.
func (e pyExpr) name() string {
	if e.imported != "" {
		return e.imported[strings.LastIndex(e.imported, ".")+1:]
	}
	n := e.Field("function").Or(e.Node)
	if n.Is("identifier") {
		return n.Text()
	}
	return n.Field("attribute", "name").Text()
}

// receiver is the object whose method a call calls.
func (e pyExpr) receiver() pyExpr { return e.field("function").field("object") }

// isInstance reports whether the expression makes one of the classes, or a subclass.
func (e pyExpr) isInstance(classes ...string) bool {
	isListed := func(class pyExpr) bool { return slices.Contains(classes, class.name()) }
	return e.is("call") && slices.ContainsFunc(e.field("function").lineage(), isListed)
}

// positional lists a call's arguments that have no keyword.
func (e pyExpr) positional() []pyExpr {
	return slices.DeleteFunc(e.field("arguments").children(), func(argument pyExpr) bool {
		return argument.Is("keyword_argument", "dictionary_splat")
	})
}

// argument finds an argument by keyword or position. Position -1 is by keyword only.
func (e pyExpr) argument(position int, keyword string) pyExpr {
	for _, argument := range e.field("arguments").children() {
		if argument.Is("keyword_argument") && argument.Field("name").TextIs(keyword) {
			return argument.field("value")
		}
	}
	if positional := e.positional(); position >= 0 && position < len(positional) {
		return positional[position]
	}
	return pyExpr{}
}

// text works out a string. What cannot be worked out is UnknownPrefix, and what is absent "".
func (e pyExpr) text() string {
	if !e.Exists() {
		return ""
	}
	if !e.module.project.enter() {
		return route.UnknownPrefix
	}
	defer e.module.project.leave()
	if call := e.resolve(); call.is("call") {
		if returns := call.field("function").resolve().returns(); len(returns) > 1 {
			// Of several results, an empty one is the prefix when none is set. Otherwise any may be.
			if slices.ContainsFunc(returns, func(result pyExpr) bool { return result.TextIs(`""`, `''`) }) {
				return ""
			}
			return route.UnknownPrefix
		}
	}
	text := e.value().valueText()
	if strings.Contains(text, route.UnknownPrefix) && e.is("identifier") {
		if preset := e.binding().overridden(); preset.Exists() {
			return preset.text()
		}
	}
	return text
}

// overridden is the default that an assignment under a condition replaces, if there is one.
func (e pyExpr) overridden() pyExpr {
	if !e.is("assignment") || !e.Parent().Parent().Parent().Is("if_statement") {
		return pyExpr{}
	}
	bindings := e.module.bindings[pyName{pyScope(e.Node), e.Field("left").Text()}]
	if i := slices.Index(bindings, e); i > 0 {
		return bindings[i-1]
	}
	return pyExpr{}
}

func (e pyExpr) valueText() string {
	switch {
	case e.is("none"):
		return ""
	case e.is("string", "concatenated_string"), e.is("binary_operator") && e.Field("operator").TextIs("+"):
		joined := ""
		for _, part := range e.children() {
			joined = route.Concatenate(joined, part.stringPart())
		}
		return joined
	case e.is("boolean_operator") && e.Field("operator").TextIs("or"):
		return cmp.Or(e.field("left").text(), e.field("right").text())
	case e.is("call"):
		return e.callText()
	case strings.HasPrefix(e.imported, "django.conf.settings."):
		return e.module.project.setting(e.name())
	}
	return route.UnknownPrefix
}

// callText works out the string that a library's function returns. A value that comes from
// the environment is taken to be its default.
func (e pyExpr) callText() string {
	switch e.name() {
	case "gettext_lazy", "gettext", "_", "str":
		return e.argument(0, "").text()
	case "Field":
		if preset := e.argument(0, "default"); preset.Exists() {
			return preset.text()
		}
	case "getenv", "env", "config", "get":
		if e.name() == "get" && e.receiver().name() != "environ" {
			break
		}
		if preset := e.argument(1, "default"); preset.Exists() {
			return preset.text()
		}
	case "strip", "lstrip", "rstrip":
		trim := map[string]func(string, string) string{
			"strip": strings.Trim, "lstrip": strings.TrimLeft, "rstrip": strings.TrimRight,
		}[e.name()]
		return trim(e.receiver().text(), cmp.Or(e.argument(0, "").text(), " "))
	}
	return route.UnknownPrefix
}

// setting works out one of Django's settings.
func (p *pyProject) setting(name string) string {
	for _, m := range p.settings {
		if value := m.global(name); value.Exists() {
			return value.text()
		}
	}
	return route.UnknownPrefix
}

func (e pyExpr) stringPart() string {
	switch e.Kind() {
	case "string_start", "string_end":
		return ""
	case "interpolation":
		return e.field("expression").text()
	case "string_content":
		content := e.Text()
		flags := strings.ToLower(e.Parent().Child("string_start").Text())
		if strings.Contains(flags, "f") {
			content = strings.NewReplacer("{{", "{", "}}", "}").Replace(content)
		}
		if !strings.Contains(flags, "r") {
			content = strings.ReplaceAll(content, `\\`, `\`)
		}
		return content
	}
	return e.text()
}

// items lists the elements of a list, tuple or set. Anything else is its own one element.
func (e pyExpr) items() []pyExpr {
	if !e.Exists() || !e.module.project.enter() {
		return nil
	}
	defer e.module.project.leave()
	list := e.value()
	if list.is("call") && list.name() == "values" {
		var values []pyExpr
		for _, pair := range list.receiver().value().children() {
			values = append(values, pair.field("value"))
		}
		return values
	}
	if list.is("call") && list.name() == "items" {
		return list.receiver().value().children()
	}
	isSum := list.is("binary_operator") && list.Field("operator").TextIs("+")
	if !isSum && !list.is("list", "tuple", "set", "expression_list", "list_splat") {
		return []pyExpr{e}
	}
	var items []pyExpr
	for _, item := range list.children() {
		if isSum || item.Is("list_splat") || list.Is("list_splat") {
			items = append(items, item.items()...)
		} else {
			items = append(items, item)
		}
	}
	return items
}

// methods reads a list of HTTP methods.
func (e pyExpr) methods() []string {
	var methods []string
	for _, item := range e.items() {
		method := strings.ToUpper(item.text())
		if item.Is("attribute") && method == route.UnknownPrefix {
			method = item.name() // HTTPMethod.GET
		}
		if !route.IsMethod(method) {
			method = route.AnyMethod
		}
		methods = append(methods, method)
	}
	return methods
}
