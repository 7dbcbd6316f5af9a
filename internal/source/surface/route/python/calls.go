package python

import (
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

func pyLoopVariables(loop syntax.Node) []syntax.Node {
	left := loop.Field("left")
	if left.Is("identifier") {
		return []syntax.Node{left}
	}
	return left.NamedChildren()
}

// repeat calls do once for each item of a loop, with the loop's variables set.
func (e pyExpr) repeat(do func()) {
	values := e.module.project.current
	variables := pyLoopVariables(e.Node)
	for _, item := range e.field("right").items() {
		parts := []pyExpr{item}
		if len(variables) > 1 {
			parts = item.resolve().children()
		}
		// A sequence that is not known is its own item, and leaves the variables unknown.
		if item.Node != e.Field("right") && len(parts) == len(variables) {
			for i, variable := range variables {
				values[variable] = parts[i]
			}
		}
		do()
		for _, variable := range variables {
			delete(values, variable)
		}
	}
}

// repeatForCallers calls do once for each call of a function, with its parameters set.
func (e pyExpr) repeatForCallers(do func()) {
	callers := e.callers()
	if len(callers) < 2 {
		do()
		return
	}
	values := e.module.project.current
	parameters := e.field("parameters").children()
	for _, call := range callers {
		for _, parameter := range parameters {
			if !parameter.TextIs("self", "cls") {
				values[parameter.Node] = parameter.passedBy(call)
			}
		}
		do()
	}
	for _, parameter := range parameters {
		delete(values, parameter.Node)
	}
}

// eachCall visits the calls and decorators under a node. If a loop or a function holds one of
// the words, those in it are visited once for each item or caller.
func (e pyExpr) eachCall(words []string, visit func(call pyExpr)) {
	if !e.module.project.enter() {
		return
	}
	defer e.module.project.leave()
	e.Walk(func(n syntax.Node) bool {
		current := e.module.expr(n)
		if n.Is("for_statement", "function_definition") && (&surface.File{Content: n.Bytes()}).Contains(words...) {
			visitBody := func() { current.field("body").eachCall(words, visit) }
			if n.Is("for_statement") {
				current.repeat(visitBody)
			} else {
				current.repeatForCallers(visitBody)
			}
			return false
		}
		if n.Is("call") || n.Is("attribute") && n.Parent().Is("decorator") {
			visit(current)
		}
		return true
	})
}

func (p *pyProject) indexCalls(path string) {
	m := p.module(path)
	if m == nil || p.indexed[path] {
		return
	}
	p.indexed[path] = true
	m.root.Walk(func(n syntax.Node) bool {
		if call := m.expr(n); n.Is("call") {
			p.calls[call.name()] = append(p.calls[call.name()], call)
		}
		return true
	})
}

// pyMaxSearches bounds how often git is started to find callers. Past it, a parameter is unknown.
const pyMaxSearches = 8

// searchCallers indexes the files that may call a function, whether or not they declare routes.
func (p *pyProject) searchCallers(function string) {
	if p.searched[function] || len(p.searched) >= pyMaxSearches || strings.HasPrefix(function, "__") {
		return
	}
	p.searched[function] = true
	for _, path := range route.SearchSource(p.revision, []string{function + "("}, pyGlobs...) {
		p.indexCalls(path)
	}
}
