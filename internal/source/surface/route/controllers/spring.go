package controllers

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/text"
)

var (
	springSources = []string{"**/*.java", "**/*.kt"}
	springWords   = []string{
		"RequestMapping", "@GetMapping", "@PostMapping", "@PutMapping", "@PatchMapping", "@DeleteMapping",
		"@RestController", "@Controller", "@PreAuthorize", "@Secured", "@RolesAllowed", "bind.annotation",
		"RouterFunction", "server.router", "server.coRouter",
	}
	springMappings = []string{
		"RequestMapping", "GetMapping", "PostMapping", "PutMapping", "PatchMapping", "DeleteMapping",
	}
	springOpenToAll = text.LazyRegexp(`^permitAll(\(\))?$`)
)

func init() {
	route.Register(&route.Framework{
		Name:      "spring",
		Globs:     append(slices.Clone(springSources), springPropertyFiles),
		Words:     slices.Concat(springWords, springSecurityWords, springPropertyWords, constantWords),
		BodyWords: append([]string{"Matcher", "RouterFunction"}, springSecurityWords...),
		List:      readSpring,
	})
}

type springProject struct {
	controllerProject
	applications map[string]*springApplication
}

func readSpring(revision *surface.Revision, changed []string) []route.Route {
	words := slices.Concat(springWords, springSecurityWords)
	p := springProject{newControllerProject(revision, words, springSources), map[string]*springApplication{}}
	paths := p.affectedFiles(changed)
	configuresSecurity := func(path string) bool {
		file := revision.File(path)
		return file != nil && file.Contains(springSecurityWords...)
	}
	if anyVersionsDiffer(revision, changed, springConfiguration) || slices.ContainsFunc(paths, configuresSecurity) {
		paths = append(paths, route.SearchSource(revision, springWords, springSources...)...)
	}
	for _, path := range changed {
		if file := revision.File(path); file != nil && file.Contains("RouterFunction<", " router {", " coRouter {") {
			revision.AddGap(surface.Place{File: path}, "routes that are built as a RouterFunction are not read")
		}
	}
	var routes []route.Route
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if file := revision.File(path); file == nil || !file.Contains(springWords...) {
			continue
		}
		for _, class := range p.File(path).Classes {
			routes = append(routes, p.routes(class)...)
		}
	}
	return routes
}

// springMapping is what a mapping annotation says.
type springMapping struct {
	paths, methods []string
}

func (p springProject) routes(class *classes.Class) []route.Route {
	if class.Is("abstract", "interface", "@interface", "annotation") {
		return nil
	}
	lineage, missing := []*classes.Class{class}, []string(nil)
	// Without a stereotype, a class that inherits mappings is a client or its fallback.
	if p.isController(class) {
		lineage, missing = p.Lineage(class)
	}
	var outer springMapping
	var classGuards []string
	for _, ancestor := range slices.Backward(lineage) {
		if mapping, found := p.mapping(ancestor.Declaration, ancestor); found {
			outer = mapping
		}
		classGuards = p.guards(classGuards, ancestor.Declaration, ancestor)
	}
	var routes []route.Route
	for _, method := range inheritedMethods(lineage) {
		routes = append(routes, p.methodRoutes(class, method, outer, classGuards)...)
	}
	if len(routes) == 0 && len(missing) > 0 && slices.ContainsFunc(class.Methods, springOverrides) {
		reason := "its routes may be declared by " + missing[0] + ", which is not in the repository"
		p.revision.AddGap(class.File.Place(class.Node), reason)
	}
	return routes
}

func springOverrides(method classes.Method) bool {
	return method.Has("Override") || method.Is("override")
}

func (p springProject) isController(class *classes.Class) bool {
	return slices.ContainsFunc(class.Annotations, func(annotation classes.Call) bool {
		return strings.HasSuffix(annotation.Name, "Controller") || annotation.Name == "RequestMapping"
	})
}

func (p springProject) methodRoutes(
	class *classes.Class, method inheritedMethod, outer springMapping, guards []string,
) []route.Route {
	var mapping springMapping
	mapped := false
	for _, declared := range slices.Backward(method) {
		if own, found := p.mapping(declared.Declaration, declared.class); found {
			mapping, mapped = own, true
		}
		guards = p.guards(guards, declared.Declaration, declared.class)
	}
	if !mapped {
		return nil
	}
	app := p.application(class.File.Path)
	var routes []route.Route
	for _, prefix := range route.OrOne(outer.paths, "") {
		for _, own := range route.OrOne(mapping.paths, "") {
			path := plainTemplate(route.JoinPath(app.expand(prefix), app.expand(own)))
			for _, verb := range route.OrOne(route.Distinct(slices.Concat(outer.methods, mapping.methods)), route.AnyMethod) {
				routes = append(routes, route.Route{
					Place:   method.placeIn(class),
					Method:  verb,
					Path:    route.JoinPath(app.prefix(), path),
					Handler: class.Name + "." + method[0].Name,
					Guards:  slices.Concat(app.guards(verb, path), guards),
				})
			}
		}
	}
	return routes
}

// mapping reads a declaration's mapping, which may be on an annotation of the project's own.
func (p springProject) mapping(d classes.Declaration, in *classes.Class) (springMapping, bool) {
	if annotation, found := d.Annotation(springMappings...); found {
		return p.readMapping(annotation, in), true
	}
	for _, annotation := range d.Annotations {
		composed := p.FindByFileName(annotation.Name, in)
		if composed == nil {
			continue
		}
		if inner, found := composed.Annotation(springMappings...); found {
			mapping := p.readMapping(inner, composed)
			if len(mapping.paths) == 0 {
				mapping.paths = p.Strings(in, annotation.Named("", "value", "path")...)
			}
			return mapping, true
		}
	}
	return springMapping{}, false
}

func (p springProject) readMapping(annotation classes.Call, in *classes.Class) springMapping {
	mapping := springMapping{paths: p.Strings(in, annotation.Named("", "value", "path")...)}
	if annotation.Name != "RequestMapping" {
		mapping.methods = []string{strings.ToUpper(strings.TrimSuffix(annotation.Name, "Mapping"))}
	}
	for _, methods := range annotation.Named("method") {
		mapping.methods = route.UpperCaseMethod().FindAllString(methods.Text(), -1)
	}
	return mapping
}

// guards adds a declaration's security annotations to those that it inherits. One replaces
// an inherited one of the same name, as in Spring Security.
func (p springProject) guards(inherited []string, d classes.Declaration, in *classes.Class) []string {
	guards := slices.Clone(inherited)
	drop := func(name string) {
		guards = slices.DeleteFunc(guards, func(guard string) bool { return strings.HasPrefix(guard, name+"(") })
	}
	for _, guard := range d.Annotations {
		if composed := p.FindByFileName(guard.Name, in); composed != nil {
			if inner, found := composed.Annotation("PreAuthorize", "PostAuthorize", "Secured", "RolesAllowed"); found {
				guard = inner
			}
		}
		switch {
		case guard.Name == "PermitAll":
			drop("RolesAllowed")
		case guardAnnotationName().MatchString(guard.Name):
			drop(guard.Name)
			if !springOpenToAll().MatchString(guard.Argument(0, "value").Unquoted()) {
				guards = append(guards, guard.Text())
			}
		}
	}
	return guards
}
