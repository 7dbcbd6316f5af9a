package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_ruby(void);
import "C"

import (
	"strings"

	_ "github.com/smacker/go-tree-sitter/ruby" // links the grammar
)

func init() {
	register("Ruby", C.tree_sitter_ruby(), rubyRules)
}

func rubyRules() rules {
	return rules{
		branches: `if unless elsif while until for if_modifier unless_modifier while_modifier until_modifier when in_clause
			rescue rescue_modifier conditional`,
		operators: "&& || and or &&= ||=",
		visitors: map[string]visitor{
			"class":            rubyDefinition(Class),
			"method":           rubyDefinition(Function),
			"singleton_method": rubyDefinition(Function),
			"module":           rubyModule,
			"singleton_class":  rubyModule,
			"call":             rubyCall,
			"identifier":       rubyAccess,
			"assignment":       rubyAssignment,
		},
		classify: func(r *reader, d *definition) {
			hidden := d.node.is("method") && r.scope.hidesMembers || d.node.parent().parent().field("method").textIs("private")
			d.public = !hidden
			d.test = r.testFile && d.kind.Callable() && strings.HasPrefix(d.name, "test_")
		},
	}
}

func rubyDefinition(kind Kind) visitor {
	return func(r *reader, n node) {
		d := declaration(kind, n)
		d.body = d.body.or(n.child("end"))
		d.name = strings.ReplaceAll(d.nameNode.text(), "::", ".")
		r.define(d)
	}
}

func rubyModule(r *reader, n node) {
	name := strings.ReplaceAll(n.field("name").text(), "::", ".")
	r.openScope(definition{node: n, name: name, public: true, holdsMethods: true})
}

func rubyAccess(r *reader, n node) {
	if r.scope.holdsMethods && n.textIs("private", "protected", "public") && n.parent().is("body_statement") {
		r.scope.hidesMembers = n.textIs("private")
	}
}

func rubyAssignment(r *reader, n node) {
	if name := n.field("left"); name.is("constant") {
		r.addConstant(name, n.field("right"), true)
	}
}

func rubyCall(r *reader, n node) {
	method := n.field("method")
	arguments := n.field("arguments")
	block := n.field("block")
	first := arguments.firstNamedChild()
	if receiver := n.field("receiver"); receiver.exists() && !receiver.textIs("RSpec") {
		return
	}
	switch {
	case method.textIs("require", "load") && first.is("string"):
		r.addImport(n, first.unquoted())
	case method.textIs("require_relative") && first.is("string"):
		path := first.unquoted()
		if !strings.HasPrefix(path, ".") {
			path = "./" + path
		}
		r.addImport(n, path)
	case method.textIs("private", "private_class_method", "private_constant"):
		for _, name := range arguments.namedChildren() {
			if name.is("simple_symbol") {
				r.visibility[r.scope.prefix+strings.TrimPrefix(name.text(), ":")] = false
			}
		}
	case !r.testFile || !block.exists():
	case method.textIs("describe", "context", "feature", "shared_examples", "shared_examples_for"):
		r.openSuite(n, first)
	case method.textIs("it", "specify", "example", "scenario", "test", "should", "xit"):
		// A one-line example is its own title.
		r.defineTest(n, first.or(block.field("body")), block)
	}
}
