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
		names:     goNames(),
		visitors: map[string]visitor{
			"function_declaration": defineAs(Function),
			"method_declaration":   goMethod,
			"method_elem":          goInterfaceMethod,
			"type_spec":            goType,
			"type_alias":           goType,
			"const_spec":           goConstants,
			"var_spec":             goConstants,
			"import_spec":          func(r *reader, n Node) { r.addImport(n, n.Field("path").Unquoted()) },
			"package_clause":       func(r *reader, n Node) { r.file.Package = n.FirstNamedChild().Text() },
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

func goMethod(r *reader, n Node) {
	d := declaration(Method, n)
	d.owner = n.Field("receiver").Find("type_identifier").Text()
	d.publicMember = startsUpper(d.nameNode.Text())
	r.define(d)
}

func goInterfaceMethod(r *reader, n Node) {
	if n.Parent().Parent().Is("type_spec") && r.scope.kind == Interface {
		r.define(declaration(Method, n))
	}
}

func goType(r *reader, n Node) {
	if r.scope.function != nil {
		return
	}
	d := declaration(Type, n)
	shape := n.Field("type")
	switch shape.Kind() {
	case "struct_type":
		d.kind = Class
		d.body = shape.FirstNamedChild()
	case "interface_type":
		d.kind = Interface
		d.body = shape.Child("{")
	}
	d.signature = "type " + shorten(r.flatText(n, n.End()))
	if d.body.Exists() {
		d.signature = "type " + r.flatText(n, d.body.Start())
	}
	r.define(d)
}

// goConstants also takes variables named as defaults, since only simple values
// can be constants in Go.
func goConstants(r *reader, n Node) {
	values := n.Field("value").NamedChildren()
	for name := range n.Children() {
		if name.FieldName() != "name" || !name.Named() || len(values) == 0 {
			continue
		}
		if n.Is("const_spec") || hasPrefix(name.Text(), "default", "Default") {
			r.addConstant(name, values[0], startsUpper(name.Text()))
		}
		values = values[1:]
	}
}
