// Package route reads the HTTP routes of web applications, with their whole paths and the
// Guards in force on them. This package has what all frameworks share. Their readers are
// in the packages below it, by language, and register themselves.
package route

import "example.com/recount/internal/source/surface"

const (
	// AnyMethod is the method of a route that answers all of them.
	AnyMethod = "ANY"
	// UnknownPrefix stands for a part of a path that cannot be worked out.
	UnknownPrefix = "{?}"
)

// Route is one method on one path.
type Route struct {
	surface.Place
	Method string `json:"method"`
	// Path is whole, with parameters in braces: /plots/{plot}.
	Path      string `json:"path"`
	Handler   string `json:"handler"`
	Framework string `json:"framework"`
	// Guards are the decorators, annotations, middleware and dependencies in force on it,
	// with those of its class or router.
	Guards []string `json:"guards"`
}

// Name is the method and the path.
func (r Route) Name() string { return r.Method + " " + r.Path }
