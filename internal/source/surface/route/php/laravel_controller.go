package php

import (
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

const laravelMostAncestors = 8

// laravelClasses finds classes by their file's name, and reads a controller's own middleware.
type laravelClasses struct {
	revision *surface.Revision
	// files holds the paths for each short name of a class.
	files map[string][]string
	rules map[string][]laravelRule
}

// laravelRule is middleware for some of a controller's methods, or for all if only is empty.
type laravelRule struct {
	names, only, except []string
}

func (c *laravelClasses) filesNamed(class string) []string {
	if c.files == nil {
		c.files, c.rules = map[string][]string{}, map[string][]laravelRule{}
		for _, file := range route.SearchSource(c.revision, nil, phpSources) {
			name := strings.TrimSuffix(path.Base(file), ".php")
			c.files[name] = append(c.files[name], file)
		}
	}
	return c.files[phpShortName(class)]
}

func (c *laravelClasses) declaresRoutes(class string) bool {
	return slices.ContainsFunc(c.filesNamed(class), func(file string) bool {
		source := c.revision.File(file)
		return source != nil && source.Contains("Route::")
	})
}

// find returns the scope of a class. The name may lack the start of its namespace.
func (c *laravelClasses) find(class, root string) (scope phpScope, found bool) {
	for _, file := range c.filesNamed(class) {
		if root != "." && !strings.HasPrefix(file, root+"/") && found {
			continue
		}
		tree := route.Parse(c.revision, file)
		candidate := newPHPScope(file, root, tree)
		candidate.class = tree.Find("class_declaration")
		whole := `\` + candidate.namespace + `\` + phpShortName(class)
		isCloser := !found || len(candidate.namespace) <= len(scope.namespace)
		if strings.HasSuffix(whole, `\`+class) && isCloser {
			scope, found = candidate, true
		}
	}
	return scope, found
}

var phpParentName = text.LazyRegexp(`\bclass\s+\w+\s+extends\s+([\w\\]+)`)

// mayHaveMiddleware saves parsing the many controllers that have none.
func (c *laravelClasses) mayHaveMiddleware(class string, seen map[string]bool) bool {
	if seen[phpShortName(class)] {
		return false
	}
	seen[phpShortName(class)] = true
	return slices.ContainsFunc(c.filesNamed(class), func(file string) bool {
		source := c.revision.File(file)
		if source == nil || source.Contains(laravelMiddlewareWords...) {
			return source != nil
		}
		parent := phpParentName().FindSubmatch(source.Content)
		return parent != nil && c.mayHaveMiddleware(string(parent[1]), seen)
	})
}

// middleware lists what a controller itself puts on one of its methods.
func (c *laravelClasses) middleware(action laravelAction, root string) []string {
	if action.controller == "" || len(c.filesNamed(action.controller)) == 0 {
		return nil
	}
	key := root + " " + action.controller
	if _, known := c.rules[key]; !known {
		c.rules[key] = c.readRules(action.controller, root, 0)
	}
	var names []string
	for _, rule := range c.rules[key] {
		isIncluded := len(rule.only) == 0 || slices.Contains(rule.only, action.method)
		if isIncluded && !slices.Contains(rule.except, action.method) {
			names = append(names, rule.names...)
		}
	}
	return names
}

func (c *laravelClasses) readRules(class, root string, depth int) []laravelRule {
	if depth > laravelMostAncestors || !c.mayHaveMiddleware(class, map[string]bool{}) {
		return nil
	}
	scope, found := c.find(class, root)
	if !found {
		return nil
	}
	constructor, static := phpMethod(scope.class, "__construct"), phpMethod(scope.class, "middleware")
	var rules []laravelRule
	overriding := static.Or(constructor)
	inherits := !overriding.Exists() || strings.Contains(overriding.Text(), "parent::")
	if parent := scope.class.Child("base_clause").FirstNamedChild(); parent.Exists() && inherits {
		rules = c.readRules(scope.className(parent.Text()), root, depth+1)
	}
	constructor.Walk(func(n syntax.Node) bool {
		start, calls := scope.chain(n)
		if len(calls) == 0 || !start.TextIs("$this") {
			return true
		}
		rules = append(rules, laravelConstructorRules(calls)...)
		return false
	})
	for _, v := range scope.value(static.Find("return_statement").FirstNamedChild()).list() {
		rules = append(rules, laravelListedRule(v, scope))
	}
	rules = append(rules, laravelAttributeRules(scope.class, scope, nil)...)
	for _, method := range scope.class.Field("body").NamedChildren() {
		rules = append(rules, laravelAttributeRules(method, scope, []string{method.Field("name").Text()})...)
	}
	return rules
}

// laravelAbilities are the methods that authorizeResource() guards, and what it asks of the policy.
var laravelAbilities = [][2]string{
	{"index", "viewAny"}, {"show", "view"}, {"create", "create"}, {"store", "create"},
	{"edit", "update"}, {"update", "update"}, {"destroy", "delete"},
}

func laravelConstructorRules(calls []phpCall) []laravelRule {
	arguments := calls[0].arguments
	switch calls[0].name {
	case "middleware":
		options := phpArgument(arguments, 1, "options")
		rule := laravelRule{
			names:  laravelMiddlewareNames(phpArgument(arguments, 0, "middleware")),
			only:   phpTexts(options.get("only")),
			except: phpTexts(options.get("except")),
		}
		return []laravelRule{rule.narrowedBy(calls[1:])}
	case "authorizeResource":
		var rules []laravelRule
		options := phpArgument(arguments, 2, "options")
		for _, ability := range laravelAbilities {
			name := "can:" + ability[1] + "," + phpShortName(phpArgument(arguments, 0, "model").textOrUnknown())
			except := phpTexts(options.get("except"))
			rules = append(rules, laravelRule{names: []string{name}, only: []string{ability[0]}, except: except})
		}
		return rules
	}
	return nil
}

func (rule laravelRule) narrowedBy(calls []phpCall) laravelRule {
	for _, call := range calls {
		switch call.name {
		case "only":
			rule.only = phpTexts(call.arguments...)
		case "except":
			rule.except = phpTexts(call.arguments...)
		}
	}
	return rule
}

// laravelListedRule reads an item of the static middleware(): a name, or new Middleware(...).
func laravelListedRule(v phpValue, scope phpScope) laravelRule {
	start, calls := scope.chain(v.source)
	if created := scope.value(start); created.source.Is("object_creation_expression") {
		return laravelRuleFrom(created.items).narrowedBy(calls)
	}
	return laravelRule{names: laravelMiddlewareNames(v)}
}

func laravelRuleFrom(arguments []phpValue) laravelRule {
	return laravelRule{
		names:  laravelMiddlewareNames(phpArgument(arguments, 0, "middleware")),
		only:   phpTexts(phpArgument(arguments, 1, "only")),
		except: phpTexts(phpArgument(arguments, 2, "except")),
	}
}

// laravelAttributeRules reads #[Middleware] and #[Authorize] on a class, or on the method in only.
func laravelAttributeRules(owner syntax.Node, scope phpScope, only []string) []laravelRule {
	var rules []laravelRule
	owner.Field("attributes").Walk(func(n syntax.Node) bool {
		if !n.Is("attribute") {
			return true
		}
		arguments := scope.arguments(n)
		switch phpShortName(n.FirstNamedChild().Text()) {
		case "Middleware":
			rule := laravelRuleFrom(arguments)
			rule.only = append(rule.only, only...)
			rules = append(rules, rule)
		case "Authorize":
			rules = append(rules, laravelRule{names: laravelGroup{}.with("can", arguments...).middleware, only: only})
		}
		return false
	})
	return rules
}
