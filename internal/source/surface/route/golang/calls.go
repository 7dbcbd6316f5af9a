package golang

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// golangCall is a call whose arguments have been evaluated.
type golangCall struct {
	surface.Place
	name   string
	scope  *golangScope
	nodes  []syntax.Node
	values []golangValue
}

// value is an argument. A negative position counts from the end.
func (c golangCall) value(position int) golangValue {
	if position < 0 {
		position += len(c.values)
	}
	if position < 0 || position >= len(c.values) {
		return golangValue{}
	}
	return c.values[position]
}

// text works out an argument that is a string. Only here are other files read for a constant.
func (t *golangTracer) text(c golangCall, position int) string {
	value := c.value(position)
	if position >= len(c.nodes) || !strings.Contains(value.path(), route.UnknownPrefix) {
		return value.path()
	}
	c.nodes[position].Walk(func(n syntax.Node) bool { return t.loadConstant(c.scope, n) })
	return t.evaluate(c.scope, c.nodes[position]).path()
}

func (t *golangTracer) call(s *golangScope, n syntax.Node) golangValue {
	callee := n.Field("function")
	name, operand := callee.Field("field").Or(callee), callee.Field("operand")
	call := golangCall{Place: surface.Place{File: s.file.path, Line: name.Line()}, name: name.Text(), scope: s}
	pkg := s.imported(operand)
	var receiver golangValue
	if pkg == "" {
		receiver = t.evaluate(s, operand.Or(callee))
	}
	call.nodes = n.Field("arguments").NamedChildren()
	for _, argument := range call.nodes {
		call.values = append(call.values, t.evaluate(s, argument))
	}
	defer func() {
		for _, value := range call.values {
			t.traceClosure(value)
		}
	}()
	var result golangValue
	switch {
	case pkg != "":
		result = t.callFunction(golangName{pkg, call.name}, call)
	case operand.Exists():
		result = t.callMethod(receiver, call)
	case receiver.closure.Exists():
		result = t.invoke(receiver.closure, receiver.scope, call.values)
	default:
		result = t.callFunction(golangName{s.file.pkg(), call.name}, call)
	}
	if result.router != nil || result.isText {
		return result
	}
	return t.wrapped(result, callee, call)
}

// wrapped takes a call that is given a router, and is not known to return one, for middleware.
func (t *golangTracer) wrapped(result golangValue, callee syntax.Node, call golangCall) golangValue {
	i := slices.IndexFunc(call.values, func(value golangValue) bool { return value.router != nil })
	if i < 0 || result.typeName.name != "" && result.typeName.pkg != "import net/http" {
		return result
	}
	inner := call.values[i]
	if call.name == "StripPrefix" {
		inner.stripped = strings.TrimSuffix(t.text(call, 0), "/") + inner.stripped
	} else {
		inner.wrappers = slices.Concat([]string{golangGuard(callee)}, inner.wrappers)
	}
	return inner
}

func (t *golangTracer) callFunction(name golangName, call golangCall) golangValue {
	for _, library := range golangLibraries {
		if name.pkg == "import "+library.importPath && slices.Contains(library.makers, name.name) {
			r := t.newRouter(library)
			r.IsApplication, r.madeIn = true, call.scope.function+"()"
			return golangValue{router: r}
		}
	}
	if name.name == "new" && len(call.nodes) == 1 {
		return golangValue{typeName: golangName{name.pkg, call.nodes[0].Text()}}
	}
	switch name {
	case golangName{"import net/http", "Handle"}, golangName{"import net/http", "HandleFunc"}:
		return netHTTPMethod(t, t.defaultServeMux(), call)
	case golangName{"import net/http", "ListenAndServe"}, golangName{"import net/http", "ListenAndServeTLS"},
		golangName{"import net/http", "Serve"}:
		t.serve(call.value(-1))
	case golangName{"import fmt", "Sprintf"}:
		if call.value(0).isText {
			return golangValue{text: golangFormat(call), isText: true}
		}
	case golangName{"import path", "Join"}:
		joined := ""
		for _, part := range call.values {
			joined = route.Concatenate(strings.TrimSuffix(joined, "/"), route.JoinPath(part.path()))
		}
		return golangValue{text: joined, isText: true}
	}
	if function := t.members[name]; function.Is("function_declaration") {
		return t.invoke(function, nil, call.values)
	}
	if typeName, isConstructor := strings.CutPrefix(name.name, "New"); isConstructor && !call.hasRouter() {
		return golangValue{typeName: golangName{name.pkg, typeName}}
	}
	return golangValue{}
}

func (c golangCall) hasRouter() bool {
	return slices.ContainsFunc(c.values, func(value golangValue) bool { return value.router != nil })
}

// golangFormat works out a call of fmt.Sprintf.
func golangFormat(call golangCall) string {
	parts := strings.Split(call.value(0).text, "%")
	text := parts[0]
	for i, part := range parts[1:] {
		text = route.Concatenate(text, call.value(i+1).path()+part[min(1, len(part)):])
	}
	return text
}

func (t *golangTracer) callMethod(receiver golangValue, call golangCall) golangValue {
	if receiver.router != nil {
		return receiver.router.library.method(t, receiver.router, call)
	}
	methods := t.methodsNamed(call.name, receiver.typeName)
	methods = slices.DeleteFunc(methods, func(f *golangFunction) bool { return !f.accepts(len(call.values)) })
	if len(methods) != 1 || methods[0].receiver != receiver.typeName {
		if embedded := t.embeddedRouter(receiver.typeName); embedded != nil {
			return embedded.library.method(t, embedded, call)
		}
	}
	// Where a router is passed to an interface, every implementation gets it.
	if len(methods) > 1 && !call.hasRouter() {
		return golangValue{}
	}
	var result golangValue
	for _, method := range methods {
		result = t.invoke(method.golangNode, nil, call.values)
	}
	return result
}

func (t *golangTracer) embeddedRouter(owner golangName) *golangRouter {
	for _, library := range golangLibraries {
		for _, name := range library.types {
			if field := t.fields[owner][name]; field.Exists() && !field.Parent().Field("name").Exists() {
				return t.field(owner, name).router
			}
		}
	}
	return nil
}
