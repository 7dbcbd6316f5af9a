package javascript

import (
	"strings"

	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// jsValue is what can be told about a JavaScript expression without running it. At most one
// of its parts is set besides source, and none if the value is unknown.
type jsValue struct {
	// source is the expression that names it in a report.
	source syntax.Node

	// text is a string, with UnknownPrefix for each part that is not known.
	text   string
	isText bool
	object *jsObject
	// function is also set for a class.
	function *jsFunction
	// external names something from a package, such as "express.Router".
	external string
	router   *expressRouter
	// lazy is a value that is only worked out on demand, since that may parse more files.
	lazy *jsLazy
}

// jsObject is an object, an array, an instance of a class or a module's exports.
type jsObject struct {
	isArray bool
	items   []jsValue
	// keys holds the names of the fields in the order of the source.
	keys   []string
	fields map[string]jsValue
	// spread holds the objects whose fields it has too.
	spread []jsValue
	// searching is true during a search of spread, which may lead back here.
	searching bool
}

type jsFunction struct {
	node  syntax.Node
	scope *jsScope
	// statics are the properties that it was given.
	statics jsObject
}

type jsLazy struct {
	compute func() jsValue
	result  jsValue
	// file is the module that the value is imported from, if any.
	file string
	// call and arguments are set if the value is the result of a call.
	call      syntax.Node
	arguments []jsValue
}

// jsScope holds the variables of a module, or of one call of a function.
type jsScope struct {
	file      string
	parent    *jsScope
	variables map[string]jsValue
	// exports is set in a module's scope.
	exports *jsObject
	result  jsValue
}

func jsText(text string) jsValue { return jsValue{text: text, isText: true} }

func jsArray(items []jsValue) jsValue { return jsValue{object: &jsObject{isArray: true, items: items}} }

func (v jsValue) known() bool {
	return v.isText || v.object != nil || v.function != nil || v.external != "" || v.router != nil || v.lazy != nil
}

func (v jsValue) isArray() bool { return v.object != nil && v.object.isArray }

func (v jsValue) named(source syntax.Node) jsValue {
	v.source = source
	return v
}

// resolved works out a lazy value. One that depends on itself is unknown.
func (v jsValue) resolved() jsValue {
	if v.lazy == nil {
		return v
	}
	if compute := v.lazy.compute; compute != nil {
		v.lazy.compute = nil
		v.lazy.result = compute().resolved()
	}
	return v.lazy.result.named(v.source)
}

// field returns a property, which may be lazy.
func (v jsValue) field(name string) jsValue {
	v = v.resolved()
	switch {
	case v.object != nil:
		return v.object.get(name)
	case name == "default":
		return v
	case v.function != nil:
		return v.function.statics.get(name)
	case v.external != "":
		return jsValue{external: v.external + "." + name}
	}
	return jsValue{}
}

// list returns the items of an array, or else the value alone. An absent value has none.
func (v jsValue) list() []jsValue {
	if resolved := v.resolved(); resolved.isArray() {
		return resolved.object.items
	}
	if !v.known() && !v.source.Exists() {
		return nil
	}
	return []jsValue{v}
}

// textOrUnknown returns a string's text, and UnknownPrefix for anything else.
func (v jsValue) textOrUnknown() string {
	if v = v.resolved(); v.isText {
		return v.text
	}
	return route.UnknownPrefix
}

func (o *jsObject) get(name string) jsValue {
	if value, found := o.fields[name]; found || o.searching {
		return value
	}
	o.searching = true
	defer func() { o.searching = false }()
	for _, other := range o.spread {
		if other = other.resolved(); other.object == nil {
			continue
		}
		if value := other.object.get(name); value.known() {
			return value
		}
	}
	return jsValue{}
}

func (o *jsObject) set(name string, value jsValue) {
	if o.fields == nil {
		o.fields = map[string]jsValue{}
	}
	if _, found := o.fields[name]; !found {
		o.keys = append(o.keys, name)
	}
	o.fields[name] = value
}

func (s *jsScope) child() *jsScope {
	return &jsScope{file: s.file, parent: s, variables: map[string]jsValue{}}
}

// owner returns the scope that declares a variable, or else the module's.
func (s *jsScope) owner(name string) *jsScope {
	for ; s.parent != nil; s = s.parent {
		if _, found := s.variables[name]; found {
			break
		}
	}
	return s
}

func jsArgument(arguments []jsValue, i int) jsValue {
	if i < 0 || i >= len(arguments) {
		return jsValue{}
	}
	return arguments[i]
}

var (
	jsFunctionKinds = []string{
		"arrow_function", "function_expression", "function", "function_declaration", "method_definition",
	}
	jsClassKinds = []string{"class", "class_declaration", "abstract_class_declaration"}
)

func jsStringText(n syntax.Node) string {
	text := n.Text()
	if len(text) < 2 {
		return ""
	}
	return strings.ReplaceAll(text[1:len(text)-1], `\\`, `\`)
}
