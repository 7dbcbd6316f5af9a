package golang

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
)

func init() {
	golangLibraries = append(golangLibraries, &golangLibrary{
		name: "chi", importPath: "github.com/go-chi/chi",
		makers: []string{"NewRouter", "NewMux"}, types: []string{"Router", "Mux"},
		method: chiMethod,
	})
}

func chiMethod(t *golangTracer, r *golangRouter, call golangCall) golangValue {
	path := func(position int) string { return golangBracePath(t.text(call, position)) }
	switch call.name {
	case "Use":
		r.middleware = slices.Concat(r.middleware, golangGuards(call.nodes))
	case "With":
		return t.group(r, "", golangGuards(call.nodes))
	case "Group":
		return chiFill(t, t.group(r, "", nil), call)
	case "Route":
		return chiFill(t, t.group(r, path(0), nil), call)
	case "Mount":
		chiMount(t, r, path(0), call)
	case "Handle", "HandleFunc":
		return netHTTPMethod(t, r, call)
	case "Method", "MethodFunc":
		r.add(call, strings.ToUpper(t.text(call, 0)), path(1), nil)
	default:
		if method := strings.ToUpper(call.name); route.IsMethod(method) {
			r.add(call, method, path(0), nil)
		}
	}
	return golangValue{}
}

// chiFill gives a group to the function that is the call's last argument.
func chiFill(t *golangTracer, group golangValue, call golangCall) golangValue {
	if len(call.nodes) == 0 {
		return group
	}
	if fill := call.value(-1); fill.closure.Exists() {
		t.invoke(fill.closure, fill.scope, []golangValue{group})
		return group
	}
	function := call.nodes[len(call.nodes)-1]
	operand := function.Field("operand")
	name := function.Field("field").Or(function).Text()
	inner := golangCall{name: name, scope: call.scope, values: []golangValue{group}}
	switch pkg := call.scope.imported(operand); {
	case pkg != "":
		t.callFunction(golangName{pkg, inner.name}, inner)
	case operand.Exists():
		t.callMethod(t.evaluate(call.scope, operand), inner)
	default:
		t.callFunction(golangName{call.scope.file.pkg(), inner.name}, inner)
	}
	return group
}

func chiMount(t *golangTracer, r *golangRouter, prefix string, call golangCall) {
	inner := call.value(1)
	if inner.router == nil {
		inner.router = t.embeddedRouter(inner.typeName)
	}
	if inner.router == nil {
		r.add(call, route.AnyMethod, route.JoinPath(prefix, route.AnyRest), nil)
		if len(call.nodes) == 2 {
			callee := call.nodes[1].Field("function")
			t.untraced[callee.Field("field").Or(callee).Text()+"()"] = true
		}
		return
	}
	// Only chi's own routers see the path without the prefix.
	if inner.router.library == r.library {
		inner.stripped = prefix
	}
	r.mountWhole(inner)
}
