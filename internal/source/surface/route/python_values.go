package route

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/syntax"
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
		return UnknownPrefix
	}
	defer e.module.project.leave()
	e = e.value()
	switch {
	case e.is("none"):
		return ""
	case e.is("string", "concatenated_string"), e.is("binary_operator") && e.Field("operator").TextIs("+"):
		joined := ""
		for _, part := range e.children() {
			joined = concatenate(joined, part.stringPart())
		}
		return joined
	case e.is("call") && slices.Contains([]string{"gettext_lazy", "gettext", "_", "str"}, e.name()):
		return e.argument(0, "").text()
	case e.is("call") && e.name() == "Field" && e.argument(0, "default").Exists():
		return e.argument(0, "default").text()
	}
	return UnknownPrefix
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
		if item.Is("attribute") && method == UnknownPrefix {
			method = item.name() // HTTPMethod.GET
		}
		if !isMethod(method) {
			method = AnyMethod
		}
		methods = append(methods, method)
	}
	return methods
}

func pyLoopVariables(loop syntax.Node) []syntax.Node {
	left := loop.Field("left")
	if left.Is("identifier") {
		return []syntax.Node{left}
	}
	return left.NamedChildren()
}

// repeat calls do once for each item of a loop, with the loop's variables set.
func (e pyExpr) repeat(do func()) {
	values := e.module.project.loopValues
	variables := pyLoopVariables(e.Node)
	for _, item := range e.field("right").items() {
		parts := []pyExpr{item}
		if len(variables) > 1 {
			parts = item.resolve().children()
		}
		// A sequence that is not known is its own item, and leaves the variables unknown.
		if item.Node != e.Field("right") && len(parts) == len(variables) {
			for i, variable := range variables {
				values[variable] = parts[i]
			}
		}
		do()
		for _, variable := range variables {
			delete(values, variable)
		}
	}
}

// eachCall visits the calls and decorators under a node. Those in a loop are visited once for
// each item, if the loop holds one of the words.
func (e pyExpr) eachCall(words []string, visit func(call pyExpr)) {
	if !e.module.project.enter() {
		return
	}
	defer e.module.project.leave()
	e.Walk(func(n syntax.Node) bool {
		current := e.module.expr(n)
		if n.Is("for_statement") && (&surface.File{Content: n.Bytes()}).Contains(words...) {
			current.repeat(func() { current.field("body").eachCall(words, visit) })
			return false
		}
		if n.Is("call") || n.Is("attribute") && n.Parent().Is("decorator") {
			visit(current)
		}
		return true
	})
}
