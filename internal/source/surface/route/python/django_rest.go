package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
)

// djangoRESTActions are what a REST Framework router looks for in a view set, with the bases
// that supply each.
var djangoRESTActions = []struct {
	method, name string
	isDetail     bool
	bases        string
}{
	{"GET", "list", false, "ListModelMixin ReadOnlyModelViewSet ModelViewSet ListAPIView ListCreateAPIView"},
	{"POST", "create", false, "CreateModelMixin ModelViewSet CreateAPIView ListCreateAPIView"},
	{"GET", "retrieve", true, "RetrieveModelMixin ReadOnlyModelViewSet ModelViewSet RetrieveAPIView"},
	{"PUT", "update", true, "UpdateModelMixin ModelViewSet UpdateAPIView"},
	{"PATCH", "partial_update", true, "UpdateModelMixin ModelViewSet UpdateAPIView"},
	{"DELETE", "destroy", true, "DestroyModelMixin ModelViewSet DestroyAPIView"},
}

// addRESTRouter adds the view sets that are registered on the router that a call makes.
func (d *djangoReader) addRESTRouter(r *route.Router, made pyExpr) {
	slash := "/"
	if option := made.argument(-1, "trailing_slash"); option.TextIs("False") {
		slash = ""
	}
	isRouter := func(class pyExpr) bool { return strings.HasSuffix(class.name(), "Router") }
	if !slices.ContainsFunc(made.field("function").lineage(), isRouter) {
		r.AddMethods(route.Route{Place: made.place(), Path: route.AnyRest, Handler: made.name()}, []string{route.AnyMethod})
		return
	}
	for _, override := range []string{"urls", "get_urls", "routes"} {
		if made.member(override).Exists() {
			d.notUnderstood(made)
		}
	}
	if made.isInstance("DefaultRouter") {
		r.AddMethods(route.Route{Place: made.place(), Handler: "APIRootView", Guards: d.defaultPermissions}, []string{"GET"})
	}
	parent := ""
	if strings.HasPrefix(made.name(), "Nested") {
		prefix := route.RegexpPath(made.argument(1, "parent_prefix").text())
		parent = route.JoinPath(prefix, "{"+cmp.Or(made.argument(-1, "lookup").text(), "parent")+"_pk}")
		if strings.HasPrefix(made.argument(0, "parent_router").value().name(), "Nested") {
			parent = route.UnknownPrefix + parent
		}
	}
	// View sets may be registered in any of the files that hold URLs.
	for _, path := range slices.Sorted(maps.Keys(d.project.modules)) {
		m := d.project.modules[path]
		if m == nil || !d.project.revision.File(path).Contains(".register(") {
			continue
		}
		m.expr(m.root).eachCall([]string{".register("}, func(call pyExpr) {
			if call.name() == "register" && call.receiver().value().Node == made.Node {
				prefix := route.JoinPath(parent, route.RegexpPath(call.argument(0, "prefix").text()))
				d.addViewSet(r, call, strings.TrimSuffix(prefix, "/"), slash)
			}
		})
	}
}

func (d *djangoReader) addViewSet(r *route.Router, call pyExpr, prefix, slash string) {
	viewSet := call.argument(1, "viewset")
	class := viewSet.resolve()
	if !class.is("class_definition") {
		endpoint := route.Route{Place: call.place(), Path: route.JoinPath(prefix, route.AnyRest), Handler: viewSet.name()}
		r.AddMethods(endpoint, []string{route.AnyMethod})
		return
	}
	lookup := cmp.Or(class.member("lookup_url_kwarg").text(), class.member("lookup_field").text(), "pk")
	add := func(action djangoAction, isDetail bool, suffix string) {
		path := prefix
		if isDetail {
			path += "/{" + lookup + "}"
		}
		endpoint := route.Route{Place: call.place(), Path: path + suffix + slash, Handler: class.name() + "." + action.name}
		d.addAction(r, endpoint, class, action)
	}
	lineage := class.lineage()
	for _, standard := range djangoRESTActions {
		supplies := func(base pyExpr) bool { return slices.Contains(strings.Fields(standard.bases), base.name()) }
		if class.member(standard.name).Exists() || slices.ContainsFunc(lineage, supplies) {
			add(djangoAction{method: standard.method, name: standard.name}, standard.isDetail, "")
		}
	}
	for _, base := range lineage {
		for _, statement := range base.field("body").children() {
			function := statement.field("definition")
			for _, decorator := range function.decorators() {
				options, methods := djangoExtraAction(decorator)
				if len(methods) == 0 {
					continue
				}
				name := cmp.Or(options.argument(-1, "url_path").text(), options.decorated().name())
				isDetail := options.argument(1, "detail").TextIs("True") || options.name() == "detail_route"
				for _, method := range methods {
					add(djangoAction{method, function.name(), options}, isDetail, "/"+route.RegexpPath(name))
				}
			}
		}
	}
}

// djangoExtraAction reads @action, or @other.mapping.post, which shares another's options.
func djangoExtraAction(decorator pyExpr) (options pyExpr, methods []string) {
	isAction := func(e pyExpr) bool {
		return slices.Contains([]string{"action", "detail_route", "list_route"}, e.name())
	}
	if isAction(decorator) {
		if methods = decorator.argument(0, "methods").methods(); len(methods) == 0 {
			methods = []string{"GET"}
		}
		return decorator, methods
	}
	if mapping := decorator.field("object"); mapping.name() == "mapping" {
		others := mapping.field("object").resolve().decorators()
		if i := slices.IndexFunc(others, isAction); i >= 0 {
			return others[i], []string{strings.ToUpper(decorator.name())}
		}
	}
	return pyExpr{}, nil
}
