package controllers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	minimalWords = []string{
		"MapGet(", "MapPost(", "MapPut(", "MapPatch(", "MapDelete(", "MapMethods(", "MapGroup(",
		"IEndpointRouteBuilder", "RouteGroupBuilder", "WebApplication", "UseEndpoints(",
	}
	builderTypes = []string{"IEndpointRouteBuilder", "RouteGroupBuilder", "WebApplication"}
	// builderMethod matches the declaration of a method that adds routes to its first parameter.
	builderMethod = text.LazyRegexp(`(\w+)\s*\(\s*(?:this\s+)?(?:` + strings.Join(builderTypes, "|") + `)\s`)
)

// maxCallChain bounds the calls that are followed in one expression.
const maxCallChain = 200

// minimalAPI reads routes that are added by calls such as MapGet. Each endpoint is a router
// of its own, since the calls that guard a group guard an endpoint in the same way.
type minimalAPI struct {
	aspnetProject
	graph route.Graph
	// methods holds, by name, those that add routes to their first parameter.
	methods map[string][]declaredMethod
	// results holds the router that each call has returned.
	results map[syntax.Node]*route.Router
}

func (p aspnetProject) minimalRoutes(changed []string) []route.Route {
	m := minimalAPI{aspnetProject: p, methods: map[string][]declaredMethod{}, results: map[syntax.Node]*route.Router{}}
	var files []*classes.File
	for _, path := range p.minimalFiles(changed) {
		file := p.File(path)
		files = append(files, file)
		for _, class := range file.Classes {
			for _, method := range class.Methods {
				if len(method.Parameters) > 0 && method.Parameters[0].Field("type").TextIs(builderTypes...) {
					m.methods[method.Name] = append(m.methods[method.Name], declaredMethod{method, class})
				}
			}
		}
	}
	for _, file := range files {
		for _, call := range classes.Calls(file.Root) {
			if strings.HasPrefix(call.Name, "Map") || isMinimalGuard(call) || len(m.methods[call.Name]) > 0 {
				m.routerOf(call.Node, file, 0)
			}
		}
	}
	routes := m.graph.Routes(p.revision)
	for i, endpoint := range routes {
		routes[i].Path = aspnetPath(endpoint.Path)
		routes[i].Guards = aspnetGuards(endpoint.Guards, p.startup(path.Dir(endpoint.File)))
	}
	return routes
}

// minimalFiles adds to the changed files those whose methods they call, and then those that
// call any of these. It looks at both sides of the change, so as to give both the same files.
func (p aspnetProject) minimalFiles(changed []string) []string {
	contents := map[string]*surface.File{}
	declared := map[string][]string{}
	load := func(path string) bool {
		both := &surface.File{}
		own, other := p.revision.Versions(path)
		for _, file := range []*surface.File{own, other} {
			if file != nil {
				both.Content = append(both.Content, file.Content...)
			}
		}
		contents[path] = both
		for _, match := range builderMethod().FindAllSubmatch(both.Content, -1) {
			declared[path] = append(declared[path], "."+string(match[1])+"(")
		}
		return both.Contains(minimalWords...)
	}
	files := slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
		return contents[path] != nil || !surface.MatchesAny(aspnetSources, path) || !load(path)
	})
	if len(files) == 0 {
		return nil
	}
	rest := slices.DeleteFunc(route.SearchSource(p.revision, minimalWords, aspnetSources...), func(path string) bool {
		return contents[path] != nil || !load(path)
	})
	calls := func(caller, callee string) bool { return contents[caller].Contains(declared[callee]...) }
	isCalledBy := func(callee, caller string) bool { return calls(caller, callee) }
	for _, linked := range []func(string, string) bool{calls, isCalledBy} {
		for i := 0; i < len(files); i++ {
			rest = slices.DeleteFunc(rest, func(path string) bool {
				isLinked := linked(files[i], path)
				if isLinked {
					files = append(files, path)
				}
				return isLinked
			})
		}
	}
	return files
}

func isMinimalGuard(call classes.Call) bool {
	if call.Name == "AddEndpointFilter" {
		return guardAnnotationName().MatchString(call.Node.Field("function").Field("name").Text())
	}
	return call.Name == "RequireAuthorization" || call.Name == "RequirePermission" || call.Name == allowAnonymous
}

// routerOf returns the router that an expression stands for, and carries out its calls once.
func (m *minimalAPI) routerOf(n syntax.Node, file *classes.File, depth int) *route.Router {
	if known := m.results[n]; known != nil {
		return known
	}
	call := classes.AsCall(n)
	switch {
	case depth > maxCallChain:
		m.results[n] = m.routerAt(n, file)
	case call.Receiver.Exists():
		m.results[n] = m.apply(call, m.routerOf(call.Receiver, file, depth+1), file, depth)
	case call.Name != "":
		m.results[n] = m.apply(call, m.routerAt(n.Field("function"), file), file, depth)
	default:
		m.results[n] = m.variable(n, file, depth)
	}
	return m.results[n]
}

func (m *minimalAPI) routerAt(n syntax.Node, file *classes.File) *route.Router {
	return m.graph.Router(fmt.Sprint(file.Path, n.Start(), n.End()))
}

// variable returns the router of a local variable or a parameter. Anything else, such as
// WebApplication in WebApplication.Create(), is taken to be the application.
func (m *minimalAPI) variable(n syntax.Node, file *classes.File, depth int) *route.Router {
	if value := classes.LocalValue(n, n.Text()); value.Exists() {
		return m.routerOf(value, file, depth+1)
	}
	for scope := n.Parent(); scope.Exists(); scope = scope.Parent() {
		for _, parameter := range classes.Parameters(scope) {
			if parameter.Field("name").TextIs(n.Text()) {
				r := m.routerAt(parameter, file)
				// Such a method is often found by reflection, and given the application.
				r.IsApplication = !parameter.Field("type").TextIs("RouteGroupBuilder")
				return r
			}
		}
	}
	r := m.routerAt(n, file)
	r.IsApplication = true
	return r
}

// apply carries out a call on a router, and returns the router that the call gives back.
func (m *minimalAPI) apply(call classes.Call, on *route.Router, file *classes.File, depth int) *route.Router {
	if callee, found := m.callee(call, file); found {
		if !callee.Parameters[0].Child("modifier").TextIs("this") || call.Receiver.TextIs(callee.class.Name) {
			on = m.routerOf(call.Argument(0), file, depth+1)
		}
		child := m.routerAt(callee.Parameters[0], callee.class.File)
		on.Mount(route.Mount{Child: child})
		if result := returnedValue(callee.Node.Parent()); result.Exists() && depth < maxCallChain {
			if returned := m.routerOf(result, callee.class.File, depth+1); returned != child {
				return returned
			}
		}
		return on
	}
	if isMinimalGuard(call) {
		on.Guards = append(on.Guards, minimalGuardText(call))
		return on
	}
	verbs := aspnetMapVerbs(call)
	if len(verbs) == 0 && !strings.HasPrefix(call.Name, "Map") && call.Name != "NewVersionedApi" {
		return on
	}
	child := m.routerAt(call.Node, file)
	on.Mount(route.Mount{Child: child})
	pattern := call.Argument(0, "pattern", "prefix")
	if call.Name == "MapGroup" {
		child.Prefix = m.String(file.ClassAt(pattern), pattern, nil)
	}
	for _, verb := range verbs {
		child.Routes = append(child.Routes, m.endpoint(call, verb, file))
	}
	return child
}

func minimalGuardText(call classes.Call) string {
	if call.Name == "AddEndpointFilter" {
		return call.Node.Field("function").Field("name").Text()
	}
	return call.Text()
}

func returnedValue(method syntax.Node) syntax.Node {
	body := method.Field("body")
	if body.Is("arrow_expression_clause") {
		return body.FirstNamedChild()
	}
	return body.Child("return_statement").FirstNamedChild()
}

// callee picks, among methods of one name, that of the class which is named or else the nearest.
func (m *minimalAPI) callee(call classes.Call, file *classes.File) (declaredMethod, bool) {
	var best declaredMethod
	nearest := -1
	for _, method := range m.methods[call.Name] {
		isExtension := method.Parameters[0].Child("modifier").TextIs("this")
		if call.Receiver.TextIs(method.class.Name) || !call.Receiver.Exists() && method.class.File == file {
			return method, true
		}
		if shared := classes.SharedFolders(method.class.File.Path, file.Path); isExtension && shared > nearest {
			best, nearest = method, shared
		}
	}
	return best, nearest >= 0
}

func aspnetMapVerbs(call classes.Call) []string {
	switch call.Name {
	case "MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete":
		return []string{strings.ToUpper(strings.TrimPrefix(call.Name, "Map"))}
	case "MapMethods":
		return route.OrOne(aspnetVerbs(call.Argument(1, "httpMethods")), route.AnyMethod)
	case "Map":
		// Libraries that map objects have a method of this name too.
		if strings.HasPrefix(call.Argument(0).Text(), `"/`) {
			return []string{route.AnyMethod}
		}
	}
	return nil
}

func (m *minimalAPI) endpoint(call classes.Call, verb string, file *classes.File) route.Route {
	class := file.ClassAt(call.Node)
	endpoint := route.Route{
		Place:  file.Place(call.Node.Field("arguments")),
		Method: verb,
		Path:   m.String(class, call.Argument(0, "pattern"), nil),
	}
	handler := call.Argument(max(len(call.Arguments)-1, 0), "handler")
	for list := range handler.Children() {
		if list.Is("attribute_list") {
			endpoint.Guards = append(endpoint.Guards, aspnetGuardsOf(classes.Annotations(list))...)
		}
	}
	if handler.Is("identifier", "member_access_expression") {
		endpoint.Handler = handler.Text()
	}
	if handler.Is("member_access_expression") {
		class = m.FindByFileName(handler.Field("expression").Text(), class)
	}
	if class == nil {
		return endpoint
	}
	for _, method := range class.Methods {
		if handler.Field("name").Or(handler).TextIs(method.Name) {
			endpoint.Guards = append(endpoint.Guards, aspnetGuardsOf(method.Annotations)...)
		}
	}
	return endpoint
}
