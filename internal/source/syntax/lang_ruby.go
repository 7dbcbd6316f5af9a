package syntax

// #include "flatten.h"
// const TSLanguage *tree_sitter_ruby(void);
import "C"

import (
	"slices"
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
			"alias":            func(r *reader, n Node) { rubyMadeMethod(r, n.Field("name"), "") },
		},
		classify: func(r *reader, d *definition) {
			hidden := d.node.Is("method") && (r.scope.hidesMembers || slices.Contains(rubyPrivateHooks, d.name))
			d.public = !hidden && !d.node.Parent().Parent().Field("method").TextIs("private", "protected")
			d.test = r.testFile && d.kind.Callable() && strings.HasPrefix(d.name, "test_")
		},
	}
}

// rubyPrivateHooks are private wherever they are defined. So is initialize, but it stands for new.
var rubyPrivateHooks = []string{"initialize_copy", "initialize_clone", "initialize_dup", "respond_to_missing?"}

// rubyMadeBase returns the class that "A = Struct.new do" or "A = Class.new(B) do" inherits from.
func rubyMadeBase(assignment Node) Node {
	call := assignment.Field("right")
	if maker := call.Field("receiver"); maker.TextIs("Struct", "Data") {
		return maker
	}
	return call.Field("arguments").FirstNamedChild()
}

func rubyDefinition(kind Kind) visitor {
	return func(r *reader, n Node) {
		d := declaration(kind, n)
		d.body = d.body.Or(n.Child("end"))
		d.name = strings.ReplaceAll(d.nameNode.Text(), "::", ".")
		count := len(r.file.Symbols)
		r.define(d)
		if kind == Function && len(r.file.Symbols) > count {
			symbol := &r.file.Symbols[count]
			symbol.Params = rubyParams(n.Field("parameters"), symbol.Params)
		}
	}
}

// rubyParams tells how each parameter is passed. A block is left out, since any method takes one.
func rubyParams(list Node, params []Param) []Param {
	nodes := list.NamedChildren()
	if len(nodes) != len(params) {
		return params
	}
	var kept []Param
	for i, param := range params {
		switch nodes[i].Kind() {
		case "block_parameter":
			continue
		case "identifier", "optional_parameter":
			param.Kind = PositionalParam
		case "keyword_parameter":
			param.Kind = KeywordParam
		case "splat_parameter", "hash_splat_parameter":
			param.Name, param.Kind = nodes[i].Text(), RestParam
		}
		kept = append(kept, param)
	}
	return kept
}

// rubyMadeMethod records a method that is made without "def", and so has no known signature.
func rubyMadeMethod(r *reader, symbol Node, suffix string) {
	if r.scope.holdsMethods && symbol.Is("simple_symbol", "identifier", "operator", "setter") {
		name := strings.TrimPrefix(symbol.Text(), ":") + suffix
		r.addName(symbol, Name{Name: name, Kind: Alias, Target: "@" + name, Visible: !r.scope.hidesMembers})
	}
}

// rubyMethodMakers give the suffixes of the methods that they make of each symbol.
var rubyMethodMakers = map[string][]string{
	"attr_reader": {""}, "attr_writer": {"="}, "attr_accessor": {"", "="}, "delegate": {""}, "def_delegators": {""},
}

func rubyModule(r *reader, n Node) {
	name := strings.ReplaceAll(n.Field("name").Text(), "::", ".")
	r.openScope(definition{node: n, name: name, public: true, holdsMethods: true})
}

func rubyAccess(r *reader, n Node) {
	if r.scope.holdsMethods && n.TextIs("private", "protected", "public") && n.Parent().Is("body_statement") {
		r.scope.hidesMembers = !n.TextIs("public")
	}
}

func rubyAssignment(r *reader, n Node) {
	name, value := n.Field("left"), n.Field("right")
	makesClass := value.Is("call") && value.Field("receiver").TextIs("Struct", "Class", "Module", "Data")
	switch {
	case !name.Is("constant"):
	case makesClass && value.Field("block").Exists():
		r.openScope(definition{node: n, name: name.Text(), public: true, holdsMethods: true})
	default:
		r.addConstant(name, value, true)
	}
}

func rubyCall(r *reader, n Node) {
	method := n.Field("method")
	arguments := n.Field("arguments")
	block := n.Field("block")
	first := arguments.FirstNamedChild()
	if receiver := n.Field("receiver"); receiver.Exists() && !receiver.TextIs("RSpec") {
		return
	}
	switch {
	case method.TextIs("require", "load") && first.Is("string"):
		r.addImport(n, first.Unquoted())
	case method.TextIs("require_relative") && first.Is("string"):
		path := first.Unquoted()
		if !strings.HasPrefix(path, ".") {
			path = "./" + path
		}
		r.addImport(n, path)
	case method.TextIs("private", "protected", "private_class_method", "private_constant"):
		for _, name := range arguments.NamedChildren() {
			if name.Is("simple_symbol") {
				r.visibility[r.scope.prefix+strings.TrimPrefix(name.Text(), ":")] = false
			}
		}
	case method.TextIs("alias_method", "define_method") && first.Is("simple_symbol"):
		rubyMadeMethod(r, first, "")
	case rubyMethodMakers[method.Text()] != nil:
		for i, name := range arguments.NamedChildren() {
			isTarget := i == 0 && method.TextIs("def_delegators")
			for _, suffix := range rubyMethodMakers[method.Text()] {
				if name.Is("simple_symbol") && !isTarget {
					rubyMadeMethod(r, name, suffix)
				}
			}
		}
	case !r.testFile || !block.Exists():
	case method.TextIs("describe", "context", "feature", "shared_examples", "shared_examples_for"):
		r.openSuite(n, first)
	case method.TextIs("it", "specify", "example", "scenario", "test", "should", "xit"):
		// A one-line example is its own title.
		r.defineTest(n, first.Or(block.Field("body")), block)
	}
}
