package javascript

import (
	"slices"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// jsCall is a call or a `new`, with its parts evaluated.
type jsCall struct {
	node  syntax.Node
	scope *jsScope
	// receiver and method are set for a call such as receiver.method().
	receiver  jsValue
	method    string
	callee    jsValue
	arguments []jsValue
}

// define makes the value of a function or class, and declares its name.
func (p *jsProject) define(n syntax.Node, scope *jsScope) jsValue {
	name := n.Field("name").Text()
	isDeclaration := n.Is("function_declaration", "class_declaration", "abstract_class_declaration")
	if hoisted := scope.variables[name]; isDeclaration && hoisted.function != nil && hoisted.function.node == n {
		return hoisted
	}
	value := jsValue{function: &jsFunction{node: n, scope: scope}}
	if isDeclaration {
		scope.variables[name] = value
	}
	if p.declaresRoutes(n) {
		p.functions = append(p.functions, value.function)
	}
	if n.Is(jsClassKinds...) {
		inner := scope.child()
		inner.variables["this"] = value
		p.addMembers(n, &value.function.statics, inner, true)
	}
	return value
}

func (p *jsProject) call(n syntax.Node, scope *jsScope) jsValue {
	c := jsCall{node: n, scope: scope}
	callee := n.Field("function", "constructor")
	if callee.Is("member_expression", "subscript_expression") {
		c.receiver = p.evaluate(callee.Field("object"), scope)
		c.method = callee.Field("property").Text()
		if index := callee.Field("index"); index.Exists() {
			c.method = p.evaluate(index, scope).textOrUnknown()
		}
		c.callee = p.member(c.receiver, c.method, scope)
	} else {
		c.callee = p.evaluate(callee, scope)
	}
	c.arguments = p.evaluateList(n.Field("arguments"), scope)
	if result, handled := p.builtIn(c, callee); handled {
		return result
	}
	if p.intercept != nil {
		if result, handled := p.intercept(c); handled {
			return result
		}
	}
	result := p.lazy(scope.file, func() jsValue { return p.invoke(c.callee.resolved().function, c.arguments) })
	result.lazy.call, result.lazy.arguments = n, c.arguments
	if p.mayDeclareRoutes(c) {
		return result.resolved()
	}
	// A callback such as that of connect(() => ...) is taken to run at once.
	for _, argument := range c.arguments {
		if argument.source.Is(jsFunctionKinds...) && c.method == "then" && p.declaresRoutes(argument.source) {
			p.invoke(argument.function, []jsValue{c.receiver})
		} else if argument.source.Is(jsFunctionKinds...) && p.declaresRoutes(argument.source) {
			p.invoke(argument.function, nil)
		}
	}
	return result
}

func (p *jsProject) mayDeclareRoutes(c jsCall) bool {
	if p.intercept == nil {
		return false
	}
	if c.callee.lazy == nil {
		return c.callee.function != nil
	}
	return p.routeFiles[c.callee.lazy.file] || slices.ContainsFunc(c.arguments, jsHoldsRouter)
}

func jsHoldsRouter(v jsValue) bool {
	if v.lazy != nil && v.lazy.compute == nil {
		v = v.resolved()
	}
	if v.object != nil {
		return slices.ContainsFunc(v.object.keys, func(key string) bool { return v.object.fields[key].router != nil })
	}
	return v.router != nil
}

// builtIn follows the few functions of the language with which routes are put together.
func (p *jsProject) builtIn(c jsCall, callee syntax.Node) (result jsValue, handled bool) {
	first := jsArgument(c.arguments, 0)
	switch {
	case callee.TextIs("require", "import"):
		if first = first.resolved(); first.isText {
			result = p.require(c.scope.file, first.text)
		}
	case callee.TextIs("Object.freeze", "__importDefault", "__importStar"):
		result = first
	case callee.TextIs("Object.keys", "Object.values", "Object.entries"):
		result = p.lazy(c.scope.file, func() jsValue { return jsObjectParts(first, c.method) })
	case callee.TextIs("path.join", "path.posix.join"):
		result = p.lazy(c.scope.file, func() jsValue { return jsJoinPath(c.arguments) })
	case callee.Is("super"):
		this := c.scope.owner("this").variables["this"]
		p.construct(c.scope.owner("super").variables["super"].function, this.object, c.arguments)
	case (c.method == "forEach" || c.method == "map") && first.function != nil:
		var results []jsValue
		for _, item := range p.loopItems(c.receiver, first.function.node) {
			results = append(results, p.invoke(first.function, []jsValue{item}))
		}
		result = jsArray(results)
	case c.method == "push" && c.receiver.isArray() && len(c.receiver.object.items) < jsMaxItems:
		c.receiver.object.items = append(c.receiver.object.items, c.arguments...)
	case c.method == "toLowerCase":
		result = c.receiver // methods are compared in upper case
	default:
		return jsValue{}, false
	}
	return result, true
}

func jsJoinPath(parts []jsValue) jsValue {
	joined := ""
	for _, part := range parts {
		joined = route.JoinPath(joined, part.textOrUnknown())
		if len(joined) > jsMaxText {
			return jsText(route.UnknownPrefix)
		}
	}
	return jsText(joined)
}

// jsObjectParts lists an object's "keys", "values" or "entries".
func jsObjectParts(v jsValue, parts string) jsValue {
	object := v.resolved().object
	if object == nil || object.isArray {
		return jsValue{}
	}
	var items []jsValue
	for _, key := range object.keys {
		switch parts {
		case "keys":
			items = append(items, jsText(key))
		case "values":
			items = append(items, object.fields[key])
		default:
			items = append(items, jsArray([]jsValue{jsText(key), object.fields[key]}))
		}
	}
	return jsArray(items)
}

// invoke follows a function's body, or makes an instance of a class. It does not recurse.
func (p *jsProject) invoke(f *jsFunction, arguments []jsValue) jsValue {
	if f == nil || p.running[f.node] {
		return jsValue{}
	}
	if f.node.Is(jsClassKinds...) {
		instance := &jsObject{}
		p.construct(f, instance, arguments)
		return jsValue{object: instance}
	}
	p.called[f.node], p.running[f.node] = true, true
	defer delete(p.running, f.node)
	scope := f.scope.child()
	for i, parameter := range jsParameters(f.node) {
		if rest := parameter.Field("pattern").Or(parameter); rest.Is("rest_pattern") {
			p.bind(rest.FirstNamedChild(), jsArray(slices.Clone(arguments[min(i, len(arguments)):])), scope)
			break
		}
		p.bind(parameter, jsArgument(arguments, i), scope)
		// TypeScript keeps a constructor's `private x` as this.x.
		if parameter.Child("accessibility_modifier", "readonly").Exists() {
			name := parameter.Field("pattern").Text()
			if this := scope.owner("this").variables["this"]; this.object != nil {
				this.object.set(name, scope.variables[name])
			}
		}
	}
	body := f.node.Field("body")
	if value := p.evaluate(body, scope); !body.Is("statement_block") {
		return value
	}
	return scope.result
}

func jsParameters(function syntax.Node) []syntax.Node {
	if single := function.Field("parameter"); single.Exists() {
		return []syntax.Node{single}
	}
	return function.Field("parameters").NamedChildren()
}

// construct gives an instance the members of a class, and follows its constructor.
func (p *jsProject) construct(class *jsFunction, instance *jsObject, arguments []jsValue) {
	if class == nil || instance == nil || p.running[class.node] || !p.enter(class.scope.file) {
		return
	}
	defer p.leave()
	p.called[class.node], p.running[class.node] = true, true
	defer delete(p.running, class.node)
	parent := p.parentClass(class)
	scope := class.scope.child()
	scope.variables["this"] = jsValue{object: instance}
	scope.variables["super"] = jsValue{function: parent}
	if constructor := p.addMembers(class.node, instance, scope, false); constructor != nil {
		p.invoke(constructor, arguments)
	} else {
		p.construct(parent, instance, arguments)
	}
}

func (p *jsProject) parentClass(class *jsFunction) *jsFunction {
	heritage := class.node.Child("class_heritage").FirstNamedChild()
	if heritage.Is("implements_clause") {
		return nil
	}
	return p.evaluate(heritage.Field("value").Or(heritage), class.scope).resolved().function
}

// addMembers adds those of a class's members that a subclass has not set, and returns its
// constructor if it has one.
func (p *jsProject) addMembers(class syntax.Node, to *jsObject, scope *jsScope, static bool) *jsFunction {
	var constructor *jsFunction
	for _, member := range class.Field("body").NamedChildren() {
		name := member.Field("name", "property").Text()
		if name == "" || member.Child("static").Exists() != static || to.fields[name].known() {
			continue
		}
		switch {
		case name == "constructor":
			constructor = &jsFunction{node: member, scope: scope}
		case member.Is("method_definition") && member.Child("get").Exists():
			getter := &jsFunction{node: member, scope: scope}
			to.set(name, p.lazy(scope.file, func() jsValue { return p.invoke(getter, nil) }))
		case member.Is("method_definition"):
			to.set(name, p.evaluate(member, scope))
		default:
			to.set(name, p.evaluate(member.Field("value"), scope))
		}
	}
	return constructor
}
