package golang

import (
	"strings"

	"example.com/recount/internal/source/surface"
	"example.com/recount/internal/source/surface/route"
	"example.com/recount/internal/source/syntax"
)

// evaluate traces a statement or an expression.
func (t *golangTracer) evaluate(s *golangScope, n syntax.Node) golangValue {
	t.steps++
	if !n.Exists() || t.steps > golangMaxSteps {
		return golangValue{}
	}
	if t.depth >= golangMaxDepth {
		t.revision.AddGap(surface.Place{File: s.file.path}, route.TooComplex)
		return golangValue{}
	}
	t.depth++
	defer func() { t.depth-- }()
	switch n.Kind() {
	case "interpreted_string_literal", "raw_string_literal":
		return golangValue{text: strings.Trim(n.Text(), "\"`"), isText: true}
	case "binary_expression":
		left, right := t.evaluate(s, n.Field("left")), t.evaluate(s, n.Field("right"))
		isText := (left.isText || right.isText) && n.Field("operator").TextIs("+")
		return golangValue{text: route.Concatenate(left.path(), right.path()), isText: isText}
	case "identifier":
		if holder := s.holder(n.Text()); holder != nil {
			return holder.values[n.Text()]
		}
		return t.global(golangName{s.file.pkg(), n.Text()})
	case "selector_expression":
		return t.selector(s, n)
	case "unary_expression", "parenthesized_expression", "literal_element", "type_assertion_expression":
		return t.evaluate(s, n.FirstNamedChild())
	case "call_expression":
		return t.call(s, n)
	case "composite_literal":
		return t.literal(s, n)
	case "func_literal":
		return golangValue{closure: golangNode{n, s.file}, scope: s}
	case "short_var_declaration", "assignment_statement":
		t.assign(s, n)
	case "var_spec", "const_spec":
		for i, value := range t.specValues(s, n) {
			s.values[golangNames(n)[i]] = value
		}
	case "return_statement":
		for i, result := range n.FirstNamedChild().NamedChildren() {
			value := t.evaluate(s, result)
			t.traceClosure(value)
			if i == 0 && (value.router != nil || value.isText || value.typeName.name != "") {
				*s.result = value
			}
		}
	case "range_clause":
		t.evaluate(s, n.Field("right"))
		for _, variable := range n.Field("left").NamedChildren() {
			s.values[variable.Text()] = golangValue{}
		}
	default:
		if n.Is("block", "if_statement", "for_statement") {
			s = s.block()
		}
		for _, child := range n.NamedChildren() {
			t.traceClosure(t.evaluate(s, child))
		}
	}
	return golangValue{}
}

// traceClosure traces a function literal whose caller is out of sight.
func (t *golangTracer) traceClosure(value golangValue) {
	closure := value.closure
	if !closure.Exists() || t.traced[closure.Node] {
		return
	}
	if (&surface.File{Content: closure.Bytes()}).Contains(golangWords...) {
		t.invoke(closure, value.scope, nil)
	}
}

// specValues returns a value for each name that var or const declares.
func (t *golangTracer) specValues(s *golangScope, spec syntax.Node) []golangValue {
	given := spec.Field("value").NamedChildren()
	values := make([]golangValue, len(golangNames(spec)))
	for i := range values {
		if i < len(given) {
			values[i] = t.evaluate(s, given[i])
		} else {
			values[i] = t.declared(s.file.typeName(spec.Field("type")))
		}
	}
	return values
}

// global is the value of a constant or variable in a file that has been read.
func (t *golangTracer) global(name golangName) golangValue {
	slot := golangSlot{owner: name}
	if name == (golangName{"import net/http", "DefaultServeMux"}) {
		return golangValue{router: t.defaultServeMux()}
	}
	if name.pkg == "import net/http" && strings.HasPrefix(name.name, "Method") {
		return golangValue{text: strings.ToUpper(strings.TrimPrefix(name.name, "Method")), isText: true}
	}
	spec := t.members[name]
	if _, known := t.shared[slot]; !known && spec.Is("const_spec", "var_spec") {
		t.shared[slot] = golangValue{}
		s := &golangScope{file: spec.file, values: map[string]golangValue{}, result: &golangValue{}}
		spec.Field("value").Walk(func(n syntax.Node) bool { return t.loadConstant(s, n) })
		t.shared[slot] = t.specValues(s, spec.Node)[0]
	}
	return t.shared[slot]
}

// loadConstant reads the file that declares a name, if the node is one. It reports whether
// the node is made of others that may be.
func (t *golangTracer) loadConstant(s *golangScope, n syntax.Node) bool {
	if n.Is("identifier") && s.holder(n.Text()) == nil {
		t.member(golangName{s.file.pkg(), n.Text()})
	}
	if pkg := s.imported(n.Field("operand")); pkg != "" {
		t.member(golangName{pkg, n.Field("field").Text()})
	}
	return n.Is("binary_expression", "parenthesized_expression", "expression_list")
}

// imported returns the package that an identifier stands for, or "".
func (s *golangScope) imported(n syntax.Node) string {
	if !n.Is("identifier") || s.holder(n.Text()) != nil {
		return ""
	}
	return s.file.imports[n.Text()]
}

func (t *golangTracer) selector(s *golangScope, n syntax.Node) golangValue {
	name := n.Field("field").Text()
	if pkg := s.imported(n.Field("operand")); pkg != "" {
		return t.global(golangName{pkg, name})
	}
	owner := t.evaluate(s, n.Field("operand"))
	if owner.router != nil && name == "RouterGroup" {
		return owner
	}
	if owner.typeName.name == "" {
		// The package alone still tells one Routes method from another.
		return golangValue{typeName: golangName{pkg: owner.typeName.pkg}}
	}
	return t.field(owner.typeName, name)
}

func (t *golangTracer) field(owner golangName, name string) golangValue {
	slot := golangSlot{owner, name}
	if _, known := t.shared[slot]; !known {
		fieldType := t.fields[owner][name]
		if !fieldType.Exists() {
			return golangValue{}
		}
		t.shared[slot] = t.declared(fieldType.file.typeName(fieldType.Node))
	}
	return t.shared[slot]
}

// store sets a field or a package's variable. Only a router is kept: a string may differ
// from one instance to the next.
func (t *golangTracer) store(slot golangSlot, value golangValue) {
	if value.router == nil {
		return
	}
	if slot.owner == (golangName{"import net/http", "Server"}) {
		t.serve(value)
		return
	}
	// Functions are traced in any order, so routes may have been added before the assignment.
	if early := t.shared[slot].router; early != nil && early != value.router && early.madeIn == "" && !early.Mounted {
		value.router.Mount(route.Mount{Child: early.Router})
	}
	t.shared[slot] = value
}

func (t *golangTracer) assign(s *golangScope, n syntax.Node) {
	right := n.Field("right").NamedChildren()
	for i, target := range n.Field("left").NamedChildren() {
		var value golangValue
		if i < len(right) {
			value = t.evaluate(s, right[i])
		}
		name, operand := target.Text(), target.Field("operand")
		holder := s.holder(name)
		switch {
		case n.Is("short_var_declaration"):
			s.values[name] = value
		case holder != nil:
			holder.reassign(name, value, holder != s, n.Field("operator").TextIs("+="))
		case target.Is("identifier"):
			t.store(golangSlot{owner: golangName{s.file.pkg(), name}}, value)
		case s.imported(operand) != "":
			t.store(golangSlot{owner: golangName{s.imported(operand), target.Field("field").Text()}}, value)
		case target.Is("selector_expression"):
			t.store(golangSlot{t.evaluate(s, operand).typeName, target.Field("field").Text()}, value)
		}
	}
}

// reassign gives a variable a new value. Under a condition, a value that is not known leaves
// the default in place, and of two strings neither is certain.
func (s *golangScope) reassign(name string, value golangValue, isConditional, appends bool) {
	old := s.values[name]
	isKnown := func(v golangValue) bool { return v.router != nil || v.isText }
	if isConditional && isKnown(old) && !isKnown(value) {
		return
	}
	if appends {
		value.text = route.Concatenate(old.path(), value.text)
	}
	value.isText = value.isText && !isConditional
	s.values[name] = value
}

func (t *golangTracer) literal(s *golangScope, n syntax.Node) golangValue {
	typeName := s.file.typeName(n.Field("type"))
	for _, element := range n.Field("body").NamedChildren() {
		field := ""
		if parts := element.NamedChildren(); element.Is("keyed_element") && len(parts) == 2 {
			field, element = parts[0].Text(), parts[1]
		}
		value := t.evaluate(s, element)
		t.traceClosure(value)
		t.store(golangSlot{typeName, field}, value)
	}
	return t.declared(typeName)
}
