package route

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/text"
)

var (
	flaskMakers = []string{"Flask(", "Blueprint(", "Api(", "Namespace(", "import Flask"}
	flaskWords  = []string{".route(", "add_url_rule", "register_blueprint", "add_resource", "add_namespace",
		"before_request", "before_app_request", "api.init_app"}
)

func init() {
	flask := pyRouters{
		library: "flask", makers: flaskMakers, words: flaskWords, configure: flaskConfigure, read: flaskRead,
	}.framework("flask")
	// A view may be in a file that does not name its URL.
	flask.words = append(flask.words, "import flask", "(Resource", "MethodView")
	register(flask)
}

func flaskConfigure(r *pyRouterGraph, made *router, call pyExpr) bool {
	switch {
	case call.isInstance("Flask", "APIFlask"):
		made.isApplication = true
	case call.isInstance("Blueprint", "APIBlueprint"):
		made.prefix = pyAnglePath(call.argument(-1, "url_prefix").text())
	case call.isInstance("Api"):
		made.prefix = pyAnglePath(call.argument(-1, "prefix").text())
		if parent := r.find(call.argument(0, "app")); parent != nil {
			parent.mount(mount{child: made})
		}
	case call.isInstance("Namespace"), call.name() == "namespace":
		made.prefix = pyAnglePath(cmp.Or(call.argument(2, "path").text(), call.argument(0, "name").text()))
		if parent := r.find(call.receiver()); parent != nil {
			parent.mount(mount{child: made})
		}
	default:
		return false
	}
	made.guards = append(made.guards, pyGuards(call.argument(-1, "decorators").items())...)
	return true
}

func flaskRead(r *pyRouterGraph, call pyExpr) {
	name := call.name()
	switch name {
	case "route", "get", "post", "put", "patch", "delete":
		flaskDecorator(r, call)
	case "add_url_rule":
		view := call.argument(2, "view_func")
		if view.Exists() {
			flaskAdd(r.owner(call), call, call.argument(0, "rule"), view.view())
		}
	case "add_resource":
		for _, url := range call.positional()[min(1, len(call.positional())):] {
			for _, rule := range url.items() {
				flaskAdd(r.owner(call), call, rule, call.argument(0, "resource").view())
			}
		}
	case "register_blueprint", "add_namespace":
		prefix := call.argument(1, "path")
		if name == "register_blueprint" {
			prefix = call.argument(-1, "url_prefix")
		}
		m := mount{prefix: pyAnglePath(prefix.text()), replacesPrefix: prefix.Exists() && !prefix.Is("none")}
		r.include(r.owner(call), call.argument(0, "blueprint"), m)
	case "init_app":
		if api := r.find(call.receiver()); api != nil {
			if parent := r.find(call.argument(0, "app")); parent != nil {
				parent.mount(mount{child: api})
			} else {
				api.isApplication = true
			}
		}
	case "before_request":
		if !call.Is("call") {
			flaskHook(r, call)
			return
		}
		if owner := r.owner(call); owner != nil {
			owner.guards = append(owner.guards, pyGuards(call.positional())...)
		}
	}
}

// flaskHook reads @router.before_request, which is a decorator but not a call.
func flaskHook(r *pyRouterGraph, decorator pyExpr) {
	if owner := r.find(decorator.field("object")); owner != nil {
		owner.guards = append(owner.guards, pyGuards(decorator.decoratorsBelow())...)
		owner.guards = append(owner.guards, decorator.decorated().name())
	}
}

func flaskDecorator(r *pyRouterGraph, call pyExpr) {
	definition := call.decorated()
	if !definition.Exists() {
		return
	}
	view := pyView{definition: definition, name: definition.name()}
	rules := []pyExpr{call.argument(0, "rule")}
	if definition.Is("class_definition") {
		rules = call.positional()
	}
	for _, rule := range rules {
		flaskAdd(r.owner(call), call, rule, view)
	}
}

// flaskAdd adds the routes of one function or class.
func flaskAdd(owner *router, call, rule pyExpr, view pyView) {
	if owner == nil {
		return
	}
	definition := view.definition
	decorators := definition.decorators()
	if call.decorated().Exists() {
		decorators = call.decoratorsBelow()
	}
	route := Route{Place: call.place(), Path: pyAnglePath(rule.text()), Handler: view.name}
	route.Guards = slices.Concat(view.wrappers, pyGuards(decorators))
	methods := call.argument(-1, "methods").methods()
	if method := strings.ToUpper(call.name()); isMethod(method) {
		methods = []string{method}
	}
	var handlers map[string]pyExpr
	if definition.is("class_definition") {
		for _, attribute := range []string{"decorators", "method_decorators"} {
			route.Guards = append(route.Guards, flaskClassGuards(definition.member(attribute), "")...)
		}
		handlers = definition.handlers()
		if len(methods) == 0 {
			methods = definition.member("methods").methods()
		}
	}
	if len(handlers) == 0 {
		if len(methods) == 0 {
			methods = []string{"GET"}
		}
		owner.addMethods(route, methods)
		return
	}
	for _, method := range httpMethods {
		handler, defined := handlers[method]
		if defined && (len(methods) == 0 || slices.Contains(methods, method)) {
			own := route
			perMethod := flaskClassGuards(definition.member("method_decorators"), method)
			own.Guards = slices.Concat(route.Guards, perMethod, pyGuards(handler.decorators()))
			owner.addMethods(own, []string{method})
		}
	}
}

// flaskClassGuards reads a list of decorators or, given a method, a dictionary of such lists.
func flaskClassGuards(decorators pyExpr, method string) []string {
	byMethod := decorators.resolve()
	if !byMethod.is("dictionary") {
		return pyGuards(decorators.items())
	}
	for _, pair := range byMethod.children() {
		if strings.EqualFold(pair.field("key").text(), method) {
			return pyGuards(pair.field("value").items())
		}
	}
	return nil
}

var pyAngleParameter = text.LazyRegexp(`<(?:[^<>]*:)?(\w+)>`)

// pyAnglePath turns Flask's and Django's <int:plot> into {plot}.
func pyAnglePath(path string) string {
	return pyAngleParameter().ReplaceAllString(path, "{$1}")
}
