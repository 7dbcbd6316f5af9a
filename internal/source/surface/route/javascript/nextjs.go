package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	nextExtensions = []string{"js", "jsx", "ts", "tsx", "md", "mdx"}
	nextRouteGlobs = slices.Concat(
		jsGlobs("**/app/**/route", nextExtensions...),
		jsGlobs("**/app/**/page", nextExtensions...),
		jsGlobs("**/pages/**/*", nextExtensions...),
	)
	nextSetupGlobs = []string{"**/{middleware,proxy}.{js,ts}", "**/next.config.{js,mjs,ts,mts}"}
	nextMethods    = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}
	nextNotPage    = text.LazyRegexp(`^_(app|document|error|middleware|meta)$|\.(d|test|spec|stories)$`)
)

func init() {
	route.Register(&route.Framework{Name: "nextjs", Globs: slices.Concat(nextRouteGlobs, nextSetupGlobs), List: readNext})
}

// nextApplication is a folder that holds app or pages, directly or in src.
type nextApplication struct {
	basePath   string
	middleware nextMiddleware
}

type nextReader struct {
	*jsProject
	applications map[string]*nextApplication
}

func readNext(revision *surface.Revision, changed []string) []route.Route {
	r := nextReader{jsProject: newJSProject(revision), applications: map[string]*nextApplication{}}
	files := slices.Clone(changed)
	for _, file := range changed {
		root := nextRootAbove(path.Dir(file))
		if !surface.MatchesAny(nextSetupGlobs, file) || !r.isApplication(root) && !strings.Contains(file, "next.") {
			continue
		}
		for _, other := range revision.Search(nil, nextRouteGlobs...) {
			if root == "." || strings.HasPrefix(other, root+"/") {
				files = append(files, other)
			}
		}
	}
	slices.Sort(files)
	var routes []route.Route
	for _, file := range slices.Compact(files) {
		if surface.MatchesAny(nextRouteGlobs, file) && !strings.Contains(file, "node_modules/") {
			routes = append(routes, r.fileRoutes(file)...)
		}
	}
	return routes
}

func nextRootAbove(dir string) string {
	if path.Base(dir) == "src" {
		return path.Dir(dir)
	}
	return dir
}

func (r nextReader) configOf(root string) string {
	for _, extension := range []string{"js", "mjs", "ts", "mts"} {
		if file := path.Join(root, "next.config."+extension); r.revision.File(file) != nil {
			return file
		}
	}
	return ""
}

var nextDependency = text.LazyRegexp(`"next"\s*:`)

func (r nextReader) isApplication(root string) bool {
	manifest := r.revision.File(path.Join(root, "package.json"))
	return manifest != nil && nextDependency().Match(manifest.Content) || r.configOf(root) != ""
}

// split finds a file's application, and returns the folders from its app or pages down.
func (r nextReader) split(file string) (root string, folders []string) {
	all := strings.Split(path.Dir(file), "/")
	rootAt := func(i int) string { return nextRootAbove(path.Join(".", path.Join(all[:i]...))) }
	for i := len(all) - 1; i >= 0; i-- {
		if (all[i] == "app" || all[i] == "pages") && r.isApplication(rootAt(i)) {
			return rootAt(i), all[i:]
		}
	}
	// With no manifest to say otherwise, these names belong to no other framework.
	i := slices.Index(all, "app")
	hasManifest := func(dir string) bool { return r.revision.File(path.Join(dir, "package.json")) != nil }
	if i >= 0 && !hasManifest(rootAt(i)) && !hasManifest(".") {
		return rootAt(i), all[i:]
	}
	return "", nil
}

func (r nextReader) application(root string) *nextApplication {
	if app := r.applications[root]; app != nil {
		return app
	}
	app := &nextApplication{middleware: readNextMiddleware(r.jsProject, root)}
	r.applications[root] = app
	config := r.configOf(root)
	if config == "" || !r.revision.File(config).Contains("basePath") {
		return app
	}
	route.Parse(r.revision, config).Walk(func(n syntax.Node) bool {
		// Redirects and rewrites have a `basePath: false` of their own.
		if n.Is("pair") && n.Field("key").Unquoted() == "basePath" && !n.Field("value").Is("false") {
			app.basePath = nextBasePath(r.valueAt(config, n.Field("value")))
		} else if n.Is("shorthand_property_identifier") && n.TextIs("basePath") {
			app.basePath = nextBasePath(r.valueAt(config, n))
		}
		return true
	})
	return app
}

// nextBasePath takes a bare environment variable to be unset, which means no base path.
func nextBasePath(v jsValue) string {
	if v.lazy == nil && !v.known() && strings.HasPrefix(v.source.Text(), "process.env.") {
		return ""
	}
	return v.textOrUnknown()
}

func (r nextReader) fileRoutes(file string) []route.Route {
	if r.revision.File(file) == nil {
		return nil
	}
	root, folders := r.split(file)
	if folders == nil {
		return nil
	}
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	var routes []route.Route
	var url string
	if folders[0] == "app" {
		var isRouted bool
		if url, isRouted = nextAppPath(folders[1:]); !isRouted || name != "route" && name != "page" {
			return nil
		}
		if name == "route" {
			routes = r.handlers(file)
		} else {
			routes = r.page(file, "GET")
		}
	} else {
		if nextNotPage().MatchString(name) {
			return nil
		}
		url = route.JoinPath(folders[1:]...)
		if name != "index" {
			url = route.JoinPath(url, name)
		}
		if jsPathMatches("/api", url, true) {
			routes = r.page(file, route.AnyMethod)
		} else {
			routes = r.page(file, "GET")
		}
	}
	url = nextSegments.Replace(url)
	app := r.application(root)
	for i := range routes {
		routes[i].Path = jsWithoutLastSlash(route.JoinPath(app.basePath, url))
		routes[i].Guards = route.Distinct(slices.Concat(app.middleware.guardsOn(url), routes[i].Guards))
	}
	return routes
}

var nextSegments = strings.NewReplacer("[[...", "{*", "]]", "?}", "[...", "{*", "[", "{", "]", "}", "%5F", "_")

// nextAppPath leaves out groups and slots. A private folder is not routed, and one that
// intercepts a route adds no path.
func nextAppPath(folders []string) (url string, isRouted bool) {
	var kept []string
	for _, folder := range folders {
		isGroup := strings.HasPrefix(folder, "(") && strings.HasSuffix(folder, ")")
		if strings.HasPrefix(folder, "_") || strings.HasPrefix(folder, "(.") {
			return "", false
		}
		if !isGroup && !strings.HasPrefix(folder, "@") {
			kept = append(kept, folder)
		}
	}
	return route.JoinPath(kept...), true
}

func (r nextReader) handlers(file string) []route.Route {
	var routes []route.Route
	for _, method := range nextMethods {
		if handler := r.exportsOf(file).field(method); handler.source.Exists() {
			place := surface.Place{File: file, Line: 1}
			if _, isOwn := r.load(file).exports.fields[method]; isOwn {
				place.Line = handler.source.Line()
			}
			routes = append(routes, route.Route{Place: place, Method: method, Handler: method, Guards: nextWrappers(handler)})
		}
	}
	return routes
}

// page returns the route of a file's default export, if it has one.
func (r nextReader) page(file, method string) []route.Route {
	endpoint := route.Route{Place: surface.Place{File: file, Line: 1}, Method: method}
	if strings.HasPrefix(path.Ext(file), ".md") {
		return []route.Route{endpoint}
	}
	if !r.revision.File(file).Contains("default", "module.exports") {
		return nil
	}
	exports := r.exportsOf(file)
	handler := exports.field("default")
	endpoint.Guards = slices.Concat(nextWrappers(handler), nextWrappers(exports.field("getServerSideProps")))
	if name := handler.source.Field("name").Or(handler.source); name.Is("identifier") {
		endpoint.Handler = name.Text()
	}
	return []route.Route{endpoint}
}

// nextWrappers names the calls around a handler, as in withLogin(withRole("admin", handler)).
func nextWrappers(handler jsValue) []string {
	const mostWrappers = 16
	var calls []string
	wrappers := 0
	for handler.lazy != nil && handler.lazy.call.Exists() && len(calls) < mostWrappers {
		call, arguments := handler.lazy.call, handler.lazy.arguments
		i := slices.IndexFunc(arguments, func(v jsValue) bool { return v.resolved().function != nil })
		isWrapper := i >= 0
		if !isWrapper {
			i = slices.IndexFunc(arguments, func(v jsValue) bool { return v.lazy != nil && v.lazy.call.Exists() })
		}
		if i < 0 {
			break
		}
		var options []string
		for _, option := range slices.Delete(slices.Clone(arguments), i, i+1) {
			options = append(options, cmp.Or(jsGuardName(option.source), "..."))
		}
		name := jsGuardName(call.Field("function", "constructor"))
		if len(options) > 0 {
			name += "(" + strings.Join(options, ", ") + ")"
		}
		calls = append(calls, name)
		if isWrapper {
			wrappers = len(calls)
		}
		handler = arguments[i]
	}
	return calls[:wrappers]
}
