package route

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
)

// maxRoutes bounds the work on one graph, in which routers that are mounted many times
// multiply their routes.
const maxRoutes = 200_000

// graph holds routers that are mounted on each other, whichever files say so. A framework
// adds what it reads in any order, and then asks for the routes.
type graph struct {
	byKey map[string]*router
	// inOrder keeps the result the same from run to run.
	inOrder []*router
}

// router is an application, blueprint, group or the like.
type router struct {
	// isApplication is true if it is served at the root. Any other router that is mounted
	// nowhere has an unknown prefix.
	isApplication bool
	prefix        string
	guards        []string
	// routes have paths and guards of their own only.
	routes  []Route
	mounts  []mount
	mounted bool
}

// mount serves one router's routes under another.
type mount struct {
	child  *router
	prefix string
	// replacesPrefix is true if prefix stands in for the child's own.
	replacesPrefix bool
	guards         []string
}

// router returns the router with this key, such as a file and a variable, making it if need be.
func (g *graph) router(key string) *router {
	if g.byKey == nil {
		g.byKey = map[string]*router{}
	}
	if g.byKey[key] == nil {
		g.byKey[key] = &router{}
		g.inOrder = append(g.inOrder, g.byKey[key])
	}
	return g.byKey[key]
}

func (r *router) mount(m mount) {
	m.child.mounted = true
	r.mounts = append(r.mounts, m)
}

// routes returns every route with its whole path, and its guards from the outside in.
func (g *graph) routes(revision *surface.Revision) []Route {
	walk := graphWalk{open: map[*router]bool{}, seen: map[*router]bool{}}
	// The second round takes routers that only a cycle reaches.
	for _, inCycles := range []bool{false, true} {
		for _, r := range g.inOrder {
			if walk.seen[r] || r.mounted != inCycles {
				continue
			}
			prefix := UnknownPrefix
			if r.isApplication {
				prefix = ""
			}
			walk.visit(mount{child: r, prefix: prefix}, "", nil)
		}
	}
	if walk.steps > maxRoutes && len(walk.routes) > 0 {
		revision.AddGap(walk.routes[0].Place, "this application is over the limit of 200,000 routes and routers")
	}
	return walk.routes
}

type graphWalk struct {
	routes []Route
	// open holds the routers above the one being visited.
	open, seen map[*router]bool
	steps      int
}

func (w *graphWalk) visit(m mount, prefix string, guards []string) {
	r := m.child
	if w.open[r] || w.steps > maxRoutes {
		return
	}
	w.steps += 1 + len(r.routes)
	w.open[r], w.seen[r] = true, true
	defer delete(w.open, r)
	prefix = joinPath(prefix, m.prefix)
	if !m.replacesPrefix {
		prefix = joinPath(prefix, r.prefix)
	}
	guards = slices.Concat(guards, m.guards, r.guards)
	for _, route := range r.routes {
		route.Path = joinPath(prefix, route.Path)
		route.Guards = distinct(slices.Concat(guards, route.Guards))
		w.routes = append(w.routes, route)
	}
	for _, inner := range r.mounts {
		w.visit(inner, prefix, guards)
	}
}

// joinPath joins parts of a path with one slash between them. The result starts with a slash
// or with UnknownPrefix, and ends with a slash only if its last part that is not empty does.
func joinPath(parts ...string) string {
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

// distinct drops repeats, and keeps the order.
func distinct(guards []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(guards, func(guard string) bool {
		repeated := seen[guard]
		seen[guard] = true
		return repeated
	})
}
