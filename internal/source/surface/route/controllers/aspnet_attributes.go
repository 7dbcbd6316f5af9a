package controllers

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/surface/route/controllers/classes"
	"example.com/recount/internal/source/syntax"
)

func (p aspnetProject) classTemplates(class *classes.Class) []string {
	var templates []string
	for _, attribute := range class.Annotations {
		switch {
		case attribute.Name == "Route" || attribute.Name == "RoutePrefix":
			templates = append(templates, p.String(class, attribute.Argument(0, "template"), nil))
		case attribute.Name == "ApiController":
		case strings.Contains(attribute.Name, "Route") || strings.Contains(attribute.Name, "Controller"):
			if template, found := p.customTemplate(attribute, class); found {
				templates = append(templates, template)
			}
		}
	}
	return templates
}

// customTemplate follows an attribute of the project's own through its constructors, to
// the template that it sets or gives to its base, such as RouteAttribute or HttpGetAttribute.
func (p aspnetProject) customTemplate(call classes.Call, in *classes.Class) (string, bool) {
	attribute := p.Find(call.Name+"Attribute", in)
	if attribute == nil {
		return "", false
	}
	lineage, missing := p.Lineage(attribute)
	var bound map[string]string
	for _, class := range lineage {
		if template := class.Value("Template"); template.Exists() {
			return p.String(class, template, nil), true
		}
		for _, constructor := range class.Constructors {
			parameters := classes.Parameters(constructor)
			if len(parameters) < len(call.Arguments) {
				continue
			}
			own := map[string]string{}
			for i, parameter := range parameters {
				name := parameter.Field("name").Text()
				own[name] = p.String(in, call.Argument(i, name).Or(classes.Initializer(parameter)), bound)
			}
			for _, statement := range constructor.Field("body").NamedChildren() {
				assignment := statement.FirstNamedChild()
				own[assignment.Field("left").Text()] = p.String(class, assignment.Field("right"), own)
			}
			if template, found := own["Template"]; found {
				return template, true
			}
			call, in, bound = classes.AsCall(constructor.Child("constructor_initializer")), class, own
			break
		}
	}
	hasRouteBase := slices.ContainsFunc(missing, func(name string) bool {
		return name == "RouteAttribute" || strings.HasPrefix(name, "Http")
	})
	if hasRouteBase && (call.Name == "base" || len(call.Arguments) == 0) {
		return p.String(in, call.Argument(0), bound), true
	}
	return route.UnknownPrefix, hasRouteBase || slices.Contains(missing, "IRouteTemplateProvider")
}

// aspnetSelector is one way to reach an action.
type aspnetSelector struct {
	method, template string
	hasTemplate      bool
}

// selectors reads the nearest of a method's declarations that has routing attributes.
func (p aspnetProject) selectors(method inheritedMethod) []aspnetSelector {
	for _, declared := range method {
		var selectors []aspnetSelector
		var bareVerbs, templates []string
		add := func(verb string, template syntax.Node) {
			if !template.Exists() {
				bareVerbs = append(bareVerbs, verb)
				return
			}
			selectors = append(selectors, aspnetSelector{verb, p.String(declared.class, template, nil), true})
		}
		for _, attribute := range declared.Annotations {
			switch {
			case attribute.Name == "Route":
				templates = append(templates, p.String(declared.class, attribute.Argument(0, "template"), nil))
			case attribute.Name == "AcceptVerbs":
				for _, verb := range aspnetVerbs(attribute.Positional()...) {
					add(verb, attribute.Argument(len(attribute.Arguments), "Route"))
				}
			case slices.Contains(aspnetVerbAttributes, attribute.Name):
				add(strings.ToUpper(attribute.Name[len("Http"):]), attribute.Argument(0, "template"))
			default:
				if verb := p.customVerb(attribute.Name, declared.class); verb != "" {
					template, _ := p.customTemplate(attribute, declared.class)
					selectors = append(selectors, aspnetSelector{verb, template, template != ""})
				}
			}
		}
		// A verb without a template limits the Route attributes, if there are any.
		for _, template := range templates {
			for _, verb := range route.OrOne(bareVerbs, route.AnyMethod) {
				selectors = append(selectors, aspnetSelector{verb, template, true})
			}
		}
		if len(templates) == 0 {
			for _, verb := range bareVerbs {
				selectors = append(selectors, aspnetSelector{method: verb})
			}
		}
		if len(selectors) > 0 {
			return selectors
		}
	}
	return nil
}

// customVerb returns the method of an attribute of the project's own that extends HttpGet or the like.
func (p aspnetProject) customVerb(name string, in *classes.Class) string {
	custom := p.FindByFileName(name+"Attribute", in)
	if custom == nil {
		return ""
	}
	if verbs := aspnetVerbs(custom.Value("HttpMethods")); len(verbs) > 0 {
		return verbs[0]
	}
	for _, base := range custom.BaseNames {
		if base = strings.TrimSuffix(base, "Attribute"); slices.Contains(aspnetVerbAttributes, base) {
			return strings.ToUpper(base[len("Http"):])
		}
	}
	return ""
}

// aspnetVerbs reads "GET", HttpMethods.Get and lists of them.
func aspnetVerbs(nodes ...syntax.Node) []string {
	var verbs []string
	for _, n := range nodes {
		verbs = append(verbs, route.UpperCaseMethod().FindAllString(strings.ToUpper(n.Text()), -1)...)
	}
	return verbs
}

const allowAnonymous = "AllowAnonymous"

// aspnetGuardsOf picks out the attributes for access control, AllowAnonymous among them.
func aspnetGuardsOf(attributes []classes.Call) []string {
	var guards []string
	for _, attribute := range attributes {
		name := attribute.Name
		if name == "ServiceFilter" || name == "TypeFilter" {
			name = attribute.Text()
		}
		if name == allowAnonymous || guardAnnotationName().MatchString(name) && !strings.HasPrefix(name, "Ignore") {
			guards = append(guards, attribute.Text())
		}
	}
	return guards
}

// aspnetGuards returns those in force. AllowAnonymous, at any level, lifts all authorization.
func aspnetGuards(declared []string, startup *aspnetStartup) []string {
	authorizes := func(guard string) bool { return strings.Contains(guard, "Authoriz") }
	guards := route.Distinct(slices.Clone(declared))
	if slices.Contains(guards, allowAnonymous) {
		isLifted := func(guard string) bool { return guard == allowAnonymous || authorizes(guard) }
		return slices.DeleteFunc(guards, isLifted)
	}
	if startup.hasFallbackPolicy && !slices.ContainsFunc(guards, authorizes) {
		return append(guards, "FallbackPolicy")
	}
	return guards
}
