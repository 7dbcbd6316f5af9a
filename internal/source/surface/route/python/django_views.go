package python

import (
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
)

// djangoViewMethods are the methods that the generic views of Django and REST Framework answer.
var djangoViewMethods = map[string]string{
	"View": "", "APIView": "", "GenericAPIView": "", "object": "",
	"TemplateView": "GET", "ListView": "GET", "DetailView": "GET",
	"FormView": "GET POST", "CreateView": "GET POST", "UpdateView": "GET POST", "DeleteView": "GET POST",
	"LoginView": "GET POST", "LogoutView": "POST", "PasswordChangeView": "GET POST", "PasswordChangeDoneView": "GET",
	"PasswordResetView": "GET POST", "PasswordResetDoneView": "GET",
	"PasswordResetConfirmView": "GET POST", "PasswordResetCompleteView": "GET",
	"CreateAPIView": "POST", "ListAPIView": "GET", "RetrieveAPIView": "GET", "DestroyAPIView": "DELETE",
	"UpdateAPIView": "PUT PATCH", "ListCreateAPIView": "GET POST", "RetrieveUpdateAPIView": "GET PUT PATCH",
	"RetrieveDestroyAPIView": "GET DELETE", "RetrieveUpdateDestroyAPIView": "GET PUT PATCH DELETE",
}

// djangoDecoratorMethods are the methods that a function is limited to by its decorator.
var djangoDecoratorMethods = map[string][]string{
	"require_GET": {"GET"}, "require_safe": {"GET"}, "require_POST": {"POST"}, "api_view": {"GET"},
	"require_http_methods": {route.AnyMethod},
}

func (d *djangoReader) addView(r *route.Router, endpoint route.Route, view pyView) {
	endpoint.Handler = view.name
	endpoint.Guards = view.wrappers
	if view.asView.Exists() {
		d.addClassView(r, endpoint, view)
		return
	}
	decorators := view.definition.decorators()
	methods := []string{route.AnyMethod}
	usesDefaults := false
	for _, decorator := range decorators {
		if implied, limits := djangoDecoratorMethods[decorator.name()]; limits {
			methods = implied
			if listed := decorator.argument(0, "http_method_names").methods(); len(listed) > 0 {
				methods = listed
			}
		}
		usesDefaults = usesDefaults || decorator.name() == "api_view"
	}
	namesPermissions := func(decorator pyExpr) bool { return decorator.name() == "permission_classes" }
	if usesDefaults && !slices.ContainsFunc(decorators, namesPermissions) {
		endpoint.Guards = slices.Concat(endpoint.Guards, d.defaultPermissions)
	}
	endpoint.Guards = slices.Concat(endpoint.Guards, pyGuards(decorators))
	r.AddMethods(endpoint, methods)
}

func (d *djangoReader) addClassView(r *route.Router, endpoint route.Route, view pyView) {
	class := view.definition
	// actions holds the name of the function that answers each method.
	actions := map[string]string{}
	for method := range class.handlers() {
		actions[method] = strings.ToLower(method)
	}
	for _, base := range class.lineage() {
		methods, known := djangoViewMethods[base.name()]
		if base.imported != "" && !known && !strings.HasSuffix(base.name(), "Mixin") && len(actions) == 0 {
			actions[route.AnyMethod] = ""
		}
		for method := range strings.FieldsSeq(methods) {
			actions[method] = strings.ToLower(method)
		}
	}
	if mapping := view.asView.argument(0, "actions").resolve(); mapping.is("dictionary") {
		clear(actions)
		for _, pair := range mapping.children() {
			actions[strings.ToUpper(pair.field("key").text())] = pair.field("value").text()
		}
	}
	if len(actions) > 1 {
		delete(actions, route.AnyMethod)
	}
	if len(actions) == 0 {
		actions[route.AnyMethod] = ""
	}
	for _, method := range slices.Sorted(maps.Keys(actions)) {
		d.addAction(r, endpoint, class, djangoAction{method: method, name: actions[method], options: view.asView})
	}
}

// djangoAction is one function of a class-based view, and the method that it answers.
type djangoAction struct {
	method, name string
	// options is the call of as_view or action, whose arguments override the class's attributes.
	options pyExpr
}

func (d *djangoReader) addAction(r *route.Router, endpoint route.Route, class pyExpr, action djangoAction) {
	attribute := func(name string) pyExpr {
		if given := action.options.argument(-1, name); given.Exists() {
			return given
		}
		if own := class.member(name); own.imported == "" {
			return own
		}
		return pyExpr{}
	}
	allowed := attribute("http_method_names").methods()
	if len(allowed) > 0 && action.method != route.AnyMethod && !slices.Contains(allowed, action.method) {
		return
	}
	guards := slices.Clone(endpoint.Guards)
	isREST := false
	for _, base := range class.lineage() {
		isREST = isREST || strings.HasPrefix(base.imported, "rest_framework")
		if djangoIsAccessMixin(base) && base != class {
			guards = append(guards, base.name())
		}
		for _, decorator := range base.decorators() {
			target := decorator.argument(1, "name").text()
			if decorator.name() != "method_decorator" || target == "dispatch" || target == action.name {
				guards = append(guards, pyGuards([]pyExpr{decorator})...)
			}
		}
	}
	for _, permission := range attribute("permission_required").items() {
		guards = append(guards, "permission_required("+permission.resolve().Text()+")")
	}
	if permissions := attribute("permission_classes"); permissions.Exists() {
		for _, permission := range permissions.items() {
			// The last word alone, as in the settings, so that both spell a class the same way.
			if permission.Is("attribute") {
				guards = append(guards, permission.name())
			} else {
				guards = append(guards, permission.Text())
			}
		}
	} else if isREST {
		guards = append(guards, d.defaultPermissions...)
	}
	if attribute("get_permissions").Exists() {
		guards = append(guards, "get_permissions()")
	}
	decorators := slices.Concat(attribute("dispatch").decorators(), attribute(action.name).decorators())
	endpoint.Guards = append(guards, pyGuards(decorators)...)
	r.AddMethods(endpoint, []string{action.method})
}

// djangoIsAccessMixin reports whether a base class can turn a request away.
func djangoIsAccessMixin(base pyExpr) bool {
	if base.imported == "" {
		defines := func(name string) bool { return len(base.module.bindings[pyName{base.Node, name}]) > 0 }
		return defines("dispatch") || defines("test_func")
	}
	return strings.HasSuffix(base.name(), "Mixin") && djangoAccessWords().MatchString(base.name())
}
