package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/text"
)

// railsLevel says where a statement is, with respect to the nearest resource.
type railsLevel int

const (
	// inResource is directly inside a resource's block. The zero level is outside any.
	inResource railsLevel = iota + 1
	// onResource is inside member, collection or new.
	onResource
	belowResource
)

type railsResource struct {
	name, path, param string
	singular          bool
}

// railsActions are those of a resource.
var railsActions = []struct{ name, method, on string }{
	{"index", "GET", "collection"}, {"create", "POST", "collection"}, {"new", "GET", "new"},
	{"edit", "GET", "member"}, {"show", "GET", "member"}, {"update", "PATCH", "member"},
	{"update", "PUT", "member"}, {"destroy", "DELETE", "member"},
}

var (
	railsParameter = text.LazyRegexp(`[:*]([a-zA-Z_]\w*)`)
	railsSlashes   = text.LazyRegexp(`/(\(+)/?`)
	railsPlainPath = text.LazyRegexp(`^[\w/-]+$`)
)

// scope applies a path, and options such as module and controller.
func (s railsScope) scope(prefix string, options rubyOptions) railsScope {
	s.path += "/" + prefix
	if s.level != belowResource || options.has("shallow_path") {
		s.shallowPath += "/" + options.textOr("shallow_path", prefix)
	}
	s.module = railsQualify(s.module, options["module"].text())
	s.controller = options.textOr("controller", s.controller)
	if options.has("shallow") {
		s.shallow = options["shallow"].text() == "true"
	}
	s.options = s.options.with(nil)
	for _, key := range []string{"only", "except", "to", "action", "via", "param", "path_names"} {
		if options.has(key) {
			s.options[key] = options[key]
		}
	}
	return s
}

// railsQualify puts a name inside a module, unless it starts with a slash.
func railsQualify(module, name string) string {
	if absolute, found := strings.CutPrefix(name, "/"); found {
		return absolute
	}
	return path.Join(module, name)
}

func (s railsScope) namespace(name string, options rubyOptions) railsScope {
	if s.level == inResource {
		s = s.on("nested")
	}
	prefix := options.textOr("path", name)
	defaults := rubyOptions{"module": {texts: []string{name}}, "shallow_path": {texts: []string{prefix}}}
	return s.scope(prefix, defaults.with(options))
}

// on moves to the member, collection, new or nested part of the nearest resource.
func (s railsScope) on(part string) railsScope {
	r := s.resource
	if s.level != inResource {
		return s
	}
	hasID := !r.singular && (part == "member" || part == "nested")
	if hasID && s.shallow {
		s.path = s.shallowPath
	}
	s.path += "/" + r.path
	s.level = onResource
	switch {
	case part == "new":
		s.path += "/" + s.pathName("new")
	case hasID && part == "member":
		s.path += "/:" + r.param
	case hasID:
		s.path += "/:" + englishSingular(r.name) + "_" + r.param
	}
	if part == "nested" {
		s.level = belowResource
	}
	return s
}

func (s railsScope) pathName(action string) string {
	return s.options["path_names"].entries.textOr(action, action)
}

// actionPath is the path of an action that is named by a symbol.
func (s railsScope) actionPath(action string) string {
	withoutPath := []string{"index", "create", "new", "show", "update", "destroy"}
	if s.level == onResource && slices.Contains(withoutPath, action) {
		return ""
	}
	return s.pathName(action)
}

func (m *railsMapper) resources(name string, c rubyCall, s railsScope) {
	s = s.on("nested")
	limits := c.options
	if !limits.has("only") && !limits.has("except") {
		limits = s.options
	}
	if slices.Contains(slices.Concat(limits["only"].texts, limits["except"].texts), route.UnknownPrefix) {
		m.notUnderstood(c, s)
	}
	r := &railsResource{
		name:     c.options.textOr("as", name),
		path:     c.options.textOr("path", name),
		param:    s.options.with(c.options).textOr("param", "id"),
		singular: c.name == "resource",
	}
	// A resource's own limits and parameter do not pass to those inside it.
	inherited := c.options.with(nil)
	for _, key := range []string{"only", "except", "param"} {
		delete(inherited, key)
	}
	s.controller = name
	if r.singular {
		s.controller = englishPlural(name)
	}
	s = s.scope("", inherited)
	s.resource, s.level = r, inResource
	m.run(c.block, s)
	m.useConcerns(c.options["concerns"].texts, c, s, nil)
	for _, action := range railsActions {
		wanted := !m.apiOnly || action.name != "new" && action.name != "edit"
		if limits.has("only") {
			wanted = slices.Contains(limits["only"].texts, action.name)
		}
		if !wanted || slices.Contains(limits["except"].texts, action.name) || r.singular && action.name == "index" {
			continue
		}
		inner := s.on(action.on)
		m.add(c, inner, action.method, inner.actionPath(action.name), s.handler(s.controller, action.name))
	}
}

func (s railsScope) handler(controller, action string) string {
	return railsQualify(s.module, controller) + "#" + action
}

// match reads get, post and the like, match and root.
func (m *railsMapper) match(c rubyCall, s railsScope) {
	options := s.options.with(c.options)
	methods, paths := []string{c.name}, c.arguments
	part := "nested"
	switch c.name {
	case "root":
		if len(paths) > 0 {
			options["to"] = paths[0]
		}
		methods, paths, part = []string{"get"}, []rubyValue{{}}, "collection"
	case "match":
		methods = route.OrOne(options["via"].texts, "all")
	}
	s = s.on(options.textOr("on", part))
	if len(paths) == 0 {
		// get action: :show, or get :old => :new.
		paths = []rubyValue{{}}
		if first := c.node.Field("arguments").FirstNamedChild(); first.Child("=>").Exists() && !options.has("to") {
			paths[0] = s.variables.evaluate(first.Field("key"), 0)
			options["to"] = s.variables.evaluate(first.Field("value"), 0)
		}
	}
	if constraint := c.options["constraints"].node.Text(); railsAccessConstraint().MatchString(constraint) {
		if c.options["constraints"].entries == nil {
			s.guards = append(slices.Clip(s.guards), "constraints("+constraint+")")
		}
	}
	for _, given := range paths {
		if m.steps > maxRailsSteps {
			return
		}
		own := given.text()
		if given.isSymbol() {
			own = s.actionPath(own)
		}
		for _, method := range methods {
			if method == "all" || method == route.UnknownPrefix {
				method = route.AnyMethod
			}
			m.add(c, s, strings.ToUpper(method), options.textOr("path", own), s.target(given.text(), options))
		}
	}
}

// target is the handler of a route, which its path implies where its options do not say.
func (s railsScope) target(given string, options rubyOptions) string {
	s.module = railsQualify(s.module, options["module"].text())
	to := options["to"]
	if controller, action, found := strings.Cut(to.text(), "#"); found {
		return s.handler(cmp.Or(controller, s.controller), action)
	}
	if to.text() == route.UnknownPrefix {
		// A redirect, or a Rack application.
		if name := to.node.Field("method").Or(to.node); name.Is("identifier", "constant", "scope_resolution") {
			return name.Text()
		}
		return ""
	}
	controller, action := options.textOr("controller", s.controller), options.textOr("action", to.text())
	given = strings.ReplaceAll(strings.Trim(strings.TrimSuffix(given, "(.:format)"), "/"), "-", "_")
	if action == "" && railsPlainPath().MatchString(given) {
		folder, last := path.Split(given)
		controller, action = cmp.Or(strings.TrimSuffix(folder, "/"), controller), last
	}
	if controller == "" || action == "" {
		return ""
	}
	return s.handler(controller, action)
}

func (m *railsMapper) mount(c rubyCall, s railsScope) {
	if len(c.arguments) == 0 {
		m.notUnderstood(c, s)
		return
	}
	at := c.options.textOr("at", c.options.textOr("to", route.UnknownPrefix))
	application := c.arguments[0].node
	m.add(c, s.on("nested"), route.AnyMethod, at, application.Field("receiver").Or(application).Text())
}

func (m *railsMapper) add(c rubyCall, s railsScope, method, own, handler string) {
	// A long path counts for more, so that the limit bounds memory too.
	m.steps += 1 + (len(s.path)+len(own))/256
	if m.steps > maxRailsSteps {
		return
	}
	m.routes = append(m.routes, route.Route{
		Place:   surface.Place{File: s.file, Line: c.node.Line()},
		Method:  method,
		Path:    railsPath(s.path + "/" + own),
		Handler: handler,
		Guards:  s.guards,
	})
}

// railsPath writes a path as `rails routes` does, but with braces and without the format.
func railsPath(written string) string {
	parts := strings.Split(strings.ReplaceAll(written, "(.:format)", ""), "/")
	// A slash belongs to the optional part that follows it.
	joined := railsSlashes().ReplaceAllString(route.JoinPath(parts...), "$1/")
	return railsParameter().ReplaceAllString(joined, "{$1}")
}
