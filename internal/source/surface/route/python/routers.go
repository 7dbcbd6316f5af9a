package python

import (
	"fmt"
	"slices"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

var pyGlobs = []string{"**/*.py"}

// pyPathConstants find a file that may hold a prefix which another file uses.
var pyPathConstants = []string{`= "/`, `= '/`, `= f"/`, `= f'/`, "PREFIX ="}

// pyRouteDecorators are how Flask and FastAPI both declare routes.
var pyRouteDecorators = []string{
	`.get("/`, `.get('/`, `.post("/`, `.post('/`, `.put("/`, `.put('/`, `.patch("/`, `.patch('/`,
	`.delete("/`, `.delete('/`, "@app.", "@router.", "@api.", "@bp.", "@blueprint.", "_router.", "_bp.",
	"response_model=", "create_app",
}

// pyRouters reads a framework whose routers are objects, as Flask's and FastAPI's are.
type pyRouters struct {
	// library is the name that the framework is imported by.
	library string
	// makers find the files that make a router, and words those that add to one.
	makers, words []string
	// configure sets a router up from the call that makes it. It reports false for any other call.
	configure func(r *pyRouterGraph, made *route.Router, call pyExpr) bool
	// read takes one call, which may be a decorator.
	read func(r *pyRouterGraph, call pyExpr)
}

func (f pyRouters) framework(name string) *route.Framework {
	return &route.Framework{
		Name:      name,
		Globs:     pyGlobs,
		Words:     slices.Concat(f.makers, f.words, pyRouteDecorators, pyPathConstants, []string{"from " + f.library}),
		BodyWords: slices.Concat(f.makers, f.words, pyRouteDecorators),
		List:      f.routes,
	}
}

type pyRouterGraph struct {
	route.Graph
	framework pyRouters
	// made holds nil for an expression that is not a router.
	made map[syntax.Node]*route.Router
}

func (f pyRouters) routes(revision *surface.Revision, changed []string) []route.Route {
	// One search serves both frameworks, since starting git is most of the cost.
	words := slices.Concat(flaskMakers, flaskWords, fastAPIMakers, fastAPIWords, pyRouteDecorators)
	files := route.Distinct(slices.Concat(route.SearchSource(revision, words, pyGlobs...), changed))
	files = slices.DeleteFunc(files, func(path string) bool { return revision.File(path) == nil })
	usesFramework := func(path string) bool { return revision.File(path).Contains(f.library) }
	if !slices.ContainsFunc(files, usesFramework) {
		return nil
	}
	project := newPyProject(revision)
	for _, path := range files {
		project.indexCalls(path)
	}
	r := &pyRouterGraph{framework: f, made: map[syntax.Node]*route.Router{}}
	for _, path := range files {
		m := project.module(path)
		m.expr(m.root).eachCall(slices.Concat(f.words, pyRouteDecorators), func(call pyExpr) { f.read(r, call) })
	}
	project.reportLimit(changed)
	return route.DistinctRoutes(r.Routes(revision))
}

// find returns the router that an expression refers to, or nil.
func (r *pyRouterGraph) find(e pyExpr) *route.Router {
	call := e.value()
	if !call.is("call") {
		return nil
	}
	if made, known := r.made[call.Node]; known {
		return made
	}
	r.made[call.Node] = nil
	made := r.Router(fmt.Sprint(call.module.path, ":", call.Start(), ":", call.End()))
	if r.framework.configure(r, made, call) {
		r.made[call.Node] = made
		if made.Prefix != "" && pyDiffersByCaller(call) {
			made.Prefix = route.UnknownPrefix
		}
	}
	return r.made[call.Node]
}

// pyDiffersByCaller reports whether a call takes a parameter of a function with several callers.
// It then makes several routers, which the graph holds as one.
func pyDiffersByCaller(call pyExpr) bool {
	takesParameter := false
	call.Field("arguments").Walk(func(n syntax.Node) bool {
		if n.Is("identifier") && n.FieldName() != "name" && call.module.expr(n).binding().Parent().Is("parameters") {
			takesParameter = true
		}
		return true
	})
	return takesParameter && len(call.module.expr(pyScope(call.Node)).callers()) > 1
}

// owner returns the router whose method is called. In a file that uses the framework, an
// object that cannot be traced is taken for a router, so that its routes are not lost.
func (r *pyRouterGraph) owner(call pyExpr) *route.Router {
	receiver := call.receiver()
	if found := r.find(receiver); found != nil || !receiver.Exists() {
		return found
	}
	file := call.module.project.revision.File(call.module.path)
	if !file.Contains("from "+r.framework.library, "import "+r.framework.library) {
		return nil
	}
	if receiver.value().isInstance("Flask", "Blueprint", "FastAPI", "APIRouter") {
		return nil // it belongs to the other framework
	}
	untraced := r.Router(call.module.path + ":" + receiver.Text())
	untraced.IsApplication = receiver.name() == "app"
	return untraced
}

// include mounts the router that child refers to. One from elsewhere, such as a library's,
// is a single route that answers everything below the prefix.
func (r *pyRouterGraph) include(parent *route.Router, child pyExpr, m route.Mount) {
	if parent == nil || !child.Exists() {
		return
	}
	if m.Child = r.find(child); m.Child != nil {
		parent.Mount(m)
		return
	}
	endpoint := route.Route{
		Place: child.place(), Path: route.JoinPath(m.Prefix, route.AnyRest), Handler: child.name(), Guards: m.Guards,
	}
	parent.AddMethods(endpoint, []string{route.AnyMethod})
}
