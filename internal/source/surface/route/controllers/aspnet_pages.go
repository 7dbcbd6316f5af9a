package controllers

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/text"
)

const razorPages = "**/Pages/**/*.cshtml"

var (
	pageDirective = text.LazyRegexp(`(?m)^\W*@page\b[ \t]*(?:"([^"\n]*)")?`)
	pageAttribute = text.LazyRegexp(`(?m)^@attribute \[((?:Authorize|AllowAnonymous).*)\]`)
	pageHandler   = text.LazyRegexp(`^On(Get|Post|Put|Patch|Delete)`)
	pageLocation  = text.LazyRegexp(`(?:/Areas(/[^/]+))?/Pages(/.*)\.cshtml$`)
)

// pageGuard applies to a Razor page, or to those in a folder.
type pageGuard struct {
	under, guard string
}

// pageRoutes reads the Razor pages among the files, and those whose models are among them.
func (p aspnetProject) pageRoutes(paths []string) []route.Route {
	var pages []string
	for _, file := range paths {
		if page := strings.TrimSuffix(file, ".cs"); surface.MatchesAny([]string{razorPages}, page) {
			pages = append(pages, page)
		}
	}
	var routes []route.Route
	for _, page := range slices.Compact(slices.Sorted(slices.Values(pages))) {
		if file := p.revision.File(page); file != nil {
			routes = append(routes, p.page(file)...)
		}
	}
	return routes
}

func (p aspnetProject) page(file *surface.File) []route.Route {
	directive := pageDirective().FindSubmatch(file.Content)
	location := pageLocation().FindStringSubmatch("/" + file.Path)
	if directive == nil || location == nil {
		return nil
	}
	area, name, template := location[1], location[2], string(directive[1])
	startup := p.startup(path.Dir(file.Path))
	methods, guards := p.pageModel(file.Path + ".cs")
	for _, g := range startup.pageGuards {
		if g.under == "" || area == "" && strings.HasPrefix(name+"/", strings.TrimSuffix(g.under, "/")+"/") {
			guards = append(guards, g.guard)
		}
	}
	for _, match := range pageAttribute().FindAllSubmatch(file.Content, -1) {
		guards = append(guards, string(match[1]))
	}
	if !strings.HasPrefix(strings.TrimPrefix(template, "~"), "/") {
		template = route.JoinPath(area, strings.TrimSuffix(name, "/Index"), template)
	}
	before, _, _ := bytes.Cut(file.Content, []byte("@page"))
	var routes []route.Route
	for _, method := range methods {
		routes = append(routes, route.Route{
			Place:   surface.Place{File: file.Path, Line: 1 + bytes.Count(before, []byte("\n"))},
			Method:  method,
			Path:    aspnetPath(template),
			Handler: area + name,
			Guards:  aspnetGuards(guards, startup),
		})
	}
	return routes
}

// pageModel returns the methods that a page answers, and its model's guards.
func (p aspnetProject) pageModel(path string) (methods, guards []string) {
	methods = []string{"GET"}
	declared := p.File(path).Classes
	model := slices.IndexFunc(declared, func(class *classes.Class) bool { return len(class.BaseNames) > 0 })
	if model < 0 {
		return methods, nil
	}
	lineage, _ := p.Lineage(declared[model])
	for _, class := range slices.Backward(lineage) {
		guards = append(guards, aspnetGuardsOf(class.Annotations)...)
		for _, method := range class.Methods {
			if match := pageHandler().FindStringSubmatch(method.Name); match != nil {
				methods = append(methods, strings.ToUpper(match[1]))
			}
		}
	}
	return route.Distinct(methods), guards
}
