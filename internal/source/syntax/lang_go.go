package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_go(void);
import "C"

import (
	"strings"
	"unicode"

	_ "github.com/smacker/go-tree-sitter/golang" // links the grammar
)

func init() {
	register("Go", C.tree_sitter_go(), goRules)
}

func goRules() rules {
	return rules{
		branches:  "if_statement for_statement expression_case type_case communication_case",
		operators: "&& ||",
		visitors: map[string]visitor{
			"function_declaration": defineAs(Function),
			"method_declaration":   goMethod,
			"method_elem":          goInterfaceMethod,
			"type_spec":            goType,
			"type_alias":           goType,
			"const_spec":           goConstants,
			"var_spec":             goConstants,
			"import_spec":          func(r *reader, n node) { r.addImport(n, n.field("path").unquoted()) },
			"package_clause":       func(r *reader, n node) { r.file.Package = n.firstNamedChild().text() },
		},
		classify: classifyGo,
	}
}

func classifyGo(r *reader, d *definition) {
	d.public = startsUpper(d.name) && (d.owner == "" || startsUpper(d.owner))
	if !r.testFile || !d.kind.Callable() || d.name == "TestMain" {
		return
	}
	for _, prefix := range []string{"Test", "Fuzz", "Example"} {
		if rest, ok := strings.CutPrefix(d.name, prefix); ok && (rest == "" || !unicode.IsLower(rune(rest[0]))) {
			d.test = true
		}
	}
}

func goMethod(r *reader, n node) {
	d := declaration(Method, n)
	d.owner = n.field("receiver").find("type_identifier").text()
	r.define(d)
}

func goInterfaceMethod(r *reader, n node) {
	if n.parent().parent().is("type_spec") && r.scope.kind == Interface {
		r.define(declaration(Method, n))
	}
}

func goType(r *reader, n node) {
	if r.scope.function != nil {
		return
	}
	d := declaration(Type, n)
	shape := n.field("type")
	switch shape.kind() {
	case "struct_type":
		d.kind = Class
		d.body = shape.firstNamedChild()
	case "interface_type":
		d.kind = Interface
		d.body = shape.child("{")
	}
	d.signature = "type " + shorten(r.flatText(n, n.end()))
	if d.body.exists() {
		d.signature = "type " + r.flatText(n, d.body.start())
	}
	r.define(d)
}

// goConstants also takes variables named as defaults, since only simple values
// can be constants in Go.
func goConstants(r *reader, n node) {
	values := n.field("value").namedChildren()
	for name := range n.children() {
		if name.fieldName() != "name" || !name.named() || len(values) == 0 {
			continue
		}
		if n.is("const_spec") || hasPrefix(name.text(), "default", "Default") {
			r.addConstant(name, values[0], startsUpper(name.text()))
		}
		values = values[1:]
	}
}
