package controllers

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

var (
	aspnetStartupWords = []string{
		"MapControllers", "ControllerRoute", "MapRoute(", "MapHttpRoute(", "UseMvc", "MapRazorPages",
		"FallbackPolicy", "AuthorizeFilter", "Conventions.A", "LowercaseUrls",
	}
	// conventionalParameter matches {controller} and {action=Index}.
	conventionalParameter = text.LazyRegexp(`\{(area|controller|action)\b[^{}]*\}`)
	conventionalDefault   = text.LazyRegexp(`(?i)\b(area|controller|action)\s*=\s*"(\w+)"`)
)

const defaultConvention = "{controller=Home}/{action=Index}/{id?}"

// aspnetStartup is what an application's start-up code says about all its routes.
type aspnetStartup struct {
	conventions       []aspnetConvention
	controllerGuards  []string
	pageGuards        []pageGuard
	hasFallbackPolicy bool
	// lowercase is true if the application writes its paths in lower case.
	lowercase bool
}

// aspnetConvention is a route for the actions that have no template of their own.
type aspnetConvention struct {
	template string
	// defaults are by area, controller and action.
	defaults map[string]string
}

// aspnetConventions is the part of a file that can affect every route of an application.
func aspnetConventions(file *surface.File) string {
	if !file.Contains(aspnetStartupWords...) {
		return ""
	}
	root, _ := file.Syntax()
	var statements []string
	root.Walk(func(n syntax.Node) bool {
		if !n.Is("expression_statement") || n.Find("block").Exists() {
			return true
		}
		if (&surface.File{Content: n.Bytes()}).Contains(aspnetStartupWords...) {
			statements = append(statements, n.Text())
		}
		return false
	})
	return strings.Join(statements, "\n")
}

// startup reads the start-up code that is nearest to a folder: that of its own project, if
// the project has any.
func (p aspnetProject) startup(folder string) *aspnetStartup {
	var nearest []string
	best := 0
	for _, path := range p.startupFiles() {
		shared := classes.SharedFolders(path, folder+"/")
		if shared > best {
			best, nearest = shared, nil
		}
		if shared == best {
			nearest = append(nearest, path)
		}
	}
	key := strings.Join(nearest, "\n")
	if known := p.startups[key]; known != nil {
		return known
	}
	startup := &aspnetStartup{}
	for _, path := range nearest {
		p.readStartup(p.File(path), startup)
	}
	p.startups[key] = startup
	return startup
}

func (p aspnetProject) readStartup(file *classes.File, startup *aspnetStartup) {
	file.Root.Walk(func(n syntax.Node) bool {
		isSet := n.Is("identifier") && n.TextIs("FallbackPolicy", "SetFallbackPolicy", "AddFallbackPolicy")
		if isSet && !n.Parent().Parent().Field("right").TextIs("null") {
			startup.hasFallbackPolicy = true
		}
		if n.TextIs("LowercaseUrls") && n.Parent().Parent().Field("right").TextIs("true") {
			startup.lowercase = true
		}
		return true
	})
	for _, call := range classes.Calls(file.Root) {
		text := func(position int, names ...string) string {
			return p.String(file.Top, call.Argument(position, names...), nil)
		}
		switch call.Name {
		case "MapDefaultControllerRoute", "UseMvcWithDefaultRoute":
			startup.conventions = append(startup.conventions, aspnetConvention{template: defaultConvention})
		case "MapControllerRoute", "MapRoute", "MapHttpRoute":
			template := text(1, "pattern", "template", "url", "routeTemplate")
			convention := newAspnetConvention(template, call.Argument(2, "defaults"))
			startup.conventions = append(startup.conventions, convention)
		case "MapAreaControllerRoute":
			convention := newAspnetConvention(text(2, "pattern"), call.Argument(3, "defaults"))
			convention.defaults["area"] = text(1, "areaName")
			startup.conventions = append(startup.conventions, convention)
		case "AuthorizeFilter":
			startup.controllerGuards = append(startup.controllerGuards, call.Name)
			startup.pageGuards = append(startup.pageGuards, pageGuard{guard: call.Name})
		case "AuthorizeFolder", "AuthorizePage":
			startup.pageGuards = append(startup.pageGuards, pageGuard{text(0), call.Text()})
		case "AllowAnonymousToFolder", "AllowAnonymousToPage":
			startup.pageGuards = append(startup.pageGuards, pageGuard{text(0), allowAnonymous})
		case "RequireAuthorization":
			mapped := call
			for classes.AsCall(mapped.Receiver).Name != "" && !strings.HasPrefix(mapped.Name, "Map") {
				mapped = classes.AsCall(mapped.Receiver)
			}
			if strings.Contains(mapped.Name, "Controller") {
				startup.controllerGuards = append(startup.controllerGuards, call.Text())
			} else if mapped.Name == "MapRazorPages" {
				startup.pageGuards = append(startup.pageGuards, pageGuard{guard: call.Text()})
			}
		}
	}
}

func newAspnetConvention(template string, defaults syntax.Node) aspnetConvention {
	convention := aspnetConvention{template, map[string]string{}}
	for _, match := range conventionalDefault().FindAllStringSubmatch(defaults.Text(), -1) {
		convention.defaults[strings.ToLower(match[1])] = match[2]
	}
	return convention
}

// conventionalPaths returns the path that each convention gives an action.
func (s *aspnetStartup) conventionalPaths(area, controller, action string) []string {
	values := map[string]string{"area": area, "controller": controller, "action": action}
	fill := func(match string) string { return values[conventionalParameter().FindStringSubmatch(match)[1]] }
	var paths []string
	for _, convention := range s.conventions {
		if convention.reaches(values) {
			paths = append(paths, conventionalParameter().ReplaceAllStringFunc(convention.template, fill))
		}
	}
	if len(s.conventions) == 0 {
		return []string{route.JoinPath(route.UnknownPrefix, area, controller, action)}
	}
	return slices.Compact(paths)
}

func (c aspnetConvention) reaches(values map[string]string) bool {
	for key, value := range values {
		inTemplate := strings.Contains(c.template, "{"+key)
		// Web API leaves the action out, and picks it by the request's method.
		byMethod := key == "action" && c.defaults[key] == ""
		if inTemplate && value == "" || !inTemplate && !byMethod && !strings.EqualFold(c.defaults[key], value) {
			return false
		}
	}
	return true
}
