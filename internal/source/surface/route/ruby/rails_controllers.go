package ruby

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// maxControllerSteps bounds the statements that are carried out for one controller, whose
// concerns and class methods may use each other.
const maxControllerSteps = 5000

// railsControllers reads the filters of an application's controllers, each on first use.
type railsControllers struct {
	revision *surface.Revision
	folder   string
	byName   map[string]*railsController
}

type railsController struct {
	// filters are in the order of their declarations, those of the parent classes first.
	filters []railsFilter
	// classMethods may declare filters, as allow_unauthenticated_access does.
	classMethods map[string]syntax.Node
	constants    rubyOptions
	included     []string
	steps        int
}

// railsFilter is a before_action, or the skipping of one.
type railsFilter struct {
	name    string
	skips   bool
	options rubyOptions
}

func newRailsControllers(revision *surface.Revision, root string) *railsControllers {
	return &railsControllers{revision, root + "app/controllers/", map[string]*railsController{}}
}

// railsControllerOutline is a controller without its comments and instance methods.
func railsControllerOutline(file *surface.File) string {
	root, err := file.Syntax()
	if err != nil || root.HasErrors() {
		return string(file.Content)
	}
	var tokens []string
	root.Walk(func(n syntax.Node) bool {
		if n.IsComment() || n.Is("method") && !strings.Contains(n.Text(), "before_") {
			return false
		}
		if n.Named() && !n.FirstNamedChild().Exists() && !n.Is("body_statement") {
			tokens = append(tokens, n.Text())
		}
		return true
	})
	return strings.Join(tokens, " ")
}

// guards returns the filters that run before a handler such as admin/users#show.
func (r *railsControllers) guards(handler string) []string {
	name, action, found := strings.Cut(handler, "#")
	if !found {
		return nil
	}
	var names []string
	conditions := map[string]string{}
	for _, filter := range r.controller(name + "_controller").filters {
		applies := filter.appliesTo(action)
		condition := filter.condition()
		switch {
		case filter.skips && !applies:
		case filter.skips && condition != "":
			conditions[filter.name] += " skipped" + condition
		default:
			// A filter that is declared again replaces the earlier one, for every action.
			names = slices.DeleteFunc(names, func(name string) bool { return name == filter.name })
			if applies && !filter.skips {
				names = append(names, filter.name)
				conditions[filter.name] = condition
			}
		}
	}
	for i, name := range names {
		names[i] += conditions[name]
	}
	return names
}

func (f railsFilter) appliesTo(action string) bool {
	if f.options.has("only") && !slices.Contains(f.options["only"].texts, action) && !f.isUnknown("only") {
		return false
	}
	return !slices.Contains(f.options["except"].texts, action)
}

func (f railsFilter) isUnknown(option string) bool {
	return slices.Contains(f.options[option].texts, route.UnknownPrefix)
}

// condition words what limits a filter beyond a list of actions.
func (f railsFilter) condition() string {
	condition := ""
	for _, key := range []string{"if", "unless", "only", "except"} {
		if f.options.has(key) && (key == "if" || key == "unless" || f.isUnknown(key)) {
			condition += " " + key + ": " + f.options[key].node.Text()
		}
	}
	return condition
}

// controller takes a file's path under app/controllers, without its extension.
func (r *railsControllers) controller(name string) *railsController {
	if known := r.byName[name]; known != nil {
		return known
	}
	c := &railsController{classMethods: map[string]syntax.Node{}, constants: rubyOptions{}}
	r.byName[name] = c
	class := rubyDefinition(route.Parse(r.revision, r.folder+name+".rb"), name)
	if parentName := r.resolve(class.Field("superclass").FirstNamedChild(), name); parentName != "" {
		parent := r.controller(parentName)
		c.filters, c.included = slices.Clone(parent.filters), slices.Clone(parent.included)
		c.constants = parent.constants.with(nil)
		maps.Copy(c.classMethods, parent.classMethods)
	}
	r.run(c, class.Field("body"), name, c.constants)
	return c
}

// rubyDefinition finds the class or module that a file is named after.
func rubyDefinition(root syntax.Node, name string) syntax.Node {
	want := strings.ReplaceAll(path.Base(name), "_", "")
	var found syntax.Node
	root.Walk(func(n syntax.Node) bool {
		own := n.Field("name")
		if n.Is("class", "module") && strings.EqualFold(own.Field("name").Or(own).Text(), want) {
			found = n
		}
		return !found.Exists() && !n.Is("method")
	})
	return found
}

// resolve returns the file of a constant, or "". Like Ruby, it looks in the modules that are
// written around the constant, from the inside out.
func (r *railsControllers) resolve(constant syntax.Node, from string) string {
	if !constant.Is("constant", "scope_resolution") {
		return ""
	}
	name := rubyUnderscore(constant.Text())
	var modules []string
	for outer := constant.Parent(); outer.Exists(); outer = outer.Parent() {
		if outer.Is("module") || outer.Is("class") && !outer.Field("name").Is("scope_resolution") {
			modules = append(modules, rubyUnderscore(outer.Field("name").Text()))
		}
	}
	slices.Reverse(modules)
	for i := len(modules); i >= 0; i-- {
		candidate := railsQualify(path.Join(modules[:i]...), name)
		for _, file := range []string{candidate, "concerns/" + candidate} {
			if file != from && r.revision.File(r.folder+file+".rb") != nil {
				return file
			}
		}
	}
	if strings.HasPrefix(strings.TrimPrefix(name, "/"), "devise/") && from != "application_controller" {
		return "application_controller"
	}
	return ""
}

// run carries out the statements of a class's body.
func (r *railsControllers) run(c *railsController, body syntax.Node, file string, variables rubyOptions) {
	body.Walk(func(n syntax.Node) bool {
		c.steps++
		switch {
		case c.steps > maxControllerSteps:
		case n.Is("singleton_method"):
			c.classMethods[n.Field("name").Text()] = n
		case n.Is("singleton_class") || n.Field("method", "name").TextIs("class_methods", "ClassMethods"):
			for _, method := range n.Field("block").Or(n).Field("body").NamedChildren() {
				c.classMethods[method.Field("name").Text()] = method
			}
		case n.Is("assignment"):
			variables[n.Field("left").Text()] = variables.evaluate(n.Field("right"), 0)
		case n.Is("call", "identifier"):
			r.call(c, variables.readCall(n), file, variables)
		default:
			return !n.Is("method", "class", "module")
		}
		return false
	})
}

func (r *railsControllers) call(c *railsController, call rubyCall, file string, variables rubyOptions) {
	name, skips := strings.CutPrefix(call.name, "skip_")
	add := func(filter string) { c.filters = append(c.filters, railsFilter{filter, skips, call.options}) }
	switch strings.TrimPrefix(strings.TrimPrefix(name, "prepend_"), "append_") {
	case "before_action", "before_filter":
		for _, argument := range call.arguments {
			if argument.text() == route.UnknownPrefix {
				add(argument.node.Text())
				continue
			}
			for _, filter := range argument.texts {
				add(filter)
			}
		}
		if call.block.Exists() {
			add(call.block.Field("body").Text())
		}
	case "load_and_authorize_resource", "authorize_resource":
		add("authorize_resource")
	case "http_basic_authenticate_with":
		add(name)
	case "include", "prepend":
		for _, argument := range call.arguments {
			r.include(c, r.resolve(argument.node, file))
		}
	case "included", "class_eval":
		r.run(c, call.block.Field("body"), file, variables)
	case "with_options":
		first := len(c.filters)
		r.run(c, call.block.Field("body"), file, variables)
		for i := first; i < len(c.filters); i++ {
			c.filters[i].options = call.options.with(c.filters[i].options)
		}
	default:
		if method := c.classMethods[call.name]; method.Exists() {
			r.run(c, method.Field("body"), file, variables.bind(method, call.arguments, call.options))
		}
	}
}

func (r *railsControllers) include(c *railsController, concern string) {
	if concern == "" || slices.Contains(c.included, concern) {
		return
	}
	c.included = append(c.included, concern)
	module := rubyDefinition(route.Parse(r.revision, r.folder+concern+".rb"), concern)
	r.run(c, module.Field("body"), concern, c.constants)
	if hook := module.Field("body").Child("singleton_method"); hook.Field("name").TextIs("included") {
		r.run(c, hook.Field("body"), concern, c.constants)
	}
}
