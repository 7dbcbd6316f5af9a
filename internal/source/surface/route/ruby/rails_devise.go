package ruby

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
	"example.com/recount/internal/text"
)

// deviseRoutes are those that each of Devise's modules adds. path is made of names that the
// option path_names can replace.
var deviseRoutes = []struct{ module, controller, methods, path, action string }{
	{"database_authenticatable", "sessions", "GET", "sign_in", "new"},
	{"database_authenticatable", "sessions", "POST", "sign_in", "create"},
	{"database_authenticatable", "sessions", "DELETE", "sign_out", "destroy"},
	{"recoverable", "passwords", "GET", "password new", "new"},
	{"recoverable", "passwords", "GET", "password edit", "edit"},
	{"recoverable", "passwords", "PATCH PUT", "password", "update"},
	{"recoverable", "passwords", "POST", "password", "create"},
	{"registerable", "registrations", "GET", "registration cancel", "cancel"},
	{"registerable", "registrations", "GET", "registration sign_up", "new"},
	{"registerable", "registrations", "GET", "registration edit", "edit"},
	{"registerable", "registrations", "PATCH PUT", "registration", "update"},
	{"registerable", "registrations", "DELETE", "registration", "destroy"},
	{"registerable", "registrations", "POST", "registration", "create"},
	{"confirmable", "confirmations", "GET", "confirmation new", "new"},
	{"confirmable", "confirmations", "GET", "confirmation", "show"},
	{"confirmable", "confirmations", "POST", "confirmation", "create"},
	{"lockable", "unlocks", "GET", "unlock new", "new"},
	{"lockable", "unlocks", "GET", "unlock", "show"},
	{"lockable", "unlocks", "POST", "unlock", "create"},
}

// deviseFor adds the routes of the modules that the model lists.
func (m *railsMapper) deviseFor(c rubyCall, s railsScope) {
	names := rubyOptions{"registration": {}}.with(c.options["path_names"].entries)
	lists := func(option, controller string) bool {
		return slices.ContainsFunc(c.options[option].texts, func(name string) bool {
			return name == "all" || englishPlural(name) == controller
		})
	}
	for _, name := range c.texts() {
		modules := m.deviseModules(rubyUnderscore(c.options.textOr("class_name", englishSingular(name))))
		if len(modules) == 0 {
			m.notUnderstood(c, s)
		}
		for _, r := range deviseRoutes {
			skipped := lists("skip", r.controller) || c.options.has("only") && !lists("only", r.controller)
			if skipped || !slices.Contains(modules, r.module) {
				continue
			}
			path := c.options.textOr("path", name)
			for _, part := range strings.Fields(r.path) {
				path += "/" + names.textOr(part, part)
			}
			controller := c.options["controllers"].entries.textOr(r.controller, "devise/"+r.controller)
			methods := strings.Fields(r.methods)
			if r.path == "sign_out" {
				methods = m.deviseSignOutMethods(c)
			}
			for _, method := range methods {
				m.add(c, s, method, path, s.handler(controller, r.action))
			}
		}
	}
}

var deviseSignOutSetting = text.LazyRegexp(`(?m)^\s*config\.sign_out_via\s*=[^#\n]*`)

func (m *railsMapper) deviseSignOutMethods(c rubyCall) []string {
	setting := c.options["sign_out_via"].node.Text()
	if file := m.revision.File(m.root + "config/initializers/devise.rb"); file != nil && setting == "" {
		setting = string(deviseSignOutSetting().Find(file.Content))
	}
	return route.OrOne(route.UpperCaseMethod().FindAllString(strings.ToUpper(setting), -1), "DELETE")
}

func (m *railsMapper) deviseModules(model string) []string {
	var modules []string
	route.Parse(m.revision, m.root+"app/models/"+model+".rb").Walk(func(n syntax.Node) bool {
		if n.Field("method").TextIs("devise") {
			modules = append(modules, rubyOptions{}.readCall(n).texts()...)
		}
		return true
	})
	return modules
}
