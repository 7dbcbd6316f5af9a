package route

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
)

// MaxRoutes bounds the work on one graph, in which routers that are mounted many times
// multiply their routes.
const MaxRoutes = 200_000

// Graph holds routers that are mounted on each other, whichever files say so. A framework
// adds what it reads in any order, and then asks for the routes.
type Graph struct {
	byKey map[string]*Router
	// InOrder keeps the result the same from run to run.
	InOrder []*Router
}

// Router is an application, blueprint, group or the like.
type Router struct {
	// IsApplication is true if it is served at the root. Any other router that is mounted
	// nowhere has an unknown prefix.
	IsApplication bool
	Prefix        string
	Guards        []string
	// Routes have paths and guards of their own only.
	Routes  []Route
	mounts  []Mount
	Mounted bool
}

// Mount serves one router's routes under another.
type Mount struct {
	Child  *Router
	Prefix string
	// ReplacesPrefix is true if prefix stands in for the child's own.
	ReplacesPrefix bool
	Guards         []string
}

// Router returns the router with this key, such as a file and a variable, making it if need be.
func (g *Graph) Router(key string) *Router {
	if g.byKey == nil {
		g.byKey = map[string]*Router{}
	}
	if g.byKey[key] == nil {
		g.byKey[key] = &Router{}
		g.InOrder = append(g.InOrder, g.byKey[key])
	}
	return g.byKey[key]
}

func (r *Router) Mount(m Mount) {
	m.Child.Mounted = true
	r.mounts = append(r.mounts, m)
}

// Routes returns every route with its whole path, and its guards from the outside in.
func (g *Graph) Routes(revision *surface.Revision) []Route {
	walk := graphWalk{open: map[*Router]bool{}, seen: map[*Router]bool{}}
	// The second round takes routers that only a cycle reaches.
	for _, inCycles := range []bool{false, true} {
		for _, r := range g.InOrder {
			if walk.seen[r] || r.Mounted != inCycles {
				continue
			}
			prefix := UnknownPrefix
			if r.IsApplication {
				prefix = ""
			}
			walk.visit(Mount{Child: r, Prefix: prefix}, "", nil)
		}
	}
	if walk.steps > MaxRoutes && len(walk.routes) > 0 {
		revision.AddGap(walk.routes[0].Place, "this application is over the limit of 200,000 routes and routers")
	}
	return walk.routes
}

type graphWalk struct {
	routes []Route
	// open holds the routers above the one being visited.
	open, seen map[*Router]bool
	steps      int
}

func (w *graphWalk) visit(m Mount, prefix string, guards []string) {
	r := m.Child
	if w.open[r] || w.steps > MaxRoutes {
		return
	}
	w.steps += 1 + len(r.Routes)
	w.open[r], w.seen[r] = true, true
	defer delete(w.open, r)
	prefix = JoinPath(prefix, m.Prefix)
	if !m.ReplacesPrefix {
		prefix = JoinPath(prefix, r.Prefix)
	}
	guards = slices.Concat(guards, m.Guards, r.Guards)
	for _, route := range r.Routes {
		route.Path = JoinPath(prefix, route.Path)
		route.Guards = Distinct(slices.Concat(guards, route.Guards))
		w.routes = append(w.routes, route)
	}
	for _, inner := range r.mounts {
		w.visit(inner, prefix, guards)
	}
}

// JoinPath joins parts of a path with one slash between them. The result starts with a slash
// or with UnknownPrefix, and ends with a slash only if its last part that is not empty does.
func JoinPath(parts ...string) string {
	joined := ""
	for _, part := range parts {
		if part != "" {
			joined = strings.TrimSuffix(joined, "/") + "/" + strings.TrimPrefix(part, "/")
		}
	}
	if strings.HasPrefix(joined, "/"+UnknownPrefix) {
		return joined[1:]
	}
	return "/" + strings.TrimPrefix(joined, "/")
}

// Distinct drops repeats, and keeps the order.
func Distinct(guards []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(guards, func(guard string) bool {
		repeated := seen[guard]
		seen[guard] = true
		return repeated
	})
}

// AddMethods gives a router one route for each method.
func (r *Router) AddMethods(endpoint Route, methods []string) {
	for _, method := range methods {
		endpoint.Method = method
		r.Routes = append(r.Routes, endpoint)
	}
}
