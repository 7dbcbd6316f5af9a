package ruby

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

const (
	// maxRailsSteps bounds the statements that are carried out for one application.
	maxRailsSteps = 200_000
	// maxRailsDepth bounds the nesting of its syntax, and of files and methods that use each other.
	maxRailsDepth = 200
)

var (
	// railsFile parts a path into an application's folder and the place of a file inside it.
	railsFile = text.LazyRegexp(
		`^(|.*?/)(config/routes\.rb$|config/routes/|config/application\.rb$|app/controllers/)`)
	railsAPIOnly = text.LazyRegexp(`(?m)^\s*config\.api_only\s*=\s*true`)
)

func init() {
	route.Register(&route.Framework{
		Name: "rails",
		Globs: []string{
			"**/config/routes.rb", "**/config/routes/**/*.rb", "**/config/application.rb", "**/app/controllers/**/*.rb",
		},
		List: readRails,
	})
}

// readRails reads the applications in which routes or filters have changed.
func readRails(revision *surface.Revision, changed []string) []route.Route {
	var roots []string
	for _, path := range changed {
		match := railsFile().FindStringSubmatch(path)
		if match != nil && !slices.Contains(roots, match[1]) && route.VersionsDiffer(revision, path, railsOutline) {
			roots = append(roots, match[1])
		}
	}
	var routes []route.Route
	for _, root := range roots {
		controllers := newRailsControllers(revision, root)
		for _, r := range drawRails(revision, root).routes {
			r.Guards = route.Distinct(slices.Concat(r.Guards, controllers.guards(r.Handler)))
			routes = append(routes, r)
		}
	}
	return routes
}

// railsOutline is the part of a file that routes depend on.
func railsOutline(file *surface.File) string {
	switch railsFile().FindStringSubmatch(file.Path)[2] {
	case "config/application.rb":
		return string(railsAPIOnly().Find(file.Content))
	case "app/controllers/":
		return railsControllerOutline(file)
	}
	return string(file.Content)
}

// railsMapper carries out the statements of an application's routes.
type railsMapper struct {
	revision *surface.Revision
	// root is the application's folder, with its last slash.
	root    string
	apiOnly bool
	routes  []route.Route
	// concerns and methods are the blocks and methods that the files have defined.
	concerns, methods map[string]railsBlock
	steps, depth      int
}

type railsBlock struct {
	file string
	node syntax.Node
}

// railsScope is what a statement takes from the blocks around it.
type railsScope struct {
	file      string
	variables rubyOptions
	// shallowPath is what stands in for path when a resource is shallow.
	path, shallowPath  string
	module, controller string
	shallow            bool
	// options are defaults for the statements inside.
	options rubyOptions
	guards  []string
	// resource is the nearest one. Directly inside its block, it is not yet part of path.
	resource *railsResource
	level    railsLevel
}

func drawRails(revision *surface.Revision, root string) *railsMapper {
	m := &railsMapper{
		revision: revision,
		root:     root,
		concerns: map[string]railsBlock{},
		methods:  map[string]railsBlock{},
	}
	if file := revision.File(root + "config/application.rb"); file != nil {
		m.apiOnly = railsAPIOnly().Match(file.Content)
	}
	path := root + "config/routes.rb"
	m.run(route.Parse(revision, path), railsScope{file: path, variables: rubyOptions{}})
	if m.steps > maxRailsSteps {
		revision.AddGap(surface.Place{File: path}, "its routes are over the limit of 200,000 steps or 200 levels")
	}
	return m
}

// run carries out a statement, or those in a block. Both branches of a condition count.
func (m *railsMapper) run(n syntax.Node, s railsScope) {
	m.steps++
	if m.depth > maxRailsDepth {
		m.steps += maxRailsSteps
	}
	if m.steps > maxRailsSteps {
		return
	}
	m.depth++
	defer func() { m.depth-- }()
	switch n.Kind() {
	case "call", "identifier":
		m.call(s.variables.readCall(n), s)
	case "assignment":
		s.variables[n.Field("left").Text()] = s.variables.evaluate(n.Field("right"), 0)
	case "method":
		m.methods[n.Field("name").Text()] = railsBlock{s.file, n}
	case "class":
	default:
		for _, child := range n.NamedChildren() {
			if field := child.FieldName(); field != "condition" && field != "parameters" && field != "value" {
				m.run(child, s)
			}
		}
	}
}

func (m *railsMapper) runBlock(block railsBlock, s railsScope, arguments []rubyValue, options rubyOptions) {
	if m.steps > maxRailsSteps {
		return
	}
	s.file = block.file
	s.variables = s.variables.bind(block.node, arguments, options)
	m.run(block.node.Field("body"), s)
}

func (m *railsMapper) call(c rubyCall, s railsScope) {
	if c.node.Field("receiver").Exists() {
		m.callWithReceiver(c, s)
		return
	}
	switch c.name {
	case "get", "post", "put", "patch", "delete", "options", "match", "root":
		m.match(c, s)
	case "mount":
		m.mount(c, s)
	case "resources", "resource":
		for _, name := range c.texts() {
			m.resources(name, c, s)
		}
	case "member", "collection", "new", "nested":
		m.run(c.block, s.on(c.name))
	case "namespace":
		m.run(c.block, s.namespace(strings.Join(c.texts(), "/"), c.options))
	case "scope", "defaults", "with_options":
		m.run(c.block, s.scope(c.options.textOr("path", strings.Join(c.texts(), "/")), c.options))
	case "controller":
		s.controller = strings.Join(c.texts(), "")
		m.run(c.block, s)
	case "shallow":
		s.shallow = true
		m.run(c.block, s)
	case "authenticate", "authenticated", "constraints":
		if c.name != "constraints" || railsAccessConstraint().MatchString(c.node.Field("arguments").Text()) {
			s.guards = append(slices.Clip(s.guards), railsCallText(c))
		}
		m.run(c.block, s)
	case "concern":
		m.concerns[strings.Join(c.texts(), "")] = railsBlock{s.file, c.block}
	case "concerns":
		m.useConcerns(c.texts(), c, s, c.options)
	case "draw":
		m.draw(c, s)
	case "devise_for":
		m.deviseFor(c, s)
	case "direct", "resolve", "require", "require_relative", "default_url_options", "include", "private":
	default:
		m.otherCall(c, s)
	}
}

var railsAccessConstraint = text.LazyRegexp(`(?i)admin|auth|signed_?in|logged_?in|staff|role`)

func railsCallText(c rubyCall) string {
	arguments := c.node.Field("arguments").Text()
	if arguments == "" || strings.HasPrefix(arguments, "(") {
		return c.name + arguments
	}
	return c.name + "(" + arguments + ")"
}

func (m *railsMapper) otherCall(c rubyCall, s railsScope) {
	method, isDefined := m.methods[c.name]
	switch {
	case isDefined:
		m.runBlock(method, s, c.arguments, c.options)
		m.run(c.block, s)
	case c.block.Exists():
		m.run(c.block, s)
	default:
		m.notUnderstood(c, s)
	}
}

func (m *railsMapper) callWithReceiver(c rubyCall, s railsScope) {
	receiver := c.node.Field("receiver")
	value := s.variables.evaluate(receiver, 0)
	switch {
	case receiver.Field("method").TextIs("routes"):
		if engine := receiver.Field("receiver").Text(); strings.HasSuffix(engine, "::Engine") {
			s.path = m.mountPath(engine)
			s.shallowPath = s.path
			s.module = rubyUnderscore(strings.TrimSuffix(strings.TrimPrefix(engine, "::"), "::Engine"))
		}
		m.run(c.block, s)
	case c.name == "each" && value.entries == nil:
		for _, text := range value.texts {
			m.runBlock(railsBlock{s.file, c.block}, s, []rubyValue{{texts: []string{text}}}, nil)
		}
	case c.name == "call" && rubyBlock(value.node).Exists():
		m.runBlock(railsBlock{s.file, rubyBlock(value.node)}, s, c.arguments, c.options)
	case c.block.Exists():
		m.run(c.block, s)
	case strings.Contains(c.node.Field("arguments").Text(), "self"):
		m.notUnderstood(c, s)
	}
}

// mountPath is where the application at the top of the repository mounts an engine.
func (m *railsMapper) mountPath(engine string) string {
	if m.root == "" {
		return route.UnknownPrefix
	}
	for _, r := range drawRails(m.revision, "").routes {
		if strings.TrimPrefix(r.Handler, "::") == strings.TrimPrefix(engine, "::") {
			return r.Path
		}
	}
	return route.UnknownPrefix
}

func (m *railsMapper) draw(c rubyCall, s railsScope) {
	path := m.root + "config/routes/" + strings.Join(c.texts(), "") + ".rb"
	if m.revision.File(path) == nil {
		m.notUnderstood(c, s)
		return
	}
	s.file = path
	m.run(route.Parse(m.revision, path), s)
}

func (m *railsMapper) useConcerns(names []string, c rubyCall, s railsScope, options rubyOptions) {
	for _, name := range names {
		if concern := m.concerns[name]; concern.node.Exists() {
			m.runBlock(concern, s, nil, options)
		} else {
			m.notUnderstood(c, s)
		}
	}
}

// notUnderstood is a gap, unless the statement is on both sides of the change.
func (m *railsMapper) notUnderstood(c rubyCall, s railsScope) {
	if _, other := m.revision.Versions(s.file); other == nil || !other.Contains(c.node.Text()) {
		place := surface.Place{File: s.file, Line: c.node.Line()}
		m.revision.AddGap(place, "the routes that `"+c.name+"` adds here could not be worked out")
	}
}
