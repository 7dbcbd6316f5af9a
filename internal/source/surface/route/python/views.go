package python

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/surface/route"
)

// decorators lists those of a function or class, from the top.
func (e pyExpr) decorators() []pyExpr {
	if !e.is("function_definition", "class_definition") || !e.Parent().Is("decorated_definition") {
		return nil
	}
	var decorators []pyExpr
	for _, n := range e.Parent().NamedChildren() {
		if n.Is("decorator") {
			decorators = append(decorators, e.module.expr(n.FirstNamedChild()))
		}
	}
	return decorators
}

// decorated is the function or class that this expression decorates, if it does.
func (e pyExpr) decorated() pyExpr {
	if !e.Parent().Is("decorator") {
		return pyExpr{}
	}
	return e.module.expr(e.Parent().Parent().Field("definition"))
}

// decoratorsBelow are those that a registering decorator sees. The ones above it wrap a
// function that is already registered, so they are not in force.
func (e pyExpr) decoratorsBelow() []pyExpr {
	all := e.decorated().decorators()
	return all[slices.Index(all, e)+1:]
}

// pyNotGuards are decorators that declare or describe a route.
var pyNotGuards = strings.Fields(`route get post put patch delete head options api_route websocket action api_view
	doc expect response param marshal_with marshal_list_with swag_from extend_schema extend_schema_view
	swagger_auto_schema require_GET require_POST require_safe require_http_methods staticmethod classmethod override`)

// pyGuards words decorators, classes or dependencies as guards.
func pyGuards(exprs []pyExpr) []string {
	var guards []string
	for _, e := range exprs {
		isList := e.is("call") && slices.Contains([]string{"method_decorator", "permission_classes"}, e.name())
		if isList {
			for _, item := range e.argument(0, "decorator").items() {
				guards = append(guards, item.Text())
			}
		} else if e.Exists() && !slices.Contains(pyNotGuards, e.name()) {
			guards = append(guards, e.Text())
		}
	}
	return guards
}

// pyView is what answers a request, with the calls around it taken off.
type pyView struct {
	// definition is a function, a class, or a name from outside the repository.
	definition pyExpr
	name       string
	wrappers   []string
	// asView is the call of as_view, for a class.
	asView pyExpr
}

// view reads an expression such as login_required(Plots.as_view()).
func (e pyExpr) view() pyView {
	var view pyView
	for range pyMaxDepth {
		view.name = e.name()
		view.definition = e.resolve()
		call := view.definition
		if !call.is("call") {
			break
		}
		if call.name() == "as_view" {
			view.asView = call
			e = call.receiver()
			continue
		}
		e = call.argument(0, "view")
		if !e.is("identifier", "attribute", "call") {
			break
		}
		view.wrappers = append(view.wrappers, call.Field("function").Text())
	}
	return view
}

// handlers returns the HTTP methods that a class defines or inherits within the project.
func (e pyExpr) handlers() map[string]pyExpr {
	handlers := map[string]pyExpr{}
	for _, method := range route.HttpMethods {
		if handler := e.member(strings.ToLower(method)); handler.Exists() && handler.imported == "" {
			handlers[method] = handler
		}
	}
	return handlers
}
