package syntax

import "strings"

func rustTable() table {
	return table{
		branches:    "if_expression for_expression while_expression loop_expression match_arm try_expression",
		operators:   "&& ||",
		annotations: "attribute_item",
		visitors: map[string]visitor{
			"function_item":           declared(Function),
			"function_signature_item": declared(Function),
			"struct_item":             declared(Class),
			"union_item":              declared(Class),
			"trait_item":              declared(Interface),
			"enum_item":               declared(Type),
			"type_item":               declared(Type),
			"impl_item":               rustImpl,
			"mod_item":                rustModule,
			"const_item":              rustConstant,
			"static_item":             rustConstant,
			"use_declaration":         func(r *reader, n node) { rustUse(r, n.field("argument"), "") },
		},
		judge: func(r *reader, d *definition) {
			d.public = isPub(d.node) || r.scope.kind == Interface || r.scope.node.field("trait").exists()
			d.test = d.kind.Callable() && d.annotated("test", "rstest", "test_case", "wasm_bindgen_test")
		},
	}
}

// isPub is false for pub(crate) and its like.
func isPub(n node) bool { return n.child("visibility_modifier").textIs("pub") }

func rustImpl(r *reader, n node) {
	target := n.field("type")
	r.open(definition{node: n, name: target.find("type_identifier").or(target).text(), public: true, holdsMethods: true})
}

func rustModule(r *reader, n node) {
	name := n.field("name").text()
	if !n.field("body").exists() {
		r.imports(n, "self::"+name)
		return
	}
	r.open(definition{node: n, name: name, public: isPub(n)})
}

func rustConstant(r *reader, n node) { r.constant(n.field("name"), n.field("value"), isPub(n)) }

func rustUse(r *reader, n node, prefix string) {
	switch n.kind() {
	case "scoped_use_list":
		rustUse(r, n.field("list"), shortenName(prefix+n.field("path").text()+"::"))
	case "use_list":
		for _, item := range n.operands() {
			rustUse(r, item, prefix)
		}
	case "use_as_clause", "use_wildcard":
		rustUse(r, n.firstOperand(), prefix)
	default:
		r.imports(n, strings.TrimSuffix(strings.TrimSuffix(prefix+n.text(), "::self"), "::"))
	}
}
