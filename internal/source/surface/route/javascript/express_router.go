package javascript

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// expressRouter is an application, a router, or the result of route("/x"). It does not use
// graph, because middleware applies by its order and by the whole path below its router.
type expressRouter struct {
	isApplication bool
	layers        []expressLayer
	mounted       bool
	// assumed is the uncalled function that made it, if any.
	assumed syntax.Node
	// open is true while its routes are being listed.
	open bool

	// parent, paths and shared are those of route("/x").
	parent *expressRouter
	paths  []string
	shared []jsValue
}

// expressLayer is a route, a mounted router or middleware.
type expressLayer struct {
	route    *route.Route
	prefixes []string
	child    *expressRouter
	guard    string
}

func (r *expressRouter) addRoutes(c jsCall, method string, paths []string, handlers []jsValue) {
	if len(handlers) == 0 {
		return
	}
	line := c.node.Field("function").Field("property", "index").Line()
	endpoint := route.Route{Place: surface.Place{File: c.scope.file, Line: line}, Method: strings.ToUpper(method)}
	if method == "all" {
		endpoint.Method = route.AnyMethod
	}
	for _, middleware := range handlers[:len(handlers)-1] {
		endpoint.Guards = append(endpoint.Guards, jsGuardName(middleware.source))
	}
	last := handlers[len(handlers)-1].source
	if !last.Find(jsFunctionKinds...).Exists() {
		endpoint.Handler = jsGuardName(last)
	}
	for _, path := range paths {
		own := endpoint
		own.Path = path
		r.layers = append(r.layers, expressLayer{route: &own})
		// all("/admin/*", login) guards the routes after it.
		if method == "all" && strings.Contains(path, "*") {
			for _, handler := range handlers {
				r.layers = append(r.layers, expressLayer{prefixes: []string{path}, guard: jsGuardName(handler.source)})
			}
		}
	}
}

func (r *expressReader) routes() []route.Route {
	var routes []route.Route
	budget := route.MaxRoutes
	for _, router := range r.routers {
		// A function that turned out to be called has declared its routes in their right place.
		if router.mounted || r.called[router.assumed] {
			continue
		}
		for _, endpoint := range router.routes(&budget, 0) {
			if !router.isApplication {
				endpoint.Path = route.JoinPath(route.UnknownPrefix, endpoint.Path)
			}
			endpoint.Path = jsWithoutLastSlash(route.JoinPath(endpoint.Path))
			endpoint.Guards = route.Distinct(endpoint.Guards)
			routes = append(routes, endpoint)
		}
	}
	if budget <= 0 && len(routes) > 0 {
		r.revision.AddGap(routes[0].Place, "this application is over the limit of 200,000 routes and routers")
	}
	type declaration struct {
		name  string
		place surface.Place
	}
	seen := map[declaration]bool{}
	return slices.DeleteFunc(routes, func(endpoint route.Route) bool {
		key := declaration{endpoint.Name(), endpoint.Place}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// routes lists a router's routes with paths from the router down.
func (r *expressRouter) routes(budget *int, depth int) []route.Route {
	if r.open || *budget <= 0 || depth > jsMaxDepth {
		return nil
	}
	r.open = true
	defer func() { r.open = false }()
	var routes []route.Route
	var middleware []expressLayer
	for _, layer := range r.layers {
		var added []route.Route
		switch {
		case layer.route != nil:
			added = []route.Route{*layer.route}
		case layer.child != nil:
			for _, prefix := range layer.prefixes {
				*budget--
				for _, endpoint := range layer.child.routes(budget, depth+1) {
					endpoint.Path = route.JoinPath(prefix, endpoint.Path)
					added = append(added, endpoint)
				}
			}
		case layer.guard != "":
			middleware = append(middleware, layer)
		}
		*budget -= len(added)
		for _, endpoint := range added {
			endpoint.Guards = append(expressGuardsOn(endpoint.Path, middleware), endpoint.Guards...)
			routes = append(routes, endpoint)
		}
	}
	return routes
}

func expressGuardsOn(path string, middleware []expressLayer) []string {
	var guards []string
	for _, layer := range middleware {
		if slices.ContainsFunc(layer.prefixes, func(prefix string) bool { return jsPathMatches(prefix, path, true) }) {
			guards = append(guards, layer.guard)
		}
	}
	return guards
}
