package python

import (
	"fmt"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

func init() {
	route.Register(&route.Framework{
		Name:  "django",
		Globs: pyGlobs,
		// Views and their mixins are in other files than their URLs.
		Words: []string{"urlpatterns", "ROOT_URLCONF", "MIDDLEWARE", "REST_FRAMEWORK", "(request", " request,",
			"View", "Mixin", "Router(", "router.register", "permission_classes"},
		BodyWords: []string{"urlpatterns", " path(", "[path(", "re_path(", ".register("},
		List:      djangoRoutes,
	})
}

// djangoEntryGlobs match where settings and URLs are kept. What they include is followed
// whatever its name.
var djangoEntryGlobs = []string{
	"**/*urls*.py", "**/urls/*.py", "**/*route*.py", "**/*settings*.py", "**/*settings*/*.py", "**/conf*/*.py",
}

type djangoReader struct {
	route.Graph
	project *pyProject
	changed []string
	// read holds the modules whose patterns are in the graph.
	read map[*pyModule]bool
	// defaultPermissions apply to a REST Framework view that names none.
	defaultPermissions []string
}

func djangoRoutes(revision *surface.Revision, changed []string) []route.Route {
	d := &djangoReader{project: newPyProject(revision), changed: changed, read: map[*pyModule]bool{}}
	words := []string{"urlpatterns", "ROOT_URLCONF", "REST_FRAMEWORK", "MIDDLEWARE"}
	files := slices.Concat(route.SearchSource(revision, words, djangoEntryGlobs...), changed)
	var modules []*pyModule
	for _, path := range route.Distinct(files) {
		if file := revision.File(path); file != nil && file.Contains(words...) {
			modules = append(modules, d.project.module(path))
		}
	}
	d.project.settings = modules
	middleware := d.readSettings(modules)
	hasRoot := false
	for _, m := range modules {
		if urls := m.findSetting("ROOT_URLCONF"); urls != nil {
			hasRoot = true
			root := d.urlconf(urls)
			root.IsApplication, root.Guards = true, middleware
		}
	}
	for _, m := range modules {
		if m.global("urlpatterns").Exists() {
			// Without settings, as in a reusable app, the outermost patterns are the root.
			top := d.urlconf(m)
			top.IsApplication = top.IsApplication || !hasRoot
		}
	}
	d.project.reportLimit(changed)
	routes := d.Routes(revision)
	for i := range routes {
		routes[i].Guards = djangoWithoutExempted(routes[i].Guards)
	}
	return routes
}

// djangoExemptions are not guards themselves, and each lifts the one that it is listed with.
var djangoExemptions = map[string]string{
	"login_not_required": "LoginRequiredMiddleware", "csrf_exempt": "CsrfViewMiddleware", "AllowAny": "",
}

func djangoWithoutExempted(guards []string) []string {
	for exemption, lifted := range djangoExemptions {
		if slices.Contains(guards, exemption) {
			guards = slices.DeleteFunc(guards, func(guard string) bool { return guard == exemption || guard == lifted })
		}
	}
	return guards
}

// findSetting returns the module that a setting names, or nil.
func (m *pyModule) findSetting(name string) *pyModule {
	if setting := m.global(name); setting.Exists() {
		return m.find(setting.text())
	}
	return nil
}

// djangoAccessWords pick out the middleware and mixins that decide who gets in.
var djangoAccessWords = text.LazyRegexp(`Login|Auth|Csrf|Required|Permission|Access|PassesTest`)

// readSettings returns the middleware that guards, and notes the default permissions.
func (d *djangoReader) readSettings(modules []*pyModule) (middleware []string) {
	lastWords := func(list pyExpr) (names []string) {
		for _, item := range list.items() {
			if dotted := item.text(); dotted != route.UnknownPrefix {
				names = append(names, dotted[strings.LastIndex(dotted, ".")+1:])
			}
		}
		return names
	}
	for _, m := range modules {
		if len(middleware) == 0 {
			middleware = slices.DeleteFunc(lastWords(m.global("MIDDLEWARE")), func(name string) bool {
				return !djangoAccessWords().MatchString(name)
			})
		}
		for _, pair := range m.global("REST_FRAMEWORK").resolve().children() {
			if pair.field("key").text() == "DEFAULT_PERMISSION_CLASSES" && len(d.defaultPermissions) == 0 {
				d.defaultPermissions = lastWords(pair.field("value"))
			}
		}
	}
	return middleware
}

// urlconf returns the router of a module's urlpatterns.
func (d *djangoReader) urlconf(m *pyModule) *route.Router {
	r := d.Router(m.path)
	if !d.read[m] {
		d.read[m] = true
		d.addPatterns(r, m.global("urlpatterns"))
	}
	return r
}

// addPatterns adds a pattern, or anything that makes a list of them.
func (d *djangoReader) addPatterns(r *route.Router, e pyExpr) {
	if !e.Exists() || !d.project.enter() {
		return
	}
	defer d.project.leave()
	switch {
	case e.imported != "":
		d.addImported(r, e)
	case e.Is("assignment"):
		d.addPatterns(r, e.field("right"))
		d.addExtensions(r, e)
	case e.Is("identifier"):
		d.addPatterns(r, e.binding())
	case e.Is("attribute") && e.name() == "urls" && e.field("object").value().is("call"):
		d.addRESTRouter(r, e.field("object").value())
	case e.Is("attribute"):
		d.addPatterns(r, e.field("object").value().member(e.name()))
	case e.Is("list", "tuple", "binary_operator", "list_splat", "parenthesized_expression"):
		for _, item := range e.children() {
			d.addPatterns(r, item)
		}
	case e.Is("conditional_expression"):
		branches := e.children()
		d.addPatterns(r, branches[0])
		d.addPatterns(r, branches[len(branches)-1])
	case e.Is("list_comprehension"):
		e.module.expr(e.Child("for_in_clause")).repeat(func() { d.addPatterns(r, e.field("body")) })
	case e.Is("call"):
		d.addCall(r, e)
	default:
		d.notUnderstood(e)
	}
}

// addImported adds a module's patterns, or a list that is imported from a module.
func (d *djangoReader) addImported(r *route.Router, e pyExpr) {
	from := strings.TrimSuffix(e.imported, e.name())
	if strings.Trim(from, ".") != "" {
		from = strings.TrimSuffix(from, ".")
	}
	if m := e.module.find(e.imported); m != nil {
		r.Mount(route.Mount{Child: d.urlconf(m)})
	} else if m := e.module.find(from); from == "" || m == nil {
		// They are another package's routes, such as the admin site's.
		r.AddMethods(route.Route{Place: e.place(), Path: route.AnyRest, Handler: e.imported}, []string{route.AnyMethod})
	} else if e.name() == "urlpatterns" {
		r.Mount(route.Mount{Child: d.urlconf(m)})
	} else {
		d.addPatterns(r, m.global(e.name()))
	}
}

// addExtensions adds what +=, append, extend and insert add to an assigned list.
func (d *djangoReader) addExtensions(r *route.Router, assignment pyExpr) {
	name := assignment.Field("left").Text()
	extends := func(list pyExpr) bool { return list.TextIs(name) && list.binding().Node == assignment.Node }
	scope := assignment.module.expr(pyScope(assignment.Node))
	scope.Walk(func(n syntax.Node) bool {
		if e := scope.module.expr(n); n.Is("augmented_assignment") && extends(e.field("left")) {
			d.addPatterns(r, e.field("right"))
		}
		return !n.Is("call", "list")
	})
	words := []string{name + ".append", name + ".extend", name + ".insert"}
	scope.eachCall(words, func(call pyExpr) {
		arguments := call.positional()
		if call.Field("function").TextIs(words...) && len(arguments) > 0 && extends(call.receiver()) {
			d.addPatterns(r, arguments[len(arguments)-1])
		}
	})
}

func (d *djangoReader) addCall(r *route.Router, call pyExpr) {
	function := call.field("function").resolve()
	switch function.name() {
	case "path":
		d.addPattern(r, call, pyAnglePath(call.argument(0, "route").text()))
	case "re_path", "url":
		d.addPattern(r, call, route.RegexpPath(call.argument(0, "route").text()))
	case "include":
		included := call.argument(0, "arg")
		if included.Is("tuple") {
			included = included.module.expr(included.FirstNamedChild())
		}
		if included.value().is("string") {
			included.imported = included.text()
		}
		d.addPatterns(r, included)
	case "i18n_patterns":
		inner := d.Router(fmt.Sprint("inner:", len(d.InOrder)))
		r.Mount(route.Mount{Child: inner, Prefix: "{language}"})
		for _, pattern := range call.positional() {
			d.addPatterns(inner, pattern)
		}
	case "format_suffix_patterns", "list":
		d.addPatterns(r, call.argument(0, "urlpatterns"))
	case "static", "staticfiles_urlpatterns", "debug_toolbar_urls":
		// These serve files during development only.
	default:
		if function.is("function_definition") {
			d.addPatterns(r, function.returned())
		} else {
			d.notUnderstood(call)
		}
	}
}

// addPattern adds one call of path or re_path.
func (d *djangoReader) addPattern(r *route.Router, call pyExpr, path string) {
	target := call.argument(1, "view")
	if target.name() == "include" || target.name() == "urls" || target.Is("tuple") {
		inner := d.Router(fmt.Sprint("inner:", len(d.InOrder)))
		r.Mount(route.Mount{Child: inner, Prefix: path})
		if target.Is("tuple") {
			target = target.module.expr(target.FirstNamedChild())
		}
		d.addPatterns(inner, target)
		return
	}
	d.addView(r, route.Route{Place: call.place(), Path: path}, target.view())
}

// notUnderstood is a gap only in a changed file, so that it does not come with every change.
func (d *djangoReader) notUnderstood(e pyExpr) {
	if slices.Contains(d.changed, e.module.path) {
		d.project.revision.AddGap(e.place(), "these URL patterns are computed, so their routes were not read")
	}
}
