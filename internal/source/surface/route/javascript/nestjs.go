package javascript

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

func init() {
	words := slices.Concat(nestSetupWords, []string{"Controller("})
	for decorator := range nestMethods {
		words = append(words, "@"+decorator+"(")
	}
	route.Register(&route.Framework{Name: "nestjs", Globs: jsSources, Words: words, List: readNest})
}

var nestMethods = map[string]string{
	"Get": "GET", "Post": "POST", "Put": "PUT", "Patch": "PATCH", "Delete": "DELETE", "Head": "HEAD",
	"Options": "OPTIONS", "Search": "SEARCH", "Sse": "GET", "All": route.AnyMethod,
}

// nestNotGuards shape a route or its response.
var nestNotGuards = []string{
	"Controller", "Version", "HttpCode", "Header", "Redirect", "Render", "Injectable", "SerializeOptions", "Bind",
	"Dependencies",
}

// Swagger's decorators only describe a route, but a project's own ApiKeyAuth guards it.
var (
	nestDocumentation = text.LazyRegexp(`^(Open)?Api`)
	nestGuardLike     = text.LazyRegexp(`Key|Guard|Permission|Role|Scope|^ApiAuth`)
)

type nestDecorator struct {
	name string
	// node is the decorator without its @.
	node      syntax.Node
	arguments []syntax.Node
}

func readNest(revision *surface.Revision, changed []string) []route.Route {
	// Any other file may hold a prefix or a guard for every controller.
	files := changed
	if slices.ContainsFunc(changed, func(file string) bool { return !strings.Contains(file, ".controller.") }) {
		files = route.SearchSource(revision, []string{"@Controller("}, jsSources...)
	}
	project := newJSProject(revision)
	var applications nestApplications
	var routes []route.Route
	for _, file := range files {
		if source := revision.File(file); source == nil || !source.Contains("@nestjs/") {
			continue
		}
		if applications == nil {
			applications = readNestApplications(project)
		}
		scope := project.load(file)
		root, _ := revision.File(file).Syntax()
		for _, statement := range root.NamedChildren() {
			if class := statement.Field("declaration", "value").Or(statement); class.Is(jsClassKinds...) {
				controller := &jsFunction{node: class, scope: scope}
				routes = append(routes, nestRoutes(project, applications.of(file), controller)...)
			}
		}
	}
	return routes
}

// nestController is what a controller's class gives to each of its routes.
type nestController struct {
	class    syntax.Node
	paths    []string
	versions []jsValue
	guards   []string
}

func nestRoutes(project *jsProject, app *nestApplication, class *jsFunction) []route.Route {
	decorators := nestDecorators(class.node)
	i := slices.IndexFunc(decorators, func(d nestDecorator) bool { return d.name == "Controller" })
	if i < 0 {
		return nil
	}
	controller := nestController{class: class.node}
	options := decorators[i].first(project, class.scope)
	if resolved := options.resolved(); resolved.object != nil && !resolved.isArray() {
		controller.versions = options.field("version").list()
		options = options.field("path")
	}
	controller.paths = nestPaths(options)

	var lineage []*jsFunction
	for ; class != nil && len(lineage) < nestMostAncestors; class = project.parentClass(class) {
		lineage = append(lineage, class)
		controller.guards = append(nestGuards(nestDecorators(class.node)), controller.guards...)
	}
	var routes []route.Route
	overridden := map[string]bool{}
	for _, owner := range lineage {
		for _, method := range owner.node.Field("body").NamedChildren() {
			name := method.Field("name").Text()
			if method.Is("method_definition") && !overridden[name] {
				overridden[name] = true
				routes = append(routes, controller.methodRoutes(project, app, method, owner.scope)...)
			}
		}
	}
	return routes
}

const nestMostAncestors = 16

func (c nestController) methodRoutes(
	p *jsProject, app *nestApplication, method syntax.Node, scope *jsScope,
) []route.Route {
	decorators := nestDecorators(method)
	versions := c.versions
	for _, d := range decorators {
		if d.name == "Version" {
			versions = d.first(p, scope).list()
		}
	}
	var routes []route.Route
	for _, d := range decorators {
		if nestMethods[d.name] == "" {
			continue
		}
		endpoint := route.Route{
			Place:   surface.Place{File: scope.file, Line: d.node.Line()},
			Method:  nestMethods[d.name],
			Handler: c.class.Field("name").Text() + "." + method.Field("name").Text(),
			Guards:  slices.Concat(c.guards, nestGuards(decorators)),
		}
		for _, prefix := range c.paths {
			for _, path := range nestPaths(d.first(p, scope)) {
				endpoint.Path = route.JoinPath(app.modulePaths[c.class], prefix, path)
				routes = append(routes, app.serve(endpoint, c.class, versions)...)
			}
		}
		break // of two on one method, the upper one replaces the other
	}
	return routes
}

func nestPaths(v jsValue) []string {
	if paths := jsPaths(v); len(paths) > 0 {
		return paths
	}
	return []string{""}
}

func (d nestDecorator) first(project *jsProject, scope *jsScope) jsValue {
	if len(d.arguments) == 0 {
		return jsValue{}
	}
	return project.evaluate(d.arguments[0], scope)
}

// nestDecorators lists those of a class or method. The grammars put them inside it, before
// it, or on its export.
func nestDecorators(n syntax.Node) []nestDecorator {
	var nodes []syntax.Node
	for before := n.Previous(); before.Is("decorator", "comment", "export", "default"); before = before.Previous() {
		nodes = append(nodes, before)
	}
	slices.Reverse(nodes)
	var decorators []nestDecorator
	for _, node := range append(nodes, n.NamedChildren()...) {
		if !node.Is("decorator") {
			continue
		}
		call := node.FirstNamedChild()
		callee := call.Field("function").Or(call)
		decorators = append(decorators, nestDecorator{
			name:      callee.Field("property").Or(callee).Text(),
			node:      call,
			arguments: call.Field("arguments").NamedChildren(),
		})
	}
	return decorators
}

func nestGuards(decorators []nestDecorator) []string {
	var guards []string
	for _, d := range decorators {
		isDocumentation := nestDocumentation().MatchString(d.name) && !nestGuardLike().MatchString(d.name)
		switch {
		case d.name == "UseGuards":
			for _, guard := range d.arguments {
				guards = append(guards, jsGuardName(guard))
			}
		case nestMethods[d.name] == "" && !isDocumentation && !slices.Contains(nestNotGuards, d.name):
			guards = append(guards, jsGuardName(d.node))
		}
	}
	return guards
}
