package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

var nestSetupWords = []string{
	"NestFactory.create", "setGlobalPrefix", "enableVersioning", "useGlobalGuards", "APP_GUARD",
	"RouterModule.register", "RouterModule.forRoutes", ".forRoutes(",
}

// nestApplication holds what an application's setup gives to all of its controllers.
type nestApplication struct {
	prefix string
	// unprefixed are the routes that the prefix leaves out.
	unprefixed      []nestSelector
	versionInPath   bool
	versionPrefix   string
	defaultVersions []jsValue
	guards          []string
	middleware      []nestMiddleware
	// modulePaths holds the prefix that RouterModule gives to a controller's class.
	modulePaths map[syntax.Node]string
}

type nestMiddleware struct {
	names              []string
	included, excluded []nestSelector
}

// nestSelector picks routes by their controller, or by their path and perhaps their method.
type nestSelector struct {
	controller   syntax.Node
	path, method string
}

// nestApplications holds a repository's applications by the folder of their source.
type nestApplications map[string]*nestApplication

// of returns the application that a file belongs to. Shared code belongs to the only
// application, or else to none.
func (all nestApplications) of(file string) *nestApplication {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if all[dir] != nil {
			return all[dir]
		}
		if dir == path.Dir(dir) {
			break
		}
	}
	for _, app := range all {
		if len(all) == 1 {
			return app
		}
	}
	all["."] = &nestApplication{modulePaths: map[syntax.Node]string{}}
	return all["."]
}

func readNestApplications(p *jsProject) nestApplications {
	files := route.SearchSource(p.revision, nestSetupWords, jsSources...)
	all := nestApplications{}
	for _, file := range files {
		source := p.revision.File(file)
		if source == nil || !source.Contains("NestFactory.create(", "NestFactory.create<") {
			continue
		}
		dir := path.Dir(file)
		if i := strings.LastIndex("/"+file, "/src/"); i >= 0 {
			dir = file[:i] + "src"
		}
		all[dir] = &nestApplication{modulePaths: map[syntax.Node]string{}}
	}
	for _, file := range files {
		app := all.of(file)
		route.Parse(p.revision, file).Walk(func(n syntax.Node) bool {
			if n.Is("call_expression") {
				app.readCall(p, file, n)
			} else if n.Is("pair") && n.Field("value").TextIs("APP_GUARD") {
				provider := p.valueAt(file, n.Parent())
				for _, key := range []string{"useClass", "useExisting", "useValue", "useFactory"} {
					app.guards = append(app.guards, nestNames(provider.field(key).list())...)
				}
			}
			return true
		})
	}
	return all
}

func nestArguments(p *jsProject, file string, call syntax.Node) []jsValue {
	var values []jsValue
	for _, argument := range call.Field("arguments").NamedChildren() {
		if argument.Is("spread_element") {
			values = append(values, p.valueAt(file, argument.FirstNamedChild()).list()...)
		} else {
			values = append(values, p.valueAt(file, argument))
		}
	}
	return values
}

func nestNames(values []jsValue) []string {
	var names []string
	for _, v := range values {
		names = append(names, jsGuardName(v.source.Field("constructor").Or(v.source)))
	}
	return names
}

func (app *nestApplication) readCall(p *jsProject, file string, call syntax.Node) {
	callee := call.Field("function")
	if callee.TextIs("RouterModule.register", "RouterModule.forRoutes") {
		app.readModulePaths(p, file, jsArgument(nestArguments(p, file, call), 0), "")
		return
	}
	switch callee.Field("property").Text() {
	case "setGlobalPrefix":
		arguments := nestArguments(p, file, call)
		app.prefix = jsPath(nestSetting(p, jsArgument(arguments, 0)))
		app.unprefixed = nestSelectors(jsArgument(arguments, 1).field("exclude").list())
	case "enableVersioning":
		options := jsArgument(nestArguments(p, file, call), 0)
		kind := options.field("type").source
		app.versionInPath = !kind.Exists() || strings.HasSuffix(kind.Text(), "URI")
		app.defaultVersions = options.field("defaultVersion").list()
		switch prefix := options.field("prefix"); {
		case !prefix.source.Exists():
			app.versionPrefix = "v"
		case !prefix.source.Is("false"):
			app.versionPrefix = prefix.textOrUnknown()
		}
	case "useGlobalGuards":
		app.guards = append(app.guards, nestNames(nestArguments(p, file, call))...)
	case "forRoutes":
		middleware := nestMiddleware{included: nestSelectors(nestArguments(p, file, call))}
		for link := callee.Field("object"); link.Is("call_expression"); link = link.Field("function").Field("object") {
			switch link.Field("function").Field("property").Text() {
			case "apply":
				middleware.names = nestNames(nestArguments(p, file, link))
			case "exclude":
				middleware.excluded = append(middleware.excluded, nestSelectors(nestArguments(p, file, link))...)
			}
		}
		app.middleware = append(app.middleware, middleware)
	}
}

// nestSetting returns a string. For config.get("app.prefix"), that is its default: the second
// argument, or the value in registerAs("app", ...).
func nestSetting(p *jsProject, v jsValue) string {
	if v.resolved().isText || v.lazy == nil || len(v.lazy.arguments) == 0 {
		return v.textOrUnknown()
	}
	if fallback := jsArgument(v.lazy.arguments, 1).resolved(); fallback.isText {
		return fallback.text
	}
	keys := strings.Split(v.lazy.arguments[0].textOrUnknown(), ".")
	var setting jsValue
	for _, file := range route.SearchSource(p.revision, []string{"registerAs"}, jsSources...) {
		route.Parse(p.revision, file).Walk(func(n syntax.Node) bool {
			if !n.Field("function").TextIs("registerAs") {
				return true
			}
			if arguments := nestArguments(p, file, n); jsArgument(arguments, 0).textOrUnknown() == keys[0] {
				setting = p.invoke(jsArgument(arguments, 1).resolved().function, nil)
			}
			return false
		})
	}
	for _, key := range keys[1:] {
		setting = setting.field(key)
	}
	return setting.textOrUnknown()
}

// readModulePaths reads a tree of {path, module, children}, in which a child may be a bare module.
func (app *nestApplication) readModulePaths(p *jsProject, file string, tree jsValue, prefix string) {
	for _, entry := range tree.list() {
		if !p.enter(file) {
			return
		}
		module, own := entry.resolved().function, prefix
		if module == nil {
			module = entry.field("module").resolved().function
			own = route.JoinPath(prefix, nestPaths(entry.field("path"))[0])
		}
		if entry.resolved().object != nil {
			app.readModulePaths(p, file, entry.field("children"), own)
		}
		for _, controller := range nestControllersOf(p, module) {
			if class := controller.resolved().function; class != nil {
				app.modulePaths[class.node] = own
			}
		}
		p.leave()
	}
}

func nestControllersOf(p *jsProject, module *jsFunction) []jsValue {
	if module == nil {
		return nil
	}
	for _, d := range nestDecorators(module.node) {
		if d.name == "Module" {
			return d.first(p, module.scope).field("controllers").list()
		}
	}
	return nil
}

func nestSelectors(values []jsValue) []nestSelector {
	var selectors []nestSelector
	for _, v := range values {
		switch v = v.resolved(); {
		case v.function != nil:
			selectors = append(selectors, nestSelector{controller: v.function.node})
		case v.object != nil:
			method := v.field("method").source.Field("property").Text()
			selectors = append(selectors, nestSelector{path: jsPath(v.field("path").textOrUnknown()), method: method})
		default:
			selectors = append(selectors, nestSelector{path: jsPath(v.textOrUnknown())})
		}
	}
	return selectors
}

// nestSelects reports whether a selector picks the route. With orBelow, a path without a
// method picks the paths below it too.
func nestSelects(selectors []nestSelector, endpoint route.Route, controller syntax.Node, orBelow bool) bool {
	return slices.ContainsFunc(selectors, func(s nestSelector) bool {
		if s.controller.Exists() {
			return s.controller == controller
		}
		anyMethod := s.method == "" || s.method == "ALL"
		return (anyMethod || s.method == endpoint.Method) && jsPathMatches(s.path, endpoint.Path, orBelow && s.method == "")
	})
}

// serve returns a controller's route as the application serves it, once for each version.
func (app *nestApplication) serve(endpoint route.Route, controller syntax.Node, versions []jsValue) []route.Route {
	var guards []string
	for _, m := range app.middleware {
		if nestSelects(m.included, endpoint, controller, true) && !nestSelects(m.excluded, endpoint, controller, false) {
			guards = append(guards, m.names...)
		}
	}
	endpoint.Guards = route.Distinct(slices.Concat(guards, app.guards, endpoint.Guards))
	prefix := app.prefix
	if nestSelects(app.unprefixed, endpoint, controller, false) {
		prefix = ""
	}
	var routes []route.Route
	for _, version := range app.versionSegments(versions) {
		served := endpoint
		served.Path = jsWithoutLastSlash(route.JoinPath(prefix, version, endpoint.Path))
		routes = append(routes, served)
	}
	return routes
}

func (app *nestApplication) versionSegments(versions []jsValue) []string {
	if len(versions) == 0 {
		versions = app.defaultVersions
	}
	if !app.versionInPath || len(versions) == 0 {
		return []string{""}
	}
	var segments []string
	for _, version := range versions {
		if strings.HasSuffix(version.resolved().external, "VERSION_NEUTRAL") {
			segments = append(segments, "")
		} else {
			segments = append(segments, app.versionPrefix+version.textOrUnknown())
		}
	}
	return segments
}
