package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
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
	flask.Words = append(flask.Words, "import flask", "(Resource", "MethodView")
	route.Register(flask)
}

func flaskConfigure(r *pyRouterGraph, made *route.Router, call pyExpr) bool {
	switch {
	case call.isInstance("Flask", "APIFlask"):
		made.IsApplication = true
	case call.isInstance("Blueprint", "APIBlueprint"):
		made.Prefix = pyAnglePath(call.argument(-1, "url_prefix").text())
	case call.isInstance("Api"):
		made.Prefix = pyAnglePath(call.argument(-1, "prefix").text())
		if parent := r.find(call.argument(0, "app")); parent != nil {
			parent.Mount(route.Mount{Child: made})
		}
	case call.isInstance("Namespace"), call.name() == "namespace":
		made.Prefix = pyAnglePath(cmp.Or(call.argument(2, "path").text(), call.argument(0, "name").text()))
		if parent := r.find(call.receiver()); parent != nil {
			parent.Mount(route.Mount{Child: made})
		}
	default:
		return false
	}
	made.Guards = append(made.Guards, pyGuards(call.argument(-1, "decorators").items())...)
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
		m := route.Mount{Prefix: pyAnglePath(prefix.text()), ReplacesPrefix: prefix.Exists() && !prefix.Is("none")}
		r.include(r.owner(call), call.argument(0, "blueprint"), m)
	case "init_app":
		if api := r.find(call.receiver()); api != nil {
			if parent := r.find(call.argument(0, "app")); parent != nil {
				parent.Mount(route.Mount{Child: api})
			} else {
				api.IsApplication = true
			}
		}
	case "before_request":
		if !call.Is("call") {
			flaskHook(r, call)
			return
		}
		if owner := r.owner(call); owner != nil {
			owner.Guards = append(owner.Guards, pyGuards(call.positional())...)
		}
	}
}

// flaskHook reads @router.before_request, which is a decorator but not a call.
func flaskHook(r *pyRouterGraph, decorator pyExpr) {
	if owner := r.find(decorator.field("object")); owner != nil {
		owner.Guards = append(owner.Guards, pyGuards(decorator.decoratorsBelow())...)
		owner.Guards = append(owner.Guards, decorator.decorated().name())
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
func flaskAdd(owner *route.Router, call, rule pyExpr, view pyView) {
	if owner == nil {
		return
	}
	definition := view.definition
	decorators := definition.decorators()
	if call.decorated().Exists() {
		decorators = call.decoratorsBelow()
	}
	endpoint := route.Route{Place: call.place(), Path: pyAnglePath(rule.text()), Handler: view.name}
	endpoint.Guards = slices.Concat(view.wrappers, pyGuards(decorators))
	methods := call.argument(-1, "methods").methods()
	if method := strings.ToUpper(call.name()); route.IsMethod(method) {
		methods = []string{method}
	}
	var handlers map[string]pyExpr
	if definition.is("class_definition") {
		for _, attribute := range []string{"decorators", "method_decorators"} {
			endpoint.Guards = append(endpoint.Guards, flaskClassGuards(definition.member(attribute), "")...)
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
		owner.AddMethods(endpoint, methods)
		return
	}
	for _, method := range route.HttpMethods {
		handler, defined := handlers[method]
		if defined && (len(methods) == 0 || slices.Contains(methods, method)) {
			own := endpoint
			perMethod := flaskClassGuards(definition.member("method_decorators"), method)
			own.Guards = slices.Concat(endpoint.Guards, perMethod, pyGuards(handler.decorators()))
			owner.AddMethods(own, []string{method})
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
