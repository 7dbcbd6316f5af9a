package php

import (
	"cmp"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/text"
)

// laravelGroup holds the attributes in force on a route.
type laravelGroup struct {
	prefix, namespace, controller string
	middleware, excluded          []string
	// root is the application's folder.
	root string
}

type laravelAction struct{ controller, method string }

// laravelOtherCalls are those of Route that declare no route.
var laravelOtherCalls = text.LazyRegexp(`^(patterns?|model|bind|macro|has|is|current.*|get[A-Z].*|matched|` +
	`resource(Verbs|Parameters)|singularResourceParameters|.*Middleware.*|middlewareGroup|input|substitute.*)$`)

// with returns the group with one more attribute, which is a call or a key of an array.
func (g laravelGroup) with(attribute string, arguments ...phpValue) laravelGroup {
	first := phpArgument(arguments, 0, attribute)
	switch attribute {
	case "prefix":
		g.prefix = route.JoinPath(g.prefix, first.textOrUnknown())
	case "namespace":
		if first.isText {
			g.namespace = laravelQualify(g.namespace, first.text)
		}
	case "controller":
		g.controller = first.text
	case "middleware":
		g.middleware = slices.Concat(g.middleware, laravelMiddlewareNames(arguments...))
	case "withoutMiddleware", "excluded_middleware":
		g.excluded = slices.Concat(g.excluded, laravelMiddlewareNames(arguments...))
	case "can":
		name := "can:" + strings.Join(laravelMiddlewareNames(arguments...), ",")
		g.middleware = slices.Concat(g.middleware, []string{name})
	}
	return g
}

func (g laravelGroup) withAll(attributes phpValue) laravelGroup {
	for _, attribute := range attributes.items {
		g = g.with(attribute.key, attribute)
	}
	return g
}

func laravelQualify(namespace, name string) string {
	if strings.HasPrefix(name, `\`) || namespace == "" {
		return strings.TrimPrefix(name, `\`)
	}
	return namespace + `\` + name
}

func laravelMiddlewareNames(arguments ...phpValue) []string {
	var names []string
	for _, argument := range arguments {
		for _, v := range argument.list() {
			switch {
			case v.isClosure():
				names = append(names, "inline function")
			case v.isText && !strings.Contains(v.text, route.UnknownPrefix):
				names = append(names, phpShortName(v.text))
			case !v.source.Is("null"):
				names = append(names, v.source.Text())
			}
		}
	}
	return names
}

// declare reads a chain that starts at Route. Attributes count on either side of the call
// that declares the route.
func (r *laravelReader) declare(calls []phpCall, scope phpScope, group laravelGroup) {
	group.root = scope.root
	for i, call := range calls {
		if call.name == "group" {
			routes := phpArgument(call.arguments, len(call.arguments)-1, "routes")
			if len(call.arguments) > 1 {
				group = group.withAll(phpArgument(call.arguments, 0, "attributes"))
			}
			r.include(routes, scope, group)
			return
		}
		place := surface.Place{File: scope.file, Line: call.line}
		if methods, arguments := laravelMethods(call); methods != nil {
			r.addVerbs(place, group, methods, arguments, calls[i+1:])
			return
		}
		if r.addResources(place, group, call, calls[i+1:]) {
			return
		}
		group = group.with(call.name, call.arguments...)
	}
	last := calls[len(calls)-1]
	isRouteFile := laravelRouteFile().MatchString(scope.file)
	if isRouteFile && slices.Contains(r.changed, scope.file) && !laravelOtherCalls().MatchString(calls[0].name) {
		r.revision.AddGap(surface.Place{File: scope.file, Line: last.line},
			"any routes of Route::"+calls[0].name+"() were not read, because that call is not known")
	}
}

// laravelMethods returns the methods that a call declares, and its path and action.
func laravelMethods(call phpCall) (methods []string, arguments []phpValue) {
	uri := []phpValue{phpArgument(call.arguments, 0, "uri")}
	switch call.name {
	case "get", "post", "put", "patch", "delete", "options":
		return []string{strings.ToUpper(call.name)}, call.arguments
	case "any":
		return []string{route.AnyMethod}, call.arguments
	case "view", "inertia", "livewire", "route":
		return []string{"GET"}, uri
	case "redirect", "permanentRedirect":
		return []string{route.AnyMethod}, uri
	case "fallback":
		return []string{"GET"}, append([]phpValue{phpText("{fallbackPlaceholder}")}, call.arguments...)
	case "match":
		for _, method := range phpTexts(phpArgument(call.arguments, 0, "methods")) {
			methods = append(methods, strings.ToUpper(strings.ReplaceAll(method, route.UnknownPrefix, route.AnyMethod)))
		}
		return methods, call.arguments[min(1, len(call.arguments)):]
	}
	return nil, nil
}

func (r *laravelReader) addVerbs(
	place surface.Place, group laravelGroup, methods []string, arguments []phpValue, after []phpCall,
) {
	action := phpArgument(arguments, 1, "action")
	group = group.withAll(action)
	if uses := action.get("uses"); uses.exists() {
		action = uses
	}
	for _, call := range after {
		switch call.name {
		case "prefix": // on a route, it goes before the group's
			group.prefix = route.JoinPath(phpArgument(call.arguments, 0, "prefix").textOrUnknown(), group.prefix)
		case "uses":
			action = phpArgument(call.arguments, 0, "action")
		default:
			group = group.with(call.name, call.arguments...)
		}
	}
	for _, method := range methods {
		r.add(place, group, method, phpArgument(arguments, 0, "uri").textOrUnknown(), group.action(action))
	}
}

// action reads [Controller::class, "show"], "Controller@show", a method of the group's
// controller, or a controller with a single action.
func (g laravelGroup) action(v phpValue) laravelAction {
	switch {
	case len(v.items) == 2 && v.items[0].isText && v.items[0].key == "":
		return laravelAction{v.items[0].text, v.items[1].text}
	case v.isClass:
		return laravelAction{v.text, "__invoke"}
	case !v.isText:
		return laravelAction{}
	case g.controller != "" && !strings.Contains(v.text, "@"):
		return laravelAction{g.controller, v.text}
	}
	controller, method, _ := strings.Cut(v.text, "@")
	return laravelAction{laravelQualify(g.namespace, controller), cmp.Or(method, "__invoke")}
}

// laravelBindingField is the column in {post:slug}, which is no part of the path.
var laravelBindingField = text.LazyRegexp(`\{(\w+):\w+`)

func (r *laravelReader) add(place surface.Place, group laravelGroup, method, uri string, action laravelAction) {
	endpoint := route.Route{Place: place, Method: method}
	whole := laravelBindingField().ReplaceAllString(route.JoinPath(group.prefix, uri), "{$1")
	endpoint.Path = cmp.Or(strings.TrimSuffix(whole, "/"), "/")
	if action.controller != "" {
		endpoint.Handler = phpShortName(action.controller) + "@" + action.method
	}
	guards := route.Distinct(slices.Concat(group.middleware, r.classes.middleware(action, group.root)))
	endpoint.Guards = slices.DeleteFunc(guards, func(guard string) bool { return slices.Contains(group.excluded, guard) })
	r.routes = append(r.routes, endpoint)
}

// laravelAuthRoutes are what Auth::routes() of laravel/ui declares, by the option that turns them on.
var laravelAuthRoutes = []struct{ option, method, path, controller, action string }{
	{"login", "GET", "login", "Login", "showLoginForm"},
	{"login", "POST", "login", "Login", "login"},
	{"logout", "POST", "logout", "Login", "logout"},
	{"register", "GET", "register", "Register", "showRegistrationForm"},
	{"register", "POST", "register", "Register", "register"},
	{"reset", "GET", "password/reset", "ForgotPassword", "showLinkRequestForm"},
	{"reset", "POST", "password/email", "ForgotPassword", "sendResetLinkEmail"},
	{"reset", "GET", "password/reset/{token}", "ResetPassword", "showResetForm"},
	{"reset", "POST", "password/reset", "ResetPassword", "reset"},
	{"confirm", "GET", "password/confirm", "ConfirmPassword", "showConfirmForm"},
	{"confirm", "POST", "password/confirm", "ConfirmPassword", "confirm"},
	{"verify", "GET", "email/verify", "Verification", "show"},
	{"verify", "GET", "email/verify/{id}/{hash}", "Verification", "verify"},
	{"verify", "POST", "email/resend", "Verification", "resend"},
}

func (r *laravelReader) addAuthRoutes(call phpCall, scope phpScope, group laravelGroup) {
	group.root = scope.root
	options := phpArgument(call.arguments, 0, "options")
	for _, endpoint := range laravelAuthRoutes {
		option := options.get(endpoint.option)
		if option.source.TextIs("false") || endpoint.option == "verify" && !option.exists() {
			continue
		}
		action := laravelAction{`App\Http\Controllers\Auth\` + endpoint.controller + "Controller", endpoint.action}
		r.add(surface.Place{File: scope.file, Line: call.line}, group, endpoint.method, endpoint.path, action)
	}
}
