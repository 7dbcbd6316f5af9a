package python

import (
	"slices"
	"strings"

	"example.com/recount/internal/source/syntax"
)

// resolve follows names, attributes and imports to a definition or an expression.
func (e pyExpr) resolve() pyExpr {
	if e.module == nil {
		return pyExpr{}
	}
	project := e.module.project
	if slices.Contains(project.resolving, e) || !project.enter() {
		return pyExpr{}
	}
	project.resolving = append(project.resolving, e)
	defer func() {
		project.resolving = project.resolving[:len(project.resolving)-1]
		project.leave()
	}()
	if e.imported != "" {
		return e.resolveImport()
	}
	if value, isSet := e.module.project.current[e.Node]; isSet {
		return value.resolve()
	}
	if e.Parent().Is("parameters") {
		return e.resolveParameter()
	}
	switch e.Kind() {
	case "identifier":
		if binding := e.binding(); binding.Node != e.Node {
			return binding.resolve()
		}
	case "assignment":
		return e.field("right").resolve()
	case "parenthesized_expression", "type", "await":
		return e.module.expr(e.FirstNamedChild()).resolve()
	case "attribute":
		return e.field("object").value().member(e.Field("attribute").Text()).resolve()
	}
	return e
}

// binding is the place that gives an identifier its value.
func (e pyExpr) binding() pyExpr {
	name := e.Text()
	for scope := pyScope(e.Node); scope.Exists(); scope = pyScope(scope) {
		bindings := e.module.bindings[pyName{scope, name}]
		for _, binding := range slices.Backward(bindings) {
			_, isSet := e.module.project.current[binding.Node]
			isEarlier := binding.End() <= e.Start() || binding.Node == e.Node
			if isSet || isEarlier || pyScope(e.Node) != scope {
				return binding
			}
		}
	}
	if found := e.module.global(name); found.Exists() {
		return found
	}
	return pyExpr{Node: e.Parent(), module: e.module, imported: "." + name}
}

// global is the last binding of a name at the top of a module.
func (m *pyModule) global(name string) pyExpr {
	if bindings := m.bindings[pyName{m.root, name}]; len(bindings) > 0 {
		return bindings[len(bindings)-1]
	}
	if !m.project.enter() {
		return pyExpr{}
	}
	defer m.project.leave()
	// Modules may import each other's names, so each is searched once.
	wildcards := m.wildcards
	m.wildcards = nil
	defer func() { m.wildcards = wildcards }()
	for _, wildcard := range slices.Backward(wildcards) {
		if other := m.find(wildcard.imported); other != nil {
			if found := other.global(name); found.Exists() {
				return found
			}
		}
		// To import from a submodule also binds its name, over what earlier imports gave it.
		if wildcard.imported == "."+name {
			break
		}
	}
	return pyExpr{}
}

func (e pyExpr) resolveImport() pyExpr {
	dot := strings.LastIndex(e.imported, ".")
	if dot < 0 {
		return e
	}
	from := e.imported[:dot]
	if strings.Trim(from, ".") == "" {
		from += "."
	}
	parent := e.module.find(from)
	if parent == nil {
		return e
	}
	found := parent.global(e.imported[dot+1:])
	// A package that imports its own submodule finds that very import.
	if !found.Exists() || found.Node == e.Node {
		return e
	}
	return found.resolve()
}

// resolveParameter returns the class for self, and otherwise what the first caller passes.
func (e pyExpr) resolveParameter() pyExpr {
	function := e.module.expr(e.Parent().Parent())
	class := pyScope(function.Node)
	if class.Is("class_definition") && e.TextIs("self", "cls") {
		return e.module.expr(class)
	}
	if len(function.callers()) == 0 && len(function.decorators()) == 0 {
		e.module.project.searchCallers(function.name())
	}
	if callers := function.callers(); len(callers) > 0 {
		return e.passedBy(callers[0]).resolve()
	}
	return e
}

// callers lists the calls of a function in the files that have been indexed.
func (e pyExpr) callers() []pyExpr {
	return slices.DeleteFunc(slices.Clone(e.module.project.calls[e.name()]), func(call pyExpr) bool {
		return call.field("function").resolve().Node != e.Node
	})
}

// passedBy is the value that a call gives a parameter.
func (e pyExpr) passedBy(call pyExpr) pyExpr {
	position := slices.Index(e.Parent().NamedChildren(), e.Node)
	if e.Parent().FirstNamedChild().TextIs("self", "cls") {
		position--
	}
	if argument := call.argument(position, e.Find("identifier").Text()); argument.Exists() {
		return argument
	}
	return e.field("value")
}

// value is resolve, but a call of one of the project's functions gives what that returns.
func (e pyExpr) value() pyExpr {
	e = e.resolve()
	if !e.is("call") || !e.module.project.enter() {
		return e
	}
	defer e.module.project.leave()
	function := e.field("function").resolve()
	if !function.is("function_definition") {
		return e
	}
	returned := function.returned().value()
	// Where the class is chosen while the program runs, the annotation names a base of it.
	isOpaque := returned.is("call") && len(returned.field("function").lineage()) == 0
	if class := function.field("return_type").resolve(); isOpaque && class.is("class_definition") {
		return class
	}
	return returned
}

// returns lists the expressions that a function returns.
func (e pyExpr) returns() []pyExpr {
	var returns []pyExpr
	e.field("body").Walk(func(n syntax.Node) bool {
		if n.Is("return_statement") {
			returns = append(returns, e.module.expr(n.FirstNamedChild()))
		}
		return !n.Is("function_definition", "class_definition")
	})
	return returns
}

// returned is the expression in a function's last return statement.
func (e pyExpr) returned() pyExpr {
	if returns := e.returns(); len(returns) > 0 {
		return returns[len(returns)-1]
	}
	return pyExpr{}
}

// member is an attribute of a module, a class or an instance. It is not yet resolved.
func (e pyExpr) member(name string) pyExpr {
	if e.imported != "" {
		e.imported = pyDotted(e.imported, name)
		return e
	}
	if e.is("typed_parameter", "typed_default_parameter") {
		e = e.field("type")
	}
	if e.is("call") {
		if given := e.argument(-1, name); given.Exists() {
			return given
		}
		e = e.field("function")
	}
	for _, class := range e.lineage() {
		if bindings := class.module.bindings[pyName{class.Node, name}]; len(bindings) > 0 && class.imported == "" {
			return bindings[len(bindings)-1]
		}
	}
	return pyExpr{}
}

// lineage is a class and all its bases, nearest first. Those from elsewhere have only a name.
func (e pyExpr) lineage() []pyExpr {
	var classes []pyExpr
	for waiting := []pyExpr{e}; len(waiting) > 0; {
		class := waiting[0]
		waiting = waiting[1:]
		if class.is("subscript") {
			class = class.field("value")
		}
		class = class.resolve()
		if slices.Contains(classes, class) || class.imported == "" && !class.is("class_definition") {
			continue
		}
		classes = append(classes, class)
		waiting = append(class.field("superclasses").children(), waiting...)
	}
	return classes
}
