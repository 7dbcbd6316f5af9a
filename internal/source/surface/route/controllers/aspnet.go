package controllers

import (
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/text"
)

var (
	aspnetSources         = []string{"**/*.cs"}
	aspnetControllerWords = []string{"Controller", "[Http", "[Route", "Mvc.Routing", "RouteAttribute", "PageModel"}
	aspnetVerbAttributes  = []string{
		"HttpGet", "HttpPost", "HttpPut", "HttpPatch", "HttpDelete", "HttpHead", "HttpOptions",
	}
)

func init() {
	route.Register(&route.Framework{
		Name:      "aspnet",
		Globs:     []string{aspnetSources[0], razorPages},
		Words:     slices.Concat(aspnetControllerWords, aspnetStartupWords, minimalWords, constantWords, []string{"@page"}),
		BodyWords: append([]string{".Map", "RequireAuthorization", allowAnonymous}, aspnetStartupWords...),
		List:      readAspnet,
	})
}

type aspnetProject struct {
	controllerProject
	startupFiles func() []string
	// startups are by the files that they were read from.
	startups map[string]*aspnetStartup
}

func readAspnet(revision *surface.Revision, changed []string) []route.Route {
	words := slices.Concat(aspnetControllerWords, minimalWords)
	p := aspnetProject{
		controllerProject: newControllerProject(revision, words, aspnetSources),
		startups:          map[string]*aspnetStartup{},
	}
	p.startupFiles = sync.OnceValue(func() []string {
		return route.SearchSource(revision, append([]string{"WebApplication."}, aspnetStartupWords...), aspnetSources...)
	})
	paths := p.affectedFiles(changed)
	pages := slices.Clone(changed)
	if anyVersionsDiffer(revision, changed, aspnetConventions) {
		paths = append(paths, route.SearchSource(revision, words, aspnetSources...)...)
		pages = append(pages, route.SearchSource(revision, []string{"@page"}, razorPages)...)
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	routes := slices.Concat(p.minimalRoutes(slices.Concat(changed, paths)), p.pageRoutes(append(pages, paths...)))
	for _, path := range paths {
		if file := revision.File(path); file == nil || !file.Contains(aspnetControllerWords...) {
			continue
		}
		for _, class := range p.File(path).Classes {
			routes = append(routes, p.controllerRoutes(class)...)
		}
	}
	return routes
}

// aspnetController is what a controller's actions share.
type aspnetController struct {
	class      *classes.Class
	name, area string
	templates  []string
	// attributes are those of the class and its ancestors.
	attributes []classes.Call
}

func (p aspnetProject) controllerRoutes(class *classes.Class) []route.Route {
	named := func(name string) bool { return strings.Contains(name, "Controller") }
	looksLikeOne := named(class.Name) || slices.ContainsFunc(class.BaseNames, named) || class.Has("ApiController")
	if !looksLikeOne || class.Is("abstract", "static", "interface") || class.Has("NonController") {
		return nil
	}
	lineage, missing := p.Lineage(class)
	lineage = slices.DeleteFunc(lineage, func(c *classes.Class) bool { return c.Is("interface") })
	c := aspnetController{class: class, name: strings.TrimSuffix(class.Name, "Controller")}
	for _, ancestor := range slices.Backward(lineage) {
		if templates := p.classTemplates(ancestor); len(templates) > 0 {
			c.templates = templates
		}
		if area, found := ancestor.Annotation("Area"); found {
			c.area = p.String(ancestor, area.Argument(0), nil)
		}
		c.attributes = append(c.attributes, ancestor.Annotations...)
	}
	// Games and desktop programs have controllers too.
	isForWeb := len(c.templates) > 0 || slices.ContainsFunc(missing, func(name string) bool {
		return name == "Controller" || name == "ControllerBase" || strings.HasSuffix(name, "ApiController")
	})
	var routes []route.Route
	for _, method := range inheritedMethods(lineage) {
		// Each part of a partial class lists its own actions.
		inOtherPart := method[0].class != class && method[0].class.Name == class.Name && class.Is("partial")
		selectors := p.selectors(method)
		if !inOtherPart && isAspnetAction(method) && (isForWeb || len(selectors) > 0) {
			routes = append(routes, p.actionRoutes(c, method, selectors)...)
		}
	}
	return routes
}

func isAspnetAction(method inheritedMethod) bool {
	first, last := method[0], method[len(method)-1]
	isHook := strings.HasPrefix(first.Name, "OnActionExecut") || first.Name == "Dispose"
	// What overrides a library's method, and has no attributes, is not meant as an action.
	overridesLibrary := last.Is("override") && len(last.Annotations) == 0
	excluded := slices.ContainsFunc(method, func(m declaredMethod) bool { return m.Has("NonAction") })
	return first.Is("public") && !first.Is("static") && !isHook && !overridesLibrary && !excluded
}

func (p aspnetProject) actionRoutes(
	c aspnetController, method inheritedMethod, selectors []aspnetSelector,
) []route.Route {
	action := strings.TrimSuffix(method[0].Name, "Async")
	attributes := slices.Clone(c.attributes)
	for _, declared := range slices.Backward(method) {
		attributes = append(attributes, declared.Annotations...)
		if name, found := declared.Annotation("ActionName"); found {
			action = p.String(declared.class, name.Argument(0), nil)
		}
	}
	if len(selectors) == 0 {
		selectors = []aspnetSelector{{method: route.AnyMethod}}
	}
	startup := p.startup(path.Dir(c.class.File.Path))
	tokens := strings.NewReplacer(
		"[controller]", c.name, "[Controller]", c.name, "[action]", action, "[Action]", action, "[area]", c.area)
	var routes []route.Route
	for _, selector := range selectors {
		var paths []string
		switch {
		case strings.HasPrefix(selector.template, "/") || strings.HasPrefix(selector.template, "~/"):
			paths = []string{selector.template}
		case selector.hasTemplate || len(c.templates) > 0:
			for _, prefix := range route.OrOne(c.templates, "") {
				paths = append(paths, prefix+"/"+selector.template)
			}
		default:
			paths = startup.conventionalPaths(c.area, c.name, action)
		}
		for _, template := range paths {
			template = tokens.Replace(template)
			if startup.lowercase {
				template = lowercaseOutsideBraces(template)
			}
			routes = append(routes, route.Route{
				Place:   method.placeIn(c.class),
				Method:  selector.method,
				Path:    aspnetPath(template),
				Handler: c.class.Name + "." + method[0].Name,
				Guards:  aspnetGuards(slices.Concat(startup.controllerGuards, aspnetGuardsOf(attributes)), startup),
			})
		}
	}
	return routes
}

var textBeforeBrace = text.LazyRegexp(`(^|\})[^{]*`)

func lowercaseOutsideBraces(template string) string {
	return textBeforeBrace().ReplaceAllStringFunc(template, strings.ToLower)
}

// aspnetPath drops what ASP.NET ignores: a tilde, and slashes that are doubled or at the end.
func aspnetPath(template string) string {
	template = plainTemplate(strings.TrimPrefix(template, "~"))
	return route.JoinPath(strings.Split(template, "/")...)
}
