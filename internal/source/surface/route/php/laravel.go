package php

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

const (
	phpSources      = "**/*.php"
	laravelMaxSteps = 2_000_000
)

var (
	laravelRouteWords = []string{
		"Route::", "withRouting", "Auth::routes", "Volt::route", "$router->group(", "$router->get(", "$router->post(",
		"routes/", "loadRoutesFrom",
	}
	laravelMiddlewareWords = []string{"middleware(", "Middleware(", "authorizeResource(", "#[Authorize"}
	laravelIncludeWords    = []string{"require __DIR__", "require_once __DIR__", "include __DIR__"}
	// laravelDeclaration leaves out the files that only ask about routes, as Route::has() does.
	laravelDeclaration = text.LazyRegexp(`(Route::|\$router->)\s*(get|post|put|patch|delete|options|any|` +
		`match|view|redirect|group|prefix|middleware|name|domain|controller|namespace|(api)?[rR]esources?)\(|` +
		`withRouting|Auth::routes|Volt::route|loadRoutesFrom|Route::(inertia|livewire)`)
	laravelRouteFile = text.LazyRegexp(`(?i)(^|/)routes(/|\.php$)`)
)

func init() {
	words := slices.Concat(laravelRouteWords, laravelMiddlewareWords, laravelIncludeWords)
	route.Register(&route.Framework{
		Name:  "laravel",
		Globs: []string{phpSources},
		Words: words,
		// The body of a controller's middleware() may be nothing but a list of names.
		BodyWords: slices.Concat(words, []string{"return ["}),
		List:      readLaravel,
	})
}

// laravelReader follows an application from where it loads its routes to their declarations.
type laravelReader struct {
	revision *surface.Revision
	changed  []string
	classes  *laravelClasses
	routes   []route.Route
	// followed holds the files and methods that something led to, and open those being read.
	followed, open map[syntax.Node]bool
	depth, steps   int
}

func readLaravel(revision *surface.Revision, changed []string) []route.Route {
	r := &laravelReader{
		revision: revision,
		changed:  changed,
		classes:  &laravelClasses{revision: revision},
		followed: map[syntax.Node]bool{},
		open:     map[syntax.Node]bool{},
	}
	var loaders, routeFiles []string
	for _, file := range route.SearchSource(revision, laravelRouteWords, phpSources) {
		source := revision.File(file)
		if source == nil || strings.HasSuffix(file, ".blade.php") || !laravelDeclaration().Match(source.Content) {
			continue
		}
		if laravelRouteFile().MatchString(file) {
			routeFiles = append(routeFiles, file)
		} else {
			loaders = append(loaders, file)
		}
	}
	// Each start is read on its own. Its routes count unless another one turns out to lead to it.
	var starts []syntax.Node
	routesFrom := map[syntax.Node][]route.Route{}
	for _, file := range slices.Concat(loaders, routeFiles) {
		root := laravelRoot(file)
		tree := route.Parse(revision, file)
		scope := newPHPScope(file, root, tree)
		scope.class = tree.Find("class_declaration")
		for _, start := range append([]syntax.Node{tree}, scope.class.Field("body").NamedChildren()...) {
			if r.followed[start] || start != tree && !start.Is("method_declaration") {
				continue
			}
			r.routes = nil
			r.open[start] = true
			r.walk(start, scope, laravelStartingGroup(file, start))
			delete(r.open, start)
			starts, routesFrom[start] = append(starts, start), r.routes
		}
	}
	var routes []route.Route
	for _, start := range starts {
		if !r.followed[start] {
			routes = append(routes, routesFrom[start]...)
		}
	}
	return routes
}

var laravelTopFolder = text.LazyRegexp(`(^|/)(app|bootstrap|routes)/`)

func laravelRoot(file string) string {
	if found := laravelTopFolder().FindAllStringIndex(file, -1); found != nil {
		return path.Clean(file[:found[len(found)-1][0]])
	}
	return "."
}

// laravelStartingGroup is the group for code that nothing was seen to load.
func laravelStartingGroup(file string, start syntax.Node) laravelGroup {
	switch {
	case strings.HasSuffix("/"+file, "/routes/web.php"):
		return laravelGroup{middleware: []string{"web"}}
	case strings.HasSuffix("/"+file, "/routes/api.php"):
		return laravelGroup{prefix: "api", middleware: []string{"api"}}
	case strings.HasSuffix("/"+file, "/bootstrap/app.php"), start.Field("name").TextIs("boot", "map", "register"):
		return laravelGroup{}
	}
	return laravelGroup{prefix: route.UnknownPrefix}
}

// walk reads statements in order. It takes every branch.
func (r *laravelReader) walk(code syntax.Node, scope phpScope, group laravelGroup) {
	r.depth++
	defer func() { r.depth-- }()
	code.Walk(func(n syntax.Node) bool {
		if !r.withinLimits(scope.file) {
			return false
		}
		switch n.Kind() {
		case "class_declaration":
			return false
		case "assignment_expression":
			scope.variables[n.Field("left").Text()] = scope.value(n.Field("right"))
		case "foreach_statement":
			r.loop(n, scope, group)
			return false
		case "require_expression", "require_once_expression", "include_expression", "include_once_expression":
			r.include(scope.value(n.FirstNamedChild()), scope, group)
		case "member_call_expression", "scoped_call_expression":
			isInsideChain := n.FieldName() == "object" && n.Parent().Is("member_call_expression")
			return isInsideChain || !r.call(n, scope, group)
		}
		return true
	})
}

func (r *laravelReader) withinLimits(file string) bool {
	if r.steps > laravelMaxSteps {
		return false
	}
	r.steps++
	if r.steps > laravelMaxSteps || r.depth > phpMaxDepth {
		r.steps = laravelMaxSteps + 1
		r.revision.AddGap(surface.Place{File: file},
			"a route may be missed, because its code is over the limit of 200 levels or 2,000,000 steps")
	}
	return r.steps <= laravelMaxSteps
}

func (r *laravelReader) loop(n syntax.Node, scope phpScope, group laravelGroup) {
	parts := n.NamedChildren()
	if len(parts) < 3 {
		return
	}
	items := []phpValue{{}}
	if collection := scope.value(parts[0]); collection.isArray {
		items = collection.items
	}
	for _, item := range items {
		if names := parts[1].NamedChildren(); parts[1].Is("pair") && len(names) == 2 {
			scope.variables[names[0].Text()] = phpValue{text: item.key, isText: item.key != ""}
			scope.variables[names[1].Text()] = item
		} else {
			scope.variables[parts[1].Text()] = item
		}
		r.walk(parts[len(parts)-1], scope, group)
	}
}

// include reads a group's routes: a closure, a file, or an array of them.
func (r *laravelReader) include(routes phpValue, scope phpScope, group laravelGroup) {
	for _, v := range routes.list() {
		if v.isClosure() {
			inner := scope
			inner.variables = maps.Clone(scope.variables)
			r.follow(v.source.Field("body"), inner, group)
			continue
		}
		if !v.isText || strings.Contains(v.text, route.UnknownPrefix) {
			continue
		}
		for _, file := range []string{path.Clean(v.text), path.Join(path.Dir(scope.file), v.text)} {
			if !path.IsAbs(file) && !strings.HasPrefix(file, "..") && r.revision.File(file) != nil {
				tree := route.Parse(r.revision, file)
				r.follow(tree, newPHPScope(file, scope.root, tree), group)
				break
			}
		}
	}
}

func (r *laravelReader) follow(code syntax.Node, scope phpScope, group laravelGroup) {
	if r.open[code] {
		return
	}
	r.followed[code], r.open[code] = true, true
	r.walk(code, scope, group)
	delete(r.open, code)
}

// call reads a chain of calls, and reports whether that has dealt with all that is inside it.
func (r *laravelReader) call(n syntax.Node, scope phpScope, group laravelGroup) bool {
	start, calls := scope.chain(n)
	first := calls[0]
	if i := slices.IndexFunc(calls, func(c phpCall) bool { return c.name == "withRouting" }); i >= 0 {
		r.withRouting(calls[i], scope)
		return true
	}
	switch class := phpShortName(start.Text()); {
	case class == "Route", class == "Volt", start.TextIs("$router", "$this->router"):
		r.declare(calls, scope, group)
	case class == "Auth" && first.name == "routes":
		r.addAuthRoutes(first, scope, group)
	case first.name == "loadRoutesFrom":
		r.include(phpArgument(first.arguments, 0, "path"), scope, group)
	case start.TextIs("$this", "self", "static"):
		return r.callMethod(scope, first, group)
	case start.Is("name", "qualified_name") && r.classes.declaresRoutes(class):
		owner, found := r.classes.find(scope.className(start.Text()), scope.root)
		return found && r.callMethod(owner, first, group)
	default:
		return false
	}
	return true
}

func (r *laravelReader) callMethod(owner phpScope, call phpCall, group laravelGroup) bool {
	method := phpMethod(owner.class, call.name)
	if !method.Exists() {
		return false
	}
	owner.variables = map[string]phpValue{}
	for i, parameter := range method.Field("parameters").NamedChildren() {
		name := parameter.Field("name").Text()
		owner.variables[name] = phpArgument(call.arguments, i, strings.TrimPrefix(name, "$"))
	}
	r.follow(method, owner, group)
	return true
}

// withRouting reads the call in bootstrap/app.php.
func (r *laravelReader) withRouting(call phpCall, scope phpScope) {
	if custom := phpArgument(call.arguments, 0, "using"); custom.isClosure() {
		r.include(custom, scope, laravelGroup{})
		return // it replaces the other arguments
	}
	api := laravelGroup{prefix: "api", middleware: []string{"api"}}
	if prefix := phpArgument(call.arguments, -1, "apiPrefix"); prefix.exists() {
		api.prefix = prefix.textOrUnknown()
	}
	r.include(phpArgument(call.arguments, 2, "api"), scope, api)
	r.include(phpArgument(call.arguments, 1, "web"), scope, laravelGroup{middleware: []string{"web"}})
	if health := phpArgument(call.arguments, -1, "health"); health.isText {
		place := surface.Place{File: scope.file, Line: health.source.Line()}
		r.add(place, laravelGroup{}, "GET", health.text, laravelAction{})
	}
	r.include(phpArgument(call.arguments, -1, "then"), scope, laravelGroup{})
}
