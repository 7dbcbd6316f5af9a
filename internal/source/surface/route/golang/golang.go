package golang

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// In Go, routers are passed between functions, and middleware applies from the line that adds
// it. So the reader traces the functions that hold routers, statement by statement. It takes
// both branches of a condition, and the body of a loop once.

const (
	golangMaxDepth = 400
	golangMaxSteps = 5_000_000
)

// golangLibrary is one package that has routers.
type golangLibrary struct {
	name, importPath string
	// makers are the functions that return a new router, and types what a router is declared as.
	makers, types []string
	// method handles a call on a router.
	method func(t *golangTracer, r *golangRouter, call golangCall) golangValue
}

var golangLibraries []*golangLibrary

var golangWords = []string{
	"ServeMux", "HandleFunc(", ".Handle(", "ListenAndServe", "http.Server{",
	"chi.Router", "chi.Mux", "chi.New", ".Mount(", ".Route(",
	`.Get("/`, `.Post("/`, `.Put("/`, `.Patch("/`, `.Delete("/`,
	"gin.Engine", "gin.RouterGroup", "gin.IRoute", "gin.New(", "gin.Default(",
	".GET(", ".POST(", ".PUT(", ".PATCH(", ".DELETE(", ".Group(", ".Use(",
}

func init() {
	// The libraries are read together, since one's router can be mounted on another's.
	route.Register(&route.Framework{
		Name:      "go",
		Globs:     []string{"**/*.go"},
		Words:     append([]string{`= "/`}, golangWords...),
		BodyWords: golangWords,
		List:      golangRoutes,
	})
}

// golangRouter is a router as it is at one point of the program.
type golangRouter struct {
	*route.Router
	library *golangLibrary
	// middleware applies to what is added from here on.
	middleware []string
	// madeIn is the name of the function that made it.
	madeIn string
}

// golangValue is what is known of an expression.
type golangValue struct {
	router *golangRouter
	// wrappers are the middleware around the router, and stripped is what they take off the path.
	wrappers []string
	stripped string
	text     string
	isText   bool
	typeName golangName
	// closure is a function literal, and scope what it can see.
	closure golangNode
	scope   *golangScope
}

func (v golangValue) path() string {
	if !v.isText {
		return route.UnknownPrefix
	}
	return v.text
}

type golangScope struct {
	parent   *golangScope
	file     *golangFile
	function string
	values   map[string]golangValue
	// result is shared by the blocks of one function.
	result *golangValue
}

func (s *golangScope) block() *golangScope {
	inner := *s
	inner.parent, inner.values = s, map[string]golangValue{}
	return &inner
}

// holder returns the scope that declares a name, or nil.
func (s *golangScope) holder(name string) *golangScope {
	for ; s != nil; s = s.parent {
		if _, declared := s.values[name]; declared {
			return s
		}
	}
	return nil
}

type golangTracer struct {
	*golangProject
	route.Graph
	routers []*golangRouter
	// shared holds the fields of structs, whichever instance has them, and packages' variables.
	shared map[golangSlot]golangValue
	// results holds what a function returned, by the strings and routers that it was given.
	results map[golangInvocation]golangValue
	// traced holds the functions that have been entered, and open those not yet left.
	traced, open map[syntax.Node]bool
	// untraced holds the names of functions whose result is mounted, but could not be found.
	untraced     map[string]bool
	depth, steps int
}

type golangSlot struct {
	owner golangName
	field string
}

type golangInvocation struct {
	function  syntax.Node
	arguments string
}

func golangRoutes(revision *surface.Revision, changed []string) []route.Route {
	t := &golangTracer{
		golangProject: newGolangProject(revision),
		shared:        map[golangSlot]golangValue{},
		results:       map[golangInvocation]golangValue{},
		traced:        map[syntax.Node]bool{},
		open:          map[syntax.Node]bool{},
		untraced:      map[string]bool{},
	}
	for _, path := range route.SearchSource(revision, golangWords, "**/*.go") {
		t.load(path)
	}
	functions := slices.Clone(t.functions)
	called := map[string]bool{}
	for _, function := range functions {
		function.Walk(func(n syntax.Node) bool {
			if callee := n.Field("function"); callee.Exists() {
				called[callee.Field("field").Or(callee).Text()] = true
			}
			return true
		})
	}
	// A function is traced on its own only if no caller reached it, with what it is given unknown.
	for _, round := range []func(*golangFunction) bool{
		func(f *golangFunction) bool { return !called[f.Field("name").Text()] && !f.takesRouter() },
		func(f *golangFunction) bool { return !f.takesRouter() },
		func(f *golangFunction) bool { return !called[f.Field("name").Text()] },
		func(*golangFunction) bool { return true },
	} {
		for _, function := range functions {
			if !t.traced[function.Node] && round(function) {
				t.invoke(function.golangNode, nil, nil)
			}
		}
	}
	for _, r := range t.routers {
		r.IsApplication = r.IsApplication && !t.untraced[r.madeIn]
	}
	if t.steps > golangMaxSteps {
		revision.AddGap(surface.Place{File: changed[0]}, route.TooComplex)
	}
	return route.DistinctRoutes(t.Routes(revision))
}

func (n golangNode) takesRouter() bool {
	return slices.ContainsFunc(n.Field("parameters").NamedChildren(), func(parameter syntax.Node) bool {
		return golangLibraryOf(n.file.typeName(parameter.Field("type"))) != nil
	})
}

// golangLibraryOf returns nil unless the type is a router's.
func golangLibraryOf(typeName golangName) *golangLibrary {
	for _, library := range golangLibraries {
		if typeName.pkg == "import "+library.importPath && slices.Contains(library.types, typeName.name) {
			return library
		}
	}
	return nil
}

func (t *golangTracer) newRouter(library *golangLibrary) *golangRouter {
	r := &golangRouter{Router: t.Router(fmt.Sprint(len(t.routers))), library: library}
	t.routers = append(t.routers, r)
	return r
}

// group returns a router under r, with r's middleware as it is now.
func (t *golangTracer) group(r *golangRouter, prefix string, middleware []string) golangValue {
	inner := t.newRouter(r.library)
	r.Mount(route.Mount{Child: inner.Router, Prefix: prefix, Guards: slices.Concat(r.middleware, middleware)})
	return golangValue{router: inner}
}

// declared is a value of which only the type is known.
func (t *golangTracer) declared(typeName golangName) golangValue {
	library := golangLibraryOf(typeName)
	if library == nil {
		return golangValue{typeName: typeName}
	}
	r := t.newRouter(library)
	// These are served whole, wherever they come from.
	r.IsApplication = typeName.name == "Engine" || typeName.name == "ServeMux"
	return golangValue{router: r}
}

// invoke traces a function, or a literal within the scope outer.
func (t *golangTracer) invoke(function golangNode, outer *golangScope, arguments []golangValue) golangValue {
	var given strings.Builder
	for _, argument := range arguments {
		fmt.Fprintf(&given, "%q %p ", argument.text, argument.router)
	}
	invocation := golangInvocation{function.Node, given.String()}
	if result, known := t.results[invocation]; known && outer == nil || t.open[function.Node] {
		return result
	}
	t.traced[function.Node], t.open[function.Node] = true, true
	defer delete(t.open, function.Node)
	s := &golangScope{
		parent: outer, file: function.file, function: function.Field("name").Text(),
		values: map[string]golangValue{}, result: &golangValue{typeName: function.resultType()},
	}
	receiver := function.Field("receiver").FirstNamedChild()
	s.values[receiver.Field("name").Text()] = golangValue{typeName: s.file.typeName(receiver.Field("type"))}
	for _, parameter := range function.Field("parameters").NamedChildren() {
		for _, name := range golangNames(parameter) {
			var value golangValue
			if len(arguments) > 0 {
				value, arguments = arguments[0], arguments[1:]
			}
			if value.router == nil && !value.isText && !value.closure.Exists() && value.typeName.name == "" {
				value = t.declared(s.file.typeName(parameter.Field("type")))
			}
			s.values[name] = value
		}
	}
	t.evaluate(s, function.Field("body"))
	t.results[invocation] = *s.result
	return *s.result
}
