package golang

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// golangGuard words middleware. A function literal has no name, and its body is no guard's.
func golangGuard(n syntax.Node) string {
	if literal := n.Find("func_literal", "composite_literal"); literal.Exists() {
		if literal == n {
			return "func"
		}
		return n.Field("function").Or(n).Text()
	}
	return n.Text()
}

func golangGuards(nodes []syntax.Node) []string {
	var guards []string
	for _, n := range nodes {
		guards = append(guards, golangGuard(n))
	}
	return guards
}

var golangHandlerName = text.LazyRegexp(`(?i)handle|serve`)

// golangHandler takes apart an expression such as login(http.HandlerFunc(s.plots)).
func golangHandler(n syntax.Node) (name string, wrappers []string) {
	for n.Is("call_expression") {
		callee := n.Field("function")
		arguments := n.Field("arguments").NamedChildren()
		isCandidate := func(argument syntax.Node) bool {
			return argument.Is("identifier", "selector_expression", "call_expression", "func_literal")
		}
		arguments = slices.DeleteFunc(arguments, func(argument syntax.Node) bool { return !isCandidate(argument) })
		if len(arguments) == 0 {
			return golangGuard(callee), wrappers
		}
		inner := arguments[len(arguments)-1]
		isAdapter := callee.TextIs("http.HandlerFunc", "http.StripPrefix", "gin.WrapF", "gin.WrapH")
		// handlePlots(db) makes a handler, where login(plots) wraps one.
		calleeName := callee.Field("field").Or(callee).Text()
		if !isAdapter && golangHandlerName().MatchString(calleeName) && !golangHandlerName().MatchString(inner.Text()) {
			return golangGuard(callee), wrappers
		}
		if !isAdapter {
			wrappers = append(wrappers, golangGuard(callee))
		}
		n = inner
	}
	if n.Is("identifier", "selector_expression") {
		return n.Text(), wrappers
	}
	return "", wrappers
}

// add adds a route whose handler is the call's last argument.
func (r *golangRouter) add(call golangCall, method, path string, middleware []syntax.Node) {
	if len(call.nodes) < 2 {
		return
	}
	if !route.IsMethod(method) {
		method = route.AnyMethod
	}
	handler, wrappers := golangHandler(call.nodes[len(call.nodes)-1])
	r.Routes = append(r.Routes, route.Route{
		Place: call.Place, Method: method, Path: path, Handler: handler, Framework: r.library.name,
		Guards: slices.Concat(r.middleware, golangGuards(middleware), wrappers),
	})
}

// mountWhole serves a router that sees the whole path, less what http.StripPrefix takes off.
func (r *golangRouter) mountWhole(inner golangValue) {
	guards := slices.Concat(r.middleware, inner.wrappers)
	r.Mount(route.Mount{Child: inner.router.Router, Prefix: inner.stripped, Guards: guards})
}

// serve notes the middleware around a router that a server is given.
func (t *golangTracer) serve(handler golangValue) {
	if handler.router == nil || len(handler.wrappers) == 0 && handler.stripped == "" || handler.router.Mounted {
		return
	}
	server := t.newRouter(handler.router.library)
	server.IsApplication = true
	server.mountWhole(handler)
}

// golangBracePath turns {plot:[0-9]{4}}, {rest...} and a last * into plain parameters.
func golangBracePath(path string) string {
	path = golangBraceParameter().ReplaceAllString(strings.TrimSuffix(path, "{$}"), "{$1}")
	if prefix, isOpen := strings.CutSuffix(path, "*"); isOpen {
		return prefix + route.AnyRest
	}
	return path
}

var golangBraceParameter = text.LazyRegexp(`\{(\w+)(?:\.\.\.|:(?:[^{}]|\{[^{}]*\})*)\}`)
