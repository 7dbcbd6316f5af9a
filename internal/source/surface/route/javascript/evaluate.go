package javascript

import (
	"strconv"
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// evaluate follows a statement or an expression.
func (p *jsProject) evaluate(n syntax.Node, scope *jsScope) jsValue {
	if !n.Exists() || !p.enter(scope.file) {
		return jsValue{}
	}
	defer p.leave()
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier", "this":
		owner := scope.owner(n.Text())
		value := owner.variables[n.Text()]
		if owner.parent != nil && value.source.Exists() && !value.source.Is(jsFunctionKinds...) {
			return value // a parameter keeps the name that its caller used
		}
		return value.named(n)
	case "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
		"non_null_expression":
		return p.evaluate(n.FirstNamedChild(), scope)
	case "member_expression":
		owner := p.evaluate(n.Field("object"), scope)
		value := p.member(owner, n.Field("property").Text(), scope)
		if !value.source.Is("identifier") {
			value.source = n
		}
		return value
	}
	return p.expression(n, scope).named(n)
}

func (p *jsProject) expression(n syntax.Node, scope *jsScope) jsValue {
	switch n.Kind() {
	case "string":
		return jsText(jsStringText(n))
	case "number":
		return jsText(n.Text())
	case "template_string":
		return p.template(n, scope)
	case "binary_expression":
		return p.binary(n, scope)
	case "ternary_expression":
		return p.ternary(n, scope)
	case "array":
		return jsArray(p.evaluateList(n, scope))
	case "object", "enum_body":
		return p.objectLiteral(n, scope)
	case "subscript_expression":
		owner, key := p.evaluate(n.Field("object"), scope), p.evaluate(n.Field("index"), scope)
		return p.lazy(scope.file, func() jsValue { return jsIndex(owner.resolved(), key.textOrUnknown()) })
	case "call_expression", "new_expression":
		return p.call(n, scope)
	case "assignment_expression":
		value := p.evaluate(n.Field("right"), scope)
		p.assign(n.Field("left"), value, scope)
		return value
	}
	if n.Is(jsFunctionKinds...) || n.Is(jsClassKinds...) {
		return p.define(n, scope)
	}
	p.statement(n, scope)
	return jsValue{}
}

func (p *jsProject) statement(n syntax.Node, scope *jsScope) {
	switch n.Kind() {
	case "import_statement":
		p.importStatement(n, scope)
	case "export_statement":
		p.exportStatement(n, scope)
	case "variable_declarator":
		p.bind(n.Field("name"), p.evaluate(n.Field("value"), scope).named(syntax.Node{}), scope)
	case "enum_declaration":
		scope.variables[n.Field("name").Text()] = p.evaluate(n.Field("body"), scope)
	case "return_statement":
		if value := p.evaluate(n.FirstNamedChild(), scope); value.known() {
			scope.result = value
		}
	case "expression_statement":
		p.loadIfItHasRoutes(p.evaluate(n.FirstNamedChild(), scope))
	case "for_in_statement":
		collection := p.evaluate(n.Field("right"), scope)
		if n.Child("in").Exists() {
			collection = jsObjectParts(collection, "keys")
		}
		for _, item := range p.loopItems(collection, n) {
			p.bind(n.Field("left"), item, scope)
			p.evaluate(n.Field("body"), scope)
		}
	case "interface_declaration", "type_alias_declaration", "jsx_element", "jsx_self_closing_element":
	default:
		children := n.NamedChildren()
		// A function can be called above its declaration.
		for _, child := range children {
			if declared := child.Field("declaration").Or(child); declared.Is("function_declaration") {
				p.define(declared, scope)
			}
		}
		for _, child := range children {
			p.evaluate(child, scope)
		}
	}
}

// loopItems returns one unknown item where a loop's items are unknown or do not matter.
func (p *jsProject) loopItems(collection jsValue, loop syntax.Node) []jsValue {
	if collection.lazy != nil && p.declaresRoutes(loop) {
		collection = collection.resolved()
	}
	if collection.isArray() {
		return collection.object.items
	}
	return []jsValue{{}}
}

func (p *jsProject) declaresRoutes(n syntax.Node) bool {
	return (&surface.File{Content: n.Bytes()}).Contains(p.words...)
}

// bind declares the variables of a pattern.
func (p *jsProject) bind(pattern syntax.Node, value jsValue, scope *jsScope) {
	if !p.enter(scope.file) {
		return
	}
	defer p.leave()
	switch pattern.Kind() {
	case "identifier", "shorthand_property_identifier_pattern":
		scope.variables[pattern.Text()] = value
	case "required_parameter", "optional_parameter", "assignment_pattern", "object_assignment_pattern":
		if !value.known() && !value.source.Exists() {
			value = p.evaluate(pattern.Field("value", "right"), scope)
		}
		p.bind(pattern.Field("pattern", "left"), value, scope)
	case "object_pattern":
		for _, part := range pattern.NamedChildren() {
			key := part.Field("key", "left").Or(part)
			p.bind(part.Field("value").Or(part), p.member(value, key.Unquoted(), scope), scope)
		}
	case "array_pattern":
		for i, part := range pattern.NamedChildren() {
			p.bind(part, jsIndex(value, strconv.Itoa(i)), scope)
		}
	}
}

func (p *jsProject) assign(target syntax.Node, value jsValue, scope *jsScope) {
	if !target.Is("member_expression") {
		p.bind(target, value.named(syntax.Node{}), scope.owner(target.Text()))
		return
	}
	owner := p.evaluate(target.Field("object"), scope)
	name := target.Field("property").Text()
	if owner.object != nil {
		owner.object.set(name, value)
	} else if owner.function != nil {
		owner.function.statics.set(name, value)
	}
}

func jsIndex(owner jsValue, key string) jsValue {
	if i, err := strconv.Atoi(key); err == nil && owner.isArray() {
		return jsArgument(owner.object.items, i)
	}
	if owner.object != nil {
		return owner.object.get(key)
	}
	return jsValue{}
}

// evaluateList evaluates the items of an array, or the arguments of a call.
func (p *jsProject) evaluateList(n syntax.Node, scope *jsScope) []jsValue {
	var values []jsValue
	for _, item := range n.NamedChildren() {
		if item.Is("spread_element") && len(values) < jsMaxItems {
			values = append(values, p.evaluate(item.FirstNamedChild(), scope).list()...)
		} else {
			values = append(values, p.evaluate(item, scope))
		}
	}
	return values
}

func (p *jsProject) objectLiteral(n syntax.Node, scope *jsScope) jsValue {
	object := &jsObject{}
	inner := scope.child()
	inner.variables["this"] = jsValue{object: object}
	for _, part := range n.NamedChildren() {
		switch part.Kind() {
		case "pair", "enum_assignment":
			object.set(part.Field("key", "name").Unquoted(), p.evaluate(part.Field("value"), scope))
		case "shorthand_property_identifier":
			object.set(part.Text(), p.evaluate(part, scope))
		case "method_definition":
			object.set(part.Field("name").Text(), p.evaluate(part, inner))
		case "spread_element":
			object.spread = append(object.spread, p.evaluate(part.FirstNamedChild(), scope))
		}
	}
	return jsValue{object: object}
}

func (p *jsProject) template(n syntax.Node, scope *jsScope) jsValue {
	var parts []jsValue
	for _, part := range n.NamedChildren() {
		if part.Is("template_substitution") {
			parts = append(parts, p.evaluate(part.FirstNamedChild(), scope))
		} else {
			parts = append(parts, jsText(part.Text()))
		}
	}
	return p.concatenate(parts, scope)
}

func (p *jsProject) concatenate(parts []jsValue, scope *jsScope) jsValue {
	return p.lazy(scope.file, func() jsValue {
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part.textOrUnknown())
			if text.Len() > jsMaxText {
				return jsText(route.UnknownPrefix)
			}
		}
		return jsText(text.String())
	})
}

func (p *jsProject) binary(n syntax.Node, scope *jsScope) jsValue {
	left, right := p.evaluate(n.Field("left"), scope), p.evaluate(n.Field("right"), scope)
	switch n.Field("operator").Text() {
	case "+":
		return p.concatenate([]jsValue{left, right}, scope)
	case "||", "??":
		// A setting such as `process.env.PREFIX || "/api"` is taken at its default.
		return p.lazy(scope.file, func() jsValue {
			if left.resolved().known() {
				return left
			}
			return right
		})
	}
	return jsValue{}
}

// ternary is known only if its branches do not disagree.
func (p *jsProject) ternary(n syntax.Node, scope *jsScope) jsValue {
	yes, no := p.evaluate(n.Field("consequence"), scope), p.evaluate(n.Field("alternative"), scope)
	return p.lazy(scope.file, func() jsValue {
		yes, no := yes.resolved(), no.resolved()
		switch {
		case yes.isText && no.isText && yes.text != no.text:
			return jsText(route.UnknownPrefix)
		case yes.known():
			return yes
		}
		return no
	})
}
