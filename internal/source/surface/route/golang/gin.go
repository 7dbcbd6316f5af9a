package golang

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/text"
)

func init() {
	golangLibraries = append(golangLibraries, &golangLibrary{
		name: "gin", importPath: "github.com/gin-gonic/gin",
		makers: []string{"New", "Default"}, types: []string{"Engine", "RouterGroup", "IRouter", "IRoutes"},
		method: ginMethod,
	})
}

var ginParameter = text.LazyRegexp(`[:*](\w+)`)

func ginMethod(t *golangTracer, r *golangRouter, call golangCall) golangValue {
	path := func(position int) string { return ginParameter().ReplaceAllString(t.text(call, position), "{$1}") }
	// Between the path and the handler stands middleware.
	add := func(method string, position int) {
		if len(call.nodes) > position+1 {
			r.add(call, method, path(position), call.nodes[position+1:len(call.nodes)-1])
		}
	}
	switch call.name {
	case "Use":
		r.middleware = slices.Concat(r.middleware, golangGuards(call.nodes))
	case "Group":
		return t.group(r, path(0), golangGuards(call.nodes[min(1, len(call.nodes)):]))
	case "Any":
		add(route.AnyMethod, 0)
	case "Handle":
		add(t.text(call, 0), 1)
	case "Match":
		for _, method := range ginMethods(t, call) {
			add(method, 1)
		}
	case "Static", "StaticFS":
		r.add(call, "GET", route.JoinPath(path(0), "{filepath}"), nil)
	case "StaticFile", "StaticFileFS":
		r.add(call, "GET", path(0), nil)
	default:
		if route.IsMethod(call.name) {
			add(call.name, 0)
		} else if call.name != "Handler" {
			return golangValue{}
		}
	}
	return golangValue{router: r}
}

// ginMethods reads the list that Match is given.
func ginMethods(t *golangTracer, call golangCall) []string {
	if len(call.nodes) == 0 || !call.nodes[0].Is("composite_literal") {
		return []string{route.AnyMethod}
	}
	var methods []string
	for _, element := range call.nodes[0].Field("body").NamedChildren() {
		methods = append(methods, strings.ToUpper(t.evaluate(call.scope, element).path()))
	}
	return methods
}
