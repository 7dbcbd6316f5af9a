package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

func init() {
	route.Register(&route.Framework{Name: "express", Globs: jsSources, Words: expressWords, List: readExpress})
}

var (
	expressMethods = []string{"get", "post", "put", "patch", "delete", "head", "options", "all"}
	expressImports = []string{`'express'`, `"express"`}
	expressWords   = listExpressWords()
	// expressRivals declare routes in the same way, but by other rules.
	expressRivals = text.LazyRegexp(`['"](fastify|hono|koa|koa-router|@koa/router|restify|elysia)['"/]`)
	// expressPrefixName tells use(prefix, router) from use(middleware, router) where the value is unknown.
	expressPrefixName = text.LazyRegexp(`(?i)(path|prefix|url|uri|base|root|endpoint)[\]'"]*$|^process\.env\.`)
)

func listExpressWords() []string {
	words := slices.Concat(expressImports, []string{"express()", " Router(", ".Router(", ".use(", ".route("})
	words = append(words, "outer[", "app[") // as in router[method](path, handler)
	for _, method := range expressMethods {
		for _, start := range []string{`'/`, `"/`, "`/", "`$", `'*`, `"*`, "\n", "\r"} {
			words = append(words, "."+method+"("+start)
		}
		for _, receiver := range []string{"app", "outer", "outes"} {
			words = append(words, receiver+"."+method+"(")
		}
	}
	return words
}

// expressReader finds routers by following values, so that an HTTP client's get is no route.
type expressReader struct {
	*jsProject
	routers []*expressRouter
	// assumed is the function being followed although no call of it was seen.
	assumed syntax.Node
}

func readExpress(revision *surface.Revision, _ []string) []route.Route {
	// git searches line by line.
	spansLines := func(word string) bool { return strings.ContainsAny(word, "\r\n") }
	files := route.SearchSource(revision, slices.DeleteFunc(slices.Clone(expressWords), spansLines), jsSources...)
	files = slices.DeleteFunc(files, func(file string) bool { return revision.File(file) == nil })
	importsExpress := func(file string) bool { return revision.File(file).Contains(expressImports...) }
	if !slices.ContainsFunc(files, importsExpress) {
		return nil
	}
	r := &expressReader{jsProject: newJSProject(revision)}
	r.intercept, r.words, r.routeFiles = r.interceptCall, expressWords, map[string]bool{}
	var entries, others []string
	for _, file := range files {
		source := revision.File(file)
		r.routeFiles[file] = true
		switch {
		case source.Contains("express()", "express')()", `express")()`):
			entries = append(append(entries, r.startersOf(file)...), file)
		case importsExpress(file) || expressTakesRouter().Match(source.Content) && !expressRivals().Match(source.Content):
			others = append(others, file)
		}
	}
	for _, file := range slices.Concat(entries, others) {
		r.load(file)
	}
	r.followUncalled()
	return r.routes()
}

var expressTakesRouter = text.LazyRegexp(
	`(?i)(app|server|router|routes?)\s*\.(get|post|put|patch|delete|all|use|route)\(`)

// startersOf lists the files that may start an application, and hand it its routers.
func (r *expressReader) startersOf(application string) []string {
	var starters []string
	for _, name := range []string{"index", "main", "server"} {
		if file := r.withExtension(path.Join(path.Dir(application), name)); file != "" {
			starters = append(starters, file)
		}
	}
	return starters
}

// followUncalled follows the functions that declare routes but whose callers were not seen,
// as happens where a folder of them is loaded by listing it.
func (r *expressReader) followUncalled() {
	tried := map[syntax.Node]bool{}
	// Following one function can add more.
	for i := 0; i < len(r.functions); i++ {
		f := r.functions[i]
		if r.called[f.node] || tried[f.node] {
			continue
		}
		tried[f.node] = true
		r.assumed = f.node
		var arguments []jsValue
		for _, parameter := range jsParameters(f.node) {
			arguments = append(arguments, r.assumeParameter(parameter, f.scope.file))
		}
		r.invoke(f, arguments)
		delete(r.called, f.node)
	}
}

// assumeParameter tells an application or a router by a parameter's name or type.
func (r *expressReader) assumeParameter(parameter syntax.Node, file string) jsValue {
	source := r.revision.File(file)
	if expressRivals().Match(source.Content) && !source.Contains(expressImports...) {
		return jsValue{}
	}
	if parameter.Field("pattern").Or(parameter).Is("object_pattern") {
		options := &jsObject{}
		options.set("app", r.newRouter(true))
		options.set("router", r.newRouter(false))
		return jsValue{object: options}
	}
	name := parameter.Field("pattern").Or(parameter).Text()
	kind := strings.TrimPrefix(parameter.Field("type").FirstNamedChild().Text(), "express.")
	switch {
	case kind == "Router" || kind == "IRouter" || name == "router":
		return r.newRouter(false)
	case kind == "Express" || kind == "Application" || kind == "" && (name == "app" || name == "server"):
		return r.newRouter(true)
	}
	return jsValue{}
}

func (r *expressReader) newRouter(isApplication bool) jsValue {
	router := &expressRouter{isApplication: isApplication, assumed: r.assumed}
	r.routers = append(r.routers, router)
	return jsValue{router: router}
}

func (r *expressReader) interceptCall(c jsCall) (result jsValue, handled bool) {
	switch c.callee.external {
	case "express":
		return r.newRouter(true), true
	case "express.Router", "express-promise-router":
		return r.newRouter(false), true
	}
	method := strings.ToLower(c.method)
	isRoute := slices.Contains(expressMethods, method)
	if !isRoute && method != "use" && method != "route" {
		// Settings such as app.set() return the application.
		return c.receiver, c.receiver.router != nil && slices.Contains(expressSettings, method)
	}
	router := c.receiver.resolved().router
	if router == nil {
		return jsValue{}, false
	}
	switch {
	case method == "use":
		r.use(router, c.arguments)
	case method == "route":
		chain := &expressRouter{parent: router, paths: jsPaths(jsArgument(c.arguments, 0))}
		return jsValue{router: chain}, true
	case router.parent != nil:
		r.addToChain(router, c, method)
	case len(c.arguments) < 2:
		return jsValue{}, true // app.get("port") reads a setting
	default:
		router.addRoutes(c, method, jsPaths(c.arguments[0]), expressHandlers(c.arguments[1:], 0))
	}
	return jsValue{router: router}, true
}

var expressSettings = []string{"set", "enable", "disable", "engine", "param"}

// addToChain adds a method to route("/x"). There, all() is middleware for what follows it.
func (r *expressReader) addToChain(chain *expressRouter, c jsCall, method string) {
	handlers := slices.Concat(chain.shared, expressHandlers(c.arguments, 0))
	isContinued := c.node.Parent().Is("member_expression")
	if method == "all" && isContinued {
		chain.shared = handlers
		return
	}
	chain.parent.addRoutes(c, method, chain.paths, handlers)
}

func (r *expressReader) use(router *expressRouter, arguments []jsValue) {
	prefixes := []string{""}
	if len(arguments) > 1 && expressIsPath(arguments[0]) {
		prefixes, arguments = jsPaths(arguments[0]), arguments[1:]
	}
	for _, handler := range expressHandlers(arguments, 0) {
		for _, item := range handler.list() {
			layer := expressLayer{prefixes: prefixes, child: item.resolved().router}
			if layer.child != nil {
				layer.child.mounted = true
			} else if expressIsMiddleware(item) {
				layer.guard = jsGuardName(item.source)
			}
			router.layers = append(router.layers, layer)
		}
	}
}

func expressIsPath(v jsValue) bool {
	first := jsArgument(v.list(), 0).resolved()
	if first.known() {
		return first.isText
	}
	return first.source.Is("regex") || expressPrefixName().MatchString(v.source.Text())
}

// expressIsMiddleware is false for static files, and for error handlers, which take four parameters.
func expressIsMiddleware(v jsValue) bool {
	if f := v.resolved().function; f != nil && len(jsParameters(f.node)) == 4 {
		return false
	}
	return v.source.Exists() && !v.source.Field("function").TextIs("express.static")
}

// expressHandlers flattens arrays of handlers.
func expressHandlers(arguments []jsValue, depth int) []jsValue {
	const deepestArray = 4
	var handlers []jsValue
	for _, argument := range arguments {
		if argument.isArray() && depth < deepestArray && len(handlers) < jsMaxItems {
			handlers = append(handlers, expressHandlers(argument.object.items, depth+1)...)
		} else {
			handlers = append(handlers, argument)
		}
	}
	return handlers
}
