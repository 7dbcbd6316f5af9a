package syntax

import (
	"slices"
	"strings"
)

// reader makes one pass over a tree. Visitors tell it what they find.
type reader struct {
	*tree
	file       File
	lines      lineIndex
	testFile   bool
	wanted     detail
	scope, top *scope
	// named holds the scopes that file.Names lists.
	named []*scope
	// renamedExports holds true for what is exported under another name only.
	renamedExports map[string]bool
	// defined holds the scope of each of file.Symbols.
	defined []*scope
	// constantScopes holds the scope around each of file.Constants.
	constantScopes []*scope
	// visibility overrules a definition by qualified name, for languages that
	// list their exports apart.
	visibility map[string]bool
	// onlyListed hides the top-level names that visibility leaves out.
	onlyListed bool
	docstrings map[int32]bool
	// nextComment is the first comment that no definition has looked at.
	nextComment int
}

// scope is a definition, or something that only qualifies names, such as a
// namespace or a test suite.
type scope struct {
	definition
	outer *scope
	// qualified is the scope's own name, and prefix what its members' start with.
	qualified, prefix string
	symbol            int // into file.Symbols, or -1
	// function is the nearest callable, this one included.
	function *scope
	// enclosing is the nearest symbol outside this scope, and members are the
	// symbols that this one encloses.
	enclosing *scope
	members   []*scope
}

// definition is what a visitor knows about a symbol or scope.
type definition struct {
	kind Kind // none for a scope that is no symbol
	node Node
	// first and last are the ends of the definition's text, where they lie
	// outside node: annotations before it, or a block after it.
	first, last        Node
	nameNode           Node
	params, body       Node
	name, owner        string
	signature          string
	annotations        []string
	public, deprecated bool
	test               bool
	// publicMember marks a method that is public wherever its private owner is embedded.
	publicMember bool
	// holdsMethods makes functions directly inside into methods.
	holdsMethods bool
	// hidesMembers follows "private:" in C++ and "private" in Ruby.
	hidesMembers bool
	suite        bool
}

func read(t *tree, testFile bool, wanted detail) *File {
	r := &reader{
		tree:           t,
		lines:          indexLines(t.src),
		testFile:       testFile,
		wanted:         wanted,
		visibility:     map[string]bool{},
		renamedExports: map[string]bool{},
		docstrings:     map[int32]bool{},
	}
	r.file.HasErrors = t.hasErrors
	r.scope = &scope{definition: definition{last: Node{t, 0}, public: true}, symbol: -1}
	r.top = r.scope
	for i := range t.nodes {
		n := Node{t, int32(i)}
		for r.scope.last.raw().after <= n.index {
			r.scope = r.scope.outer
		}
		info := n.info()
		if info.name != nil && n.Named() && wanted == everything {
			info.name(r, n)
		}
		switch {
		case !n.Named():
			if info.operator && joinsOperands(n) {
				r.addBranch()
			}
		case info.comment:
			r.addComment(n)
		case info.branch:
			if !isDefaultArm(n) {
				r.addBranch()
			}
		case info.visit != nil:
			info.visit(r, n)
		}
	}
	r.finish()
	return &r.file
}

// joinsOperands tells "a && b" from C++'s "T&& a" and Rust's "|| a".
func joinsOperands(operator Node) bool {
	isBeingDefined := operator.Parent().Is("operator_name", "function_declaration")
	return operator.Previous().Named() && operator.Next().Exists() && !isBeingDefined
}

// isDefaultArm recognises the arm of a switch or match that takes all other cases.
func isDefaultArm(arm Node) bool {
	for child := range arm.Children() {
		if child.TextIs("default", "else", "_") && !child.Is("identifier") {
			return true
		}
		if !child.Is("case") {
			break
		}
	}
	return false
}

func (r *reader) addBranch() {
	r.file.Complexity++
	if function := r.scope.function; function != nil {
		r.file.Symbols[function.symbol].Complexity++
	}
}

func (r *reader) addComment(n Node) {
	r.file.Comments = append(r.file.Comments, r.lines.comment(r.src, n.Start(), n.End()))
}

func (r *reader) addImport(at Node, path string, names ...string) {
	if path != "" {
		r.file.Imports = append(r.file.Imports, Import{Path: path, Names: names, Line: r.lines.at(at.Start())})
	}
}

func (r *reader) addConstant(name, value Node, public bool) {
	if r.scope.function != nil || !name.Exists() || !value.Exists() {
		return
	}
	r.constantScopes = append(r.constantScopes, r.scope)
	r.file.Constants = append(r.file.Constants, Constant{
		Name:   r.scope.prefix + name.Text(),
		Value:  shorten(r.flatText(value, value.End())),
		Public: public,
		Line:   r.lines.at(name.Start()),
	})
}

// defineAs is the visitor for a node with the usual fields.
func defineAs(kind Kind) visitor {
	return func(r *reader, n Node) { r.define(declaration(kind, n)) }
}

func declaration(kind Kind, n Node) definition {
	return definition{kind: kind, node: n, nameNode: n.Field("name"), params: n.Field("parameters"), body: n.Field("body")}
}

// openScope starts a scope that is no symbol.
func (r *reader) openScope(d definition) *scope {
	d.last = d.last.Or(d.node)
	s := &scope{definition: d, outer: r.scope, symbol: -1, function: r.scope.function, enclosing: r.scope.enclosing}
	if r.scope.symbol >= 0 {
		s.enclosing = r.scope
	}
	s.qualified = r.scope.qualified
	s.prefix = r.scope.prefix
	if d.name != "" {
		s.qualified = r.scope.prefix + d.name
		if d.owner != "" {
			s.qualified = r.scope.prefix + d.owner + "." + d.name
		}
		s.qualified = shortenName(s.qualified)
		s.prefix = s.qualified + "."
		if d.suite {
			s.prefix = s.qualified + " > "
		}
	}
	if d.name != "" && s.function == nil && !d.test && !d.suite {
		r.named = append(r.named, s)
	}
	r.scope = s
	return s
}

// define records a symbol and starts its scope. Definitions inside a test are
// not recorded: they count as part of it.
func (r *reader) define(d definition) {
	if d.name == "" {
		d.name = strings.Trim(d.nameNode.Text(), "`\"'")
	}
	if d.name == "" || r.scope.function != nil && r.scope.function.test {
		return
	}
	if d.kind == Function && (r.scope.holdsMethods || d.owner != "") {
		d.kind = Method
	}
	d.holdsMethods = !d.kind.Callable()
	r.describe(&d)
	if !d.test {
		r.grammar.classify(r, &d)
	}
	s := r.openScope(d)
	s.symbol = len(r.file.Symbols)
	symbol := Symbol{
		Name: s.qualified, Kind: d.kind, Test: d.test, Decorators: d.annotations,
		StartLine: r.lines.at(d.first.Start()), EndLine: r.lines.at(max(d.first.Start(), r.endOf(s.last)-1)),
	}
	if r.wanted == everything {
		symbol.Signature, symbol.Deprecated = d.signature, d.deprecated
	}
	if d.kind.Callable() {
		s.function = s
		symbol.Params = r.parameters(d.params)
		symbol.Complexity = 1
		r.file.Complexity++
	}
	if s.enclosing != nil {
		s.enclosing.members = append(s.enclosing.members, s)
	}
	r.defined = append(r.defined, s)
	r.file.Symbols = append(r.file.Symbols, symbol)
}

// endOf returns the offset at which the code of n ends.
func (r *reader) endOf(n Node) int {
	if !r.grammar.looseEnds {
		return n.End()
	}
	for i := n.raw().after - 1; i > n.index; i-- {
		token := Node{r.tree, i}
		isLeaf := token.raw().after == i+1
		if isLeaf && token.Start() < token.End() && !token.info().comment && !token.Parent().info().comment {
			return token.End()
		}
	}
	return n.End()
}

// defineTest records a test case that is a call with a title, not a function.
func (r *reader) defineTest(call, title, body Node) {
	name := titleOf(title)
	r.define(definition{kind: Function, node: call, nameNode: title, name: name, signature: name, body: body, test: true})
}

func (r *reader) openSuite(call, title Node) {
	r.openScope(definition{node: call, name: titleOf(title), suite: true})
}

func titleOf(n Node) string {
	return shorten(strings.Join(strings.Fields(strings.Trim(n.Text(), "\"'`")), " "))
}

// finish works out what depends on the whole file. Members come after their
// class, so going backwards finishes them first.
func (r *reader) finish() {
	for _, s := range slices.Backward(r.defined) {
		symbol := &r.file.Symbols[s.symbol]
		symbol.Public = r.reachable(s)
		if r.wanted == everything {
			symbol.Hash, symbol.NamelessHash = r.hash(s)
		}
		if outer := s.enclosing; outer != nil && !outer.kind.Callable() {
			r.file.Symbols[outer.symbol].Complexity += symbol.Complexity
		}
	}
	for i, s := range r.constantScopes {
		constant := &r.file.Constants[i]
		constant.Public = r.visible(constant.Name, constant.Public, s) && r.reachable(s)
	}
	if r.wanted == everything {
		r.finishNames()
	}
}

// visible applies the file's list of exports to a name declared in outer.
func (r *reader) visible(name string, declaredPublic bool, outer *scope) bool {
	if public, listed := r.visibility[name]; listed {
		return public
	}
	return declaredPublic && (!r.onlyListed || outer.outer != nil)
}

// reachable reports whether s and every scope around it are public.
func (r *reader) reachable(s *scope) bool {
	for ; s.outer != nil; s = s.outer {
		public := s.public || s.owner != "" && r.visibility[s.owner]
		if s.test || s.outer.function != nil || !r.visible(s.qualified, public, s.outer) {
			return false
		}
	}
	return true
}
