package python

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	fastAPIMakers = []string{"FastAPI", "APIRouter"}
	fastAPIWords  = []string{"include_router", "api_route", "websocket_route", ".websocket(", ".mount(",
		"add_middleware", ".middleware("}
)

func init() {
	fastAPI := pyRouters{
		library: "fastapi", makers: fastAPIMakers, words: fastAPIWords, configure: fastAPIConfigure, read: fastAPIRead,
	}.framework("fastapi")
	// An alias such as CurrentUser may be in a file with no route.
	fastAPI.Words = append(fastAPI.Words, "Depends(", "Security(")
	route.Register(fastAPI)
}

func fastAPIConfigure(_ *pyRouterGraph, made *route.Router, call pyExpr) bool {
	if !call.isInstance("FastAPI", "APIRouter") {
		return false
	}
	made.IsApplication = call.isInstance("FastAPI")
	made.Prefix = fastAPIPath(call.argument(-1, "prefix"))
	// A subclass of APIRouter passes its own dependencies up.
	inherited := fastAPIDependencies(call.member("__init__"), map[syntax.Node]bool{})
	made.Guards = slices.Concat(inherited, fastAPIListed(call))
	return true
}

func fastAPIRead(r *pyRouterGraph, call pyExpr) {
	switch call.name() {
	case "get", "post", "put", "patch", "delete", "head", "options", "trace", "api_route", "websocket":
		if function := call.decorated(); function.Exists() {
			fastAPIAdd(r.owner(call), call, pyView{definition: function, name: function.name()}, call.decoratorsBelow())
		}
	case "add_api_route", "add_api_websocket_route":
		view := call.argument(1, "endpoint").view()
		fastAPIAdd(r.owner(call), call, view, view.definition.decorators())
	case "include_router":
		m := route.Mount{Prefix: fastAPIPath(call.argument(-1, "prefix")), Guards: fastAPIListed(call)}
		r.include(r.owner(call), call.argument(0, "router"), m)
	case "mount":
		m := route.Mount{Prefix: fastAPIPath(call.argument(0, "path"))}
		r.include(r.find(call.receiver()), call.argument(1, "app"), m)
	case "add_middleware":
		if owner := r.owner(call); owner != nil {
			owner.Guards = append(owner.Guards, call.argument(0, "middleware_class").Text())
		}
	case "middleware":
		if owner := r.find(call.receiver()); owner != nil && call.decorated().Exists() {
			owner.Guards = append(owner.Guards, call.decorated().name())
		}
	}
}

func fastAPIAdd(owner *route.Router, call pyExpr, view pyView, decorators []pyExpr) {
	if owner == nil {
		return
	}
	methods := call.argument(-1, "methods").methods()
	if method := strings.ToUpper(call.name()); route.IsMethod(method) {
		methods = []string{method}
	} else if strings.Contains(method, "WEBSOCKET") {
		methods = []string{"WEBSOCKET"} // it may share its path with a GET
	} else if len(methods) == 0 {
		methods = []string{"GET"}
	}
	guards := slices.Concat(fastAPIListed(call), view.wrappers, pyGuards(decorators))
	if function := view.definition; function.is("function_definition") {
		guards = append(guards, fastAPIClassDependencies(function.module.expr(pyScope(function.Node)))...)
		guards = append(guards, fastAPIDependencies(function.field("parameters"), map[syntax.Node]bool{})...)
	}
	endpoint := route.Route{
		Place: call.place(), Path: fastAPIPath(call.argument(0, "path")), Handler: view.name, Guards: guards,
	}
	owner.AddMethods(endpoint, methods)
}

// fastAPIClassDependencies reads the attributes of a class whose methods are routes.
func fastAPIClassDependencies(class pyExpr) []string {
	var guards []string
	for _, base := range class.lineage() {
		for _, statement := range base.field("body").children() {
			if statement.Is("expression_statement") {
				guards = append(guards, fastAPIDependencies(statement, map[syntax.Node]bool{})...)
			}
		}
	}
	return guards
}

// fastAPIListed reads the argument `dependencies`.
func fastAPIListed(call pyExpr) []string {
	var guards []string
	for _, item := range call.argument(-1, "dependencies").items() {
		found := fastAPIDependencies(item.resolve(), map[syntax.Node]bool{})
		if len(found) == 0 {
			found = []string{item.Text()}
		}
		guards = append(guards, found...)
	}
	return guards
}

// fastAPIDependencies finds Depends and Security under a node, also behind an alias, and then
// what those depend on in turn.
func fastAPIDependencies(e pyExpr, seen map[syntax.Node]bool) []string {
	if !e.Exists() || e.imported != "" || seen[e.Node] || !e.module.project.enter() {
		return nil
	}
	defer e.module.project.leave()
	seen[e.Node] = true
	var guards []string
	e.Walk(func(n syntax.Node) bool {
		current := e.module.expr(n)
		if n.Is("call") && slices.Contains([]string{"Depends", "Security"}, current.name()) {
			// With no argument, it only gathers a form or a query into a class.
			if dependency := current.argument(0, "dependency"); dependency.Exists() {
				guards = append(guards, n.Text())
				guards = append(guards, fastAPIDependencies(dependency.value().field("parameters"), seen)...)
			}
			return false
		}
		isDefault := n.FieldName() == "value" && n.Parent().Is("default_parameter", "typed_default_parameter")
		if n.Is("identifier", "attribute") && (isDefault || n.Parent().Is("type")) {
			if alias := current.resolve(); alias.is("subscript", "call") {
				guards = append(guards, fastAPIDependencies(alias, seen)...)
			}
		}
		return true
	})
	return guards
}

var fastAPIConverter = text.LazyRegexp(`\{(\w+):\w+\}`)

func fastAPIPath(path pyExpr) string {
	return fastAPIConverter().ReplaceAllString(path.text(), "{$1}")
}
